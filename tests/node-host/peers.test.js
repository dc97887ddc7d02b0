// Players in Node processes of their own, over real WebRTC on this machine, with `skua host` for signalling.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startHost, until } from "./hosts.js";
import { gather, playOn } from "./peer-processes.js";

test("the match goes on when its host is killed, frozen or leaves, with the same hashes, seats and scores", async (t) => {
  const all = await gather(t, await startHost(t), ["ann", "bo", "cy", "di"]);
  let living = all;
  for (const signal of ["SIGKILL", "SIGSTOP", "SIGTERM"]) {
    await playOn(living);
    const host = await until("one hosts", () => living.find((player) => player.latest().hosting));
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
