// skua2d/online's Connection, in simulated time.
import assert from "node:assert/strict";
import { test } from "node:test";
import { connect, Match } from "../online/index.js";
import { assertExactlyOnce, CHAT, hosted, rules, scoresOf, Simulation, skua, tapping } from "./online/simulation.js";

const [DOWN, CUT] = [{ reached: false }, { reached: true }];

/** Two players in a running match, of whom the second is to be tested. */
function start(t, options) {
  const simulation = new Simulation(t);
  const [other, player] = [simulation.join(), simulation.join(options)];
  simulation.run(3);
  return { simulation, other, player, connection: player.connection, network: player.network };
}

test("a player joins with a key of its own, and leaving frees the seat and the timer", (t) => {
  t.mock.method(crypto, "randomUUID", () => assert.fail("a page without TLS has none"));
  const { simulation, other, player, connection, network } = start(t);
  assert.deepEqual([...player.statuses], ["Connecting…", ""]);
  assert.match(connection.key, /^[0-9a-f]{32}$/);
  assert.notEqual(connection.key, other.connection.key);
  connection.leave();
  simulation.run(0.2);
  assert.equal(simulation.match.authority.getInfo().players, 1);
  assert.equal(connection.state, "closed");
  connection.destroy();
  other.connection.destroy();
  assert.deepEqual([network.destroyed, other.network.destroyed, simulation.timers.size], [[true], [false], 0]);
  assert.equal(simulation.match.authority.getInfo().players, 1, "the seat waits for its key");
});

test("cuts at any moment lose and repeat no notice, change or message", (t) => {
  const { simulation, other, player, connection, network } = start(t);
  other.play = player.play = tapping;
  const lines = [];
  for (let i = 0; i < 12; i++) {
    lines.push(`before ${i}`, `during ${i}`);
    connection.client.send(CHAT, `before ${i}`);
    simulation.run(1, () => simulation.match.authority.getMessages().length > 0);
    network.answer = () => DOWN;
    network.cut(CUT);
    connection.client.send(CHAT, `during ${i}`);
    simulation.run(0.13 * i);
    network.answer = () => undefined;
    simulation.run(2.5);
  }
  other.play = player.play = () => 0;
  simulation.run(1);
  const scores = scoresOf(simulation.match.world);
  for (const seat of [0, 1]) assertExactlyOnce(player, seat, scores[seat]);
  assert.deepEqual(player.messages, lines);
  const bodies = new Set();
  for (const { kind, id } of player.changes)
    if (kind === "appeared") assert.ok(!bodies.has(id) && bodies.add(id));
    else if (kind !== "renumbered") assert.ok(bodies.delete(id));
  assert.deepEqual([...bodies].sort(), connection.client.getIds().filter(Boolean).sort());
  assert.deepEqual([connection.info.seat, player.newMatches], [1, 0]);
});

test("it tries often at first, then backs off with jitter, and gives up when no seat can be left", (t) => {
  const { simulation, player, connection, network } = start(t);
  const cutAt = simulation.now;
  network.answer = () => DOWN;
  network.cut(CUT);
  const lasted = simulation.run(60, () => connection.failure);
  const times = network.attempts.slice(1).map((time) => time - cutAt);
  const gaps = (from, to) => times.flatMap((time, i) => (time > from && time < to ? [time - times[i - 1]] : []));
  assert.equal(times[0], 0);
  assert.ok(Math.max(...gaps(0, 6)) < 0.55);
  assert.ok(Math.min(...gaps(25, 60)) > 1.4);
  assert.ok(new Set(gaps(0, 6).map((gap) => gap.toFixed(3))).size > 3);
  assert.ok(lasted >= 40 && lasted < 45, `${lasted}`);
  assert.deepEqual(connection.failure, { cause: "lost", message: "The connection is lost" });
  assert.deepEqual([...player.statuses], ["Connecting…", "", "Reconnecting…", "The connection is lost"]);
  assert.deepEqual(network.destroyed, [false]);
});

test("a match that has moved is followed at once, but not round a circle", (t) => {
  const { simulation, connection, network } = start(t);
  const moved = { reached: true, moved: true };
  for (let i = 0; i < 3; i++) {
    network.cut(moved);
    assert.equal(network.attempts.at(-1), simulation.now);
    simulation.run(1, () => connection.live);
  }
  network.answer = () => moved;
  network.cut(moved);
  simulation.run(3);
  assert.ok(network.attempts.length < 45, `${network.attempts.length} attempts`);
});

test("a dead link and an attempt that hangs are each noticed in a few seconds", (t) => {
  const { simulation, connection, network } = start(t);
  network.answer = () => (network.attempts.length === 2 ? "hang" : undefined);
  network.cut();
  assert.ok(Math.abs(simulation.run(20, () => !connection.live) - 3) < 0.2);
  assert.ok(Math.abs(simulation.run(20, () => connection.live) - 4.4) < 0.5);
  assert.deepEqual([network.attempts.length, connection.info.seat], [3, 1]);
});

test("a level that comes slowly, in pieces 6 s apart, is waited for", (t) => {
  const simulation = new Simulation(t, {
    ...hosted,
    createWorld() {
      const world = hosted.createWorld();
      for (let i = 0; i < 300; i++) world.createBody({ position: { x: Math.sin(i), y: Math.cos(i) }, type: "static" });
      return world;
    },
  });
  const { connection, network } = simulation.join();
  const held = [];
  network.line.receive = (bytes) => held.push(bytes);
  for (let i = 0; i < 3; i++) {
    simulation.run(0.1);
    network.line.listener.receive(held.shift());
    simulation.run(6);
    assert.equal(connection.status, "Connecting…");
  }
  for (const bytes of held) network.line.listener.receive(bytes);
  network.line.receive = network.line.listener.receive;
  simulation.run(1);
  assert.deepEqual([connection.state, network.attempts.length], ["playing", 1]);
});

