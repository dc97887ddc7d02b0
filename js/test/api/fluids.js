// Fluids, their particles and their taps.
import assert from "node:assert/strict";
import { test } from "node:test";
import { earth, G, near, refused, run, skua, STEP, v } from "./support.js";

const SPACING = 0.1; // m
const box = (left, bottom, right, top) => ({ low: v(left, bottom), high: v(right, top) });

/** A world without gravity, whose particles are too far apart to meet. */
function drops(count) {
  const world = skua.createWorld();
  const fluid = world.createFluid({ spacing: SPACING });
  const drop = (_, i) => ({ position: v(i % 200, Math.floor(i / 200)), velocity: v(0, 3), tag: 2 ** 31 + i });
  world.addParticles(fluid, Array.from({ length: count }, drop));
  return { world, fluid };
}

test("a fluid has defaults, a name and a partial setter", () => {
  const world = skua.createWorld();
  const [water, oil] = [world.createFluid(), world.createFluid({ name: "öl", density: 0.8, color: 0xc08020 })];
  near(world.getFluid(water), { spacing: 0.05, density: 1, viscosity: 0, decoration: false, color: null });
  world.setFluid(oil, { viscosity: 0.005 });
  near(world.getFluid(oil), { density: 0.8, viscosity: 0.005, color: 0xc08020 });
  assert.deepEqual([world.getFluidName(oil), world.findFluid("öl"), world.findFluid("milk")], ["öl", oil, null]);
  world.destroyFluid(water);
  assert.deepEqual([world.hasFluid(water), world.hasFluid(oil), world.getFluids()], [false, true, [oil]]);
});

test("a fill holds its region's area, in each form of region", () => {
  const regions = [
    [{ bounds: box(0, 0, 2, 1) }, 2],
    [{ center: v(5, 5), radius: 1 }, Math.PI],
    [{ points: [v(0, 0), v(3, 0), v(0, 2)] }, 3],
  ];
  for (const [region, area] of regions) {
    const world = skua.createWorld();
    const fluid = world.createFluid({ spacing: SPACING, density: 2 });
    const count = world.fillFluid(fluid, { region, velocity: v(1, 0) });
    near(world.measureParticles(), { area, mass: 2 * area }, 0.05 * area);
    near(world.measureParticles({ fluid }), { count, velocity: v(1, 0) });
    assert.equal(world.getStats().particles, count);
  }
});

test("positions, velocities and tags come as typed arrays, and positions can lag", () => {
  const { world, fluid } = drops(2);
  world.step(); // which scatters new particles slightly
  const before = [...world.getFluidPositions(fluid)];
  const risen = (by) => before.map((value, i) => value + (i % 2) * by);
  world.step();
  const positions = world.getFluidPositions(fluid);
  assert.ok(positions instanceof Float32Array);
  near([...positions], risen(3 * STEP));
  near([...world.getFluidPositions(fluid, 0.75)], risen(0.25 * 3 * STEP));
  near([...world.getFluidVelocities(fluid)], [0, 3, 0, 3]);
  assert.deepEqual(world.getFluidTags(fluid), Uint32Array.of(2 ** 31, 2 ** 31 + 1));
});

test("an array that is passed back keeps its memory while the fluid shrinks and grows", () => {
  const { world, fluid } = drops(40_000);
  const first = world.getFluidPositions(fluid, 0, new Float32Array());
  assert.equal(world.getFluidPositions(fluid, 0, first), first);
  near([...first.slice(-2)], [199, 199]);
  world.removeParticles({ region: { bounds: box(-1, 0.5, 200, 200) } });
  const fewer = world.getFluidPositions(fluid, 0, first);
  world.addParticles(fluid, Array(40_000).fill({ position: v(-5, -5) }));
  const more = world.getFluidPositions(fluid, 0, fewer);
  assert.deepEqual([fewer.length, more.length], [400, 80_400]);
  assert.ok(fewer.buffer === first.buffer && more.buffer === first.buffer);
});

