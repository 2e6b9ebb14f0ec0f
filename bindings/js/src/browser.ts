// In a page or a worker, the import waits while the module is fetched.

import init from "./generated/craftdex.js";

await init();

export * from "./index.js";
