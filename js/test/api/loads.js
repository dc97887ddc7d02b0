// Heavy loads, the accuracy budget, and joints' peak forces.
import { test } from "node:test";
import assert from "node:assert/strict";
import { near, refused, run, skua, v } from "./support.js";

test("a box bears a thousand times its mass while the budget covers it", () => {
  const world = skua.createWorld({ gravity: v(0, -10), neverSleep: true });
  world.addBox(world.createBody({ type: "static", position: v(0, -0.5) }), { size: v(20, 1) });
  world.addBox(world.createBody({ position: v(0, 0.5) }), { size: v(1, 1) });
  const load = world.createBody({ position: v(0, 1.5) });
  world.addBox(load, { size: v(1, 1) }, { density: 1000 });
  run(world, 30);
  assert.ok(world.getBodyState(load).position.y > 1.495);
  assert.ok(world.getStats().accuracyWork > 0);
  world.setSettings({ accuracyBudget: 0 });
  run(world, 1);
  assert.equal(world.getStats().accuracyWork, 0);
  assert.ok(world.getStats().accuracyShortfall > 0);
  run(world, 10);
  assert.ok(world.getBodyState(load).position.y < 1.45);
  refused(() => world.setSettings({ accuracyBudget: -1 }), "badArgument", /accuracy/);
  world.destroy();
});

test("a joint reports the peak of its load", () => {
  const world = skua.createWorld({ gravity: v(0, -10), neverSleep: true });
  const body = world.createBody({ position: v(2, 0) });
  world.addBox(body, { size: v(1, 1) });
  const weld = world.createJoint({ type: "weld", b: body, anchor: v(0, 0) });
  run(world, 120);
  near(world.getJointState(weld), { peakForce: 10, peakTorque: 20 }, 0.1);
  world.destroy();
});
