// Makes the linked module ready to ship.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";

const FLAGS = [
  // The lowest addresses are the far end of the stack. Saying that they are unused lets offsets be folded into loads,
  // which makes a step 2 to 4% faster.
  "--low-memory-unused",
  // Alignments are only hints, which runtimes with vectors do not need. Equal ones compress better.
  "--dealign",
  "--strip-producers",
  "--strip-target-features",
  // What Clang has left apart is cold, and compresses better apart.
  "--one-caller-inline-max-function-size=200",
  "--minify-imports-and-exports",
  // The second round tidies what the first has inlined. These come last, or the final pass over the stack code is lost.
  "-Oz",
  "-Oz",
];
const CUSTOM_SECTION = 0;
const STAMP_LENGTH = 12; // hexadecimal digits

/** @param {string} report lines such as "skua_world_step => Ab" */
const readRenamings = (report) =>
  new Map([...report.matchAll(/^(\w+) => (\S+)$/gm)].map(([, name = "", short = ""]) => [name, short]));

/** @param {string} path */
function optimise(path) {
  const folder = mkdtempSync(join(tmpdir(), "skua-"));
  try {
    const output = join(folder, "module.wasm");
    const report = execFileSync("wasm-opt", [path, ...FLAGS, "-o", output], { encoding: "utf8" });
    return { code: readFileSync(output), shortNames: readRenamings(report) };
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
 */
export function finishModules(paths) {
  const modules = paths.map(optimise);
  const shortNames = modules[0]?.shortNames ?? new Map();
  if (modules.some((module) => !isDeepStrictEqual(module.shortNames, shortNames))) {
    throw new Error(`${paths.join(" and ")} name their exports differently`);
  }
  const hash = createHash("sha256").update(Buffer.concat(modules.map(({ code }) => code)));
  const stamp = hash.digest("hex").slice(0, STAMP_LENGTH);
  const binaries = modules.map(({ code }) => Buffer.concat([code, emptySection(stamp)]));
  return { binaries, stamp, shortNames };
}
