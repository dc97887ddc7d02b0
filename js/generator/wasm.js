// Makes the linked module ready to ship.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, rmSync } from "node:fs";
import { squeeze } from "./squeeze/squeeze.js";

const FEATURES = ["simd", "bulk-memory", "sign-ext", "nontrapping-float-to-int"].map((name) => `--enable-${name}`);
// Inlining a function into its only caller costs more than it saves, once it is compressed.
const INLINING_LIMIT = "--one-caller-inline-max-function-size=0";
// Inlining short functions that call no others makes scenes load a tenth faster. -Oz forbids that for its whole run.
const FIRST_RUN = ["--optimize-level=3", "--inlining"];
// The lowest addresses are the far end of the stack. Saying that they are unused lets offsets be folded into loads.
// Loads and stores carry a hint of their alignment. 64-bit processors have no use for it, and it is cheaper all alike.
// Nothing in the library traps on purpose, so a load whose value is not used may go.
const PASSES = ["--low-memory-unused", "--traps-never-happen", "-Oz", "-Oz", "--dealign"];
const STRIPS = ["--strip-producers", "--strip-target-features"];
const LAST_PASSES = ["--generate-stack-ir", "--optimize-stack-ir"]; // any later pass would undo them
const CUSTOM_SECTION = 0;
const STAMP_LENGTH = 12; // hexadecimal digits

/**
 * Shrinks the module, shortens the names of its exports, and stamps it so that other bindings refuse it.
 * @param {string} path
 * @param {boolean} smallest also squeezes it, which saves a tenth of the download and takes several seconds
 */
export function finishModule(path, smallest) {
  const small = `${path}.${process.pid}`;
  /** @type {(input: string, flags: string[]) => string} */
  const optimise = (input, flags) =>
    execFileSync("wasm-opt", [input, ...FEATURES, INLINING_LIMIT, ...flags, "-o", small], { encoding: "utf8" });
  optimise(path, FIRST_RUN);
  const report = optimise(small, [...PASSES, ...STRIPS, "--minify-imports-and-exports", ...LAST_PASSES]);
  const code = smallest ? squeeze(readFileSync(small)) : readFileSync(small);
  rmSync(small);
  const stamp = createHash("sha256").update(code).digest("hex").slice(0, STAMP_LENGTH);
  const section = Buffer.from([CUSTOM_SECTION, stamp.length + 1, stamp.length, ...Buffer.from(stamp)]);
  const names = new Map([...report.matchAll(/^(\w+) => (\S+)$/gm)].map(([, long = "", short = ""]) => [long, short]));
  return { bytes: Buffer.concat([code, section]), stamp, names };
}
