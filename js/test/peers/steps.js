// The steps and checks that stories of a room of peers share.
import assert from "node:assert/strict";
import { assertExactlyOnce, scoresOf, tapping } from "../online/simulation.js";
import { Internet } from "./internet.js";

export const allLive = (net) => () => net.living.every(({ connection }) => connection.live);
export const seatOf = ({ connection }) => connection.info.seat;
export const scoresAt = ({ connection }) => connection.client.readConfirmed(scoresOf);

/** The first hosts, and each has the seat of its place in the list. */
export async function gather(t, settings, keys = ["ann", "bo", "cy"]) {
  const net = new Internet(t, settings);
  for (const key of keys) {
    net.join(key);
    await net.run(10, allLive(net));
  }
  await net.run(1);
  for (const player of net.players) player.play = tapping;
  await net.run(1.5 + net.random());
  assert.equal(net.host, net.players[0]);
  return net;
}

/** Returns the seconds until all play under another host. */
export function takeover(net, term) {
  return net.run(20, () => net.living.every(({ route, connection }) => route.term > term && connection.live));
}

/** One hosts, and all have their first seats, the same hashes and scores, and have heard each press once. */
export async function assertOneMatch(net, { whole = net.living } = {}) {
  for (const player of net.players) player.play = () => 0;
  await net.run(3);
  assert.equal(net.living.filter(({ route }) => route.hosting).length, 1);
  for (const player of net.living) {
    const { connection, route } = player;
    assert.equal(connection.status, "");
    assert.equal(route.hostSeat, seatOf(net.host));
    assert.equal(
      seatOf(player),
      net.players.findIndex(({ key }) => key === player.key),
    );
    assert.deepEqual(scoresAt(player), scoresAt(net.host));
    assert.deepEqual([connection.info.desyncs, player.newMatches], [0, 0]);
  }
  assert.deepEqual(
    net.contradictions.filter(([key]) => whole.some((player) => player.key === key)),
    [],
  );
  for (const player of whole) {
    assert.equal(player.connection.info.eventGaps, 0);
    scoresAt(player).forEach((score, seat) => score && assertExactlyOnce(player, seat, score));
  }
}
