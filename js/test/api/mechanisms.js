// Joints, generators, flight and ballistics.
import assert from "node:assert/strict";
import { test } from "node:test";
import { addCrate, earth, G, near, refused, run, skua, space, v } from "./support.js";

test("a rod carries the weight that hangs from it, and breaks when it is made weaker", () => {
  const { world } = earth();
  const { body } = addCrate(world, { position: v(0, 5) });
  const joint = world.createJoint({ type: "distance", b: body, anchorA: v(0, 8), anchorB: v(0, 5) });
  run(world, 20);
  near(world.getJointState(joint), { travel: 3, force: v(0, G) }, 0.05);
  assert.deepEqual([world.getJoints(), world.getBodyJoints(body)], [[joint], [joint]]);
  near(world.getJoint(joint), { type: "distance", a: null, b: body, length: 3 });
  assert.equal(world.getJoint(joint).breakForce, Infinity);
  refused(() => world.setJoint(joint, { anchorB: v(0, 5) }), "badArgument", /local form/);
  world.setJoint(joint, { local: true, anchorB: v(0, 0), breakForce: G / 2 });
  world.step();
  near(world.getEvents().breaks, [{ joint, a: null, b: body }]);
  assert.equal(world.hasJoint(joint), false);
});

test("a motor that is given is on, and keeps its strength when its speed changes", () => {
  const { world, body } = space();
  const joint = world.createJoint({ type: "revolute", b: body, anchor: v(0, 0), motor: { speed: 2, max: 100 } });
  run(world, 5);
  near(world.getJointState(joint).angularSpeed, 2, 0.01);
  world.setJointMotor(joint, { speed: -1 });
  run(world, 5);
  near(world.getJointState(joint).angularSpeed, -1, 0.01);
  world.destroyJoint(joint);
  assert.deepEqual(world.getJoints(), []);
});

test("a body is dragged to a joint's target", () => {
  const { world, body } = space();
  const joint = world.createJoint({ type: "motor", b: body, anchor: v(0, 0), linearSpring: { hertz: 5, damping: 1 } });
  world.setJointTarget(joint, v(2, 1));
  run(world, 60);
  near(world.getBodyState(body).position, v(2, 1), 0.01);
});

test("a generator accelerates a body until it is paused", () => {
  const { world, body } = space();
  const generator = world.createGenerator({ type: "constant", body, force: v(3, 0) });
  run(world, 60);
  near(world.getGeneratorShare(generator, body), { force: v(3, 0), torque: 0 });
  world.setGenerator(generator, { paused: true });
  run(world, 10);
  near(world.getBodyState(body).velocity, v(3, 0), 1e-3);
  near(world.getGenerator(generator), { type: "constant", force: v(3, 0), paused: true });
  assert.deepEqual(world.getGenerators(), [generator]);
  world.destroyGenerator(generator);
  assert.equal(world.hasGenerator(generator), false);
});

test("lift and drag go with the square of the speed, and the preset fills in the rest", () => {
  const state = { velocity: v(10, 0), angle: 0.2, controls: { engine: true } };
  const forces = skua.evaluateFlight({ lift: 2, drag: 0.1, maxLift: 1000 }, state);
  near(forces, { lift: 200 * Math.sin(0.2), drag: 10, thrust: skua.flightPreset().thrust, stalled: false }, 1e-3);
});

test("an airplane is built, found, flown and destroyed", () => {
  const world = skua.createWorld();
  const airplane = world.createAirplane({ flight: { thrust: 7 } });
  const wheelMass = ({ wheelRadius, wheelDensity }) => Math.PI * wheelRadius ** 2 * wheelDensity;
  near(world.getMass(airplane.wheels[0]).mass, wheelMass(skua.airframePreset()));
  assert.deepEqual(world.findAirplane(airplane.chassis), airplane);
  world.setAirplaneControls(airplane, { engine: true });
  world.setAirplaneControls(airplane, { pitch: 0 });
  near(world.getAirplaneForces(airplane).thrustForce, v(7, 0));
  world.destroyAirplane(airplane);
  assert.deepEqual([world.getBodies(), world.getGenerators()], [[], []]);
});

test("a slowed projectile keeps its energy", () => {
  near(skua.scaleProjectile(2, 100, 25), { speedRatio: 0.25, mass: 32, energy: 1e4, gravityScaleSamePath: 1 / 16 });
  const { world, body } = space({ velocity: v(8, 0) });
  world.scaleSpeed(body, 0.5, "sameTime");
  near(world.getBody(body), { velocity: v(4, 0), gravityScale: 0.5, mass: { mass: 4 } });
});

test("both ways of aiming find the angles of the range formula", () => {
  const angle = Math.asin((G * 20) / 20 ** 2) / 2;
  const arcs = { inRange: true, low: { angle }, high: { angle: Math.PI / 2 - angle } };
  near(skua.aimInVacuum(v(20, 0), 20, v(0, -G)), arcs);
  const { world } = earth();
  near(world.aim(addCrate(world).body, { from: v(0, 5), target: v(20, 5), speed: 20 }), arcs, 0.005);
});

test("a slingshot's shot follows its preview", () => {
  const { launch, power } = skua.pullSlingshot({ rest: v(0, 5.5), maxPull: 2, maxSpeed: 10 }, v(-1, 5.5));
  near({ launch, power }, { launch: { velocity: v(5, 0) }, power: 0.5 });
  const { world, ground } = earth();
  const { body } = addCrate(world, { disabled: true });
  const preview = world.preview(body, { launch });
  near(preview, { hit: true, body: ground, seconds: 1, normal: v(0, 1) }, 0.02);
  world.launch(body, launch);
  run(world, 30);
  near(world.getBodyState(body).position, preview.path[30]);
});
