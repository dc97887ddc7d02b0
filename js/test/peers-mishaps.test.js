// A room of peers when two things go wrong at once, when a member misbehaves, and in random stories.
import assert from "node:assert/strict";
import { test } from "node:test";
import { soak } from "./peers/soak.js";
import { allLive, assertOneMatch, gather, takeover } from "./peers/steps.js";

const SEEDS = Number(process.env.SKUA_SOAK_SEEDS ?? 2);

test("a newcomer joins a lone host that is far from the signalling host", async (t) => {
  const net = await gather(t, { roundTrip: 0.5 }, ["ann"]);
  const bo = net.join("bo", { signallingRoundTrip: 0.1 });
  await net.run(20, () => bo.connection.live);
  await assertOneMatch(net, { whole: [net.players[0]] });
  assert.equal(bo.route.term, 1);
});

for (const outage of ["sleep", "lose their network"]) {
  test(`guests who ${outage} for a while come back to the host, and do not replace it`, async (t) => {
    const net = await gather(t);
    const [ann, ...guests] = net.players;
    net.canReach = () => false;
    for (const guest of guests) outage === "sleep" ? net.freeze(guest) : guest.line.cut(12);
    await net.run(12);
    net.canReach = () => true;
    if (outage === "sleep") for (const guest of guests) net.thaw(guest);
    await net.run(10);
    await assertOneMatch(net);
    assert.equal(ann.route.term, 1);
  });
}

test("a replaced host that wakes to its guests' old packets does not win them back", async (t) => {
  const net = await gather(t);
  const [ann, bo, cy] = net.players;
  net.freeze(ann);
  await net.run(0.3);
  net.canReach = (from) => from !== ann; // so it never learns that they have hung up
  ann.line.cut(0.1);
  await takeover(net, 1);
  await net.run(3);
  net.canReach = () => true;
  net.thaw(ann);
  await net.run(10);
  await assertOneMatch(net, { whole: [bo, cy] });
  assert.equal(ann.route.term, 2);
});

test("a guest that wakes to a dead host's old packets does not unseat the next", async (t) => {
  const net = await gather(t);
  const [ann, bo, cy] = net.players;
  net.freeze(cy);
  cy.line.cut(0.1);
  await net.run(0.3);
  net.crash(ann, { vanishes: true });
  await takeover(net, 1);
  net.thaw(cy);
  await net.run(5);
  await assertOneMatch(net);
  assert.deepEqual([net.host, bo.route.term], [bo, 2]);
});

test("if the host went while signalling was away, the match is not lost to whoever is back first", async (t) => {
  const net = await gather(t);
  const [ann, bo, cy] = net.players;
  net.canReach = (from, to) => !(from === ann && to === bo);
  net.restartSignalling(0);
  net.downUntil = Infinity;
  await net.run(1);
  net.crash(ann, { vanishes: true });
  await net.run(1);
  net.downUntil = 0;
  bo.line.cut(1.5);
  cy.line.cut(4);
  for (const player of [bo, cy]) net.freeze(player);
  const again = net.join("ann");
  await net.run(1.5);
  net.thaw(bo);
  await net.run(1);
  net.thaw(cy);
  await net.run(10);
  again.newMatches = 0; // it began one of its own
  await assertOneMatch(net, { whole: [bo, cy] });
  assert.equal(net.host, cy);
});

test("guests with a long round trip reach the next host at their first try", async (t) => {
  const net = await gather(t, { roundTrip: 0.5 }, ["ann", "bo", "cy", "di"]);
  net.host.connection.leave();
  await takeover(net, 1);
  await assertOneMatch(net);
  assert.equal(net.host.route.term, 2);
});

test("a new host that is far from the signalling host is not unseated by a guest on its way", async (t) => {
  const net = await gather(t, { roundTrip: 0.5 }, ["ann", "bo"]);
  const cy = net.join("cy", { signallingRoundTrip: 0.1 });
  await net.run(10);
  net.canReach = (from, to) => to !== cy || from.key !== "ann";
  await net.run(0.3);
  net.crash(net.host);
  await takeover(net, 1);
  await assertOneMatch(net, { whole: [net.host] });
  assert.deepEqual([net.host.key, cy.route.term], ["bo", 2]);
});

