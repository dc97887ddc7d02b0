// Matches over UDP, with real clients.
import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, test } from "node:test";
import { freePort } from "./clients.js";
import { startRedis } from "./cluster.js";
import { APPLICATION_DATA, CLIENT_HELLO, messageType, openSocket, startRelay, startUdpServer } from "./datagrams.js";
import { SERVER, play, run, startBots, startServer, temporaryFolder, until } from "./programs.js";

const endings = (cause) => `skua_endings_total{cause="${cause}"}`;
const joins = (server) => server.errors.match(/ joined$/gm)?.length ?? 0;

describe("UDP", { concurrency: true }, () => {
  for (const [game, players] of [
    ["dogfight", 4],
    ["platformer", 2],
  ]) {
    test(`in the ${game}, bots at 10% loss share a room with WebSocket players, and none has a desync`, async (t) => {
      const server = await startUdpServer(t);
      const flags = ["--players", players, "--seconds", 4, "--latency", 100, "--jitter", 30];
      const playing = Promise.all([
        play(t, `${server.udp}&game=${game}&room=a`, ...flags, "--loss", 10),
        play(t, `${server.url}/?game=${game}&room=a`, ...flags),
      ]);
      await Promise.race([server.reaches("skua_connections", 2 * players), playing]);
      assert.equal((await server.metrics()).skua_rooms, 1);
      for (const totals of await playing) {
        t.diagnostic(JSON.stringify(totals));
        assert.deepEqual([totals.desyncs, totals.reconnections], [0, 0]);
        assert.ok(totals.hashes_checked >= 2 * players && totals.rollbacks > 0);
      }
      assert.equal((await server.metrics()).skua_desyncs_total, 0);
      await server.stop();
    });
  }

  test("--loss drops datagrams", async (t) => {
    const server = await startUdpServer(t);
    const relay = await startRelay(t, server);
    await play(t, relay.url, "--seconds", 3, "--loss", 25, "--input-only");
    const numbers = relay.near.received.filter(([type]) => type === APPLICATION_DATA).map((d) => d.readUIntBE(5, 6));
    const lost = 1 - numbers.length / numbers.at(-1);
    assert.ok(lost > 0.05 && lost < 0.5, `${lost} of ${numbers.at(-1)}`);
  });

  test("a handshake that loses too much is begun again", { skip: !process.env.SKUA_SLOW }, async (t) => {
    const server = await startUdpServer(t, ["--hello-timeout", 60]);
    const relay = await startRelay(t, server);
    const pass = relay.far.send.bind(relay.far);
    const ports = new Set();
    relay.near.prependListener("message", (_, { port }) => ports.add(port));
    relay.far.send = (bytes, ...to) => (ports.size > 1 || messageType(bytes) === CLIENT_HELLO) && pass(bytes, ...to);
    await play(t, relay.url, "--seconds", 0.1, "--input-only");
    assert.equal(ports.size, 2);
  });

  test("every datagram fits a path of 1,280 bytes over IPv6, and none shows the room, game or player", async (t) => {
    const server = await startUdpServer(t);
    const relay = await startRelay(t, server);
    await play(t, `${relay.url}&room=private-party&game=platformer`, "--seconds", 0.2);
    const datagrams = [...relay.near.received, ...relay.far.received];
    const largest = Math.max(...datagrams.map(({ length }) => length));
    assert.ok(largest > 1100 && largest <= 1280 - 48, `${largest} bytes`);
    for (const words of ["private-party", "platformer", "Bot 1"]) assert.ok(!Buffer.concat(datagrams).includes(words));
  });

  test("a player whose port changes gets the seat back, and a new client can come from the same port", async (t) => {
    const server = await startUdpServer(t);
    const relay = await startRelay(t, server);
    const first = startBots(t, relay.url, "--reconnect");
    await until("it plays", () => relay.far.received.length > 60);
    await relay.rebind();
    await server.reaches(endings("replaced"), 1);
    assert.equal((await server.metrics()).skua_players, 1);
    await until("it has joined again", () => joins(server) === 2);

    first.child.kill("SIGKILL");
    await first.ended;
    assert.equal((await play(t, relay.url, "--seconds", 0.6)).desyncs, 0);
    assert.equal((await server.metrics())[endings("silent")], 0);
  });

  test("forged, replayed and oversize datagrams from a player's own address change nothing", async (t) => {
    const server = await startUdpServer(t, ["--max-rate", 100]);
    const relay = await startRelay(t, server);
    relay.near.on("message", (bytes) => {
      if (bytes[0] !== APPLICATION_DATA) return;
      const altered = Buffer.from(bytes);
      altered[9] ^= 0x40; // a record from the future
      const closeNotify = Buffer.of(21, 254, 253, 0, 0, 0, 0, 0, 0, 1, 0, 0, 2, 1, 0);
      const runt = Buffer.concat([altered.subarray(0, 11), Buffer.of(0, 1, 7)]);
      const junk = [bytes, altered, closeNotify, runt, bytes.subarray(0, 20), Buffer.alloc(0), Buffer.alloc(2000, 23)];
      for (const each of [...junk, ...relay.near.received.slice(0, 2).filter(() => altered[10] % 16 === 0)])
        relay.far.send(each, server.udpPort, "127.0.0.1");
    });
    const totals = await play(t, relay.url, "--seconds", 2);
    assert.deepEqual([totals.desyncs, joins(server)], [0, 1]);
  });

  test("limits and a shutdown reach the client in words", async (t) => {
    const server = await startUdpServer(t, ["--max-rooms", 1, "--max-players", 1, "--drain", 0]);
    const player = startBots(t, server.udp, "--input-only");
    await server.reaches("skua_players", 1);
    for (const [query, words] of [
      ["", /the room is full/],
      ["&room=b", /too many rooms/],
      ["&room=a%00b", /a room's name must have/],
      ["&game=chess", /no game of that name/],
    ])
      assert.match((await startBots(t, server.udp + query).ended).errors, words);
    await server.stop("SIGTERM");
    assert.match((await player.ended).errors, /dropped: the server is shutting down/);

    const strict = await startUdpServer(t, ["--max-rate", 5]);
    assert.match((await startBots(t, strict.udp).ended).errors, /faster than the server allows/);
    assert.equal((await strict.metrics())[endings("flooding")], 1);
    await strict.reaches("skua_udp_clients", 0);
  });

  // Linux has all of 127.0.0.0/8 on loopback, and would answer from 127.0.0.1 unless it was told otherwise.
  for (const [host, ...addresses] of [
    ["0.0.0.0", "127.0.0.2"],
    ["::", "127.0.0.2", "[::1]"],
  ]) {
    test(`a server on ${host} answers from the address that it was asked at`, async (t) => {
      const server = await startUdpServer(t, ["--udp-host", host, "--udp-name", addresses[0]]);
      for (const address of addresses) await play(t, server.udp.replace(addresses[0], address), "--seconds", 0.1);
    });
  }

  test("a UDP port that is taken stops only a server that was asked for UDP", async (t) => {
    const { port } = await openSocket(t, "127.0.0.1", await freePort());
    for (const flags of [
      ["--udp-port", port],
      ["--udp-name", "localhost"],
    ]) {
      const { status, errors } = await run(t, [SERVER, "--port", port, ...flags]);
      assert.match(errors, /cannot listen for UDP .* in use; give --udp-port or --no-udp/);
      assert.equal(status, 1);
    }
    const server = await startUdpServer(t, ["--port", port]);
    await until("it says so", () => server.errors.includes(`UDP port ${port} is taken`));
    await play(t, server.udp, "--seconds", 0.1, "--input-only");
    assert.doesNotMatch((await startServer(t, ["--udp-port", port, "--no-udp"])).output, /udp:/);
  });

  test("a client whose room's server hangs goes back to its own URL, and finds the match there", async (t) => {
    const flags = ["--redis", (await startRedis(t)).url];
    const [owner, other] = await Promise.all([startUdpServer(t, flags), startUdpServer(t, flags)]);
    startBots(t, owner.udp, "--input-only");
    await owner.reaches("skua_players", 1);
    startBots(t, other.udp, "--reconnect");
    await owner.reaches("skua_players", 2);
    const ticks = async () => (await owner.metrics()).skua_tick_lateness_seconds_count;
    const joinedAt = await ticks();
    await until("a checkpoint has both", async () => (await ticks()) > joinedAt + 90);
    owner.child.kill("SIGSTOP"); // like a machine that has gone, it sends no error
    const start = performance.now();
    await until("it is back", () => joins(other) === 1);
    t.diagnostic(`back after ${((performance.now() - start) / 1e3).toFixed(1)} s`);
    assert.equal((await other.metrics()).skua_players, 2);
  });

  test("a client that reaches the wrong server is sent to the room's, and follows the match when it moves", async (t) => {
    const flags = ["--redis", (await startRedis(t)).url, "--key"];
    const folder = temporaryFolder(t);
    const [owner, other] = await Promise.all(["a", "b"].map((key) => startUdpServer(t, [...flags, join(folder, key)])));
    startBots(t, owner.udp, "--input-only");
    await owner.reaches("skua_players", 1);
    const bots = [other.udp, other.url].map((url) => startBots(t, url, "--latency", 100));
    await owner.reaches("skua_players", 3);
    assert.equal((await other.metrics()).skua_rooms, 0);
    await owner.stop("SIGTERM");
    await other.reaches("skua_connections", 2);
    await until("both have their seats", () => joins(other) === 2);
    assert.equal((await other.metrics()).skua_players, 3);
    assert.deepEqual(
      bots.map(({ errors }) => errors),
      ["", ""],
    );
  });
});
