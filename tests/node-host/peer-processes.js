// Starts players in Node processes of their own, which meet over WebRTC on this machine.
import assert from "node:assert/strict";
import { join } from "node:path";
import { launch } from "../server/programs.js";
import { NODE, until } from "./hosts.js";

export function startPeer(t, host, key) {
  const peer = launch(t, [NODE, join(import.meta.dirname, "peer.js"), host.url, "a", key]);
  const reports = () =>
    peer.output
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  return Object.assign(peer, { reports, latest: () => reports().at(-1) ?? {} });
}

export async function gather(t, host, keys) {
  const players = [];
  for (const key of keys) {
    const player = startPeer(t, host, key);
    await until(`${key} plays`, () => assert.equal(player.errors, "") ?? player.latest().term);
    players.push(player);
  }
  return players;
}

/** Waits until all have checked a hash that came after the present. */
export async function playOn(players) {
  const since = Math.max(...players.map((player) => player.latest().tick));
  await until("all check a new hash", () => players.every((player) => player.latest().tick > since));
}
