// No client, and no address, can keep the others out.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createConnection } from "node:net";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { assertClosed, connect, forwardedFor, greet, recordHello, withKey } from "./clients.js";
import { startServer } from "./programs.js";

const [HOG, OTHER] = ["203.0.113.1", "203.0.113.2"];

async function start(t, ...flags) {
  const hello = await recordHello(t);
  const server = await startServer(t, ["--timeout", 60, "--airplanes", 0, ...flags]);
  server.join = async (room, key, address) =>
    greet(await connect(t, `${server.url}/?room=${room}`, address && forwardedFor(address)), withKey(hello, key));
  server.drop = async (sockets) => {
    const left = (await server.metrics()).skua_connections - sockets.length;
    for (const socket of sockets) socket.terminate();
    await server.reaches("skua_connections", left);
  };
  return server;
}

async function assertJoins(joining) {
  const socket = await joining;
  await Promise.race([socket.closed.then(({ reason }) => assert.fail(reason)), sleep(50)]);
  return socket;
}

const times = (count, make) => Promise.all(Array.from({ length: count }, (_, i) => make(i)));

describe("fairness", { concurrency: true }, () => {
  test("rooms that a client has joined and dropped make way, before one that was played in", async (t) => {
    const server = await start(t, "--max-rooms", 8);
    const player = await server.join("played", "key");
    const began = performance.now();
    await sleep(1000);
    const joined = performance.now();
    await server.drop(await times(7, (i) => server.join(`hog${i}`, "key")));
    await sleep(Math.max(0, 2 * (performance.now() - joined) - (joined - began))); // in case that was slow
    await server.drop([player]);
    await times(7, (i) => assertJoins(server.join(`new${i}`, "key")));
    await server.stop();
    assert.match(server.errors, /(room hog\d: closed.*){7}shutting down.*room played: closed/s);
  });

  test("an address opens a quarter of the rooms, however it spells itself, and may join others", async (t) => {
    const server = await start(t, "--max-rooms", 8, "--proxy", "198.51.100.1");
    await server.join("theirs", "key", OTHER);
    const held = await times(2, (i) => assertJoins(server.join(`hog${i}`, "key", HOG)));
    for (const address of [HOG, `::ffff:${HOG}`, `${OTHER}, ${HOG}`, `${HOG}, 10.0.0.1`, `${HOG},198.51.100.1`])
      await assertClosed(await server.join("more", "key", address), 1013, /your address has opened too many rooms/);
    await assertJoins(server.join("theirs", "second", HOG));
    await server.drop(held.slice(1));
    await assertJoins(server.join("more", "key", HOG));

    await times(2, (i) => assertJoins(server.join(`six${i}`, "key", `2001:db8::${i + 1}`)));
    await assertClosed(await server.join("six", "key", "2001:db8::ffff:1:2:3"), 1013, /your address/);
    await assertJoins(server.join("six", "key", "2001:db8:0:1::1"));
  });

  test("an address holds a quarter of the connections, and joins at a limited rate", async (t) => {
    const server = await start(t, "--max-connections", 80, "--hello-timeout", 60);
    const enter = (address) => connect(t, server.url, forwardedFor(address));
    const held = await times(20, () => enter(HOG));
    await sleep(300); // for one more join
    await assertClosed(await enter(HOG), 1013, /your address has too many connections/);
    await assertJoins(server.join("a", "key", OTHER));
    await server.drop(held);
    const reasons = await times(60, async () => {
      const socket = await enter(HOG);
      socket.close();
      return (await socket.closed).reason;
    });
    assert.ok(reasons.some((reason) => /joining too often/.test(reason)));
  });

  test("WebSockets that are refused, and never close, leave the sockets to others", async (t) => {
    const server = await start(t, "--max-connections", 1);
    const headers = ["Upgrade: websocket", "Sec-WebSocket-Version: 13", `Sec-WebSocket-Key: ${"A".repeat(22)}==`];
    const request = ["GET /?game=none HTTP/1.1", "Connection: upgrade", ...headers, "\r\n"].join("\r\n");
    async function linger() {
      const socket = createConnection({ host: "127.0.0.1", port: server.port, allowHalfOpen: true });
      t.after(() => socket.destroy());
      socket.on("error", () => {}).write(request);
      assert.match(String(await once(socket, "data")), /^HTTP\S+ 101/);
    }
    for (let round = 0; round < 8; round++) await times(50, linger); // it has 257 sockets
    await assertJoins(server.join("a", "key", OTHER));
  });

  test("in a full room, a seat waits no longer than it was played in", async (t) => {
    const server = await start(t, "--max-players", 2);
    const player = await server.join("a", "player");
    const began = performance.now();
    await server.drop([await server.join("a", "hog")]);
    await sleep(3 * (performance.now() - began) + 1000);
    await assertJoins(server.join("a", "newcomer"));

    await server.drop([player]);
    await assertClosed(await server.join("a", "latecomer"), 1013, /full/);
    await assertJoins(server.join("a", "player"));
  });
});
