// Runs every release's frozen JavaScript against the installed package. See docs/compatibility.md.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { findUnused } from "../../tests/release/js-coverage.js";
import { checkFlags, filesOf, FOLDER, RELEASES } from "../../tests/release/releases.js";
import { Project } from "./project.js";

const project = new Project().install();
const command = project.path("node_modules/.bin/skua");
const sources = (release, pattern) => filesOf(release, "js", pattern).map((name) => join(release, "js", name));

for (const release of RELEASES) {
  fs.cpSync(join(FOLDER, release), project.path(release), { recursive: true });
  for (const program of sources(release, /(?<!^expect)\.js$/))
    test(`${program} runs`, () => void project.run(process.execPath, program));
  for (const script of filesOf(release, "command", /^run\.cmake$/))
    test(`the command passes ${release}/command/${script}`, () => {
      project.run("cmake", `-DSKUA=${command}`, "-P", join(release, "command", script));
    });
}

test("each release's TypeScript compiles strictly", () => {
  const files = RELEASES.flatMap((release) => sources(release, /\.ts$/));
  assert.ok(files.length > 0);
  assert.deepEqual(project.compile(files, { module: "nodenext", noEmit: true }), []);
});

test("every export, member, option and string of the package is used by some release", () => {
  const files = RELEASES.flatMap((release) => sources(release, /\.[jt]s$/)).map((name) => project.path(name));
  const added = fs.readFileSync(join(FOLDER, "added.txt"), "utf8").split("\n");
  const unused = findUnused(project.path("node_modules/skua2d/dist/index.d.ts"), files);
  assert.deepEqual(
    unused.filter((name) => !added.includes(name)),
    [],
    "If these are new, list them in tests/release/added.txt.",
  );
});

test("every flag of the command is used by some release", () => void checkFlags(command));
