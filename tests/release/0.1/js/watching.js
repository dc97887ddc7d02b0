// Queries, events and drawing.
import assert from "node:assert/strict";
import { addCrate, addGround, at, GRAVITY, like, newWorld, run } from "./expect.js";

// Queries find what is where.
{
  const world = newWorld();
  const near = addCrate(world, 3, 0);
  const far = addCrate(world, 6, 0, { filter: { category: 2, ignore: 8, group: -1 } });
  const sensor = addCrate(world, 9, 0, { sensor: true });
  const [nearShape, farShape] = [near, far].map((body) => world.getBodyShapes(body)[0]);
  const [origin, right] = [at(0, 0), at(10, 0)];
  like(
    world.castRay(origin, right),
    { shape: nearShape, body: near, point: at(2.5, 0), normal: at(-1, 0), fraction: 0.25, inside: false },
    1e-3,
  );
  assert.equal(world.castRay(origin, at(0, 10)), null);
  like(world.castRay(at(3, 0), right, { skipInside: true }), { body: far });
  like(world.castRayAll(origin, right, { sensors: true, ignoreBody: near }), [{ body: far }, { body: sensor }]);
  like(world.castRayAll(origin, right, { ignore: 1 }), [{ body: far }]);
  like(world.castRayAll(origin, right, { category: 8 }), [{ body: near }]);
  like(world.castRayAll(origin, right, { group: -1 }), [{ body: near }]);
  like(world.castShape({ radius: 1 }, right), { fraction: 0.15 }, 2e-3);
  like(
    world.castShapeAll({ points: [at(0, -1), at(2, 0), at(0, 1)] }, right),
    [{ fraction: 0.05 }, { fraction: 0.35 }],
    2e-3,
  );

  assert.deepEqual(world.overlapPoint(at(6, 0)), [farShape]);
  assert.deepEqual(world.overlapBounds({ low: origin, high: at(10, 1) }), [nearShape, farShape]);
  assert.deepEqual(world.overlapShape({ position: at(3, 2), angle: Math.PI / 2, size: at(4, 0.1) }), [nearShape]);
  like(
    world.nearest(at(6, 3)),
    { shape: farShape, body: far, point: at(6, 0.5), normal: at(0, 1), distance: 2.5, inside: false },
    1e-3,
  );
  assert.equal(world.nearest(at(6, 3), 2), null);

  world.explode({ center: origin, radius: 3, falloff: 5, impulsePerMeter: 10, filter: { ignoreBody: near } });
  like(
    [near, far].map((body) => world.getBodyState(body).velocity),
    [at(0, 0), at(5, 0)],
    0.1,
  );
}

// A crate breaks its joint, falls through a sensor, lands and sleeps.
{
  const world = newWorld(GRAVITY);
  world.setSettings({ reportMoves: true });
  const ground = addGround(world);
  const [floor] = world.getBodyShapes(ground);
  const gate = world.addCircle(ground, { radius: 0.5, center: at(0, 3.5) }, { sensor: true, userData: 1 });
  const crate = addCrate(world, 0, 5.5, { reportContacts: true, reportHits: true, userData: 2 });
  const [box] = world.getBodyShapes(crate);
  const joint = world.createJoint({ type: "weld", b: crate, anchor: at(0, 5.5), breakForce: 1, userData: 3 });
  const steps = Array.from({ length: 240 }, () => (world.step(), world.getEvents()));

  like(steps[0].breaks, [{ joint, a: null, b: crate, userData: 3, force: (force) => force > 1, torque: Number }]);
  like(
    steps.flatMap((events) => events.sensorBegins),
    [{ a: gate, b: box, bodyA: ground, bodyB: crate, userDataA: 1, userDataB: 2 }],
  );
  like(
    steps.flatMap((events) => events.sensorEnds),
    [{ a: gate }],
  );
  like(
    steps.flatMap((events) => events.contactBegins),
    [{ a: floor, b: box }],
  );
  like(
    steps.flatMap((events) => events.hits),
    [
      {
        pair: { b: box },
        point: { y: 0 },
        normal: at(0, 1),
        speed: Math.sqrt(2 * GRAVITY * 5),
        impulse: (impulse) => impulse > 0,
      },
    ],
    0.3,
  );
  like(
    steps.flatMap((events) => events.moves).pop(),
    { body: crate, userData: 0, position: at(0, 0.5), angle: 0, fellAsleep: true },
    0.02,
  );
  like(
    world.getContacts(crate),
    [
      {
        shape: box,
        otherShape: floor,
        otherBody: ground,
        normal: at(0, 1),
        points: [{ y: 0 }, { y: 0 }],
        separation: 0,
        force: GRAVITY,
      },
    ],
    0.1,
  );
  world.destroyBody(crate);
  world.step();
  like(world.getEvents().contactEnds, [{ b: box, userDataB: 2 }]);
}

// A drawing has what was asked for.
{
  const world = newWorld(GRAVITY);
  const crate = addCrate(world, 0, 0.5, { color: 0x123456 });
  like(world.draw(), {
    figures: [
      { type: "solid", role: "awake", first: 0, count: 4, radius: 0, color: 0x123456, body: crate, generator: null },
    ],
    points: (points) => points instanceof Float32Array && Math.abs(points[0]) === 0.5,
  });

  addGround(world);
  world.createJoint({ type: "revolute", b: addCrate(world, 5, 5), anchor: at(5, 5) });
  world.createGenerator({ type: "constant", region: { low: at(-1, 0), high: at(1, 1) }, force: at(1, 0) });
  run(world, 2);
  /** @type {(role: import("skua2d").FigureRole, options?: import("skua2d").DrawOptions) => number} */
  const count = (role, options) => world.draw(options).figures.filter((figure) => figure.role === role).length;
  assert.deepEqual([count("awake", { lag: 1 }), count("awake", { view: { low: at(4, 4), high: at(6, 6) } })], [2, 1]);
  assert.ok(count("static") && !count("static", { hideShapes: true }));
  assert.ok(count("joint") && !count("joint", { hideJoints: true }));
  assert.ok(count("field") && !count("field", { hideGenerators: true }));
  assert.ok(count("contact", { contacts: true }) && !count("contact"));
  assert.ok(count("center", { centers: true }) && !count("center"));
  assert.ok(count("bounds", { bounds: true }) && !count("bounds"));
  assert.ok(count("force", { forces: true }) && !count("force"));
}
