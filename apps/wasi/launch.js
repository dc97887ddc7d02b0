// Runs any of the WebAssembly build's programs as the npm package runs its command.
//
//     node apps/wasi/launch.js build/wasm/skua.wasm run scenes/gears.json --steps 600
import { pathToFileURL } from "node:url";
import { launch } from "../../js/wasi/launch.js";

const [module, ...args] = process.argv.slice(2);
if (module === undefined) throw new Error("usage: launch.js MODULE.wasm [ARGUMENTS]");
launch(pathToFileURL(module), args);
