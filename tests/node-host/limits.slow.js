// A host's lower limits, and that whatever one client sends, the others play on.
import assert from "node:assert/strict";
import { once } from "node:events";
import net from "node:net";
import { after, describe, test } from "node:test";
import { WebSocket } from "ws";
import { CLOSE, SESSION_MESSAGE } from "../../js/colyseus/protocol.js";
import { CHATTER, rules, skua } from "./game.js";
import { GAME, startHost, until } from "./hosts.js";
import { agree, ask, from, play } from "./players.js";

const host = await startHost({ after }, [GAME]);

/** A bare WebSocket in a room, whose join Colyseus has confirmed. */
async function enter(t, room, on = host) {
  const { processId, roomId, sessionId } = (await ask(on, { room })).reservation;
  const socket = new WebSocket(`ws://127.0.0.1:${on.port}/${processId}/${roomId}?sessionId=${sessionId}`);
  t.after(() => socket.terminate());
  socket.closed = new Promise((resolve) => socket.on("close", (code, reason) => resolve([code, `${reason}`])));
  const [confirmation] = await once(socket, "message");
  socket.on("error", () => {}).send(confirmation.subarray(0, 1));
  return socket;
}

describe("a host", () => {
  test("keeps its limits on rooms, clients and joins, and gives places back", async (t) => {
    const flags = ["--max-rooms", 2, "--max-connections", 3, "--max-address-connections", 2];
    const small = await startHost(t, [GAME, ...flags]);
    const sockets = [await enter(t, "a", small), await enter(t, "b", small)];
    const messageOf = async (room, address) => (await ask(small, { room }, from(address))).message;
    assert.equal(await messageOf("a", "127.0.0.1"), "too many clients from this address");
    assert.equal(await messageOf("c", "192.0.2.1"), "the host has all the rooms that it can take");
    assert.equal(await messageOf("a", "192.0.2.1"), undefined);
    assert.equal(await messageOf("a", "192.0.2.2"), "the host has all the clients that it can take");
    sockets[1].terminate();
    await small.reaches("skua_rooms", 1);
    assert.equal(await messageOf("c", "192.0.2.2"), undefined);
    await until(
      "it is refused",
      async () => (await messageOf("a", "192.0.2.3")) === "too many joins from this address",
    );
  });

  test("believes X-Forwarded-For only from a proxy that it trusts", async (t) => {
    const direct = await startHost(t, [GAME, "--trust-proxy", "192.0.2.9", "--max-address-rooms", 1]);
    assert.equal((await ask(direct, { room: "a" }, from("192.0.2.1"))).status, 200);
    assert.equal((await ask(direct, { room: "b" }, from("192.0.2.2"))).status, 429);
  });

  test("cuts off an address's sockets beyond its share, and those that never finish a request", async (t) => {
    const direct = await startHost(t, ["--trust-proxy", "192.0.2.9", "--max-address-connections", 1]);
    const stall = () => {
      const socket = net.connect(direct.port, "127.0.0.1");
      socket.write("GET / HTTP/1.1\r\n");
      return socket.toArray().then(String, () => "");
    };
    const answers = await Promise.all(Array.from({ length: 12 }, stall));
    assert.deepEqual(answers.map((answer) => answer.slice(9, 12)).sort(), [
      ...Array(4).fill(""),
      ...Array(8).fill("408"),
    ]);
  });

  test("drops a client whose messages are too large or too many, or whose pings are", async (t) => {
    const player = await play(t, host, "flood").playing();
    const [large, many, pings] = await Promise.all([1, 2, 3].map(() => enter(t, "flood")));
    large.send(new Uint8Array(16385));
    for (let i = 0; i < 5000; i++) many.send(Uint8Array.of(0));
    for (let i = 0; i < 20_000; i++) pings.ping(new Uint8Array(100));
    assert.equal((await large.closed)[0], 1009);
    assert.deepEqual(await many.closed, [CLOSE.misbehaved, "more than 300 messages a second"]);
    assert.equal((await pings.closed)[0], 1006);
    await agree([player], player.connection.info.tick);
  });

  test("stops sending to a client that does not read, until its authority ends it as slow", async (t) => {
    const socket = await enter(t, "deaf");
    const header = Uint8Array.of(17, 0xa1, SESSION_MESSAGE.charCodeAt(0)); // Colyseus's, for bytes of a short type
    const now = () => performance.now() / 1000;
    const client = skua.createWorld().createClient({ ...rules, timeout: 600 }, now());
    socket.on("message", (bytes) => client.receive(bytes.subarray(header.length), now()));
    const timer = setInterval(() => {
      client.advance(new Uint8Array(rules.inputSize), now());
      for (let bytes; (bytes = client.take());) socket.send(Buffer.concat([header, bytes]));
    }, 50);
    t.after(() => clearInterval(timer));
    await until("it plays", () => client.getInfo().phase === "inSession");
    client.send(CHATTER);
    socket.pause();
    assert.equal((await until("it ends", () => /the listener ended as (\w+)/.exec(host.errors)))[1], "slow");
  });

  test("outlives messages that Colyseus cannot decode or answer", async (t) => {
    const player = await play(t, host, "noise").playing();
    const [data, bytes, request] = [13, 17, 21]; // Colyseus's kinds of message
    const longType = [0xd9, 200, ...Array(200).fill(97)]; // too long for the reason of a close frame
    const tails = [[], longType, [0xdb, 255, 255, 255, 255], [0xcb], [0xa1, 97, 0xdd, 255, 255, 255, 255]];
    for (const kind of [data, bytes, request]) {
      for (const tail of tails) {
        const socket = await enter(t, "noise");
        socket.send(Uint8Array.of(kind, ...(kind === request ? [1] : []), ...tail));
        socket.close();
        await socket.closed;
      }
    }
    await agree([player], player.connection.info.tick);
    assert.equal(host.status, undefined);
  });
});
