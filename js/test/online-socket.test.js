// skua2d/online's webSocket, against a server on loopback.
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket, WebSocketServer } from "ws";
import { connect, Match, webSocket } from "../online/index.js";
import { hosted, rules, skua } from "./online/simulation.js";

const now = () => performance.now() / 1000;
const CLASSES = { ws: WebSocket, ...(globalThis.WebSocket && { "Node's own class": globalThis.WebSocket }) };

async function serve(t, accept) {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 }).on("connection", accept);
  await once(server, "listening");
  t.after(() => server.close());
  return { server, url: `http://127.0.0.1:${server.address().port}/` };
}

const closingOf = (route) => new Promise((close) => route.open({ receive() {}, close }));

for (const [name, Socket] of Object.entries(CLASSES)) {
  test(`with ${name}, a player gets its seat back after a reset`, { timeout: 60_000 }, async (t) => {
    const match = new Match(hosted, { room: "a", now: now() });
    const sockets = [];
    const { url } = await serve(t, (socket) => {
      const link = match.accept({ send: (bytes) => socket.send(bytes), close: () => socket.close() }, "stream", now());
      sockets.push(socket.on("message", (bytes) => link.receive(bytes, now())).on("close", link.close));
    });
    const connection = connect(skua.createWorld(), rules, webSocket(url, { WebSocket: Socket }));
    t.after(() => connection.destroy());
    const playUntil = async (isDone) => {
      for (; !isDone(); await sleep(10, null, { signal: t.signal })) {
        match.advance(now());
        connection.advance(Uint8Array.of(0));
      }
    };
    await playUntil(() => connection.live);
    sockets[0].terminate();
    await playUntil(() => sockets.length > 1 && connection.live);
    assert.deepEqual([connection.info.seat, match.authority.getInfo().players], [0, 1]);
    connection.leave();
    await playUntil(() => match.authority.getInfo().players === 0);
  });

  test(`with ${name}, a close code says whether and when to try again`, { timeout: 60_000 }, async (t) => {
    const { server, url } = await serve(t, (socket, request) => {
      const query = new URL(request.url, url).searchParams;
      if (query.has("speak")) socket.send(Uint8Array.of(1));
      socket.close(Number(query.get("code")), "words");
    });
    const closing = (query) => closingOf(webSocket(`${url}?${query}`, { WebSocket: Socket }));
    const passing = { reached: true, reason: "words", final: false, moved: false };
    for (const query of ["code=1001", "code=1013", "code=1008&speak"]) assert.deepEqual(await closing(query), passing);
    assert.deepEqual(await closing("code=1008"), { ...passing, final: true });
    assert.deepEqual(await closing("code=1012"), { ...passing, moved: true });
    await new Promise((closed) => server.close(closed));
    assert.equal((await closing("")).reached, false);
  });
}

test("a bad address, or the lack of a class, is refused in words", () => {
  assert.throws(() => webSocket("localhost:8080", { WebSocket }), /must start with ws:/);
  assert.throws(() => webSocket("/rooms", { WebSocket }), /is not a URL/);
  assert.throws(() => webSocket("ws://127.0.0.1", { WebSocket: null }), /no WebSocket here/);
});
