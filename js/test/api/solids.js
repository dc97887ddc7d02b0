// Queries on flush tiles and one-way shapes, and the depth of an overlap.
import assert from "node:assert/strict";
import { test } from "node:test";
import { addCrate, near, refused, skua, v } from "./support.js";

/** Its top is y = 0.5, and it is `rows` deep. */
function floor(rows, surface) {
  const world = skua.createWorld();
  for (let x = -4; x <= 4; x++)
    for (let y = 0; y < rows; y++) addCrate(world, { type: "static", position: v(x, -y) }, surface);
  return world;
}

test("a cast sees tiles as one slab", () => {
  const world = floor(3);
  near(world.castRayAll(v(-0.5, 1.5), v(4, -4)), [{ point: v(0.5, 0.5), normal: v(0, 1) }]);
  assert.equal(world.castShape({ position: v(-3, 0.997), size: v(1, 1) }, v(6, 0), { skipInside: true }), null);
});

test("a cast passes up through a one-way platform unless it is asked not to", () => {
  const world = floor(1, { oneWay: v(0, 1) });
  assert.equal(world.castRay(v(0, -2), v(0, 4)), null);
  near(world.castRay(v(0, -2), v(0, 4), { oneWayAsSolid: true }), { normal: v(0, -1) });
  near(world.castRay(v(0, 2), v(0, -4)), { normal: v(0, 1) });
});

test("a sunk probe is told the depth and the way out", () => {
  const world = floor(4);
  near(world.penetration({ position: v(0.4, -0.8), radius: 0.2 }), { depth: 1.5, normal: v(0, 1), point: v(0.4, 0.5) });
  assert.equal(world.penetration({ position: v(0, 2), radius: 0.2 }), null);
  addCrate(world, { type: "static", position: v(1, 1) });
  near(world.penetrationAll({ position: v(0.15, 0.8), radius: 0.4 }), [
    { depth: 0.1, normal: v(0, 1) },
    { depth: 0.05, normal: v(-1, 0) },
  ]);
  refused(() => world.penetration({ radius: -1 }), "badArgument", /probe\.radius/);
});
