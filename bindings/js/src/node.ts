// In Node, the package is ready as soon as it is imported.

import { readFileSync } from "node:fs";
import { initSync } from "./generated/craftdex.js";

initSync({ module: readFileSync(new URL("./generated/craftdex_bg.wasm", import.meta.url)) });

export * from "./index.js";
