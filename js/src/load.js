// Finds, compiles and starts the WebAssembly module, once.
import { refuse, SkuaError } from "./error.js";
import { attach } from "./memory.js";
import { checkKeys } from "./write.js";

/** @typedef {string | URL | Response | BufferSource | WebAssembly.Module} Source */

// The C library's vsnprintf links in the code for streams, which imports these. The engine has no stream to use them on.
const BAD_DESCRIPTOR = 8; // WASI's EBADF
const noStream = () => BAD_DESCRIPTOR;
const IMPORTS = { wasi_snapshot_preview1: { fd_close: noStream, fd_seek: noStream, fd_write: noStream } };

// Options of init() that ask for what only skua-full.wasm has.
const EXTRAS = /** @type {const} */ ([
  "tileMaps",
  "characters",
  "fluids",
  "softBodies",
  "penetration",
  "testSession",
  "handover",
]);

/** @type {Promise<WebAssembly.Module> | undefined} */
let started;

/** @param {string | URL} place */
async function fetchOrRead(place) {
  // Asking for the module in this way keeps it out of bundlers' sight.
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  if (!files || /^(https?|data|blob):/.test(String(place))) return fetch(place);
  return files.readFile(String(place).startsWith("file:") ? new URL(place) : place);
}

/** @param {Source} given */
async function compile(given) {
  if (given instanceof WebAssembly.Module) return /** @type {WebAssembly.Module} */ (given);
  const source = typeof given === "string" || given instanceof URL ? await fetchOrRead(given) : given;
  if (ArrayBuffer.isView(source) || /** @type {unknown} */ (source) instanceof ArrayBuffer) {
    return WebAssembly.compile(source);
  }
  const response = /** @type {Response} */ (source);
  if (!(response instanceof Response)) refuse("options.wasm", source, "a URL, a Response, bytes or a module");
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  const streams = response.headers.get("content-type") === "application/wasm";
  return streams ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

/** @type {(source: Source | Promise<Source>, stamp: string) => Promise<WebAssembly.Module>} */
async function start(source, stamp) {
  try {
    const module = await compile(await source);
    if (!WebAssembly.Module.customSections(module, stamp).length) throw new Error("it is not this version's");
    attach(await WebAssembly.instantiate(module, IMPORTS));
    return module;
  } catch (cause) {
    started = undefined;
    if (cause instanceof SkuaError) throw cause;
    const reason = cause instanceof Error ? cause.message : cause;
    throw Object.assign(new SkuaError("loadFailed", `the WebAssembly module did not load: ${reason}`), { cause });
  }
}

/**
 * @param {{wasm?: Source | Promise<Source>} & Partial<Record<(typeof EXTRAS)[number], boolean>>} options
 * @param {(extras: boolean) => URL} locate finds a file that came with the bindings
 * @param {string} stamp the name of a section that only those files have
 */
export async function load(options, locate, stamp) {
  checkKeys(options, "options", ["wasm", ...EXTRAS]);
  for (const name of EXTRAS) {
    if (typeof (options[name] ?? false) !== "boolean") refuse(`options.${name}`, options[name], "true or false");
  }
  const extra = EXTRAS.find((name) => options[name]);
  const module = await (started ??= start(options.wasm ?? locate(Boolean(extra)), stamp));
  if (extra && !WebAssembly.Module.customSections(module, "extras").length) {
    const cure = `give \`${extra}: true\` to the first init(), and as \`wasm\` only skua-full.wasm`;
    throw new SkuaError("loadFailed", `the engine was loaded without ${extra}; ${cure}`);
  }
}
