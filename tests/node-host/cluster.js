// Hosts that share a Redis, and a match among them.
import assert from "node:assert/strict";
import { Redis } from "ioredis";
import { GAME, startHost, startRedis, until } from "./hosts.js";
import { agree, play } from "./players.js";

export const RECORD = "skua:node:room:balls/a";

/** `eachFlags` has the options of each host that starts at once. */
export async function startCluster(t, eachFlags = [[], []]) {
  const redis = await startRedis(t);
  const add = (flags = []) => startHost(t, [GAME, "--redis", redis.url, ...flags]);
  const inspector = new Redis(redis.url).on("error", () => {});
  t.after(() => inspector.disconnect());
  const storedTick = async () => Number(await inspector.hget(RECORD, "tick"));
  return { redis, add, inspector, storedTick, hosts: await Promise.all(eachFlags.map(add)) };
}

/** Two players in room "a", in seats 0 and 1, of whom the second has scored. Redis has their scores. */
export async function startMatch(t, { hosts, storedTick }, entries = hosts) {
  const players = [await play(t, entries, "a").playing(), await play(t, entries, "a").playing()];
  players[1].input.score = true;
  await until("it has scored", () => players[0].read().seats[1].score > 5);
  players[1].input.score = false;
  await agree(players, players[1].connection.info.tick);
  const { confirmedTick } = players[0].connection.info;
  const before = players[0].read();
  await until("that is stored", async () => (await storedTick()) >= confirmedTick);
  const [owner, other] = (await hosts[0].metrics()).skua_rooms ? hosts : hosts.toReversed();
  return { players, before, owner, other };
}

/** Waits until the players are in the match again on `host`, and returns the tick that it went on from. */
export async function goesOn(t, { players, before }, host, since = performance.now()) {
  const [, tick] = await until("it is resumed", () => /balls\/a: goes on from tick (\d+)/.exec(host.errors));
  await host.reaches("skua_connections", players.length);
  for (const player of players) {
    player.hashes.clear();
    await player.playing();
  }
  t.diagnostic(`in play again after ${((performance.now() - since) / 1000).toFixed(1)} s`);
  await agree(players, Number(tick));
  for (const [seat, player] of players.entries())
    assert.deepEqual([player.connection.info.seat, player.read()], [seat, before]);
  return Number(tick);
}
