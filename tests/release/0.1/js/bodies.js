// Worlds, bodies and shapes.
import assert from "node:assert/strict";
import { addCrate, addGround, at, GRAVITY, like, newWorld, refused, run, skua } from "./expect.js";

// A world has defaults, and a setter changes only what it is given.
{
  const world = skua.createWorld();
  like(world.getSettings(), {
    gravity: at(0, 0),
    substeps: 4,
    hz: 60,
    bounceThreshold: 1,
    alwaysBounce: false,
    neverSleep: false,
    hitThreshold: 1,
    reportMoves: false,
  });
  world.setSettings({ substeps: 6, hz: 50, bounceThreshold: 0, neverSleep: true, hitThreshold: 2, reportMoves: true });
  world.setSettings({ gravity: { x: 0, y: -GRAVITY }, alwaysBounce: true });
  like(world.getSettings(), {
    alwaysBounce: true,
    substeps: 6,
    hz: 50,
    bounceThreshold: 0,
    neverSleep: true,
    hitThreshold: 2,
    reportMoves: true,
  });
  const crate = addCrate(world, 0, 0);
  run(world, 25);
  world.step(0.5);
  like(world.getBodyState(crate).velocity, at(0, -GRAVITY));
  assert.equal(world.getStepCount(), 26);
  like(world.getStats(), {
    bodies: 1,
    awakeBodies: 1,
    shapes: 1,
    joints: 0,
    generators: 0,
    bodiesAtLimit: 0,
    contacts: 0,
    threads: 1,
    lanes: Number,
    pairs: Number,
    islands: Number,
    bytes: Number,
    peakBytes: Number,
  });
  refused("badArgument", () => world.setSettings({ substeps: 0 }));
  assert.equal(world.destroyed, false);
  world.destroy();
  refused("destroyed", () => world.step());
}

// A body keeps its definition, its name and its place.
{
  const world = newWorld();
  const first = world.createBody();
  /** @type {import("skua2d").BodyDef & import("./expect.js").Like<import("skua2d").FullBodyDef>} */
  const def = {
    type: "dynamic",
    position: at(1, 2),
    angle: 7,
    velocity: at(3, 4),
    angularVelocity: 5,
    linearDamping: 0.25,
    angularDamping: 0.5,
    gravityScale: 0,
    noGravity: true,
    bullet: true,
    neverSleep: true,
    mass: { mass: 2, center: at(1, 0), inertia: 3 },
    createAt: 1,
    destroyAt: 3,
    userData: 2n ** 60n,
  };
  const guest = world.createBody({ ...def, name: "Zoë" });
  like(world.getBody(guest), def);
  assert.deepEqual(
    [world.getBodies(), world.getBodyIndex(guest), world.getBodyName(guest)],
    [[first, guest], 1, "Zoë"],
  );
  assert.deepEqual([world.findBody("Zoë"), world.findBody("nobody"), world.hasBody(null)], [guest, null, false]);
  like(world.getBodyState(guest), { pending: true });
  run(world, 4);
  assert.equal(world.hasBody(guest), false);

  world.setBody(first, { userData: 5, fixedRotation: true });
  world.setBody(first, { disabled: true });
  like(world.getBody(first), { userData: 5, fixedRotation: true, disabled: true, destroyAt: null });
  world.destroyBody(first);
  refused("badHandle", () => world.wake(first));

  const sleeper = world.createBody({ asleep: true, mass: { mass: 6 } });
  like(world.getBody(sleeper), { asleep: true });
  world.wake(sleeper);
  like(world.getBodyState(sleeper), { awake: true });
  world.addBox(sleeper, { size: at(1, 1) });
  like(world.getMass(sleeper), { mass: 6, inertia: 1 });
  world[Symbol.dispose]();
  assert.ok(world.destroyed);
}

// Forces and impulses obey Newton.
{
  const world = newWorld();
  const body = world.createBody({ mass: { mass: 2, inertia: 4 } });
  world.applyForce(body, at(9, 9));
  world.clearForces(body);
  world.applyForce(body, at(120, 0));
  world.applyForceAt(body, at(0, 240), at(1, 0));
  world.applyTorque(body, 480);
  like([world.getForce(body), world.getTorque(body)], [at(120, 240), 720]);
  run(world, 2);
  like(world.getBodyState(body), { velocity: at(1, 2), angularVelocity: 3 });

  world.teleport(body, at(0, 0), 2.5 * Math.PI);
  world.teleport(body, at(5, 0));
  world.setVelocity(body, at(0, 0));
  world.setAngularVelocity(body, 0);
  world.applyImpulse(body, at(2, 0));
  world.applyImpulseAt(body, at(0, 4), at(6, 0));
  world.applyAngularImpulse(body, 4);
  like(world.getBodyState(body), { position: at(5, 0), angle: 2.5 * Math.PI, rotation: at(0, 1) });
  like(world.getVelocityAt(body, at(6, 0)), at(1, 4));
  like([world.toWorld(body, at(1, 0)), world.toLocal(body, at(5, 1))], [at(5, 1), at(1, 0)]);
  refused("badArgument", () => world.applyForce(body, at(NaN, 0)));
}

