// Predicting clients play on, through nginx, when their server is drained, killed or restarted.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { connect, greet, recordHello, withKey } from "./clients.js";
import { startNginx, startRedis } from "./cluster.js";
import { built, COMMAND, run, startBots, startServer, temporaryFolder, until } from "./programs.js";

const PLAYERS = 3;
const TICKS = "skua_tick_lateness_seconds_count";

// Returns once the bots have played for a while on `owner`.
async function startMatch(t, count, query = "") {
  const redis = await startRedis(t);
  async function start(...flags) {
    const folder = temporaryFolder(t);
    const server = await startServer(t, ["--redis", redis.url, "--record", folder, "--hello-timeout", 30, ...flags]);
    return Object.assign(server, { replay: () => join(folder, readdirSync(folder)[0]) });
  }
  const servers = await Promise.all(Array.from({ length: count }, () => start()));
  const nginx = await startNginx(t, servers, false);
  const flags = ["--ca", nginx.certificate, "--players", PLAYERS, "--reconnect", "--json"];
  const bots = startBots(t, `${nginx.url}/${query}`, ...flags);
  const owner = await until("they have joined", async () => {
    for (const server of servers) if ((await server.metrics()).skua_players === PLAYERS) return server;
    assert.equal(bots.status, undefined, bots.errors);
  });
  await owner.ticks(120);
  return { start, bots, owner, other: servers.find((server) => server !== owner) };
}

// Returns the tick from which the match went on.
async function assertGoesOn(t, bots, heir, since) {
  await heir.reaches("skua_connections", PLAYERS);
  t.diagnostic(`all were back after ${((performance.now() - since) / 1e3).toFixed(1)} s`);
  await heir.ticks(120);
  const metrics = await heir.metrics();
  assert.deepEqual([metrics.skua_resumed_matches_total, metrics.skua_players], [1, PLAYERS]); // nobody took a new seat
  assert.equal(metrics.skua_desyncs_total, 0);
  assert.equal(bots.status, undefined, bots.errors);
  await heir.stop();
  const { status, errors } = await run(t, [COMMAND, "replay", heir.replay()]);
  assert.deepEqual([status, errors], [0, ""]);
  return Number(heir.errors.match(/goes on from tick (\d+)/)[1]);
}

describe("takeovers", { concurrency: true }, () => {
  test("a drained server's match goes on from its very last tick", async (t) => {
    const { bots, owner, other } = await startMatch(t, 2, "?game=platformer");
    const since = performance.now();
    await owner.stop("SIGTERM");
    const tick = await assertGoesOn(t, bots, other, since);
    const { status, output } = await run(t, [COMMAND, "diff", owner.replay(), other.replay()]);
    assert.equal(status, 0, output);
    assert.match(output, new RegExp(`${tick} to ${tick}`));
  });

  test("a killed server's match goes on from a recent tick", async (t) => {
    const { bots, owner, other } = await startMatch(t, 2);
    const last = (await owner.metrics())[TICKS];
    owner.child.kill("SIGKILL");
    const tick = await assertGoesOn(t, bots, other, performance.now());
    assert.ok(tick > last - 90, `from ${tick}, after ${last}`);
  });

  test("a hung server's match goes on too", { skip: !process.env.SKUA_SLOW }, async (t) => {
    const { bots, owner, other } = await startMatch(t, 2);
    owner.child.kill("SIGSTOP"); // the system still accepts its connections
    await assertGoesOn(t, bots, other, performance.now());
  });

  test("nobody is sent to a server that has missed its renewals", async (t) => {
    const [redis, hello] = await Promise.all([startRedis(t), recordHello(t)]);
    const start = () => startServer(t, ["--redis", redis.url, "--hello-timeout", 30]);
    const [owner, other] = await Promise.all([start(), start()]);
    await greet(await connect(t, owner.url), withKey(hello, "a"));
    owner.child.kill("SIGSTOP");
    await sleep(2000); // as long as a client takes to notice
    await greet(await connect(t, other.url), withKey(hello, "a"));
    const metrics = await other.metrics();
    assert.deepEqual([metrics.skua_redirections_total, metrics.skua_connections], [0, 1]);
  });

  test("the only server's match goes on after its restart", async (t) => {
    const { start, bots, owner } = await startMatch(t, 1);
    const since = performance.now();
    await owner.stop("SIGTERM");
    await assertGoesOn(t, bots, await start("--port", owner.port), since);
  });

  test("a checkpoint that the next server's game cannot use makes way for a new match", async (t) => {
    const [redis, hello] = await Promise.all([startRedis(t), recordHello(t)]);
    const flags = ["--redis", redis.url, "--lease", 1];
    const [old, upgraded] = [await startServer(t, flags), await startServer(t, flags, [], built("own-host"))];
    await greet(await connect(t, old.url), withKey(hello, "a"));
    await old.stop("SIGTERM");
    await greet(await connect(t, upgraded.url), withKey(hello, "b"));
    const metrics = await upgraded.metrics();
    assert.deepEqual([metrics.skua_resumed_matches_total, metrics.skua_players], [0, 1]);
    await until("it says why", () => /its match cannot go on here: .*seats/.test(upgraded.errors));
  });
});