for (const timerPeriod of [1, 60])
  test(`a hidden tab, with a timer every ${timerPeriod} s, keeps its seat for minutes and through a cut`, (t) => {
    const { simulation, other, player, connection, network } = start(t);
    Object.assign(simulation, { timerPeriod });
    player.hidden = true;
    other.play = (now) => tapping(now / 4);
    other.connection.client.send(CHAT, "first");
    simulation.run(150);
    assert.equal(network.attempts.length, 1);
    network.cut(CUT);
    simulation.run(5);
    other.connection.client.send(CHAT, "second");
    simulation.run(150);
    assert.equal(simulation.match.authority.getPlayers()[1].state, "away");
    other.play = () => 0;
    player.hidden = false;
    simulation.run(3);
    assert.deepEqual([connection.state, connection.info.seat, network.attempts.length], ["playing", 1, 2]);
    assertExactlyOnce(player, 0, scoresOf(simulation.match.world)[0]);
    assert.deepEqual(player.messages, ["first", "second"]);
  });

test("a hidden tab notices a dead link, and outlasts an outage", (t) => {
  const { simulation, player, connection, network } = start(t);
  Object.assign(simulation, { timerPeriod: 1 });
  player.hidden = true;
  network.answer = () => DOWN;
  network.cut();
  simulation.run(20);
  network.answer = () => undefined;
  simulation.run(60);
  player.hidden = false;
  simulation.run(3);
  assert.deepEqual([connection.state, connection.info.seat], ["playing", 1]);
});

test("the program's own stall is not taken for the host's silence", (t) => {
  const { simulation, connection, network } = start(t);
  simulation.now += 8;
  connection.advance(Uint8Array.of(0));
  simulation.run(2);
  assert.deepEqual([connection.state, network.attempts.length], ["playing", 1]);
});

test("another match is told from a change of level that was missed", (t) => {
  const { simulation, player, connection, network } = start(t);
  network.cut(CUT);
  simulation.match.authority.changeWorld(hosted.createWorld());
  simulation.run(3);
  assert.deepEqual([connection.info.worldChanges, player.newMatches], [1, 0]);
  const lost = simulation.match;
  simulation.match = new Match(hosted, { room: "a", now: simulation.now });
  lost.destroy();
  simulation.run(3);
  assert.deepEqual([connection.state, player.newMatches], ["playing", 1]);
});

test("each failure has a cause and words, and is not tried again", (t) => {
  const simulation = new Simulation(t, { ...hosted, seats: 1 });
  const answering = (closing) => simulation.join({}, (network) => void (network.answer = () => closing));
  const replaced = simulation.join({ key: "k" });
  simulation.run(1);
  simulation.join({ key: "k" });
  const [full, absent] = [simulation.join(), answering(DOWN)];
  const refused = answering({ reached: true, final: true, reason: "no such game" });
  const busy = answering({ reached: true, reason: "the server is full" });
  const walled = simulation.join({}, (network) =>
    Object.assign(network, { answer: () => "hang", obstacle: () => "a wall" }),
  );
  const stale = simulation.join({ game: { ...rules.game, rulesVersion: 9 } });
  simulation.run(6);
  assert.deepEqual(
    [replaced, full, absent, refused].map(({ connection }) => [connection.failure.cause, connection.status]),
    [
      ["replaced", "The session ended: another connection took the seat"],
      ["full", "Could not join: the session is full"],
      ["unreachable", "No host answers"],
      ["refused", "The host refused the connection: no such game"],
    ],
  );
  assert.match(stale.connection.status, /^Could not join: .*rules/);
  for (const { network } of [replaced, full, refused, stale]) assert.equal(network.attempts.length, 1);
  assert.equal(busy.connection.status, "Connecting… (the server is full)");
  assert.equal(walled.connection.status, "Connecting… (a wall)");
  simulation.run(7);
  assert.equal(walled.connection.status, "No host answers: a wall");
});

test("a host that is too busy to answer is waited for, as long as `retryFor`", (t) => {
  const simulation = new Simulation(t);
  const silentUntil = (time) =>
    simulation.join({}, (network) => void (network.answer = () => (simulation.now < time ? "hang" : undefined)));
  const [slow, mute] = [silentUntil(25), silentUntil(Infinity)];
  simulation.run(39);
  assert.deepEqual([slow.connection.state, mute.connection.state], ["playing", "connecting"]);
  simulation.run(20);
  assert.deepEqual(mute.connection.failure, { cause: "unreachable", message: "No host answers" });
});

test("bad arguments are refused by name, and a destroyed world stops the connection", (t) => {
  const { simulation, player, connection, network } = start(t);
  assert.throws(() => connect(skua.createWorld(), rules, "ws://localhost"), /route must be a Route/);
  assert.throws(() => simulation.join({ retryFor: NaN }), /retryFor must be/);
  assert.throws(() => simulation.join({ colour: 1 }), /colour/);
  assert.throws(() => connection.advance(Uint8Array.of(0), NaN), /finite/);
  assert.throws(() => connection.advance(Uint8Array.of(0, 0)), /input/);
  player.hidden = true;
  player.world.destroy();
  simulation.run(1);
  assert.deepEqual([connection.state, network.destroyed], ["closed", [false]]);
});
