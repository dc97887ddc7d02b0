// History, copies, files and replays.
import assert from "node:assert/strict";
import { test } from "node:test";
import { addCrate, earth, near, refused, run, skua, space, v } from "./support.js";

function tumbling() {
  const { world } = earth();
  return { world, ...addCrate(world, { position: v(0, 1), angle: 0.5, name: "crate" }) };
}

test("a snapshot brings back the bodies, the game's data and the random numbers", () => {
  const { world } = tumbling();
  world.resetHistory(4);
  world.seedRandom(2n ** 60n);
  world.setData("abc");
  world.saveSnapshot();
  const start = world.hash();
  const play = () => [world.randomBits(), world.randomInt(3, 5), world.randomFloat(1, 2), run(world, 30), world.hash()];
  const first = play();
  assert.ok(first[0] >= 0 && [3, 4, 5].includes(first[1]) && first[2] >= 1 && first[2] < 2);
  world.setData(Uint8Array.of(0, 7, 8).subarray(1), 2);
  assert.deepEqual([...world.getData()], [97, 98, 7, 8]);
  assert.deepEqual([world.hasSnapshot(0), world.hasSnapshot(1), world.getSnapshotHash(0)], [true, false, start]);
  near(world.getHistoryInfo(), { capacity: 4, count: 1 });
  world.restoreSnapshot(0);
  assert.deepEqual(play(), first);
  world.resizeData(2);
  assert.deepEqual([...world.getData()], [97, 98]);
  world.setData("z");
  assert.deepEqual([...world.getData()], [122]);
});

test("clones, copies and saved worlds go on as the original does", () => {
  const { world, body } = tumbling();
  run(world, 20);
  const [copy, reloaded] = [skua.createWorld(), skua.createWorld()];
  copy.copyFrom(world);
  reloaded.reload(world.save().buffer);
  const twins = [world.clone(), copy, reloaded, skua.loadWorld(world.save())];
  for (const each of [world, ...twins]) run(each, 20);
  for (const twin of twins) assert.equal(twin.hash(), world.hash());
  copy.setBody(body, { linearDamping: 0.5 });
  near(world.diff(copy), { object: 'body 1 "crate"', a: "0", b: "0.5" });
});

const PUSHING = {
  name: "pushing",
  tick(world, input) {
    world.applyImpulse(world.getBodies()[0], v(input[0], 0));
    world.step();
  },
};

function record(pushes) {
  const { world, body } = space();
  const recorder = world.createRecorder({ game: PUSHING, keyframeInterval: 2 });
  for (const push of pushes) {
    world.tick(PUSHING, Uint8Array.of(push));
    recorder.addTick(Uint8Array.of(push));
  }
  recorder.finish();
  const bytes = recorder.take();
  recorder.destroy();
  return { bytes, body, hash: world.hash() };
}

test("a game written in JavaScript is recorded, sought and verified", () => {
  const { bytes, body, hash } = record([1, 2, 3, 4]);
  assert.deepEqual([skua.isReplay(bytes), skua.isReplay("{}")], [true, false]);
  const replay = skua.openReplay(bytes, { games: [PUSHING] });
  bytes.fill(0);
  near(replay.getInfo(), { game: "pushing", firstTick: 0, lastTick: 4, playable: true, cut: false });
  assert.deepEqual([replay.getKeyframes(), [...replay.getInput(3)], replay.getHash(4)], [[0, 2, 4], [3], hash]);
  const world = skua.createWorld();
  replay.seek(world, 3);
  near(world.getBodyState(body).velocity, v(6, 0));
  assert.equal(replay.verify(world), null);
  const other = skua.openReplay(record([1, 2, 9, 4]).bytes);
  near(replay.diff(other), { inputsDiffer: true, inputTick: 3, stateTick: 3 });
  refused(() => other.seek(world, 3), "unsupported", /pushing/);
  replay.destroy();
  refused(() => replay.getInfo(), "destroyed", /the replay has been destroyed/);
});

// Gives a replay another simulation version in its header, and mends the checksums. See docs/replays.md.
function withSimulationVersion(bytes, version) {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  view.setUint32(21, version, true);
  for (let from = 0, at = 12, crc = ~0; at < bytes.length; from = at) {
    const end = at + 9 + view.getUint32(at + 1, true);
    for (const byte of bytes.subarray(from, end)) {
      crc ^= byte;
      for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    }
    view.setUint32(end, ~crc, true);
    at = end + 4;
  }
  return bytes;
}

test("a replay of another simulation version plays approximately, past a tick that throws", () => {
  const { bytes, body } = record([1, 2, 3, 4]);
  const tick = (world, input) => (input[0] === 3 ? world.getBodyState(null) : PUSHING.tick(world, input));
  const replay = skua.openReplay(withSimulationVersion(bytes, 1), { games: [{ ...PUSHING, tick }] });
  const world = skua.createWorld();
  for (const [tick, speed] of [0, 1, 3, 3, 10].entries()) {
    replay.seek(world, tick);
    near(world.getBodyState(body).velocity, v(speed, 0));
    near(replay.getInfo(), { approximate: true, playable: false, skippedTicks: tick === 3 ? 1 : 0 });
  }
  refused(() => replay.verify(world), "unsupported", /cannot be verified/);
});

test("other rules are found out at the first tick that differs", () => {
  const idle = { name: "pushing", tick: (world) => world.step() };
  const replay = skua.openReplay(record([0, 0, 5]).bytes, { games: [idle] });
  near(replay.verify(skua.createWorld()), { tick: 3, recordedHash: replay.getHash(3) });
  refused(() => replay.seek(skua.createWorld(), 99), "badArgument", /99/);
});

test("the plain game's tick is one step", () => {
  const { world } = tumbling();
  const twin = world.clone();
  world.tick();
  world.tick(skua.plainGame());
  skua.plainGame().tick(world, new Uint8Array());
  run(twin, 3);
  assert.equal(world.hash(), twin.hash());
});
