export { Changelogs } from "./relsift.js";
export type { Advisory, Answer, Change, Format, Update, Upgrade, Use } from "./relsift.js";
