// Mistakes: each throws an error that names it, and changes nothing.
import assert from "node:assert/strict";
import { test } from "node:test";
import { init, World } from "../../dist/index.js";
import { addCrate, refused, skua, space, v } from "./support.js";

const anchor = v(0, 0);

test("wrong types, unknown keys and values out of range are named", () => {
  const { world, body } = space();
  const hash = world.hash();
  for (const [call, message] of [
    [() => world.createBody({ postion: v(0, 0) }), /def has no "postion"; it takes type, position,/],
    [() => world.createBody({ mass: { kg: 1 } }), /def.mass has no "kg"/],
    [() => world.createBody({ position: [1, 2] }), /def.position is an array of 2; it must be an object with x and y/],
    [() => world.createBody({ position: { x: 1 } }), /def.position.y is missing/],
    [() => world.createBody({ angle: "1" }), /def.angle is "1"; it must be a finite number/],
    [() => world.createBody({ bullet: 1 }), /def.bullet is 1; it must be true or false/],
    [() => world.createBody({ type: "fixed" }), /one of dynamic, static, kinematic/],
    [() => world.createBody({ name: "a\0b" }), /zero characters/],
    [() => world.createBody({ userData: {} }), /def.userData is an object/],
    [() => world.createBody(null), /def is null/],
    [() => world.createBody({ linearDamping: -1 }), /linearDamping is -1/],
    [() => world.setBody(body, { angle: 2, linearDamping: 1e300 }), /linearDamping/],
    [() => world.addCircle(body, {}), /circle.radius is missing/],
    [() => world.addPolygon(body, { points: [v(0, 0), v(NaN, 0)] }), /points\[1\].x is NaN/],
    [() => world.createJoint({ b: body }), /def.type is missing/],
    [() => world.createJoint({ type: "weld", a: undefined, b: body }), /def.a is missing; it must be a body, or null/],
    [() => world.createJoint({ type: "revolute", b: body, anchor, motor: { speed: 2 } }), /def.motor.max is missing/],
    [() => world.createJoint({ type: "revolute", b: body }), /def.anchor is missing/],
    [() => world.createJoint({ type: "distance", b: body, anchorA: anchor }), /def.anchorB is missing/],
    [() => world.createJoint({ type: "pulley", b: body, anchorA: anchor, anchorB: anchor }), /def.groundA is missing/],
    [() => world.createJoint({ type: "motor", b: body, anchor, linearMotor: { velocity: anchor } }), /max is missing/],
    [() => world.createJoint({ type: "distance", b: body, local: true }), /def.length is missing/],
    [() => world.createJoint({ type: "weld", b: body, anchor, spring: { damping: 1 } }), /def.spring.hertz is missing/],
    [() => world.createJoint({ type: "revolute", b: body, anchor, limit: { low: -1 } }), /def.limit.high is missing/],
    [() => world.createBody({ mass: 5 }), /def.mass is 5; it must be an object that takes mass,/],
    [() => world.saveSnapshot(), /call resetHistory/],
    [() => skua.loadWorld("scenes/a.json"), /a file's contents, not its path/],
    [() => new Proxy(world, {}).step(), /a world itself, not a proxy/],
    [() => world.setSettings({ substeps: 2.5 }), /substeps is 2.5/],
    [() => world.setSettings({ hz: 0 }), /hz is 0/],
    [() => world.step(16), /16/],
    [() => world.getPoses(1, []), /reuse is an array of 0; it must be a Float32Array/],
    [() => world.getPoses(2), /fraction/],
    [() => world.copyFrom({}), /source is an object; it must be a world/],
    [() => world.setData([1, 2]), /typed array/],
    [() => world.bindForce(1, "f"), /must be a function/],
    [() => (0, world.hash)(), /this is missing; it must be a world/],
    [() => skua.createWorld({ substeps: 1000 }), /substeps/],
    [() => skua.createClock().advance(-1), /-1/],
    [() => skua.createClock({ owed: 0.5 }), /options has no "owed"; it takes hz, maxSteps$/],
    [() => new World(), /not made with new/],
  ]) {
    refused(call, "badArgument", message);
  }
  const crossed = [v(0, 0), v(1, 1), v(1, 0), v(0, 1)];
  refused(() => world.addPolygon(body, { points: crossed }), "badGeometry", /cross/);
  assert.equal(world.hash(), hash);
});

test("a stale handle does not name the body that took its place", () => {
  const { world, body, shape } = space();
  world.destroyBody(body);
  const heir = addCrate(world);
  assert.deepEqual(
    [body, null, heir.body].map((each) => world.hasBody(each)),
    [false, false, true],
  );
  refused(() => world.getBodyState(body), "badHandle", /body/);
  refused(() => world.wake(world.findBody("nobody")), "badHandle", /the body handle is null/);
  refused(() => world.setShape(shape, {}), "badHandle", /shape/);
  for (const wrong of [undefined, null, 0, "1", 1.5, heir]) refused(() => world.wake(wrong), "badHandle", /body/);
});

test("handles stay good however often their place is used again", () => {
  const world = skua.createWorld();
  for (let i = 0; i < 1100; i++) {
    const { body, shape } = addCrate(world);
    assert.equal(world.getShapeInfo(shape).body, body);
    world.destroyBody(body);
  }
});

test("asking after a handle that was never set answers no", () => {
  assert.equal(skua.createWorld().hasBody(undefined), false);
});

test("a handle of one kind is not taken for another", () => {
  const { world, body, shape } = space();
  refused(() => world.destroyBody(shape), "badHandle", /the body handle .* of another kind/);
  refused(() => world.destroyShape(body), "badHandle", /the shape handle .* of another kind/);
  const joint = world.createJoint({ type: "weld", b: body, anchor });
  assert.deepEqual([world.hasJoint(joint), world.hasJoint(shape), world.hasShape(joint)], [true, false, false]);
});

test("a body is not taken for a peer, nor a peer for a body", () => {
  const world = skua.createWorld();
  const bodies = Array.from({ length: 2 * skua.MAX_CONNECTIONS }, () => world.createBody());
  const authority = world.createAuthority({ game: skua.plainGame(), inputSize: 1 }, 0);
  const peer = authority.connect("stream", 0);
  assert.equal(world.hasBody(peer), false);
  for (const body of bodies) refused(() => authority.getPeer(body), "badHandle", /peer/);
  world.destroy();
});

test("a destroyed world throws, and so does its recorder", () => {
  const { world } = space();
  const recorder = world.createRecorder();
  world[Symbol.dispose]();
  world.destroy();
  assert.equal(world.destroyed, true);
  for (const call of [() => world.step(), () => world.getPoses(), () => world.getData(), () => recorder.addTick()])
    refused(call, "destroyed", /the world has been destroyed/);
  refused(() => skua.createWorld().copyFrom(world), "destroyed", /world/);
  recorder.destroy();
});

test("a bad file gives its line and column, and a bad reload keeps the world", () => {
  assert.throws(() => skua.loadWorld('{"skua": 1,\n "bodies": 3}'), { code: "badFile", line: 2, column: 12 });
  const { world } = space();
  const hash = world.hash();
  refused(() => world.reload(world.save().slice(0, -9)), "badFile", /./);
  refused(() => skua.openReplay("nothing"), "badFile", /replay/);
  assert.equal(world.hash(), hash);
});

test("init gives the one engine, and refuses options that it does not know", async () => {
  assert.equal(await init(), skua);
  await assert.rejects(init({ url: "x" }), { code: "badArgument" });
  await assert.rejects(init(new URL(import.meta.url)), /options is a URL; it must be an object that takes wasm/);
});
