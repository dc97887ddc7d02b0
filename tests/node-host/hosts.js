// Starts `skua host` on loopback, for tests and the benchmark. `test` is anything with an after().
import assert from "node:assert/strict";
import { join } from "node:path";
import { launch, temporaryFolder, until } from "../server/programs.js";

export { startRedis } from "../server/cluster.js";
export { temporaryFolder, until };

export const SKUA = join(import.meta.dirname, "../../js/bin/skua.js");
export const GAME = join(import.meta.dirname, "game.js");
/** The Node that runs hosts, which may be newer than the one that runs tests. */
export const NODE = process.env.SKUA_HOST_NODE ?? process.execPath;

/** Headers for fetch. A test that is short of CPU could otherwise reuse a socket that the host has closed as idle. */
export const ONE_USE = { connection: "close" };

async function readMetrics(url) {
  const text = await (await fetch(url, { headers: ONE_USE })).text();
  const lines = text.split("\n").filter((line) => line && !line.startsWith("#"));
  return Object.fromEntries(lines.map((line) => [line.replace(/ \S+$/, ""), Number(line.split(" ").at(-1))]));
}

/** Runs a command whose first line of output has its URL, and perhaps that of its metrics. */
export async function startProgram(test, command) {
  const host = launch(test, command);
  await until("the host starts", () => host.output.includes("\n") || "status" in host);
  const [url, metricsUrl] = host.output.match(/http:\/\/\S+/g) ?? assert.fail(host.errors);
  const metrics = () => readMetrics(metricsUrl);
  return Object.assign(host, {
    url,
    port: Number(new URL(url).port),
    metrics,
    reaches: (name, value) => until(`${name} is ${value}`, async () => (await metrics())[name] === value),
    async stop(signal = "SIGINT") {
      host.child.kill(signal);
      assert.equal((await host.ended).status, 0, host.errors);
    },
  });
}

/**
 * `words` are game modules and options, with whole paths. `wrapper` is a command that runs the host's. Unless the words
 * set --max-delay, the host opens rooms however busy the machine is.
 */
export const startHost = (test, words = [], wrapper = []) =>
  startProgram(test, [...wrapper, NODE, SKUA, "host", "--port", 0, "--metrics-port", 0, "--max-delay", 3600, ...words]);
