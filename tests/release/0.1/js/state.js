// A game that is rolled back, saved, recorded and played over a network.
import assert from "node:assert/strict";
import { SkuaError } from "skua2d";
import { at, like, newWorld, refused, skua } from "./expect.js";

let strength = 1;

/** @type {import("skua2d").Game} */
const game = {
  name: "kicking",
  rulesVersion: 2,
  tick(world, tickInput) {
    for (const { seat, state, input } of skua.readSeats(tickInput, 1)) {
      if (state !== "playing" || !input[0]) continue;
      world.setData(Uint8Array.of(kicks(world) + 1), 0);
      world.applyImpulse(world.findBody("ball"), at(strength, 0));
      world.emit({ kind: 1, subject: seat, object: 2, point: at(3, 4), vector: at(5, 6), value: 7 });
    }
    world.step();
  },
};
const [rest, kick] = [0, 1].map((key) => skua.writeSeats([{ state: "playing", input: Uint8Array.of(key) }], 1));

/** @param {import("skua2d").World} world */
const kicks = (world) => world.getData()[0];

function newPitch() {
  const world = newWorld();
  world.createBody({ name: "ball" });
  world.resizeData(1);
  return world;
}

// A snapshot holds everything.
{
  const world = newPitch();
  world.resetHistory(4);
  world.seedRandom(7n);
  for (let i = 0; i < 6; i++) {
    world.tick(game, kick);
    world.saveSnapshot();
  }
  like(world.getGameEvents(), [{ kind: 1, subject: 0, object: 2, point: at(3, 4), vector: at(5, 6), value: 7 }]);
  like(world.getHistoryInfo(), { capacity: 4, count: 4, oldest: 3, newest: 6, snapshotBytes: Number });
  assert.ok(world.hasSnapshot(3) && !world.hasSnapshot(2));
  const rolls = () => [world.randomBits(), world.randomInt(1, 6), world.randomFloat(2, 3)];
  const first = rolls();
  like(first, [Number.isInteger, (die) => [1, 2, 3, 4, 5, 6].includes(die), 2.5], 0.5);
  world.restoreSnapshot(5);
  assert.equal(kicks(world), 5);
  world.tick(game, kick);
  assert.deepEqual([world.hash(), rolls()], [world.getSnapshotHash(6), first]);
  world.tick(skua.plainGame());
  assert.deepEqual([world.getStepCount(), world.getGameEvents(), skua.plainGame().name], [7, [], "scene"]);
}

// Copies and saved worlds have the same state, and a bad file is refused with its place.
{
  const [world, other] = [newPitch(), newWorld()];
  const clone = world.clone();
  world.tick(game, kick);
  like(world.diff(clone), { object: String, field: String, a: String, b: String, objects: (count) => count > 0 });
  clone.copyFrom(world);
  other.reload(world.save());
  for (const copy of [clone, other, skua.loadWorld(world.save().buffer)]) assert.equal(world.diff(copy), null);
  refused("badFile", () => other.reload(world.save().subarray(1)));
  assert.throws(
    () => skua.loadWorld('{"skua": 1,\n"bodies": 5}'),
    (error) => error instanceof SkuaError && error instanceof Error && error.line === 2 && error.column > 0,
  );
}

// A replay plays, and finds where it parts from another.
{
  const record = (kickAt) => {
    const world = newPitch();
    const recorder = world.createRecorder({ game, keyframeInterval: 20 });
    for (let tick = 1; tick <= 30; tick++) {
      world.tick(game, tick === kickAt ? kick : rest);
      recorder.addTick(tick === kickAt ? kick : rest);
    }
    recorder.finish();
    const bytes = recorder.take();
    recorder.destroy();
    recorder[Symbol.dispose]();
    assert.ok(recorder.destroyed && skua.isReplay(bytes) && !skua.isReplay(world.save()));
    return skua.openReplay(bytes, { games: [game] });
  };
  const [replay, later, world] = [record(5), record(9), newWorld()];
  like(replay.getInfo(), {
    formatVersion: skua.REPLAY_FORMAT,
    simulationVersion: skua.SIMULATION_VERSION,
    rulesVersion: 2,
    game: "kicking",
    firstTick: 0,
    lastTick: 30,
    keyframes: 3,
    cut: false,
    playable: true,
    obstacle: "",
  });
  assert.deepEqual([replay.getKeyframes(), replay.getInput(5)], [[0, 20, 30], kick]);
  replay.seek(world, 7);
  assert.deepEqual([world.hash(), kicks(world), replay.verify(world)], [replay.getHash(7), 1, null]);
  like(replay.diff(later), {
    firstTick: 0,
    lastTick: 30,
    statesDiffer: true,
    inputsDiffer: true,
    stateTick: 5,
    inputTick: 5,
    located: true,
    locatedTick: 20,
    where: { field: String },
  });
  strength = 2;
  like(replay.verify(world), { tick: 5, recordedHash: replay.getHash(5), hash: BigInt });
  refused("desync", () => replay.seek(newWorld(), 7));
  strength = 1;
  replay.destroy();
  later[Symbol.dispose]();
  assert.ok(replay.destroyed && later.destroyed);
}

