// Players in Node processes of their own, over real WebRTC on this machine, with `skua host` for signalling.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { launch } from "../server/programs.js";
import { NODE, startHost, until } from "./hosts.js";

function startPeer(t, host, key) {
  const peer = launch(t, [NODE, join(import.meta.dirname, "peer.js"), host.url, "a", key]);
  const reports = () =>
    peer.output
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  return Object.assign(peer, { reports, latest: () => reports().at(-1) ?? {} });
}

async function gather(t, host, keys) {
  const players = [];
  for (const key of keys) {
    const player = startPeer(t, host, key);
    await until(`${key} plays`, () => assert.equal(player.errors, "") ?? player.latest().term);
    players.push(player);
  }
  return players;
}

/** Waits until all have checked a hash that came after the present. */
async function playOn(players) {
  const since = Math.max(...players.map((player) => player.latest().tick));
  await until("all check a new hash", () => players.every((player) => player.latest().tick > since));
}

test("the match goes on when its host is killed, frozen or leaves, with the same hashes, seats and scores", async (t) => {
  const all = await gather(t, await startHost(t), ["ann", "bo", "cy", "di"]);
  let living = all;
  for (const signal of ["SIGKILL", "SIGSTOP", "SIGTERM"]) {
    await playOn(living);
    const host = living.find((player) => player.latest().hosting);
    const { term } = host.latest();
    const start = performance.now();
    host.child.kill(signal);
    living = living.filter((player) => player !== host);
    await until("another hosts", () => living.every((player) => player.latest().term > term));
    t.diagnostic(`${signal}: all play again after ${Math.round(performance.now() - start)} ms`);
    if (signal === "SIGSTOP") host.child.kill("SIGKILL");
    if (signal === "SIGTERM") assert.equal((await host.ended).status, 0, "nothing keeps its process alive");
  }
  await playOn(living);

  const hashes = new Map();
  for (const [seat, player] of all.entries()) {
    let scores = [];
    for (const report of player.reports()) {
      assert.deepEqual(
        [report.seat, report.desyncs, report.eventGaps, report.match],
        [seat, 0, 0, all[0].latest().match],
      );
      assert.equal(report.hash, hashes.get(report.tick) ?? report.hash);
      assert.ok(scores.every((score, other) => report.scores[other] >= score));
      hashes.set(report.tick, report.hash);
      scores = report.scores;
    }
  }
  assert.ok(living[0].latest().scores.every((score) => score > 0));
});

test("a match outlasts its signalling host, and is found again at the next; a key has one connection", async (t) => {
  const first = await startHost(t);
  const players = await gather(t, first, ["ann", "bo"]);
  first.child.kill("SIGKILL");
  await playOn(players);
  const second = await startHost(t, ["--port", first.port]);
  const again = startPeer(t, second, "bo");
  await until("the newcomer is in the match", () => again.latest().match === players[0].latest().match);
  await until("one of the two with that key is told", () => players[1].latest().failure ?? again.latest().failure);
  assert.match((players[1].latest().failure ?? again.latest().failure).message, /another connection took the seat/);
  assert.deepEqual([players[0].latest().term, players[0].latest().hosting], [1, true]);
});
