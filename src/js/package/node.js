import { readFileSync } from "node:fs";

import { initSync } from "./relsift.js";

initSync({ module: readFileSync(new URL("./relsift_bg.wasm", import.meta.url)) });

export { Changelogs } from "./relsift.js";