// Poses can be drawn between steps.
{
  const world = newWorld();
  const lift = world.createBody({ type: "kinematic" });
  world.setBodyTarget(lift, at(4, 0), 1);
  world.step();
  like(world.getBodyStateBetween(lift, 0.25).position, at(1, 0));
  const poses = world.getPoses();
  assert.ok(poses instanceof Float32Array);
  like([...poses], [4, 0, 1]);
  assert.equal(world.getPoses(0, poses), poses);
  like([...poses], [0, 0, 0]);
}

// Shapes keep their geometry and their definitions.
{
  const world = newWorld();
  const body = world.createBody();
  const circle = world.addCircle(
    body,
    { radius: 1, center: at(3, 0) },
    {
      density: 2,
      massless: false,
      friction: 0.25,
      restitution: 0.5,
      rollingResistance: 0.125,
      surfaceSpeed: 3,
      filter: { category: 2, ignore: 4, group: -1 },
      reportContacts: true,
      reportHits: true,
      oneWay: at(0, 1),
      color: 0x123456,
      userData: 7,
    },
  );
  world.setShape(circle, { friction: 0.75 });
  like(world.getShape(circle), {
    density: 2,
    massless: false,
    friction: 0.75,
    restitution: 0.5,
    rollingResistance: 0.125,
    surfaceSpeed: 3,
    filter: { category: 2, ignore: 4, group: -1 },
    sensor: false,
    reportContacts: true,
    reportHits: true,
    oneWay: at(0, 1),
    color: 0x123456,
    userData: 7,
  });
  like(world.getMass(body), { mass: 2 * Math.PI, center: at(3, 0), inertia: Math.PI });
  like(
    world.getShapeInfo(circle),
    {
      type: "circle",
      body,
      pointCount: 1,
      partCount: Number,
      radius: 1,
      area: Math.PI,
      bounds: { low: at(2, -1), high: at(4, 1) },
    },
    1e-3,
  );
  world.destroyShape(circle);
  assert.equal(world.hasShape(circle), false);

  const points = [at(0, 0), at(0, 2), at(1, 2), at(1, 1), at(2, 1), at(2, 0)];
  const shapes = [
    world.addPolygon(body, { points, radius: 0 }),
    world.addCapsule(body, { a: at(0, 0), b: at(2, 0), radius: 1 }),
    world.addSegment(body, { a: at(0, 0), b: at(7, 0) }),
    world.addChain(body, { points, loop: true, oneSided: true }),
    world.addBox(body, { size: at(2, 4), center: at(5, 0), angle: Math.PI / 2, radius: 0.5 }, { density: 0 }),
  ];
  like(
    world.getBodyShapes(body).map((shape) => world.getShapeInfo(shape)),
    [
      { type: "polygon", area: 3 },
      { type: "capsule", area: 4 + Math.PI },
      { type: "segment" },
      { type: "chain", loop: true, oneSided: true },
      { type: "polygon", bounds: { high: at(7.5, 1.5) } },
    ],
    1e-3,
  );
  like(world.getShapePoints(shapes[2]), [at(0, 0), at(7, 0)]);
  like(world.getMass(body), { mass: 7 + Math.PI });
  refused("badGeometry", () => world.addSegment(body, { a: at(0, 0), b: at(0, 0) }));
}

// Friction stops a crate in v² / 2μg, and a sensor sees what it overlaps.
{
  const world = newWorld(GRAVITY);
  const ground = addGround(world);
  const crate = addCrate(world, 0, 0.5);
  world.setVelocity(crate, at(6, 0));
  run(world, 120);
  like(world.getBodyState(crate), { position: at(36 / (2 * 0.6 * GRAVITY), 0.5), awake: false }, 0.1);
  const [sensor] = world.getBodyShapes(addCrate(world, 50, 0, { sensor: true }));
  assert.deepEqual(world.getShapeOverlaps(sensor), world.getBodyShapes(ground));
}
