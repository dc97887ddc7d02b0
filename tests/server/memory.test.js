// Short of memory, the server refuses newcomers in words, and its matches go on.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { connect, greet, recordHello } from "./clients.js";
import { startServer } from "./programs.js";

const LIMIT = 64 << 20; // bytes

// Opens rooms, in bursts and then as memory comes free, until three rounds in a row have been refused.
async function fill(t, server) {
  const hello = await recordHello(t);
  const [players, refusals] = [[], []];
  for (let round = 0, barren = 0; barren < 3; round++) {
    const join = async (_, i) => greet(await connect(t, `${server.url}/?room=r${round}-${i}`), hello);
    const sockets = await Promise.all(Array.from({ length: 20 }, join));
    await server.ticks(30 * (await server.metrics()).skua_rooms);
    const before = players.length;
    for (const socket of sockets)
      if (socket.readyState === socket.OPEN) players.push(socket);
      else refusals.push(await socket.closed);
    barren = players.length > before ? 0 : barren + 1;
  }
  for (const { code, reason } of refusals) assert.match(`${code} ${reason}`, /^1013 .*short of memory/);
  assert.ok(players.length >= 4 && players.every((socket) => socket.readyState === socket.OPEN));
  assert.equal((await server.metrics()).skua_rooms, players.length);
  return players;
}

describe("memory", { concurrency: true }, () => {
  const flags = ["--timeout", 60, "--linger", 0, "--airplanes", 8];

  test("under a limit on address space, and there is space again when rooms close", async (t) => {
    const server = await startServer(t, flags, ["sh", "-c", `ulimit -v ${LIMIT >> 10} && exec "$@"`, "sh"]);
    for (const socket of await fill(t, server)) socket.close();
    await server.reaches("skua_rooms", 0);
    await greet(await connect(t, server.url), await recordHello(t));
    await server.reaches("skua_players", 1);
    await server.stop();
  });

  test("under --max-memory, which it stays within", async (t) => {
    const server = await startServer(t, [...flags, "--max-memory", LIMIT >> 20]);
    await fill(t, server);
    const resident = (await server.metrics()).process_resident_memory_bytes;
    assert.ok(resident > LIMIT / 4 && resident < LIMIT, `${resident} bytes`);
    await server.stop();
  });
});
