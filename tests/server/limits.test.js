// Clients that break the rules are dropped with a reason, and the others play on.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertClosed, connect, exchange, recordHello, withKey } from "./clients.js";
import { startBots, startServer, until } from "./programs.js";

const RESYNC = Buffer.of(0x84, 0, ...Array(8).fill(0)); // the message that asks for a saved world; see docs/protocol.md
const PING = Buffer.of(0x22, 0, 0, 0); // the session's, not WebSocket's

describe("limits", { concurrency: true }, () => {
  test("a player plays on while malformed, oversize, flooding and silent clients are dropped", async (t) => {
    const hello = await recordHello(t);
    const server = await startServer(t, ["--hello-timeout", 3, "--timeout", 4]);
    const player = startBots(t, server.url);
    await server.reaches("skua_players", 1);
    const flood = (socket) => Array.from({ length: 3000 }, () => socket.send(Buffer.alloc(0)));
    const offences = [
      ["malformed", 1008, /binary/, (socket) => socket.send("hello")],
      ["malformed", 1008, /\w+ \w+/, (socket) => socket.send(Buffer.alloc(1000, 0xff))],
      ["too_large", 1009, /larger/, (socket) => socket.send(Buffer.alloc(1 << 20))],
      ["flooding", 1008, /faster/, flood],
      ["silent", 1008, /hello/, () => {}],
      ["silent", 1008, /\w+ \w+/, (socket) => socket.send(hello.subarray(0, 2 + (hello.readUInt16LE() >> 4)))], // it asks for no world
    ];
    await Promise.all(
      offences.map(async ([, code, words, offend]) => {
        const socket = await connect(t, server.url);
        offend(socket);
        await assertClosed(socket, code, words);
      }),
    );
    const metrics = await server.metrics();
    for (const [cause] of offences)
      assert.equal(
        metrics[`skua_endings_total{cause="${cause}"}`],
        offences.filter(([c]) => c === cause).length,
        cause,
      );
    assert.equal(metrics.skua_connections, 1);
    assert.equal(metrics.skua_desyncs_total, 0);
    await server.stop();
    assert.match((await player.ended).errors, /dropped: the server is shutting down/);
  });

  test("a client that stops reading is dropped as slow, and the others play on", async (t) => {
    const hello = await recordHello(t);
    const server = await startServer(t, ["--max-queue", 4096, "--timeout", 3]);
    startBots(t, server.url, "--input-only");
    await server.reaches("skua_players", 1);
    const socket = await connect(t, server.url);
    socket.pause();
    socket.send(hello);
    await until("it is dropped", async () => {
      socket.send(RESYNC); // saved worlds fill the system's buffers sooner than ticks do
      return (await server.metrics())['skua_endings_total{cause="slow"}'] === 1;
    });
    socket.resume();
    await assertClosed(socket, 1008, /too slow/);
    assert.equal((await server.metrics()).skua_connections, 1);
    await server.stop();
  });

  test("a client that stops reading is found before any buffer fills, and its seat is kept", async (t) => {
    const hello = await recordHello(t);
    const server = await startServer(t, ["--max-queue", 1 << 24, "--timeout", 3]);
    const [reader, socket] = [await connect(t, server.url), await connect(t, server.url)];
    reader.send(hello);
    socket.pause();
    socket.send(withKey(hello, "key"));
    await until("it is dropped", async () => {
      for (const each of [reader, socket]) each.send(PING);
      socket.pong("fake");
      return (await server.metrics())['skua_endings_total{cause="slow"}'] === 1;
    });
    socket.resume();
    await assertClosed(socket, 1008, /too slow/);
    const metrics = await server.metrics();
    assert.deepEqual([metrics.skua_connections, metrics.skua_players], [1, 2]);
    await server.stop();
  });

  test("a flood of WebSocket pings or pongs is a flood", async (t) => {
    const server = await startServer(t, ["--hello-timeout", 60, "--timeout", 60, "--max-rate", 20]);
    for (const kind of ["ping", "pong"]) {
      const socket = await connect(t, server.url);
      await until("it is dropped", () => {
        for (let i = 0; i < 20; i++) socket[kind](Buffer.alloc(125));
        return socket.readyState !== socket.OPEN;
      });
      await assertClosed(socket, 1008, /faster/);
    }
    await server.stop();
  });

  test("a line break in an address neither cuts a room's name nor hides the origin", async (t) => {
    const server = await startServer(t);
    const headers = ["Origin: https://other.example", "Host: 127.0.0.1", "Upgrade: websocket"];
    headers.push("Connection: Upgrade, close", "Sec-WebSocket-Version: 13", `Sec-WebSocket-Key: ${"A".repeat(22)}==`);
    for (const name of ["a%0Ab", "a%0Ax:", "a%0Db", "a%0D%0A%0D%0A"]) {
      const reply = await exchange(server.port, [`GET /?room=${name} HTTP/1.1`, ...headers, "", ""].join("\r\n"));
      assert.match(reply, /^HTTP\S+ 403 /, name);
      await assertClosed(await connect(t, `${server.url}/?room=${name}`), 1008, /room's name/);
    }
    await server.stop();
  });

  test("a player's name stays a name in the log", async (t) => {
    const hello = (await recordHello(t)).toString("latin1");
    const named = (name) => Buffer.from(hello.replace("Bot 1", name), "latin1");
    const server = await startServer(t);
    const [quoting, breaking] = [await connect(t, server.url), await connect(t, server.url)];
    quoting.send(named('%s" x'));
    breaking.send(named("a\nb\x1bc"));
    await assertClosed(breaking, 1008, /malformed/);
    await server.reaches("skua_players", 1);
    await server.stop();
    assert.ok(server.errors.includes(String.raw`"%s\" x" joined`), server.errors);
    assert.match(server.errors, /^(skua-server: [ -~]*\n)+$/);
  });

  test("a message may come in fragments, which count towards its size together", async (t) => {
    const hello = await recordHello(t);
    const server = await startServer(t, ["--max-message", 1200]);
    const socket = await connect(t, server.url);
    hello.forEach((byte, i) => socket.send(Buffer.of(byte), { fin: i === hello.length - 1 }));
    await server.reaches("skua_players", 1);

    const large = await connect(t, server.url);
    large.send(hello, { fin: false });
    large.send(Buffer.alloc(1201 - hello.length), { fin: true });
    await assertClosed(large, 1009, /larger/);
    assert.ok(Buffer.concat(large.received).includes("larger"), "the session's goodbye has the reason too");
    await server.stop();
  });

  test("a room's name must be safe as a file's", async (t) => {
    const server = await startServer(t);
    for (const name of ["..%2Fup", "a.b", "a%20b", "a%1Bb", "%C3%A9", "a".repeat(65), "a".repeat(2000)])
      await assertClosed(await connect(t, `${server.url}/?room=${name}`), 1008, /room's name/);
    assert.equal((await server.metrics()).skua_rooms, 0);
    const same = ["", "/any/path", "/?room=", "/?room=default", "/?mushroom=a", "/?a=b&room=default"];
    for (const path of [...same, `/?room=${"a".repeat(64)}`]) await connect(t, server.url + path);
    await server.reaches("skua_connections", same.length + 1);
    assert.equal((await server.metrics()).skua_rooms, 2);
    await server.stop();
  });

  test("a room's name is not cut short at a semicolon or an ampersand", async (t) => {
    const server = await startServer(t);
    for (const name of ["a;b", "a%3Bb", "a;", ";a", "R&D", "a;b&c=d"])
      await assertClosed(await connect(t, `${server.url}/?room=${name}`), 1008, /room's name/);
    for (const query of ["room=a", "room=a&token=b", "flag&room=a"]) await connect(t, `${server.url}/?${query}`);
    await server.reaches("skua_connections", 3);
    assert.equal((await server.metrics()).skua_rooms, 1);
    await server.stop();
  });
});
