// Zero means zero, null means none, and both mean what they do in a scene.
import assert from "node:assert/strict";
import { test } from "node:test";
import { refused, skua, space, v } from "./support.js";

const anchor = v(0, 0);

test("options give the state that a scene's keys give", () => {
  const shape = { density: 0, friction: 0, restitution: 0.5, name: "shell" };
  const scene = skua.loadWorld(
    JSON.stringify({
      skua: 2,
      world: { gravity: [0, 0], hit_threshold: 0 },
      bodies: [
        {
          gravity_scale: 0,
          destroy_at: 0,
          shapes: [
            { type: "circle", radius: 1, category: 0, ignore: 6, color: "#000", ...shape },
            { type: "circle", radius: 5, sensor: true },
          ],
        },
      ],
      joints: [{ type: "distance", a: null, b: 0, anchor_a: [3, 0], anchor_b: [0, 0], length: 0, name: "rod" }],
    }),
  );
  const world = skua.createWorld({ hitThreshold: 0 });
  const body = world.createBody({ gravityScale: 0, destroyAt: 0 });
  world.addCircle(body, { radius: 1 }, { filter: { category: 0, ignore: 6 }, color: 0, ...shape });
  world.addCircle(body, { radius: 5 }, { sensor: true });
  world.createJoint({ type: "distance", b: body, anchorA: v(3, 0), anchorB: anchor, length: 0, name: "rod" });
  assert.equal(world.diff(scene), null);
  assert.equal(world.getShape(world.findShape("shell")).color, 0);
  assert.equal(world.getJointName(world.findJoint("rod")), "rod");
  world.step();
  assert.equal(world.hasBody(body), false);
});

test("what is left out reads back as its default", () => {
  const { world, body } = space();
  const { friction, color, density } = world.getShape(world.addCircle(body, { radius: 1 }, { restitution: 0.5 }));
  assert.deepEqual([friction, color, density], [Math.fround(0.6), null, 1]);
  world.setBody(body, { destroyAt: 5 });
  refused(() => world.setBody(body, { destroyAt: 0 }), "badArgument", /give null/);
  world.setBody(body, { destroyAt: null });
  assert.equal(world.getBody(body).destroyAt, null);
  assert.equal(world.getShapeName(world.getBodyShapes(body)[0]), "");
  assert.equal(world.getGeneratorName(world.createGenerator({ type: "drag", body })), "");
  assert.equal(world.findGenerator("none"), null);
});

test("a body that was not found pins nothing to the world", () => {
  const { world, body } = space();
  const hinge = { type: "revolute", b: body, anchor };
  refused(() => world.createJoint({ ...hinge, a: world.findBody("frmae") }), "badHandle", /"frmae".*leave it out/);
  assert.equal(world.getJoint(world.createJoint(hinge)).a, null);
});

test("a joint between two bodies does not excuse a body that was not found", () => {
  const { world, body } = space();
  const frame = world.findBody("frmae");
  world.createJoint({ type: "weld", a: world.createBody(), b: body, anchor });
  refused(() => world.createJoint({ type: "revolute", a: frame, b: body, anchor }), "badHandle", /"frmae"/);
});

test("a part may be given its numbers while it is off", () => {
  const { world, body } = space();
  const joint = world.createJoint({ type: "revolute", b: body, anchor, motor: { enabled: false, speed: 2, max: 9 } });
  world.setJoint(joint, { limit: { enabled: false, low: -1, high: 1 } });
  const { motor, limit } = world.getJoint(joint);
  assert.deepEqual(
    [motor, limit],
    [
      { enabled: false, speed: 2, max: 9 },
      { enabled: false, low: -1, high: 1 },
    ],
  );
});
