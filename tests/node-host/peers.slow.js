// Peers whose signalling host is replaced.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startHost, until } from "./hosts.js";
import { gather, playOn, startPeer } from "./peer-processes.js";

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
