// Hosts that share a Redis, through a proxy, overload, freezes, restarts and Redis's own outages.
import assert from "node:assert/strict";
import fs from "node:fs";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { setDefaultCACertificates } from "node:tls";
import { LEASE_MS } from "../../js/colyseus/redis-scripts.js";
import { SETTINGS } from "../../js/colyseus/settings.js";
import { SIGNALLING } from "../../js/peers/protocol.js";
import { freePort } from "../server/clients.js";
import { startLink, startNginxWith } from "../server/cluster.js";
import { goesOn, RECORD, startCluster, startMatch } from "./cluster.js";
import { DAWDLE, rules } from "./game.js";
import { GAME, startHost, until } from "./hosts.js";
import { agree, ask, play } from "./players.js";

describe("with Redis", { concurrency: 3 }, () => {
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

  test("an overloaded host leaves new matches to another, but lets players in and takes a match over", async (t) => {
    const cluster = await startCluster(t, [["--max-delay", SETTINGS.maxDelay.fallback], []]);
    const [busy, idle] = cluster.hosts;
    const match = await startMatch(t, cluster, [idle]);
    const { client } = (await play(t, busy, "slow").playing()).connection;
    client.send(DAWDLE);
    let probes = 0;
    const probe = () => ask(busy, { room: `probe-${probes++}` });
    await until("it is overloaded", async () => (await busy.metrics()).skua_event_loop_delay_seconds > 0.05);
    assert.deepEqual(await probe(), { status: 503, message: "the host is too busy for a new match" });
    for (const join of [{ room: "slow" }, { type: SIGNALLING, room: "a" }])
      assert.ok((await ask(busy, join)).reservation);
    assert.equal((await ask(busy, { room: "a" })).elsewhere, new URL(idle.url).host);

    await Promise.all(["b", "c"].map((room) => play(t, cluster.hosts, room).playing()));
    assert.equal((await idle.metrics()).skua_rooms, 3);
    await idle.stop("SIGTERM");
    assert.deepEqual((await play(t, busy, "a", { spectator: true }).playing()).read().match, match.before.match);

    client.send(DAWDLE);
    await until("it opens rooms again", async () => (await probe()).status === 200);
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
