// Joints, force generators, projectiles and airplanes.
import assert from "node:assert/strict";
import { addCrate, addGround, at, GRAVITY, like, newWorld, refused, run } from "./expect.js";

// A motor turns a hinge, and its gear, up to a limit.
{
  const world = newWorld();
  const [driver, driven] = [addCrate(world, 0, 0), addCrate(world, 3, 0)];
  const axle = world.createJoint({
    type: "revolute",
    a: null,
    b: driver,
    anchor: at(0, 0),
    limit: { low: -1, high: 4 },
    collide: true,
    breakForce: 1e6,
    breakTorque: 2e6,
    userData: 3,
  });
  const idler = world.createJoint({ type: "revolute", b: driven, anchor: at(3, 0) });
  const gear = world.createJoint({ type: "gear", jointA: axle, jointB: idler, ratio: 2 });
  world.setJointMotor(axle, { speed: 2, max: 50 });
  run(world, 60);
  like(world.getJointState(idler), { angle: -1, angularSpeed: -1 }, 0.05);
  run(world, 120);
  like(world.getJointState(axle), { angle: 4 }, 0.05);
  world.setJoint(axle, { limit: { enabled: false }, motor: { enabled: false } });
  like(world.getJoint(axle), {
    type: "revolute",
    a: null,
    b: driver,
    local: true,
    anchor: at(0, 0),
    limit: { enabled: false, low: -1, high: 4 },
    motor: { enabled: false, speed: 2, max: 50 },
    collide: true,
    breakForce: 1e6,
    breakTorque: 2e6,
    userData: 3,
  });
  like(world.getJoint(gear), { jointA: axle, jointB: idler, ratio: 2, breakForce: Infinity });
  assert.deepEqual(
    [world.getJoints(), world.getBodyJoints(driven)],
    [
      [axle, idler, gear],
      [idler, gear],
    ],
  );
  world.destroyJoint(idler);
  assert.equal(world.hasJoint(gear), false);
}

// Joints bear weight.
{
  const world = newWorld(GRAVITY);
  const weld = world.createJoint({
    type: "weld",
    b: addCrate(world, 1, 0),
    local: true,
    anchorB: at(-1, 0),
    referenceAngle: 0,
  });
  const rod = world.createJoint({
    type: "distance",
    b: addCrate(world, 10, -2),
    anchorA: at(10, 0),
    anchorB: at(10, -2),
    length: 2,
  });
  const slider = world.createJoint({
    type: "prismatic",
    b: addCrate(world, 20, 0),
    anchor: at(20, 0),
    axis: at(0, 1),
    motor: { speed: 0.5, max: 100 },
  });
  const strut = world.createJoint({
    type: "wheel",
    b: addCrate(world, 30, 0),
    anchor: at(30, 0),
    axis: at(0, 1),
    spring: { enabled: true, hertz: 1, damping: 1, target: 1, max: 500 },
  });
  const [light, heavy] = [addCrate(world, 40, 0), addCrate(world, 43, 0, { density: 3 })];
  const pulley = world.createJoint({
    type: "pulley",
    a: light,
    b: heavy,
    anchorA: at(40, 0),
    anchorB: at(43, 0),
    groundA: at(40, 20),
    groundB: at(43, 20),
    rigid: true,
  });
  run(world, 120);
  like(world.getJointState(weld), { force: at(0, GRAVITY), torque: GRAVITY }, 0.1);
  like(world.getJointState(rod), { anchorA: at(10, 0), anchorB: at(10, -2) }, 0.02);
  like(world.getJointState(slider), { speed: 0.5, travel: 1, motorEffort: GRAVITY }, 0.1);
  like(world.getJointState(strut), { travel: 1 - GRAVITY / (2 * Math.PI) ** 2 }, 0.01);
  like(world.getBodyState(light).velocity, at(0, (2 * GRAVITY * (3 - 1)) / (3 + 1)), 0.1);
  like(world.getJoint(weld), { anchorA: at(0, 0), anchorB: at(-1, 0), referenceAngle: 0 });
  like(world.getJoint(strut), { axis: at(0, 1), spring: { enabled: true, hertz: 1, damping: 1, target: 1, max: 500 } });
  like(world.getJoint(pulley), { length: 40, groundA: at(40, 20), groundB: at(43, 20), rigid: true });
}

