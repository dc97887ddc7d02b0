// The files that this release stored open in JavaScript too. The C programs check their contents in full.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { at, like, newWorld, skua } from "./expect.js";

const read = (name) => readFileSync(new URL(`../files/${name}`, import.meta.url));

for (const [name, steps] of Object.entries({ "everything.json": 0, "everything.world": 25 })) {
  const world = skua.loadWorld(read(name));
  like(world.getStats(), { bodies: 17, shapes: 11, joints: 10, generators: 13 });
  like(world.getBody(world.findBody("Zoë")), { userData: 2n ** 64n - 1n, mass: { mass: 4 } });
  like(world.getBodyState(world.findBody("lift")).position, at(20, steps / 50), 1e-3);
}

// A program may have stored handles beside a saved world, so their numbers last.
{
  const world = skua.loadWorld(read("museum.world"));
  const [wheel, glider] = [world.findBody("wheel"), world.findBody("glider")];
  assert.deepEqual(
    [wheel, glider, world.getBodyShapes(wheel)[0], world.getBodyJoints(wheel)[0], world.getGenerators()[0]],
    [5, 10, 2 ** 51 + 5, 2 * 2 ** 51 + 1, 3 * 2 ** 51 + 1],
  );
}

for (const [name, lastTick] of Object.entries({ everything: 25, slingshot: 20, dogfight: 30, juggling: 40 })) {
  const [replay, world] = [skua.openReplay(read(`${name}.replay`)), newWorld()];
  like(replay.getInfo(), { formatVersion: 1, lastTick, cut: false });
  replay.seek(world, lastTick);
  assert.equal(world.getStepCount(), lastTick);
}

/** @type {import("skua2d").Warning[]} */
const warnings = [];
const exported = skua.loadWorld(read("export.json").toString(), { onWarning: (warning) => warnings.push(warning) });
like(exported.getStats(), { bodies: 5, joints: 11 });
like(warnings, [{ code: "unsupported", line: 44, column: Number, message: String }]);
