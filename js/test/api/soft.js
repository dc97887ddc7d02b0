// Jellies, balloons and ropes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { earth, G, near, refused, run, v } from "./support.js";

test("a jelly keeps its area, is found from its links, and gives a mesh that fills it", () => {
  const { world } = earth();
  const points = [v(-1, 0), v(1, 0), v(1, 1), v(-1, 1)];
  const jelly = world.createSoftBody({ points, name: "jelly" }, { density: 2, color: 0xff0000 });
  world.setStiffness(jelly, 5, 0.5);
  run(world, 120);
  near(world.getSoftBodyState(jelly), { type: "jelly", linkCount: 24, mass: 4, area: 2, restArea: 2, hertz: 5 }, 0.01);
  assert.deepEqual([world.getSoftBodyOf(world.getLinks(jelly)[3]), world.getSoftBodies()], [jelly, [jelly]]);
  assert.equal(world.getSoftBodyOf(world.createBody()), null);
  const vertices = world.getMeshVertices(jelly);
  near(world.getOutline(jelly)[0], v(vertices[0], vertices[1]));
  const rest = (index) => v(vertices[4 * index + 2], vertices[4 * index + 3]);
  const areaOf = (a, b, c) => ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
  const area = world.getMeshTriangles(jelly).reduce((sum, { a, b, c }) => sum + areaOf(rest(a), rest(b), rest(c)), 0);
  near(area, 2);
  assert.equal(world.getMeshVertices(jelly, 0.5, vertices), vertices);
  refused(() => world.setPressure(jelly, 1), "badArgument", /only a balloon/);
  refused(() => world.createSoftBody({}), "badArgument", /points or a radius/);
});

test("a balloon hangs from a rope until that is cut", () => {
  const { world } = earth();
  const balloon = world.createSoftBody({ type: "balloon", radius: 0.5, position: v(0, 20) });
  world.setPressure(balloon, 30);
  const rope = world.createRope({ anchorA: v(0, 24.5), anchorB: v(0, 20.5), b: balloon });
  run(world, 60);
  near(world.getRopePoints(rope).at(-1), v(0, 20.5), 0.01);
  assert.equal(world.cutRopes(v(-1, 22), v(1, 22)), 1);
  world.cutRope(rope, 20);
  run(world, 60);
  near(world.getSoftBodyState(rope), { type: "rope", pieceCount: 2 });
  near(world.getBodyState(balloon).velocity, v(0, -G), 0.3);
  refused(() => world.getRopePoints(rope, 2), "badArgument", /the rope has 2/);
  refused(() => world.createRope({ anchorA: v(0, 0), anchorB: v(1, 0), a: undefined }), "badArgument", /def\.a/);
});