// A motor joint drags and drives.
{
  const world = newWorld();
  const [dragged, driven] = [addCrate(world, 0, 0), addCrate(world, 0, -9)];
  const hand = world.createJoint({
    type: "motor",
    b: dragged,
    anchor: at(0, 0),
    linearSpring: { hertz: 3, damping: 1 },
  });
  const drive = world.createJoint({
    type: "motor",
    b: driven,
    anchor: at(0, -9),
    linearMotor: { enabled: true, velocity: at(9, 0), max: 2 },
  });
  world.setJointTarget(hand, at(2, 1));
  run(world, 60);
  like([world.getBodyState(dragged).position, world.getBodyState(driven).velocity], [at(2, 1), at(2, 0)], 0.02);
  like(world.getJoint(hand), { linearSpring: { enabled: true, max: Infinity } });
  like(world.getJoint(drive), { linearMotor: { enabled: true, velocity: at(9, 0), max: 2 } });
}

/**
 * Checks that a generator keeps its definition, and its force on a crate at (3, 0) that moves at (2, 0).
 * @type {(def: import("skua2d").GeneratorDef & import("./expect.js").Like<import("skua2d").FullGeneratorDef>, x: number, y: number, torque?: number) => void}
 */
function pushes(def, x, y, torque = 0) {
  const world = newWorld(GRAVITY);
  const body = addCrate(world, 3, 0);
  world.setVelocity(body, at(2, 0));
  const generator = world.createGenerator({ body, ...def });
  world.step(0.001);
  like(world.getGenerator(generator), { body, ...def });
  like(world.getGeneratorShare(generator, body), { force: at(x, y), torque }, 0.05);
}

pushes({ type: "constant", force: at(1, 2), userData: 4 }, 1, 2);
pushes({ type: "constant", force: at(1, 2), paused: true }, 0, 0);
pushes({ type: "constant", force: at(1, 2), ignore: 1 }, 0, 0);
pushes({ type: "constant", force: at(1, 2), region: { low: at(5, 5), high: at(6, 6) } }, 0, 0);
pushes({ type: "constant", force: at(1, 2), body: null, everywhere: true }, 1, 2);
pushes({ type: "gravity", acceleration: at(1, 2), replacesGravity: false }, 1, 2);
pushes({ type: "drag", linear: 1, quadratic: 0.5 }, -4, 0);
pushes({ type: "wind", velocity: at(5, 0), linear: 1 }, 3, 0);
pushes({ type: "thrust", force: at(0, 4), offset: at(0.5, 0) }, 0, 4, 2);
pushes({ type: "spring", anchor: at(0, 0), length: 5, stiffness: 3, damping: 1 }, 3 * 2 - 2, 0);
pushes({ type: "bungee", anchor: at(0, 0), length: 5, stiffness: 3 }, 0, 0);
pushes({ type: "attractor", anchor: at(1, 0), strength: 8, falloff: 2 }, -2, 0);
pushes({ type: "buoyancy", density: 4, height: 0 }, 0, 4 * 0.5 * GRAVITY);
pushes(
  {
    type: "flight",
    flight: { thrust: 6, drag: 0, lift: 0, weathervane: 0 },
    controls: { engine: true, pitch: 0 },
    facesLeft: true,
  },
  -6,
  0,
);

