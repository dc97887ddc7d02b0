// Starts skua-server and skua-bots on loopback, for the tests and the benchmark.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const COMMAND = resolve(process.env.SKUA_COMMAND ?? "build/skua");
export const SERVER = resolve(process.env.SKUA_SERVER ?? "build/skua-server");
export const BOTS = resolve(process.env.SKUA_BOTS ?? "build/skua-bots");
export const built = (name) => join(dirname(SERVER), name);

// `make test-server-sanitized` sets it. A sanitizer changes what the programs link, and how much memory they take.
export const SANITIZED = Boolean(process.env.SKUA_SANITIZED);

const PATIENCE = 60_000; // ms; only there to end a test that would hang

export async function until(what, condition) {
  for (const end = Date.now() + PATIENCE; Date.now() < end; await sleep(20)) {
    const value = await condition();
    if (value) return value;
  }
  assert.fail(`gave up waiting until ${what}`);
}

export function temporaryFolder(test) {
  const folder = mkdtempSync(join(tmpdir(), "skua-"));
  test.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

// `test` is anything with an after(). The result's `output` and `errors` grow as the program writes.
export function launch(test, [program, ...flags]) {
  const child = spawn(program, flags.map(String), { cwd: tmpdir(), stdio: ["ignore", "pipe", "pipe"] });
  const running = { child, output: "", errors: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (running.output += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (running.errors += text));
  running.ended = once(child, "close").then(([status, signal]) => Object.assign(running, { status: status ?? signal }));
  test.after(() => child.kill("SIGKILL"));
  return running;
}

export const run = (test, command) => launch(test, command).ended;

async function readMetrics(address) {
  const lines = (await (await fetch(`${address}metrics`)).text()).split("\n");
  const samples = lines.filter((line) => line && !line.startsWith("#")).map((line) => line.split(" "));
  return Object.fromEntries(samples.map(([name, value]) => [name, Number(value)]));
}

// `wrapper` is a command that runs the server's.
export async function startServer(test, flags = [], wrapper = [], program = SERVER) {
  const server = launch(test, [...wrapper, program, "--port", 0, ...flags]);
  await until("the server starts", () => server.output.includes("\n") || "status" in server);
  const [address, port] = server.output.match(/http:\/\/127\.0\.0\.1:(\d+)\//) ?? assert.fail(server.errors);
  const metrics = () => readMetrics(address);
  return Object.assign(server, {
    address,
    port: Number(port),
    url: `ws://127.0.0.1:${port}`,
    metrics,
    reaches: (name, value) => until(`${name} is ${value}`, async () => (await metrics())[name] === value),
    // Waits until its rooms have run that many more.
    async ticks(count) {
      const read = async () => (await metrics()).skua_tick_lateness_seconds_count;
      const goal = (await read()) + count;
      await until("its rooms tick", async () => (await read()) >= goal);
    },
    async stop(signal = "SIGINT") {
      server.child.kill(signal);
      assert.equal((await server.ended).status, 0, server.errors);
    },
  });
}

// Bots that play until the server sends them away.
export const startBots = (test, url, ...flags) => launch(test, [BOTS, "--url", url, "--seconds", 600, ...flags]);

// Returns the totals of bots that must play to their end.
export async function play(test, url, ...flags) {
  const { status, output, errors } = await run(test, [BOTS, "--url", url, "--json", ...flags]);
  assert.equal(status, 0, errors);
  return JSON.parse(output);
}

// Bots that lack CPU have few frames, so they play again until they have checked that many hashes and rolled back as
// often. None may have a desync. Returns each round's totals.
export async function playRollbacks(test, least, url, ...flags) {
  const rounds = [];
  const sum = (name) => rounds.reduce((total, round) => total + round[name], 0);
  await until(`the bots have rolled back ${least} times`, async () => {
    rounds.push(await play(test, url, ...flags));
    assert.equal(sum("desyncs"), 0);
    return sum("hashes_checked") >= least && sum("rollbacks") >= least;
  });
  return rounds;
}
