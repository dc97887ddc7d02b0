// Usage: node js/generator/build.js MODULE.wasm FOLDER [HEADER...]
//
// Writes index.js, index.d.ts and skua.wasm for the library's public API, and for any further headers. With none, the
// folder is the npm package's, and also gets two programs that were built beside the module: skua-full.wasm, and
// command.wasm.
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { format } from "prettier";
import { rolldown } from "rolldown";
import { parseSync, Visitor } from "rolldown/utils";
import { generateBindings } from "./bindings.js";
import { readHeaders } from "./headers.js";
import { emptySection, finishModules } from "./wasm.js";

const here = (/** @type {string} */ path) => fileURLToPath(new URL(path, import.meta.url));
const filesIn = (/** @type {string} */ folder) => readdirSync(here(folder)).map((name) => join(here(folder), name));

/** @type {(bindings: string, stamp: string, withExtras: string) => Promise<string>} */
async function entryModule(bindings, stamp, withExtras) {
  const imports = filesIn("../src").map(async (file) => {
    return `import { ${Object.keys(await import(pathToFileURL(file).href))} } from ${JSON.stringify(file)};`;
  });
  // Bundlers know this form of URL, and take the file along.
  return `${(await Promise.all(imports)).join("\n")}
    ${bindings}
    export { SkuaError };
    const locate = (extras) =>
      extras ? new URL("./${withExtras}", import.meta.url) : new URL("./skua.wasm", import.meta.url);
    export async function init(options = {}) {
      await load(options, locate, "${stamp}");
      return skua;
    }`;
}

/**
 * Node prints the line that threw an uncaught error, so each `throw` gets a line of its own.
 * @param {string} code
 */
function breakAtThrows(code) {
  /** @type {number[]} */
  const cuts = [];
  new Visitor({ ThrowStatement: ({ start, end }) => cuts.push(start, end) }).visit(parseSync("index.js", code).program);
  return [0, ...cuts.sort((a, b) => a - b)].map((start, index) => code.slice(start, cuts[index])).join("\n");
}

/**
 * Scripts name an export as `wasm.NAME`, and the imports all start with `fd_`.
 * @type {(code: string, shortNames: Map<string, string>) => string}
 */
const shortenNames = (code, shortNames) =>
  code.replace(/(?<=\bwasm\.)\w+|\bfd_\w+/g, (name) => {
    const short = shortNames.get(name);
    if (!short) throw new Error(`${name} is declared, but the module does not have it`);
    return short;
  });

/** @type {(entry: string, shortNames: Map<string, string>) => Promise<string>} */
async function bundle(entry, shortNames) {
  const input = "\0bindings";
  /** @type {import("rolldown").Plugin} */
  const plugin = {
    name: "bindings",
    resolveId: (id) => (id === input ? id : null),
    load: (id) => (id === input ? entry : null),
    transform: (code) => shortenNames(code, shortNames),
  };
  const build = await rolldown({ input, platform: "neutral", plugins: [plugin] });
  // Names that nearly every method has compress better whole than as a different letter in each.
  const minify = { mangle: { reserved: ["self", "frame", "result"], keepNames: { class: true, function: false } } };
  return breakAtThrows((await build.generate({ format: "es", minify, comments: false })).output[0].code);
}

const [module, folder, ...extraHeaders] = process.argv.slice(2);
if (!module || !folder) throw new Error("usage: build.js MODULE.wasm FOLDER [HEADER...]");
const headerFiles = [...filesIn("../../include/skua"), ...extraHeaders.map((path) => resolve(path))];
const isPackage = !extraHeaders.length;
const withExtras = isPackage ? "skua-full.wasm" : "skua.wasm";
const modules = isPackage ? [module, join(dirname(module), "full_module.wasm")] : [module];
const { binaries, stamp, shortNames } = finishModules(modules);
const whole = Buffer.concat([...binaries.slice(-1), emptySection("extras")]);
const { code, types } = generateBindings(readHeaders(headerFiles, here("../../include")), whole.toString("latin1"));
const allTypes = `${readFileSync(here("entry.d.ts.in"), "utf8")}\n${types}`;
const files = {
  "skua.wasm": binaries[0] ?? whole,
  [withExtras]: whole,
  "index.js": await bundle(await entryModule(code, stamp, withExtras), shortNames),
  "index.d.ts": await format(allTypes, { parser: "typescript", printWidth: 120 }),
  ...(isPackage && { "command.wasm": readFileSync(join(dirname(module), "skua.wasm")) }),
};
mkdirSync(folder, { recursive: true });
for (const [name, content] of Object.entries(files)) {
  // A server that is watching the folder never sees half a file.
  writeFileSync(join(folder, `.${name}`), content);
  renameSync(join(folder, `.${name}`), join(folder, name));
}
