// The limits on DTLS handshakes. Each rate is checked against the time that has passed, so load cannot fail a test.
import assert from "node:assert/strict";
import { randomFillSync } from "node:crypto";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { startRedis } from "./cluster.js";
import { SERVER_HELLO, ask, messageType, openSocket } from "./datagrams.js";
import { recordClientHello, startUdpServer, withCookie } from "./datagrams.js";
import { SANITIZED, play, startBots, until } from "./programs.js";

const RANDOM = 27; // its offset in a ClientHello

async function start(t, ...flags) {
  const [server, hello, marker] = await Promise.all([startUdpServer(t, flags), recordClientHello(t), openSocket(t)]);
  const send = (socket, bytes) => new Promise((sent) => socket.send(bytes, server.udpPort, "127.0.0.1", sent));
  // Returns the metrics once the server has read all that was sent.
  async function settle() {
    await ask(marker, server, hello);
    return server.metrics();
  }
  // Begins handshakes, each from a port of its own, and finishes none.
  async function begin(address, count) {
    for (let i = 0; i < count; i++) {
      const socket = await openSocket(t, address);
      await send(socket, withCookie(hello, await ask(socket, server, hello)));
    }
    return settle();
  }
  return { server, hello, send, settle, begin };
}

const secondsSince = (time) => (performance.now() - time) / 1e3;

describe("handshakes", { concurrency: true }, () => {
  test("unfinished ones are bounded for an address, in all and in time, and a player joins among them", async (t) => {
    const { server, begin } = await start(t, "--hello-timeout", 4);
    const one = await begin("127.0.0.2", 40);
    assert.ok(one.skua_udp_clients <= 32 && one.skua_udp_dropped_hellos_total > 0, JSON.stringify(one));
    for (let last = 3; last < 12; last++) assert.ok((await begin(`127.0.0.${last}`, 32)).skua_udp_clients <= 256);
    await play(t, server.udp, "--seconds", 0.1, "--input-only");
    await server.reaches("skua_udp_clients", 0);
    const metrics = await server.metrics();
    assert.equal(metrics.skua_udp_handshakes_total, 1);
    assert.ok(metrics.skua_udp_failed_handshakes_total >= 256);
  });

  test("an address begins 64 at once, and then 100 a second", async (t) => {
    const { server, hello, send, settle } = await start(t);
    const socket = await openSocket(t);
    const hellos = []; // each replaces the last, so that the address holds only one place
    while (hellos.length < 150) {
      const another = randomFillSync(Buffer.from(hello), RANDOM, 32);
      hellos.push(withCookie(another, await ask(socket, server, another)));
    }
    const began = performance.now();
    let sent = 0;
    const dropped = await until("some are dropped", async () => {
      await Promise.all(hellos.map((bytes) => send(socket, bytes)));
      sent += hellos.length;
      return (await settle()).skua_udp_dropped_hellos_total;
    });
    assert.ok(sent - dropped >= 64 && sent - dropped <= 64 + 100 * secondsSince(began), `${dropped} of ${sent}`);
  });

  test("they take no more than their share of the thread", async (t) => {
    const { server, hello, send } = await start(t, "--hello-timeout", 60);
    const sockets = await Promise.all(Array.from({ length: 128 }, (_, i) => openSocket(t, `127.0.0.${2 + (i % 8)}`)));
    const answers = await Promise.all(sockets.map((socket) => ask(socket, server, hello)));
    const began = performance.now();
    await Promise.all(sockets.map((socket, i) => send(socket, withCookie(hello, answers[i]))));
    const isAnswered = ({ received }) => received.some((bytes) => messageType(bytes) === SERVER_HELLO);
    await until("all are answered", () => sockets.every(isAnswered));
    const share = (await server.metrics()).skua_udp_handshake_seconds_total / secondsSince(began);
    t.diagnostic(share.toFixed(2));
    assert.ok(share < 0.5, String(share)); // a fifth, and the last slice, which no rest has followed yet
  });

  test("a client that waits for its room is told to try again when its place is needed", async (t) => {
    const redis = await startRedis(t); // no room opens for a lease after its start
    const { server, begin } = await start(t, "--redis", redis.url, "--lease", 600, "--hello-timeout", 60);
    const bots = startBots(t, server.udp);
    await server.reaches("skua_udp_handshakes_total", 1);
    await sleep(1100); // for which its place is safe
    await Promise.all(Array.from({ length: 8 }, (_, i) => begin(`127.0.0.${2 + i}`, 32)));
    await until("it is back", async () => bots.errors || (await server.metrics()).skua_udp_handshakes_total > 1);
    assert.equal(bots.errors, "");
  });
});

// It runs alone, since it keeps this process busy. Under a sanitizer the server cannot read that many.
test("10,000 ClientHellos a second are answered, after the first 1,000", { skip: SANITIZED }, async (t) => {
  const { server, hello, send } = await start(t);
  const socket = await openSocket(t);
  const began = performance.now();
  await until("some are dropped", async () => {
    await Promise.all(Array.from({ length: 10_000 }, () => send(socket, hello)));
    return (await server.metrics()).skua_udp_dropped_hellos_total;
  });
  assert.ok(socket.received.length <= 1000 + 10_000 * secondsSince(began));
  await play(t, server.udp, "--seconds", 0.1, "--input-only");
});
