// Several servers that share a Redis: one link leads to one match, whatever starts, stops or fails.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { assertClosed, connect, freePort, greet, recordHello, withKey } from "./clients.js";
import { startLink, startNginx, startRedis } from "./cluster.js";
import { run, SERVER, startServer, until } from "./programs.js";

const PATIENT = ["--hello-timeout", 60, "--timeout", 60];
const TICKS = "skua_tick_lateness_seconds_count";

const start = (t, redis, ...flags) => startServer(t, ["--redis", redis.url, "--lease", 1, ...PATIENT, ...flags]);
// For tests in which no lease may run out, even on a busy machine.
const startSteady = (t, redis, ...flags) => start(t, redis, "--lease", 4, ...flags);
const each = (servers, name) => Promise.all(servers.map(async (server) => (await server.metrics())[name]));
const sum = (numbers) => numbers.reduce((a, b) => a + b);
const enter = (t, server, room = "a") => connect(t, `${server.url}/?room=${room}`, { followRedirects: true });

describe("with Redis", { concurrency: true }, () => {
  test("players who ask different servers at the same moment meet in one match", async (t) => {
    const redis = await startRedis(t);
    const servers = await Promise.all([1, 2, 3].map(() => startSteady(t, redis)));
    const rooms = Array.from({ length: 12 }, (_, i) => `r${i}`);
    await Promise.all(rooms.flatMap((room) => servers.map((server) => enter(t, server, room))));
    assert.equal(sum(await each(servers, "skua_rooms")), 12);
    assert.equal(sum(await each(servers, "skua_connections")), 36);
    assert.equal(sum(await each(servers, "skua_redirections_total")), 24);
    await enter(t, servers[0], "r0&game=platformer");
    await enter(t, servers[1], "r0&game=platformer");
    assert.equal(sum(await each(servers, "skua_rooms")), 13);
  });

  test("behind nginx, a link leads to the same match after servers are added and restarted", async (t) => {
    const redis = await startRedis(t);
    const [first, absent] = [await startSteady(t, redis), { port: await freePort() }];
    const before = await startNginx(t, [first, absent]);
    const enterAll = (nginx) => Promise.all(Array.from({ length: 12 }, (_, i) => nginx.connect(`/?room=r${i}`)));
    await enterAll(before);
    const servers = [first, await startSteady(t, redis, "--port", absent.port), await startSteady(t, redis)];
    await enterAll(before);
    await enterAll(await startNginx(t, servers));
    await enterAll(await startNginx(t, servers.slice(1)));
    assert.deepEqual(await each(servers, "skua_rooms"), [12, 0, 0]);
    assert.deepEqual(await each(servers, "skua_connections"), [48, 0, 0]);
  });

  test("a full server leaves a new room to the next, and the last says why it cannot", async (t) => {
    const redis = await startRedis(t);
    const servers = await Promise.all([1, 2].map(() => startSteady(t, redis, "--max-rooms", 3)));
    const nginx = await startNginx(t, servers);
    for (let i = 0; i < 12; i++) await nginx.connect(`/?room=r${i % 6}`);
    assert.deepEqual(await each(servers, "skua_connections"), [6, 6]);
    await assertClosed(await nginx.connect("/?room=more"), 1013, /too many rooms/);
  });

  test("a room that has closed starts afresh anywhere", async (t) => {
    const [redis, hello] = await Promise.all([startRedis(t), recordHello(t)]);
    const servers = await Promise.all([1, 2].map(() => start(t, redis, "--linger", 0.5)));
    (await greet(await enter(t, servers[0]), withKey(hello, "a"))).close();
    await until("it closes", () => servers[0].errors.includes("room a: closed"));
    await until("the other opens it", () => connect(t, `${servers[1].url}/?room=a`).catch(() => false));
    assert.deepEqual(await each(servers, "skua_resumed_matches_total"), [0, 0]);
  });

  test("a server that is cut off from Redis stops its room before another goes on with it", async (t) => {
    const [redis, hello] = await Promise.all([startRedis(t), recordHello(t)]);
    const link = await startLink(t, redis);
    const [cutOff, other] = [await start(t, link), await start(t, redis)];
    const socket = await greet(await enter(t, cutOff), withKey(hello, "a"));
    await until("a checkpoint has been taken", async () => (await cutOff.metrics())[TICKS] > 90);
    link.isCut = true;
    await until("the other takes the room", () => connect(t, `${other.url}/?room=a`).catch(() => false));
    const stopped = await cutOff.metrics();
    assert.equal(stopped.skua_paused_rooms, 1);
    await other.ticks(10);
    assert.equal((await other.metrics()).skua_players, 1);
    link.isCut = false;
    await assertClosed(socket, 1012, /moving/);
    const after = await cutOff.metrics();
    assert.deepEqual([after[TICKS], after.skua_rooms], [stopped[TICKS], 0]);
  });

  test("a match ticks on while Redis is away for less than a lease", async (t) => {
    const redis = await startRedis(t);
    const server = await start(t, redis, "--lease", 4);
    const socket = await enter(t, server);
    await server.ticks(10);
    redis.child.kill("SIGSTOP");
    await server.ticks(10);
    await server.reaches("skua_redis_up", 0);
    redis.child.kill("SIGCONT");
    await server.reaches("skua_redis_up", 1);
    await server.ticks(10);
    assert.equal(socket.readyState, socket.OPEN);
    assert.match(server.errors, /cannot use Redis: it did not answer in time\n.*connected to Redis again/s);
  });

  test("a match waits out a Redis that comes back empty, and no other server starts a second", async (t) => {
    const [redis, hello] = await Promise.all([startRedis(t), recordHello(t)]);
    const servers = [await start(t, redis), await start(t, redis)];
    const socket = await greet(await enter(t, servers[0]), hello);
    redis.child.kill("SIGKILL");
    await redis.ended;
    await servers[0].reaches("skua_paused_rooms", 1);
    const latecomer = enter(t, servers[1]);
    await sleep(200);
    await redis.start();
    await latecomer;
    await servers[0].ticks(10);
    assert.deepEqual(await each(servers, "skua_connections"), [2, 0]);
    assert.equal(socket.readyState, socket.OPEN);
  });

  test("while Redis is away a newcomer is told to try again, and the server still stops", async (t) => {
    const redis = await startRedis(t);
    const server = await start(t, redis, "--hello-timeout", 0.3);
    redis.child.kill("SIGSTOP");
    await assertClosed(await enter(t, server), 1012, /try again/);
    await server.stop("SIGTERM");
  });

  test("a password and a database are used, and a bad address is refused without showing them", async (t) => {
    const redis = await startRedis(t, "--requirepass", "s@cret/");
    const at = `127.0.0.1:${redis.port}`;
    const flags = ["--lease", 1, ...PATIENT];
    const servers = [
      await startServer(t, ["--redis", `redis://:s%40cret%2F@${at}/1`, ...flags]),
      await startServer(t, flags, ["env", `SKUA_REDIS=redis://default:s%40cret%2F@${at}/2`]),
    ];
    await Promise.all(servers.map((server) => enter(t, server)));
    assert.deepEqual(await each(servers, "skua_redis_up"), [1, 1]);
    assert.deepEqual(await each(servers, "skua_rooms"), [1, 1]);
    for (const [url, expected, words] of [
      [`redis://:hunter2@${at}`, 1, /cannot use Redis at 127.0.0.1, port \d+: WRONGPASS/],
      [`redis://${at}`, 1, /NOAUTH/],
      [`redis://127.0.0.1:${await freePort()}`, 1, /Connection refused/],
      [`rediss://:hunter2@${at}`, 2, /--redis takes/],
      [`redis://:hunter2@${at}x`, 2, /--redis takes/],
    ]) {
      const { status, errors } = await run(t, [SERVER, "--port", 0, "--redis", url]);
      assert.match(errors, words);
      assert.doesNotMatch(errors, /hunter2/);
      assert.equal(status, expected);
    }
  });
});
