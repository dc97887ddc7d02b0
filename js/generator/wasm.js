// Makes the linked module ready to ship.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { readBodies, readSections, reorderFunctions, SECTION, writeSections } from "./binary.js";
import { orderBySimilarity } from "./similarity.js";

const FLAGS = [
  // The lowest addresses are the far end of the stack. Saying that they are unused lets offsets be folded into loads,
  // which makes a step 2 to 4% faster.
  "--low-memory-unused",
  // Alignments are only hints, which runtimes with vectors do not need. Equal ones compress better.
  "--dealign",
  "--strip-producers",
  "--strip-target-features",
  "--minify-imports-and-exports",
  // What Clang has left apart is cold, and in small pieces it can be put beside its like.
  "--one-caller-inline-max-function-size=200",
  // The second round tidies what the first has inlined. These come last, or the final pass over the stack code is lost.
  "-Oz",
  "-Oz",
];
const CUSTOM_SECTION = 0;
const STAMP_LENGTH = 12; // hexadecimal digits

/** @param {string} report lines such as "skua_world_step => Ab" */
const readRenamings = (report) =>
  new Map([...report.matchAll(/^(\w+) => (\S+)$/gm)].map(([, name = "", short = ""]) => [name, short]));

/**
 * Lays an optimised module out to compress well. No instruction changes, but for the numbers of functions.
 * @type {(optimised: Buffer, linked: Buffer) => Buffer}
 */
export function arrangeForGzip(optimised, linked) {
  const sections = readSections(optimised);
  reorderFunctions(sections, orderBySimilarity(readBodies(sections)));
  // wasm-opt cuts the data at each run of zeros, and the pieces' addresses compress worse than the zeros did.
  sections.set(SECTION.data, readSections(linked).get(SECTION.data) ?? Buffer.of(0));
  sections.delete(SECTION.dataCount);
  return writeSections(sections);
}

/** @type {(path: string, arrange?: typeof arrangeForGzip) => {code: Buffer, shortNames: Map<string, string>}} */
function optimise(path, arrange) {
  const folder = mkdtempSync(join(tmpdir(), "skua-"));
  try {
    const output = join(folder, "module.wasm");
    const report = execFileSync("wasm-opt", [path, ...FLAGS, "-o", output], { encoding: "utf8" });
    const code = readFileSync(output);
    return { code: arrange?.(code, readFileSync(path)) ?? code, shortNames: readRenamings(report) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** @param {string} name */
export const emptySection = (name) => Buffer.from([CUSTOM_SECTION, name.length + 1, name.length, ...Buffer.from(name)]);

/**
 * Optimises modules that one set of bindings serves, and stamps them so that the bindings of another build refuse them.
 * `shortNames` says what each import and export is now called.
 * @param {string[]} paths
 * @param {typeof arrangeForGzip} [arrange]
 */
export function finishModules(paths, arrange) {
  const modules = paths.map((path) => optimise(path, arrange));
  const shortNames = modules[0]?.shortNames ?? new Map();
  if (modules.some((module) => !isDeepStrictEqual(module.shortNames, shortNames))) {
    throw new Error(`${paths.join(" and ")} name their exports differently`);
  }
  const hash = createHash("sha256").update(Buffer.concat(modules.map(({ code }) => code)));
  const stamp = hash.digest("hex").slice(0, STAMP_LENGTH);
  const binaries = modules.map(({ code }) => Buffer.concat([code, emptySection(stamp)]));
  return { binaries, stamp, shortNames };
}
