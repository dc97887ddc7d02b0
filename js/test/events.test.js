// Every kind of event, and every option of drawing, reaches JavaScript.
import assert from "node:assert/strict";
import { test } from "node:test";
import { addCrate, earth, near, run, v } from "./api/support.js";

test("a crate breaks its joint, falls through a sensor, lands and is destroyed", () => {
  const { world, ground } = earth();
  const [floor] = world.getBodyShapes(ground);
  const post = world.createBody({ type: "static", position: v(0, 3) });
  const gate = world.addCircle(post, { radius: 0.5 }, { sensor: true, userData: 1 });
  const { body, shape } = addCrate(world, { position: v(0, 5.5) }, { reportContacts: true, userData: 2 });
  const joint = world.createJoint({ type: "weld", b: body, anchor: v(0, 5.5), breakForce: 1, userData: 3 });
  const steps = Array.from({ length: 120 }, () => (world.step(), world.getEvents()));
  const all = (kind, ...fields) => steps.flatMap((step) => step[kind]).map((event) => fields.map((key) => event[key]));

  assert.deepEqual(all("breaks", "joint", "a", "b", "userData"), [[joint, null, body, 3]]);
  assert.deepEqual(all("sensorBegins", "a", "b", "bodyB", "userDataA", "userDataB"), [[gate, shape, body, 1, 2]]);
  assert.deepEqual(all("sensorEnds", "a", "b"), [[gate, shape]]);
  assert.deepEqual(all("contactBegins", "a", "b"), [[floor, shape]]);
  world.destroyBody(body);
  world.step();
  near(world.getEvents().contactEnds[0], { b: shape, userDataB: 2 }, 0);
});

test("a drawing has the figures that were asked for", () => {
  const { world } = earth();
  addCrate(world, { position: v(0, 0.5) });
  world.createJoint({ type: "revolute", b: addCrate(world, { position: v(5, 5) }).body, anchor: v(5, 5) });
  world.createGenerator({ type: "constant", region: { low: v(-1, 0), high: v(1, 1) }, force: v(1, 0) });
  run(world, 2);
  const count = (role, options) => world.draw(options).figures.filter((figure) => figure.role === role).length;
  assert.deepEqual([count("awake"), count("awake", { view: { low: v(4, 4), high: v(6, 6) } })], [2, 1]);
  for (const [role, option] of Object.entries({ static: "hideShapes", joint: "hideJoints", field: "hideGenerators" }))
    assert.ok(count(role) && !count(role, { [option]: true }), option);
  for (const [role, option] of Object.entries({
    contact: "contacts",
    center: "centers",
    bounds: "bounds",
    force: "forces",
  }))
    assert.ok(!count(role) && count(role, { [option]: true }), option);
});