test("a caller's array is filled from its start, and never past its end", () => {
  const { world, fluid } = drops(2);
  const own = new Uint32Array(5);
  assert.equal(world.getFluidTags(fluid, own.subarray(0, 1)).length, 2);
  assert.deepEqual([...own], [0, 0, 0, 0, 0]);
  assert.equal(world.getFluidTags(fluid, own.subarray(1)).buffer, own.buffer);
  assert.deepEqual([...own], [0, 2 ** 31, 2 ** 31 + 1, 0, 0]);
});

test("a selection picks what is listed, tagged, stirred and removed", () => {
  const { world, fluid } = drops(3);
  world.addParticles(fluid, [{ position: v(9, 9), age: 2 }]);
  const middle = { region: { center: v(1, 0), radius: 0.5 } };
  assert.equal(world.setParticleTag(middle, 7), 1);
  assert.equal(world.stirParticles(middle, v(4, 3), 0.25), 1);
  near(world.getParticles(middle), [{ position: v(1, 0), velocity: v(1, 3), tag: 7, age: 0 }]);
  assert.equal(world.removeParticles({ minAge: 1 }), 1);
  world.stirParticles({}, v(0, -1));
  near(world.getParticles(), Array(3).fill({ velocity: v(0, -1) }));
});

test("a selection can be of what is outside its region", () => {
  const { world } = drops(5);
  const strays = { region: { bounds: box(0.5, -1, 2.5, 1) }, outside: true };
  near(world.measureParticles(strays), { count: 3, center: v((0 + 3 + 4) / 3, 0) });
  assert.equal(world.removeParticles(strays), 3);
  near(world.measureParticles(), { count: 2, center: v(1.5, 0) });
});

test("an amount's speed is the root mean square, so opposite motions do not cancel", () => {
  const { world, fluid } = drops(2);
  world.addParticles(fluid, [{ position: v(9, 9), velocity: v(0, -6) }]);
  near(world.measureParticles(), { velocity: v(0, 0), speed: Math.sqrt((9 + 9 + 36) / 3) });
});

test("an emitter pours its width times its speed, and a drain takes it", () => {
  const world = skua.createWorld();
  const fluid = world.createFluid({ spacing: SPACING });
  const spout = world.createTap({ type: "emitter", fluid, velocity: v(2, 0), width: 0.5, name: "spout" });
  run(world, 60);
  world.setTap(spout, { paused: true });
  const drain = world.createTap({ type: "drain", region: box(-100, -100, 100, 100) });
  run(world, 30);
  near(world.getTapCount(spout), (0.5 * 2) / SPACING ** 2, 5);
  assert.equal(world.getTapCount(drain), world.getTapCount(spout));
  near(world.getTap(spout), { type: "emitter", fluid, body: null, width: 0.5, paused: true });
  assert.deepEqual([world.getTapName(spout), world.findTap("spout"), world.findTap("plug")], ["spout", spout, null]);
  world.destroyTap(spout);
  assert.deepEqual([world.hasTap(spout), world.getTaps()], [false, [drain]]);
});

test("a blob falls freely, and a snapshot brings it back", () => {
  const { world } = earth();
  const fluid = world.createFluid({ spacing: SPACING });
  world.fillFluid(fluid, { region: { center: v(0, 10), radius: 0.5 } });
  const before = world.getFluidPositions(fluid);
  world.resetHistory(2);
  world.saveSnapshot();
  run(world, 30);
  near(world.measureParticles().velocity, v(0, -G / 2), 0.01);
  world.restoreSnapshot(0);
  assert.deepEqual(world.getFluidPositions(fluid), before);
});

test("mistakes are refused in JavaScript's words", () => {
  const { world, fluid } = drops(1);
  refused(() => world.createFluid({ angleOfRepose: 2 }), "badArgument", /angleOfRepose/);
  refused(() => world.fillFluid(fluid, {}), "badArgument", /fill\.region/);
  refused(() => world.addParticles(fluid, [{ tag: 1 }]), "badArgument", /particles\[0\]\.position/);
  refused(() => world.getFluidPositions(fluid, 2), "badArgument", /lag/);
  refused(() => world.getFluidTags(fluid, new Float32Array(1)), "badArgument", /reuse .* a Uint32Array/);
  refused(() => world.getFluid(world.createBody()), "badHandle", /another kind/);
  refused(() => world.createTap({ type: "emitter", fluid }), "badArgument", /velocity/);
});
