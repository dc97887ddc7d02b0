// Release 0.1's programs and stored files, with the installed package. See docs/compatibility.md.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { init } from "../dist/index.js";
import { Project, REPOSITORY } from "./project.js";

const RELEASE = join(REPOSITORY, "tests/release/0.1");
const read = (name) => fs.readFileSync(join(RELEASE, name));
const project = new Project().install();
const skua = await init();

for (const name of fs.readdirSync(join(RELEASE, "programs")).filter((name) => name.endsWith(".js"))) {
  test(`${name} prints what follows its arrows`, () => {
    const code = read(`programs/${name}`).toString();
    project.write(name, code);
    const promised = [...code.matchAll(/\/\/ → (.*)/g)].map(([, line]) => line);
    assert.deepEqual(project.run(process.execPath, name).trimEnd().split("\n"), promised);
  });
}

// The C tests check the files' contents in full.
test("a stored scene and its saved world open", () => {
  for (const [name, steps] of Object.entries({ "everything.json": 0, "everything.world": 25 })) {
    const world = skua.loadWorld(read(`files/${name}`));
    const { bodies, shapes, joints, generators } = world.getStats();
    assert.deepEqual([bodies, shapes, joints, generators, world.getStepCount()], [17, 11, 10, 13, steps]);
    assert.equal(world.getBody(world.findBody("Zoë")).userData, 2n ** 64n - 1n);
  }
});

test("stored replays open at their last tick", () => {
  for (const [name, lastTick] of Object.entries({ everything: 25, slingshot: 20, dogfight: 30, juggling: 40 })) {
    const [replay, world] = [skua.openReplay(read(`files/${name}.replay`)), skua.createWorld()];
    replay.seek(world, lastTick);
    assert.deepEqual([replay.getInfo().lastTick, world.getStepCount()], [lastTick, lastTick]);
  }
});

// The manual had games keep handles in game data, which is saved.
test("handles that were stored with a saved world still name their objects", () => {
  const world = skua.loadWorld(read("files/museum.world"));
  assert.equal(world.getBodyName(5), "wheel");
  assert.equal(world.getShapeInfo(2 ** 51 + 5).body, 5);
  assert.equal(world.getJoint(2 * 2 ** 51 + 1).b, 5);
  assert.equal(world.getGenerator(3 * 2 ** 51 + 1).userData, 7);
});
