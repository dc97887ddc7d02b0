// What decides whether and how two particular things collide.
import assert from "node:assert/strict";
import { test } from "node:test";
import { addCrate, earth, G, near, refused, run, space, v } from "./support.js";

test("a body falls through one that it ignores", () => {
  const { world, ground } = earth();
  const { body } = addCrate(world, { position: v(0, 0.5) });
  world.setIgnored(body, ground);
  assert.deepEqual(world.getIgnored(ground), [body]);
  run(world, 60);
  near(world.getBodyState(body).velocity.y, -G, 1e-3);
  world.setIgnored(ground, body, false);
  assert.deepEqual(world.getIgnored(body), []);
  world.destroy();
});

test("a pair of materials has its own friction", () => {
  const { world } = earth();
  const { body, shape } = addCrate(
    world,
    { position: v(0, 0.5), velocity: v(5, 0) },
    { materialId: 3, staticFriction: 1 },
  );
  near(world.getShape(shape), { materialId: 3, staticFriction: 1, friction: 0.6 });
  world.setMaterialPair({ a: 3, b: 0, friction: 0.125 });
  assert.deepEqual(world.getMaterialPairs(), [{ a: 0, b: 3, friction: 0.125, restitution: null, staticFriction: 0 }]);
  run(world, 60);
  near(world.getBodyState(body).velocity.x, 5 - 0.125 * G, 0.02);
  refused(() => world.setShape(shape, { staticFriction: 0.1 }), "badArgument", /below friction/);
  world.removeMaterialPair(0, 3);
  assert.deepEqual(world.getMaterialPairs(), []);
  world.destroy();
});

test("a hitbox sees another sensor", () => {
  const { world, shape } = space({}, { sensor: true, seesSensors: true });
  const other = addCrate(world, {}, { sensor: true });
  world.step();
  near(world.getEvents().sensorBegins, [{ a: shape, b: other.shape }], 0);
  world.destroy();
});

test("a body drops through a one-way platform", () => {
  const { world } = earth();
  addCrate(world, { type: "static", position: v(0, 3) }, { oneWay: v(0, 1) });
  const { body } = addCrate(world, { position: v(0, 4) });
  run(world, 60);
  near(world.getBodyState(body).position.y, 4, 0.01);
  world.dropThrough(body);
  run(world, 120);
  near(world.getBodyState(body).position.y, 0.5, 0.01);
  world.destroy();
});

test("a sensor that is made solid has the density that it is given, or else the usual one", () => {
  for (const [change, density] of [
    [{ density: 0 }, 0],
    [{}, 1],
  ]) {
    const { world, shape } = space({}, { sensor: true });
    world.setShape(shape, { sensor: false, ...change });
    assert.equal(world.getShape(shape).density, density);
    world.destroy();
  }
});
