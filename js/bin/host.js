// `skua host`: checks what is installed, loads the games, serves them, and drains when it is told to stop.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { nodeProblem } from "../colyseus/node-version.js";
import { HELP, readCommandLine } from "./host-options.js";

/** @typedef {import("../colyseus/serve.js").ServeOptions} ServeOptions */

const [EXIT_FAILED, EXIT_USAGE] = [1, 2]; // as for the other commands

/**
 * The versions that work, the best first. package.json allows any, since npm would otherwise refuse to install the
 * engine beside another version, even in a project that hosts nothing.
 * @type {Record<string, string[]>}
 */
const SERIES = {
  "@colyseus/core": ["0.18"],
  "@colyseus/ws-transport": ["0.18"],
  express: ["5", "4"],
  ioredis: ["5"],
  "prom-client": ["15"],
};

const require = createRequire(import.meta.url);

/** Not every package exports its package.json, so it is read from where Node would find it. @param {string} name */
function installedVersion(name) {
  const file = (require.resolve.paths(name) ?? []).map((folder) => join(folder, name, "package.json")).find(existsSync);
  return file && String(JSON.parse(readFileSync(file, "utf8")).version);
}

/** Returns what must be installed first, in words. @param {ServeOptions} options */
function lacking({ redis, metricsPort }) {
  const names = ["@colyseus/core", "@colyseus/ws-transport", "express"];
  if (redis !== undefined) names.push("ioredis");
  if (metricsPort !== undefined) names.push("prom-client");
  // On an old Node, npm would pick an old Colyseus unless it is given the version.
  const missing = names
    .filter((name) => !SERIES[name]?.some((series) => installedVersion(name)?.startsWith(`${series}.`)))
    .map((name) => `${name}@${SERIES[name]?.[0]}`);
  const needs = [nodeProblem() ?? []].flat();
  if (missing.length) needs.push(`it needs more packages. Run:\n  npm install ${missing.join(" ")}`);
  return needs;
}

/**
 * @param {string} path
 * @returns {Promise<import("../online/match.js").HostedGame>}
 */
async function loadGame(path) {
  if (!existsSync(path)) throw new Error(`there is no file ${path}`);
  try {
    const { default: hosted } = await import(pathToFileURL(resolve(path)).href);
    if (typeof hosted?.game?.name !== "string" || typeof hosted.createWorld !== "function")
      throw new TypeError("its default export must be a HostedGame: { game, inputSize, createWorld }");
    return hosted;
  } catch (error) {
    throw new Error(`cannot load ${path}: ${error instanceof Error ? error.stack : error}`, { cause: error });
  }
}

/** @param {import("../colyseus/serve.js").RunningHost} running */
function stopOnSignals(running) {
  const hurry = new AbortController();
  let stopping = false;
  const stop = (/** @type {boolean} */ atOnce) => {
    if (atOnce || stopping) hurry.abort();
    if (!stopping) void running.stop(hurry.signal).finally(() => process.exit()); // a game may have left timers
    stopping = true;
  };
  process.on("SIGTERM", () => stop(false)).on("SIGINT", () => stop(true));
  // Thrown outside any room's tick, so nothing says what is still sound. With Redis, the matches move.
  process.on("uncaughtException", (error) => {
    console.error("skua host: stopping after an uncaught exception:", error);
    process.exitCode = EXIT_FAILED;
    stop(true);
  });
  for (const log of [process.stdout, process.stderr]) log.on("error", () => {}); // matches outlive the log's reader
}

/** @type {(status: number, ...problems: string[]) => never} */
function quit(status, ...problems) {
  for (const problem of problems) console.error(`skua host: ${problem}`);
  process.exit(status);
}

/** @param {string[]} args */
export async function host(args) {
  let line;
  try {
    line = readCommandLine(args);
  } catch (error) {
    quit(EXIT_USAGE, `${/** @type {Error} */ (error).message}; 'skua host --help' lists the options`);
  }
  if (line.help) return console.log(HELP);
  const needs = lacking(line.options);
  if (needs.length) quit(EXIT_FAILED, ...needs);
  try {
    // The first call picks the engine, and a game's own gets the same.
    if (line.options.redis !== undefined) await (await import("../dist/index.js")).init({ handover: true });
    const games = [];
    for (const path of line.modules) games.push(await loadGame(path));
    const running = await (await import("../colyseus/serve.js")).serve({ ...line.options, games });
    stopOnSignals(running);
    console.log(`Serving ${running.url}${running.metricsUrl ? ` and ${running.metricsUrl}` : ""}`);
  } catch (error) {
    quit(EXIT_FAILED, /** @type {Error} */ (error).message);
  }
}
