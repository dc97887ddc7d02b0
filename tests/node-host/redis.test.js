// Hosts that share a Redis: one name is one match, which outlives its process and Redis's outages.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { setDefaultCACertificates } from "node:tls";
import { Redis } from "ioredis";
import { LEASE_MS, RECORD_MS } from "../../js/colyseus/redis-scripts.js";
import { freePort } from "../server/clients.js";
import { startLink, startNginxWith } from "../server/cluster.js";
import { rules, skua } from "./game.js";
import { GAME, startHost, startRedis, temporaryFolder, until } from "./hosts.js";
import { agree, ask, play } from "./players.js";

const RECORD = "skua:node:room:balls/a";

/** `eachFlags` has the options of each host that starts at once. */
async function startCluster(t, eachFlags = [[], []]) {
  const redis = await startRedis(t);
  const add = (flags = []) => startHost(t, [GAME, "--redis", redis.url, ...flags]);
  const inspector = new Redis(redis.url).on("error", () => {});
  t.after(() => inspector.disconnect());
  const storedTick = async () => Number(await inspector.hget(RECORD, "tick"));
  return { redis, add, inspector, storedTick, hosts: await Promise.all(eachFlags.map(add)) };
}

/** Two players in room "a", in seats 0 and 1, of whom the second has scored. Redis has their scores. */
async function startMatch(t, { hosts, storedTick }, entries = hosts) {
  const players = [await play(t, entries, "a").playing(), await play(t, entries, "a").playing()];
  players[1].input.score = true;
  await until("it has scored", () => players[0].read().seats[1].score > 5);
  players[1].input.score = false;
  await agree(players, players[1].connection.info.tick);
  const { confirmedTick } = players[0].connection.info;
  const before = players[0].read();
  await until("that is stored", async () => (await storedTick()) >= confirmedTick);
  const [owner, other] = (await hosts[0].metrics()).skua_rooms ? hosts : hosts.toReversed();
  return { players, before, owner, other };
}

/** Waits until the players are in the match again on `host`, and returns the tick that it went on from. */
async function goesOn(t, { players, before }, host, since = performance.now()) {
  const [, tick] = await until("it is resumed", () => /balls\/a: goes on from tick (\d+)/.exec(host.errors));
  await host.reaches("skua_connections", players.length);
  for (const player of players) {
    player.hashes.clear();
    await player.playing();
  }
  t.diagnostic(`in play again after ${((performance.now() - since) / 1000).toFixed(1)} s`);
  await agree(players, Number(tick));
  for (const [seat, player] of players.entries())
    assert.deepEqual([player.connection.info.seat, player.read()], [seat, before]);
  return Number(tick);
}

