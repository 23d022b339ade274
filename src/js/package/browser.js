import init from "./relsift.js";

await init();

export { Changelogs } from "./relsift.js";
