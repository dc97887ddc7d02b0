// skua run: loads a file, steps it, reports, and writes the files that were asked for.
import fs from "node:fs";
import { basename } from "node:path";
import { SkuaError } from "../dist/index.js";
import { helpOf, readOptions, usageError } from "./options.js";
import { heading, jsonReport, status, table, timing } from "./report.js";
import { RollbackTest } from "./rollback.js";
import {
  Failure,
  attempt,
  complain,
  failureOf,
  isSameFile,
  print,
  readFile,
  replaceFile,
  sourceName,
  warn,
} from "./system.js";

/** @typedef {import("../dist/index.js").Skua} Skua */
/** @typedef {import("../dist/index.js").World} World */
/** @typedef {import("./options.js").Options} Options */

const PROGRESS_INTERVAL = 250; // ms; a run shorter than this shows none

/**
 * @param {string} option
 * @param {string | undefined} path
 * @param {string | undefined} spared a file that it must not overwrite
 */
function checkOutput(option, path, spared) {
  if (path === "-") throw usageError(`${option} needs a file; the report takes standard output`);
  if (path && spared && (path === spared || isSameFile(path, spared)))
    throw usageError(`${option} would overwrite ${spared}; choose another path`);
}

/** @type {(world: World, bytes: Uint8Array) => boolean} */
function isSavedWorld(world, bytes) {
  try {
    world.reload(bytes);
    return true;
  } catch {
    return false;
  }
}

/** @type {(skua: Skua, options: Options) => Promise<World>} */
async function load(skua, { file, save }) {
  const source = sourceName(file);
  /** @type {(place: {line?: number, column?: number}) => string} as compilers do, so that editors can jump there */
  const at = ({ line, column }) => (line ? `${source}:${line}:${column}` : source);
  const bytes = await readFile(file);
  if (skua.isReplay(bytes))
    throw new Failure(
      `${source}: this is a replay; 'skua replay FILE' verifies it, and with '--tick N --save PATH' gives a world ` +
        "for 'skua run'",
    );
  let world;
  try {
    world = skua.loadWorld(bytes, { onWarning: (warning) => warn(`${at(warning)}: warning: ${warning.message}`) });
  } catch (error) {
    throw error instanceof SkuaError ? new Failure(`${at(error)}: ${error.message}`) : error;
  }
  // A saved world may be replaced by its own future, but a scene is someone's work.
  checkOutput("--save", save, save && isSameFile(save, file) && isSavedWorld(world, bytes) ? undefined : file);
  return world;
}

/**
 * Writes a replay as it is made, so that a run that is killed leaves one that plays.
 * @type {(world: World, path: string, keyframeInterval?: number) => {addStep: () => void, finish: () => void}}
 */
function startRecording(world, path, keyframeInterval) {
  const recorder = attempt(`cannot record ${path}`, () => world.createRecorder({ keyframeInterval }));
  const file = attempt(`cannot write ${path}`, () => fs.openSync(path, "w"));
  /** @param {() => void} action */
  const record = (action) => {
    attempt(`cannot record ${path}`, action);
    attempt(`cannot write ${path}`, () => fs.writeFileSync(file, recorder.take()));
  };
  record(() => {});
  return { addStep: () => record(() => recorder.addTick()), finish: () => record(() => recorder.finish()) };
}

/** @param {number} steps in all */
function startProgress(steps) {
  const start = performance.now();
  let [next, width] = [process.stderr.isTTY ? start + PROGRESS_INTERVAL : Infinity, 0];
  const clear = () => {
    if (width > 0) process.stderr.write(`\r${" ".repeat(width)}\r`);
    width = 0;
  };
  /** @type {(done: number, now: number) => void} */
  const show = (done, now) => {
    if (now < next) return;
    const left = Math.round(((now - start) * (steps - done)) / done / 1000);
    const line = `step ${done} of ${steps} (${Math.floor((100 * done) / steps)}%), about ${left} s left`;
    clear();
    process.stderr.write(line);
    [next, width] = [now + PROGRESS_INTERVAL, line.length];
  };
  return { show, clear };
}

/** @type {(world: World, options: Options, afterStep?: () => void) => Promise<void>} */
async function simulate(world, { file, steps, every = steps, json, rollback: depth }, afterStep) {
  const source = sourceName(file);
  const testFailed = `${source}: the rollback test failed`;
  const rollback = depth ? attempt(testFailed, () => new RollbackTest(world, depth)) : undefined;
  const run = { world, steps: 0, stepMs: 0, rollback };
  const seconds = 1 / world.getSettings().hz;
  const progress = startProgress(steps);
  const step = () => {
    const start = performance.now();
    try {
      world.step(seconds);
    } catch (error) {
      throw failureOf(`${source}: step ${world.getStepCount() + 1} failed`, error);
    }
    const end = performance.now();
    run.stepMs += end - start;
    afterStep?.();
    if (rollback) attempt(testFailed, () => rollback.check(seconds));
    progress.show(++run.steps, end);
  };
  if (!json) await print(heading(world, basename(source)));
  do {
    try {
      for (const end = Math.min(steps, run.steps + every); run.steps < end;) step();
    } finally {
      progress.clear();
    }
    await print((json ? jsonReport : status)(run));
  } while (run.steps < steps);
  const held = world.getStats().bodiesAtLimit;
  const subject = `${held} ${held === 1 ? "body is" : "bodies are"}`;
  if (held) warn(`${source}: warning: ${subject} held at the edge of the world or at the top speed`);
  if (!json) await print(table(world) + timing(run));
}

/**
 * @param {Skua} skua
 * @param {string[]} args
 */
export async function run(skua, args) {
  const options = readOptions(skua, args);
  if (!options) return print(helpOf(skua));
  const { file, save, record } = options;
  for (const spared of [file, save]) checkOutput("--record", record, spared);
  const world = await load(skua, options);
  const recording = record ? startRecording(world, record, options["keyframe-every"]) : undefined;
  await simulate(world, options, recording?.addStep);
  try {
    recording?.finish();
  } catch (error) {
    complain(error); // one file that cannot be written is no reason to lose the other
  }
  if (save)
    replaceFile(
      save,
      attempt(`cannot save ${save}`, () => world.save()),
    );
}