test("a page that was hidden through two takeovers is still in the same match", async (t) => {
  const net = await gather(t, {}, ["ann", "bo", "cy", "di"]);
  const di = net.players[3];
  di.hidden = true;
  net.canReach = (from, to) => to !== di || from !== net.players[0];
  for (let round = 0; round < 2; round++) {
    await net.run(0.3);
    net.crash(net.host);
    await net.run(4);
  }
  di.hidden = false;
  await assertOneMatch(net);
});

test("a client with no world of its own outlasts the host", async (t) => {
  const net = await gather(t);
  const bot = net.join("bot", { inputOnly: true });
  await net.run(5);
  net.crash(net.host);
  await takeover(net, 1);
  assert.equal(bot.connection.status, "");
});

test("a guest that leaves frees its seat, though its last packets are lost", async (t) => {
  const net = await gather(t);
  const [ann, bo] = net.players;
  net.canReach = (from) => from !== bo;
  bo.connection.leave();
  await net.run(1);
  assert.equal(ann.connection.client.getPlayers()[1].state, "empty");
});

test("a member that cannot make a WebRTC connection plays on, or tries again", async (t) => {
  t.mock.method(console, "error", () => {});
  const net = await gather(t, {}, ["ann", "bo"]);
  const [ann, bo] = net.players;
  const cy = net.join("cy");
  for (const player of [ann, cy]) {
    player.isOutOfConnections = true;
    await net.run(2);
    player.isOutOfConnections = false;
  }
  await net.run(15, allLive(net));
  assert.equal(net.living.length, 3);
  await assertOneMatch(net, { whole: [ann, bo] });
});

test("no guest can make the host say more than the signalling host allows", async (t) => {
  const net = await gather(t);
  const [ann, , cy] = net.players;
  const offer = (call, sdp = "v=0\r\nm=application 0") => ({ call, description: { type: "offer", sdp } });
  const send = (data) => cy.line.send({ type: "signal", to: "idann", data });
  net.freeze(cy);
  ann.signalled.length = 0;
  const large = [
    offer("x".repeat(16000)),
    offer(1, "v=0\r\n" + "m=audio 0\r\n".repeat(99)),
    offer(1, "x".repeat(16000)),
  ];
  for (const data of [...large, null, 1, [], { call: 1, description: 1 }, offer(1, null), { candidate: {} }])
    send(data);
  await net.run(0.3);
  const answers = () => ann.signalled.filter(({ data }) => data?.description).length;
  assert.equal(answers(), 0);
  for (let call = 0; call < 300; call++) (send(offer(call)), await net.run(0.02));
  assert.ok(answers() > 0 && answers() < 20, `${answers()} answers`);
  net.thaw(cy);
  await net.run(10);
  await assertOneMatch(net);
});

test("a bad roster breaks no successor", async (t) => {
  const net = await gather(t);
  const [ann, bo, cy] = net.players;
  const seats = ["idann", "idbo", "idcy", "idbo", 7, "\0", "x".repeat(65), ...Array(9000).fill(null)];
  ann.line.send({ type: "signal", data: { seats } });
  net.crash(ann);
  await takeover(net, 1);
  await assertOneMatch(net);
  for (const { data } of [...bo.signalled, ...cy.signalled]) assert.ok(!(data?.seats?.length > 64));
});

test("a member whose key is taken between two attempts does not take it back", async (t) => {
  const net = await gather(t);
  const [ann, bo] = net.players;
  const open = t.mock.method(bo.route, "open");
  const reconnecting = () => bo.connection.status.includes("cannot be reached");
  net.canReach = (from, to) => !(from === ann && to === bo);
  await net.run(20, reconnecting);
  const attempts = open.mock.callCount();
  bo.line.events.lose({ reached: true, final: true, reason: "another connection took the seat" });
  await net.run(5, () => bo.connection.failure);
  assert.match(bo.connection.status, /another connection took the seat/);
  assert.equal(open.mock.callCount(), attempts + 1);
});

for (const overlap of [false, true]) {
  test(`random mishaps, ${overlap ? "several" : "one"} at a time, end in one match`, async (t) => {
    for (let seed = 1; seed <= SEEDS; seed++) await soak(t, seed, { overlap });
  });
}