// Clients follow their authority.
{
  const [real, predicted] = [newPitch(), newWorld()];
  const recorder = real.createRecorder({ game });
  const authority = real.createAuthority(
    { game, inputSize: 1, seats: 2, spectators: 1, timeout: 5, keepSeat: 9, recorder },
    0,
  );
  const player = predicted.createClient(
    { game, inputSize: 1, name: "Zoë", key: "secret", transport: "datagrams", timeout: 5, smoothing: 0.2, snap: 3 },
    0,
  );
  const spectator = newWorld().createClient({ game, inputSize: 1, spectator: true, inputOnly: false }, 0);
  const peers = new Map([
    [player, authority.connect("datagrams", 0)],
    [spectator, authority.connect("stream", 0)],
  ]);
  /** @type {import("skua2d").Notice[]} */
  const notices = [];
  let now = 0;
  const play = (frames, key = 0) => {
    for (let frame = 0; frame < frames; frame++) {
      authority.advance((now += 1 / 60));
      for (const [client, peer] of peers) {
        for (let packet; (packet = authority.take(peer));) client.receive(packet, now);
        client.advance(client === player ? Uint8Array.of(key) : null, now);
        for (let packet; (packet = client.take());) authority.receive(peer, packet, now);
      }
      notices.push(...player.getNotices());
    }
  };
  play(120);
  play(3, 1);
  play(120);

  const positive = (count) => count > 0;
  like(player.getInfo(), {
    phase: "inSession",
    ending: "notEnded",
    reason: "",
    seat: 0,
    tick: positive,
    confirmedTick: positive,
    ticks: Number,
    fraction: Number,
    roundTrip: Number,
    rollback: Number,
    checkedTick: positive,
    checkedHash: BigInt,
    rollbacks: Number,
    hashesChecked: positive,
    desyncs: 0,
    resyncs: 0,
  });
  like(spectator.getInfo(), { phase: "inSession", seat: -1 });
  like(
    authority.getInfo(),
    {
      tick: real.getStepCount(),
      nextTime: now,
      players: 1,
      spectators: 1,
      lateInputs: Number,
      statesSent: 2,
      desyncs: 0,
    },
    0.04,
  );
  like(authority.getPeer(peers.get(player)), { joined: true, seat: 0, ending: "notEnded", reason: "", name: "Zoë" });
  for (const players of [authority.getPlayers(), player.getPlayers()])
    like(players, [{ state: "playing", name: "Zoë", roundTrip: Number }, { state: "empty" }]);
  assert.ok(kicks(real) > 0 && kicks(predicted) === kicks(real));
  assert.equal(notices.filter(({ verdict }) => verdict === "confirmed").length, kicks(real));
  like(notices[0], { verdict: "predicted", serial: Number, tick: positive, event: { kind: 1 } });
  const [x, y, angle] = player.getPoses();
  like(player.getPose(predicted.findBody("ball")), { position: at(x, y), angle });

  authority.disconnect(peers.get(player));
  peers.set(player, authority.connect("datagrams", now));
  player.reconnect(now);
  play(120);
  like(player.getInfo(), { phase: "inSession", seat: 0 });
  authority.dismiss(peers.get(spectator), "time for bed");
  player.leave();
  play(2);
  like(spectator.getInfo(), { phase: "ended", ending: "dismissed", reason: "time for bed" });
  like(authority.getPeer(peers.get(player)), { ending: "left" });
  assert.equal(skua.openReplay(recorder.take(), { games: [game] }).verify(newWorld()), null);

  player.destroy();
  spectator[Symbol.dispose]();
  authority.destroy();
  authority[Symbol.dispose]();
  assert.ok(player.destroyed && spectator.destroyed && authority.destroyed);
}
