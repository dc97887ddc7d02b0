// Whole matches with real clients: playing, recording, closing rooms and draining.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { sample } from "../docs/sample.js";
import { assertClosed, connect, freePort } from "./clients.js";
import { BOTS, COMMAND, play, playRollbacks, run, startBots, startServer, temporaryFolder, until } from "./programs.js";

const PATIENT = ["--hello-timeout", 60, "--timeout", 60]; // for many bots that share a thread, on a busy machine

const filesIn = (folder) => readdirSync(folder).map((name) => join(folder, name));

// Returns the command's warnings.
async function verify(t, file, ...flags) {
  const { status, errors } = await run(t, [COMMAND, "replay", file, ...flags]);
  assert.equal(status, 0, errors);
  return errors;
}

describe("matches", { concurrency: true }, () => {
  test("eight predicting clients with 150 ms of latency agree with the server, and the replay verifies", async (t) => {
    const folder = temporaryFolder(t);
    const server = await startServer(t, ["--record", folder, "--linger", 0.2, ...PATIENT]);
    const flags = ["--players", 8, "--seconds", 5, "--latency", 150, "--jitter", 30];
    const rounds = await playRollbacks(t, 8, server.url, ...flags);
    const [totals] = rounds;
    assert.ok(totals.bytes_per_second > 0 && totals.bytes_per_second < 8000, JSON.stringify(totals));
    assert.ok(totals.round_trip_ms >= 120, JSON.stringify(totals));

    await server.reaches("skua_rooms", 0);
    await until("the last replay is whole", () => / recorded \S+\n$/.test(server.errors));
    const files = filesIn(folder);
    assert.ok(files.length >= 1 && files.length <= rounds.length, files.join());
    for (const file of files) {
      assert.match(file, /\/\d{8}T\d{6}Z-default\.replay$/);
      assert.equal(await verify(t, file), "");
    }
    await server.stop();
  });

  test("a platformer room for four runs beside a dogfight of the same name, and its replay verifies", async (t) => {
    const folder = temporaryFolder(t);
    const server = await startServer(t, ["--record", folder, ...PATIENT]);
    const url = `${server.url}/?game=platformer&room=a`;
    startBots(t, `${server.url}/?room=a&game=dogfight`, "--input-only");
    await playRollbacks(t, 4, url, "--players", 4, "--seconds", 3, "--latency", 100);
    assert.equal((await server.metrics()).skua_rooms, 2);
    assert.match((await startBots(t, url, "--players", 5, "--input-only").ended).errors, /dropped: .*(full|seat)/);
    await assertClosed(await connect(t, `${server.url}/?game=chess`), 1008, /no game of that name/);
    await server.stop();
    assert.match(server.errors, /room platformer\/a: client \d+ "Bot \d" joined/);
    const files = filesIn(folder).filter((file) => readFileSync(file).includes("platformer"));
    assert.deepEqual([files.length, filesIn(folder).length], [1, 2]);
    assert.equal(await verify(t, files[0], "--rollback", 3), "");
  });

  test("SIGTERM turns new clients away, tells the players, finishes each room's replay and exits with 0", async (t) => {
    const folder = temporaryFolder(t);
    const server = await startServer(t, ["--record", folder, "--drain", 600]);
    const bots = startBots(t, server.url, "--rooms", 2, "--players", 2, "--input-only");
    await server.reaches("skua_players", 4);
    server.child.kill("SIGTERM");
    await until("/healthz fails", async () => (await fetch(`${server.address}healthz`)).status === 503);
    assert.deepEqual(await (await connect(t, server.url)).closed, {
      code: 1001,
      reason: "the server is shutting down",
    });
    assert.equal((await server.metrics()).skua_connections, 4);

    await server.stop("SIGTERM");
    assert.match((await bots.ended).errors, /dropped: the server is shutting down/);
    assert.equal(filesIn(folder).length, 2);
    for (const file of filesIn(folder)) assert.equal(await verify(t, file), "");
  });

  test("a drain ends by itself, even if a client has stopped reading", async (t) => {
    const server = await startServer(t, ["--drain", 0.2, "--hello-timeout", 600, "--timeout", 600]);
    const [attentive, deaf] = [await connect(t, server.url), await connect(t, server.url)];
    deaf.pause();
    await server.stop("SIGTERM");
    assert.equal((await attentive.closed).code, 1001);
  });

  test("a server that is killed leaves a replay that plays", async (t) => {
    const folder = temporaryFolder(t);
    const server = await startServer(t, ["--record", folder]);
    startBots(t, server.url, "--input-only");
    const size = () => filesIn(folder).reduce((sum, file) => sum + statSync(file).size, 0);
    const start = await until("the file is begun", size);
    await until("the file grows", () => size() > start);
    server.child.kill("SIGKILL");
    await server.ended;
    assert.match(await verify(t, filesIn(folder)[0]), /cut short/);
  });

  test("a replay replaces no file, and a room that nobody joined leaves none", async (t) => {
    const folder = temporaryFolder(t);
    const stamp = (second) => new Date(Date.now() + second * 1000).toISOString().replace(/[-:]|\.\d+/g, "");
    const taken = new Set(Array.from({ length: 120 }, (_, second) => join(folder, `${stamp(second)}-a.replay`)));
    for (const file of taken) writeFileSync(file, "older");
    const server = await startServer(t, ["--record", folder]);
    await connect(t, `${server.url}/?room=unvisited`);
    await play(t, `${server.url}?room=a`, "--seconds", 0.1, "--input-only");
    await server.stop();
    for (const file of taken) assert.equal(readFileSync(file, "utf8"), "older");
    assert.match(String(filesIn(folder).filter((file) => !taken.has(file))), /^[^,]*-a\.2\.replay$/);
  });

  test("a match goes on when its replay cannot be written", async (t) => {
    const withTinyFiles = ["sh", "-c", 'ulimit -f 1 && exec "$@"', "sh"];
    const folder = temporaryFolder(t);
    const server = await startServer(t, ["--record", folder], withTinyFiles);
    assert.equal((await play(t, server.url, "--seconds", 2)).desyncs, 0);
    assert.equal((await server.metrics()).skua_recording_failures_total, 1);
    await server.stop();
    assert.match(server.errors, /cannot record .*: File too large/);
    assert.deepEqual(filesIn(folder), []);
  });

  test("once its last room has closed, the server sleeps", { skip: process.platform !== "linux" }, async (t) => {
    const server = await startServer(t, ["--linger", 0]);
    await play(t, server.url, "--seconds", 0.1, "--input-only");
    const switches = () =>
      readFileSync(`/proc/${server.child.pid}/status`, "utf8")
        .match(/^State:.*|^.*ctxt.*/gm)
        .join();
    await until("it lies still for a second", async () => {
      const before = switches();
      await sleep(1000);
      return before.includes("sleeping") && switches() === before;
    });
    await server.stop();
  });

  test("at the limit of rooms, an empty one makes way", async (t) => {
    const server = await startServer(t, ["--max-rooms", 1, "--linger", 600]);
    for (const room of ["a", "b"]) {
      await play(t, `${server.url}/?room=${room}`, "--seconds", 0.1, "--input-only");
      await server.reaches("skua_connections", 0);
      assert.equal((await server.metrics()).skua_rooms, 1);
    }
    await server.stop();
  });

  test("the manual's command for the bots works, when pointed at this server and cut short", async (t) => {
    const server = await startServer(t);
    const [, flags] = /^\S+ --url \S+ (.*)$/.exec(sample("docs/connecting.md", "build/skua-bots"));
    const totals = await play(t, server.url, ...flags.replace(/--seconds \d+/, "--seconds 1").split(" "));
    assert.equal(totals.desyncs, 0);
    await server.stop();
  });

  test("the bots need an address, and say when nothing answers there", async (t) => {
    const port = await freePort();
    for (const [flags, expected, words] of [
      [[], 2, /--url is missing/],
      [["--url", `http://127.0.0.1:${port}`], 2, /--url takes an address/],
      [["--url", `ws://127.0.0.1:${port}x`], 2, /--url takes an address/],
      [["--url", `ws://127.0.0.1:${port}?room=a`, "--rooms", 2], 2, /not both/],
      [["--url", `ws://127.0.0.1:${port}`], 1, /ws:\/\/127.0.0.1:\d+: bot 1 cannot connect/],
    ]) {
      const { status, output, errors } = await run(t, [BOTS, ...flags]);
      assert.match(errors, words);
      assert.deepEqual([status, output], [expected, ""]);
    }
  });
});
