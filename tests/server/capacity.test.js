// A server that is full refuses newcomers, and has the space again when others leave.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createConnection } from "node:net";
import { describe, test } from "node:test";
import { assertClosed, connect, exchange, recordHello } from "./clients.js";
import { SANITIZED, SERVER, run, startBots, startServer, until } from "./programs.js";

const SPARE_SOCKETS = 256; // beyond --max-connections
const HEALTH_CHECK = "GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n\r\n";

describe("capacity", { concurrency: true }, () => {
  test("rooms and connections beyond the limits are refused, until there is space", async (t) => {
    const server = await startServer(t, ["--max-rooms", 1, "--max-connections", 2, "--hello-timeout", 60]);
    const enter = (room) => connect(t, `${server.url}/?room=${room}`);
    const first = await enter("a");
    await assertClosed(await enter("b"), 1013, /too many rooms/);
    const second = await enter("a");
    await assertClosed(await enter("a"), 1013, /too many connections/);
    for (const socket of [first, second]) socket.close();
    await server.reaches("skua_rooms", 0);
    await enter("b");
    await server.reaches("skua_rooms", 1);
    await server.stop();
  });

  test("a player beyond the limit is told that the room is full", async (t) => {
    for (const players of [2, 8]) {
      const server = await startServer(t, ["--max-players", players]);
      startBots(t, server.url, "--players", players, "--input-only");
      await server.reaches("skua_players", players);
      const { status, errors } = await startBots(t, server.url).ended;
      assert.match(errors, /dropped: .*(full|seat)/);
      assert.equal(status, 1);
      await until("the others are still there", async () => (await server.metrics()).skua_connections === players);
      await server.stop();
    }
  });

  test("a spectator beyond the limit is refused, and a player is not", async (t) => {
    const hello = await recordHello(t);
    const watching = Buffer.from(hello);
    watching[hello.indexOf("Bot 1") - 2] = 1; // the role comes before the name and its size
    const server = await startServer(t, ["--max-spectators", 1, "--timeout", 60]);
    const [first, second, player] = await Promise.all([1, 2, 3].map(() => connect(t, server.url)));
    first.send(watching);
    await server.reaches("skua_spectators", 1);
    second.send(watching);
    await assertClosed(second, 1013, /full/);
    player.send(hello);
    await server.reaches("skua_players", 1);
    await server.stop();
  });

  test("at the limit of sockets, the one that has idled longest makes way for a newcomer", async (t) => {
    const server = await startServer(t, ["--max-connections", 1, "--hello-timeout", 60]);
    const idle = [];
    t.after(() => idle.forEach((socket) => socket.destroy()));
    while (idle.length < 1 + SPARE_SOCKETS) {
      idle.push(createConnection(server.port, "127.0.0.1").resume());
      await once(idle.at(-1), "connect");
    }
    assert.match(await exchange(server.port, HEALTH_CHECK), /^HTTP\S+ 200/);
    await until("one is closed", () => idle.some((socket) => socket.closed));
    assert.ok(idle.findLastIndex((socket) => socket.closed) < 16); // they are accepted in batches
    idle.at(-1).write(HEALTH_CHECK);
    assert.match(String(await once(idle.at(-1), "data")), /^HTTP\S+ 200/);
    await server.stop();
  });

  test("a server that may not open enough files says so, and does not start", async (t) => {
    const { status, errors } = await run(t, ["sh", "-c", 'ulimit -n 100 && exec "$@"', "sh", SERVER, "--port", 0]);
    assert.match(errors, /need \d+ open files, and the system allows 100/);
    assert.equal(status, 1);
  });

  test("under a low limit on open files, the default limit of connections gives way, and says so", async (t) => {
    const limited = ["sh", "-c", 'ulimit -n 710 && exec "$@"', "sh"];
    const server = await startServer(t, ["--hello-timeout", 60], limited);
    const [, most] = await until("it says so", () => server.errors.match(/at most (\d+) clients can connect/));
    for (let i = 0; i < Number(most); i++) await connect(t, server.url);
    await assertClosed(await connect(t, server.url), 1013, /too many connections/);
    const { status, errors } = await run(t, [...limited, SERVER, "--port", 0, "--max-connections", 1024]);
    assert.match(errors, /need \d+ open files, and the system allows 710/);
    assert.equal(status, 1);
  });

  test("three thousand clients connect, under the highest limit on open files that the system allows", async (t) => {
    const unlimited = ["sh", "-c", 'ulimit -n "$(ulimit -Hn)" && exec "$@"', "sh"];
    const flags = ["--max-connections", 3000, "--hello-timeout", 60, "--timeout", 60];
    const server = await startServer(t, flags, unlimited);
    const sockets = [];
    const owner = { after() {} }; // the test's own would be slow for so many
    t.after(() => sockets.forEach((socket) => socket.terminate()));
    while (sockets.length < 3000)
      sockets.push(...(await Promise.all(Array.from({ length: 100 }, () => connect(owner, server.url)))));
    await server.reaches("skua_connections", 3000);
  });

  test("rooms and players that come and go leave no memory behind", { skip: SANITIZED }, async (t) => {
    const hello = await recordHello(t);
    const server = await startServer(t, ["--linger", 0, "--timeout", 60]);
    async function residentAfter(rounds) {
      for (let round = 0; round < rounds; round++) {
        const sockets = await Promise.all([1, 2, 3, 4, 5].map((room) => connect(t, `${server.url}/?room=${room}`)));
        for (const socket of sockets) socket.send(hello);
        await server.reaches("skua_players", sockets.length);
        for (const socket of sockets) socket.close();
        await server.reaches("skua_rooms", 0);
      }
      return (await server.metrics()).process_resident_memory_bytes;
    }
    const before = await residentAfter(3);
    const growth = (await residentAfter(20)) - before;
    assert.ok(growth < 2e6, `it grew by ${growth} bytes`); // a hundred rooms take over 10 MB
    await server.stop();
  });
});