describe("with Redis", { concurrency: 4 }, () => {
  test("a killed host's match goes on in another, with its seats, scores and hashes", async (t) => {
    const folder = temporaryFolder(t);
    const match = await startMatch(t, await startCluster(t, Array(2).fill(["--record", folder])));
    match.owner.child.kill("SIGKILL");
    const tick = await goesOn(t, match, match.other);

    // The new authority's own record of the match has the hashes that the players confirmed.
    const open = (bytes) => (bytes.length ? skua.openReplay(bytes, { games: [rules.game] }) : []);
    const resumed = () =>
      fs
        .readdirSync(folder)
        .flatMap((name) => open(fs.readFileSync(join(folder, name))))
        .find((replay) => replay.getInfo().firstTick === tick);
    await until("it is recorded", resumed);
    await match.other.stop();
    const [replay, world] = [resumed(), skua.createWorld()];
    for (const [checked, hash] of match.players[0].hashes) {
      replay.seek(world, checked + replay.getChanges().length); // resuming takes a tick of the replay's
      assert.deepEqual([world.getStepCount(), world.hash()], [checked, hash]);
    }
  });

  test("a drained host's match goes on in another, and loses no tick", async (t) => {
    const match = await startMatch(t, await startCluster(t));
    const since = performance.now();
    const stopped = match.owner.stop("SIGTERM");
    const { confirmedTick } = match.players[0].connection.info;
    assert.ok((await goesOn(t, match, match.other, since)) >= confirmedTick);
    for (const { connection } of match.players) assert.equal(connection.info.eventGaps, 0);
    await stopped;
  });

  test("behind nginx with TLS, odd requests harm nobody, and a killed host's match goes on", async (t) => {
    const ports = [await freePort(), await freePort()];
    const changes = ports.map((port, index) => [`127.0.0.1:${2567 + index}`, `127.0.0.1:${port}`]);
    const nginx = await startNginxWith(t, "nginx-node.conf", changes);
    setDefaultCACertificates([fs.readFileSync(nginx.certificate, "utf8")]);
    const flagsOf = (port, index) => [
      "--port",
      port,
      "--public-address",
      `${new URL(nginx.url).host}/hosts/${index + 1}`,
    ];
    const cluster = await startCluster(t, ports.map(flagsOf));

    assert.equal((await nginx.ask("/healthz", { headers: { cookie: `a=${"x".repeat(8000)}` } })).status, 200);
    await assert.rejects(nginx.connect("/", { headers: { "sec-websocket-protocol": "unknown" } }), /404/);
    for (const path of ["/metrics", "/metrics;?room=a", "/metrics/x/..?room=a", "/hosts/1/metrics"])
      assert.equal((await nginx.ask(path)).status, 404);
    const match = await startMatch(t, cluster, nginx);
    match.owner.child.kill("SIGKILL");
    await goesOn(t, match, match.other);
  });

  test("a frozen host that wakes up runs no further tick, and leaves the newer checkpoint alone", async (t) => {
    const cluster = await startCluster(t);
    const match = await startMatch(t, cluster);
    const storedAtFreeze = await cluster.storedTick();
    match.owner.child.kill("SIGSTOP");
    await goesOn(t, match, match.other);
    await until("there is a newer one", async () => (await cluster.storedTick()) > storedAtFreeze + 90);
    match.other.child.kill("SIGSTOP"); // so that it cannot write over a wrong one
    await sleep(100);
    const stored = await cluster.inspector.hgetallBuffer(RECORD);
    match.owner.child.kill("SIGCONT");
    await match.owner.reaches("skua_rooms", 0);
    assert.deepEqual(await cluster.inspector.hgetallBuffer(RECORD), stored);
    assert.equal((await ask(match.owner, { room: "a" })).elsewhere, new URL(match.other.url).host);
    assert.ok((await match.owner.metrics()).skua_worst_tick_lateness_seconds < 3); // one after the freeze would be later
  });

  test("first joins that come to every host at once meet in one match, and a full one is not doubled", async (t) => {
    const { hosts, add, inspector } = await startCluster(t);
    const names = Array.from({ length: 12 }, (_, index) => `room-${index}`);
    const owners = async (room) => {
      const answers = await Promise.all([...hosts, ...hosts].map((host) => ask(host, { room })));
      const ids = answers.flatMap(({ reservation }) => reservation?.roomId ?? []);
      const addresses = answers.map(({ reservation, elsewhere }) => elsewhere ?? reservation.publicAddress);
      return [new Set(ids).size, new Set(addresses).size];
    };
    assert.deepEqual(await Promise.all(names.map(owners)), Array(names.length).fill([1, 1]));

    const players = await Promise.all([...hosts, ...hosts].map((host) => play(t, host, "a").playing()));
    assert.equal(new Set(players.map((player) => player.read().match)).size, 1);
    const added = await add();
    for (const host of [...hosts, added]) assert.equal((await play(t, host, "a").failed()).cause, "full");
    assert.equal((await play(t, added, "a", { spectator: true }).playing()).read().match, players[0].read().match);

    for (const key of await inspector.keys("*")) {
      const life = await inspector.pttl(key);
      assert.ok(life > 0 && life <= RECORD_MS, `${key} expires`);
    }
    for (const player of players) player.connection.leave();
  });

  test("a lone host that is restarted goes on, unless the rules have changed", async (t) => {
    const cluster = await startCluster(t, [[]]);
    const match = await startMatch(t, cluster);
    const [{ port, child, ended }] = cluster.hosts;
    child.kill("SIGKILL");
    await ended;
    const again = await cluster.add(["--port", port]);
    await goesOn(t, match, again);

    await again.stop();
    const changed = await startHost(t, [GAME, "--redis", cluster.redis.url], ["env", "RULES_VERSION=2"]);
    const player = await play(t, changed, "a", { game: { ...rules.game, rulesVersion: 2 } }).playing();
    assert.notEqual(player.read().match, match.before.match);
    assert.match(changed.errors, /a new match starts.*rules/);
  });

  test("a match plays on while Redis is away, and is still the only one when Redis comes back empty", async (t) => {
    const cluster = await startCluster(t);
    const match = await startMatch(t, cluster);
    cluster.redis.child.kill("SIGKILL");
    await match.owner.reaches("skua_redis_up", 0);
    assert.deepEqual(await ask(match.other, { room: "a" }), {
      status: 503,
      message: "matchmaking is away for the moment",
    });
    await agree(match.players, match.players[0].connection.info.tick + (LEASE_MS / 1000) * 60);

    match.owner.child.kill("SIGSTOP"); // the other is the first to find Redis again
    await cluster.redis.start();
    const answer = until("it is answered", async () => {
      const { status, ...answer } = await ask(match.other, { room: "a" });
      return status === 200 && answer;
    });
    await sleep(400);
    match.owner.child.kill("SIGCONT");
    assert.deepEqual(await answer, { elsewhere: new URL(match.owner.url).host });

    await until("it is stored again", cluster.storedTick);
    match.owner.child.kill("SIGKILL");
    await goesOn(t, match, match.other);
  });

  test("a host that alone has lost Redis keeps its match, and newcomers are sent to it", async (t) => {
    const { redis, hosts } = await startCluster(t, [[]]);
    const link = await startLink(t, redis);
    const owner = await startHost(t, [GAME, "--redis", link.url]);
    const first = await play(t, owner, "a").playing();
    link.isCut = true;
    await agree([first], first.connection.info.tick + (LEASE_MS / 1000) * 60);
    const second = await play(t, hosts, "a").playing();
    await agree([first, second]);
    assert.equal(second.read().match, first.read().match);
  });

  test("a match that everyone has left, or whose game has failed, is not resumed", async (t) => {
    const { hosts, storedTick } = await startCluster(t, [[]]);
    const matches = new Set();
    for (const end of [(player) => player.connection.leave(), (player) => (player.input.crash = true)]) {
      const player = await play(t, hosts, "a").playing();
      matches.add(player.read().match);
      await until("it is stored", storedTick);
      end(player);
      await until("it is forgotten", async () => !(await storedTick()));
    }
    matches.add((await play(t, hosts, "a").playing()).read().match);
    assert.equal(matches.size, 3);
  });
});
