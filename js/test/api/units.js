// Other units of length, and places far from the origin.
import { test } from "node:test";
import { near, refused, run, skua, space, v } from "./support.js";

test("a world in pixels has the defaults of one in metres", () => {
  const world = skua.createWorld({ unitsPerMeter: 100 });
  const body = world.createBody();
  world.addBox(body, { size: v(200, 100) });
  near(world.getMass(body).mass, 2);
  world.setSettings({ gravity: v(0, 981) });
  near(world.getSettings(), { unitsPerMeter: 100, bounceThreshold: 100, hitThreshold: 100 });
  refused(() => world.setSettings({ unitsPerMeter: 1 }), "badArgument", /cannot be changed/);
  world.destroy();
});

test("a slow body far away has its precise position", () => {
  const { world, body } = space({ velocity: v(0.1, 0) });
  world.teleportPrecisely(body, v(100000.001, -100000.002));
  run(world, 60);
  near(world.getPrecisePosition(body), v(100000.101, -100000.002), 1e-6);
  world.destroy();
});
