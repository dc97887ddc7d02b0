// Piles of 100 jellies or balloons, and 20 ropes that swing loads, in Skua and in Rapier, each at its own defaults and
// with 24 links or particles to a skin. They are the scenes of bench/soft_bodies.c. The error is the worst change of
// area, or of a rope's length, at the end.
import rapier from "@dimforge/rapier2d-compat";
import { init } from "../dist/index.js";
import { STEP } from "./scenes.js";

const [STEPS, ROUNDS, GRAVITY] = [300, 3, { x: 0, y: -9.81 }];
const [PILED, COLUMNS, PITCH, SKIN_LINKS] = [100, 10, 1.3, 24];
const [ROPES, ROPE_LENGTH, ROPE_LINKS, ROPE_MASS, LOAD] = [20, 5, 25, 0.3, 3];

/** @typedef {{x: number, y: number}} Point */
/** @typedef {"jellies" | "balloons" | "ropes"} Scene */
/** @typedef {{step(): void, errors(): number[]}} Run */

const WALLS = [
  { x: 0, y: -1, width: 20, height: 2 },
  { x: -8, y: 20, width: 2, height: 40 },
  { x: 8, y: 20, width: 2, height: 40 },
];
const places = Array.from({ length: PILED }, (_, i) => ({
  x: ((i % COLUMNS) - (COLUMNS - 1) / 2) * PITCH + 0.1 * (Math.floor(i / COLUMNS) % 3),
  y: 1 + Math.floor(i / COLUMNS) * PITCH,
}));
const hooks = Array.from({ length: ROPES }, (_, i) => ({ x: 20 + 12 * i, y: 10 }));
/** @param {Point} hook */
const endOf = ({ x, y }) => ({ x: x + ROPE_LENGTH, y });

/** A metre square, with six links to a side. */
const square = Array.from({ length: SKIN_LINKS }, (_, i) => {
  const along = (i % 6) / 6 - 0.5;
  const [cos = 0, sin = 0] = [1, 0, -1, 0, 1].slice(Math.floor(i / 6));
  return { x: along * cos - 0.5 * sin, y: -along * sin - 0.5 * cos };
});

/** @param {Point[]} points */
const stretchOf = (points) =>
  points.reduce((sum, { x, y }, i) => sum + Math.hypot(x - (points[i - 1]?.x ?? x), y - (points[i - 1]?.y ?? y)), 0) /
  ROPE_LENGTH;

/** @type {(scene: Scene) => Promise<Run>} */
async function inSkua(scene) {
  const world = (await init({ softBodies: true })).createWorld({ gravity: GRAVITY, neverSleep: true });
  const step = () => world.step(STEP);
  for (const { x, y, width, height } of WALLS)
    world.addBox(world.createBody({ type: "static", position: { x, y } }), { size: { x: width, y: height } });
  if (scene === "ropes") {
    const ropes = hooks.map((hook) => {
      const b = world.createBody({ position: endOf(hook), mass: { mass: LOAD, inertia: 0.1 } });
      return world.createRope({ anchorA: hook, anchorB: endOf(hook), b });
    });
    return { step, errors: () => ropes.map((rope) => stretchOf(world.getRopePoints(rope))) };
  }
  const hubs = places.map((position) =>
    world.createSoftBody(
      scene === "jellies" ? { position, points: square } : { position, type: "balloon", radius: 0.5 },
    ),
  );
  return { step, errors: () => hubs.map((hub) => world.getSoftBodyState(hub)).map((now) => now.area / now.restArea) };
}

/** @type {(scene: Scene) => Promise<Run>} */
async function inRapier(scene) {
  await rapier.init();
  const { ColliderDesc, RigidBodyDesc, SoftBodyDesc } = rapier;
  const world = new rapier.World(GRAVITY);
  const step = () => world.step();
  for (const { x, y, width, height } of WALLS)
    world.createCollider(ColliderDesc.cuboid(width / 2, height / 2).setTranslation(x, y));
  if (scene === "ropes") {
    const ropes = hooks.map((hook) => {
      const end = endOf(hook);
      const rope = world.createSoftBody(
        SoftBodyDesc.rope(hook, end, ROPE_LINKS + 1)
          .setMass(ROPE_MASS)
          .setPinnedParticles([0]),
      );
      rope.attachParticle(
        ROPE_LINKS,
        world.createRigidBody(RigidBodyDesc.dynamic().setTranslation(end.x, end.y).setAdditionalMass(LOAD)),
      );
      return rope;
    });
    const pointsOf = (/** @type {rapier.SoftBody} */ rope) =>
      Array.from({ length: ROPE_LINKS + 1 }, (_, i) => rope.particlePosition(i));
    return { step, errors: () => ropes.map((rope) => stretchOf(pointsOf(rope))) };
  }
  const bodies = places.map((place) =>
    world.createSoftBody(
      scene === "jellies"
        ? SoftBodyDesc.polygon(square.flatMap(({ x, y }) => [x + place.x, y + place.y]))
            .setShapeMatching(true)
            .setMass(1)
        : SoftBodyDesc.disk(place, 0.5, SKIN_LINKS).setMass(Math.PI / 4),
    ),
  );
  return { step, errors: () => bodies.map((body) => body.volume() / body.restVolume()) };
}

for (const scene of /** @type {const} */ (["jellies", "balloons", "ropes"])) {
  /** @type {Record<string, {"step, ms": number, "error, %": number}>} */
  const best = {};
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, build] of Object.entries({ skua: inSkua, rapier: inRapier })) {
      const run = await build(scene);
      const start = performance.now();
      for (let step = 0; step < STEPS; step++) run.step();
      const time = Number(((performance.now() - start) / STEPS).toFixed(2));
      const error = Number(Math.max(...run.errors().map((share) => 100 * Math.abs(share - 1))).toFixed(3));
      best[name] = { "step, ms": Math.min(time, best[name]?.["step, ms"] ?? time), "error, %": error };
    }
  }
  console.log(scene);
  console.table(best);
}