// A custom generator calls what is bound to its number.
{
  const world = newWorld();
  const crate = addCrate(world, 0, 0, { density: 6 });
  const custom = world.createGenerator({ type: "custom", body: crate, function: 7, parameters: Uint8Array.of(3) });
  world.bindForce(7, (sample, [acceleration]) => {
    like(sample, {
      body: crate,
      userData: 0,
      center: { y: 0 },
      rotation: { x: Number },
      velocity: { y: 0 },
      angularVelocity: Number,
      mass: 6,
      inertia: 1,
      seconds: (s) => s > 0 && s < 0.02,
      step: Number,
    });
    return { force: at(acceleration * sample.mass, 0), torque: 2 };
  });
  run(world, 60);
  world.setGenerator(custom, { paused: true });
  world.bindForce(7, null);
  run(world, 10);
  like(world.getBodyState(crate), { velocity: at(3, 0), angularVelocity: 2 }, 1e-3);
  like(world.getGenerator(custom), { function: 7 });
  assert.deepEqual([world.getGenerators(), world.getGeneratorParameters(custom)], [[custom], Uint8Array.of(3)]);

  world.setGenerator(custom, { paused: false });
  world.bindForce(7, () => void world.getStepCount());
  refused("busy", () => world.step());
  world.destroyGenerator(custom);
  assert.equal(world.hasGenerator(custom), false);
}

// A shot goes where its preview did, and can be aimed and slowed.
{
  const world = newWorld(GRAVITY);
  const ground = addGround(world);
  const stone = world.createBody({ disabled: true });
  world.addCircle(stone, { radius: 0.01 });
  const launch = { position: at(0, 5), velocity: at(10, 0) };
  const preview = world.preview(stone, { launch, step: 1 / 60, maxSteps: 90 });
  like(
    preview,
    {
      hit: true,
      body: ground,
      shape: world.getBodyShapes(ground)[0],
      normal: at(0, 1),
      position: at(10, 0),
      velocity: at(10, -10),
      seconds: 1,
    },
    0.2,
  );
  world.launch(stone, launch);
  run(world, 30);
  like(world.getBodyState(stone).position, preview.path[30], 1e-3);
  like(
    world.aim(stone, { from: at(0, 0), target: at(20, 0), speed: 20, tolerance: 0.01, step: 1 / 60, maxSteps: 600 }),
    { inRange: true, low: { angle: Math.PI / 12 } },
    0.01,
  );
  world.scaleSpeed(stone, 0.5, "sameTime");
  world.scaleSpeed(stone, 0.5, "samePath");
  like(world.getBody(stone), { velocity: { x: 2.5 }, gravityScale: 0.125 });
}

// An airplane is made of ordinary objects.
{
  const world = newWorld();
  const red = world.createAirplane({
    position: at(0, 9),
    angle: 0,
    velocity: at(-3, 0),
    facesLeft: true,
    flight: { thrust: 5 },
    airframe: {
      corners: [at(2, 0), at(-1, 1), at(-1, -1)],
      density: 2,
      friction: 0.5,
      linearDamping: 0,
      angularDamping: 3,
      wheels: [at(1, -1), at(-1, -1.5)],
      wheelRadius: 0.25,
      wheelDensity: 4,
      wheelFriction: 0.75,
    },
    controls: { engine: false },
    filter: { category: 4 },
    reportContacts: true,
    reportHits: true,
    color: 0xff0000,
    userData: 8,
    name: "red",
  });
  like(world.findAirplane(world.findBody("red")), {
    chassis: red.chassis,
    wheels: red.wheels,
    generator: red.generator,
  });
  like(world.getMass(red.chassis), { mass: 6 });
  like(world.getBodyState(red.wheels[1]).position, at(1, 7.5));
  like(world.getShape(world.getBodyShapes(red.wheels[0])[0]), {
    density: 4,
    friction: 0.75,
    filter: { category: 4 },
    reportContacts: true,
    reportHits: true,
    userData: 8,
  });
  world.setAirplaneControls(red, { engine: true });
  like(world.getAirplaneForces(red), { thrustForce: at(-5, 0), speed: 3 });
  world.destroyAirplane(red);
  like(world.getStats(), { bodies: 0, joints: 0, generators: 0 });
}
