// skua2d/online's Match and its added latency, in simulated time.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Delay, delayed, Match } from "../online/index.js";
import { assertExactlyOnce, hosted, rules, scoresOf, Simulation, skua, tapping } from "./online/simulation.js";

/** A route to the simulation's match by a wire with more to it than `inProcess` gives. */
const routeBy = (simulation, more, verifiedKey) => ({
  transport: "stream",
  open(listener) {
    const wire = { send: listener.receive, close: () => listener.close({ reached: true }), ...more };
    const link = simulation.match.accept(wire, "stream", simulation.now, verifiedKey);
    return { send: (bytes) => link.receive(bytes, simulation.now), close: link.close };
  },
});

test("a match goes on from a checkpoint with its seats, scores and events, and is recorded from there", (t) => {
  const simulation = new Simulation(t);
  const players = [simulation.join(), simulation.join()];
  for (const player of players) player.play = tapping;
  simulation.run(5);
  const [checkpoint, before] = [simulation.match.authority.getCheckpoint(), scoresOf(simulation.match.world)];
  for (const { network } of players) network.answer = () => ({ reached: false });
  simulation.match.destroy();
  simulation.run(4.5);

  let recorder;
  const def = (world) => ({ recorder: (recorder = world.createRecorder({ game: rules.game })) });
  simulation.match = new Match(hosted, { room: "a", now: simulation.now, checkpoint, def });
  assert.deepEqual(scoresOf(simulation.match.world), before);
  for (const { network } of players) network.answer = () => undefined;
  assert.ok(simulation.run(5, () => players.every(({ connection }) => connection.live)) < 0.7);
  simulation.run(3);
  for (const player of players) player.play = () => 0;
  simulation.run(1);
  const scores = scoresOf(simulation.match.world);
  players.forEach((player, seat) => {
    assert.deepEqual([player.connection.info.seat, player.connection.info.desyncs, player.newMatches], [seat, 0, 0]);
    assert.ok(scores[seat] > before[seat]);
    assertExactlyOnce(player, 0, scores[0]);
  });
  recorder.finish();
  const [replay, world] = [skua.openReplay(recorder.take(), { games: [rules.game] }), skua.createWorld()];
  replay.seek(world, replay.getInfo().lastTick);
  assert.deepEqual([replay.getInfo().firstTick, world.hash()], [checkpoint.tick, simulation.match.world.hash()]);
});

test("a verified key counts in place of the client's own, also for the game's refusal", (t) => {
  const refuse = ({ key }) => (key === "banned" ? "You are banned." : undefined);
  const simulation = new Simulation(t, { ...hosted, host: () => ({ update() {}, refuse }) });
  const join = (key, verifiedKey) => simulation.join({ key }, () => routeBy(simulation, {}, verifiedKey)).connection;
  const [ann, bob, banned] = [join("same", "ann"), join("same", "bob"), join("innocent", "banned")];
  simulation.run(1);
  assert.deepEqual([ann.info.seat, bob.info.seat, banned.status], [0, 1, "Could not join: You are banned."]);
  const again = join("another", "bob");
  simulation.run(1);
  assert.deepEqual([again.info.seat, bob.failure.cause], [1, "replaced"]);
});

test("a wire that is backed up is given nothing, and is closed in the end", (t) => {
  const simulation = new Simulation(t);
  const calls = [];
  const wire = { send: () => calls.push("send"), close: () => calls.push("close"), isBackedUp: () => true };
  const link = simulation.match.accept(wire, "stream", 0);
  link.receive(skua.createWorld().createClient(rules, 0).take(), 0);
  simulation.run(60);
  link.receive(Uint8Array.of(1), 60);
  link.close();
  assert.deepEqual(calls, ["close"]);
  assert.equal(simulation.match.authority.getInfo().players, 0);
});

test("a tick that throws tells the players, and comes out of advance", (t) => {
  const mistake = new RangeError("the game's own");
  let broken = false;
  const tick = (world, input) => {
    if (broken) throw mistake;
    rules.game.tick(world, input);
  };
  const simulation = new Simulation(t, { ...hosted, game: { ...rules.game, tick } });
  const { connection } = simulation.join();
  simulation.run(1);
  broken = true;
  assert.throws(() => simulation.run(1), mistake);
  assert.equal(connection.failure.cause, "failed");
});

test("a match that cannot start frees its world, and one that ends tells its host once", () => {
  const worlds = [];
  const game = { ...hosted, createWorld: () => worlds[worlds.push(hosted.createWorld()) - 1] };
  const options = { room: "a", now: 0 };
  const damaged = { tick: 1, worldChanges: 0, level: Uint8Array.of(1), state: Uint8Array.of(2) };
  assert.throws(() => new Match(rules, options), /needs a function createWorld/);
  assert.throws(() => new Match({ ...game, createWorld: async () => {} }, options), /must return a World/);
  assert.throws(() => new Match({ ...game, seets: 2 }, options), /seets/);
  assert.throws(() => new Match(game, { ...options, checkpoint: damaged }), /checkpoint/);
  assert.throws(() => new Match({ ...game, host: () => assert.fail("no host") }, options), /no host/);
  let ends = 0;
  const match = new Match({ ...game, host: () => ({ update() {}, destroy: () => ends++ }) }, options);
  match.destroy();
  match.destroy();
  assert.deepEqual([ends, worlds.map(({ destroyed }) => destroyed)], [1, [true, true, true, true]]);
});

test("a delay keeps the order when it is shortened, and leaves no timer", (t) => {
  const simulation = new Simulation(t);
  const [delay, done] = [new Delay(simulation.clock), []];
  delay.add(1, () => done.push("first"));
  delay.add(0, () => done.push("second"));
  delay.add(2, () => done.push("dropped"));
  simulation.run(0.9);
  assert.deepEqual(done, []);
  simulation.run(0.2);
  delay.clear();
  assert.deepEqual([done, delay.nextTime, simulation.timers.size], [["first", "second"], Infinity, 0]);
});

test("a delayed route adds to the round trip, and still delivers a farewell", (t) => {
  const simulation = new Simulation(t);
  const { connection } = simulation.join({}, (network) => delayed(network, () => 0.2, simulation.clock));
  simulation.run(5);
  const { roundTrip } = connection.info;
  assert.ok(roundTrip > 0.195 && roundTrip < 0.24, `${roundTrip}`); // each way waits for a step of the simulation
  connection.leave();
  simulation.run(0.1);
  assert.deepEqual([simulation.match.authority.getInfo().players, simulation.timers.size], [0, 0]);
});
