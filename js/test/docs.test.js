// Runs every sample of the package's README and manual, as a reader would: in order, in one project.
//
// A sample that imports nothing from the package goes on from the page's first program. A comment after an arrow is a
// line that the sample must print.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { sample } from "../../tests/docs/sample.js";
import { serveFiles, useChromium } from "./pages.js";
import { Project, REPOSITORY, SCENE } from "./project.js";

const firstLine = useChromium();
const promisedBy = (code) => [...code.matchAll(/\/\/ → (.*)/g)].map(([, line]) => line);

function samplesOf(page) {
  const text = fs.readFileSync(join(REPOSITORY, page), "utf8");
  return [...text.matchAll(/^```(\w*)\n(.*?)^```$/gms)].map(({ 1: language, 2: code, index }) => ({
    language,
    code,
    line: text.slice(0, index).split("\n").length,
  }));
}

const RUNNERS = {
  sh: ({ project, code }) => project.run("sh", "-ec", code),

  js({ project, code, first }) {
    const program = code.includes('from "skua2d"') ? code : first + code;
    project.write("sample.js", program);
    assert.ok(promisedBy(code).length > 0, "the sample shows no result");
    assert.deepEqual(project.run(process.execPath, "sample.js").trimEnd().split("\n"), promisedBy(program));
  },

  async html({ project, code, t }) {
    project.write("sample.html", code);
    assert.deepEqual([await firstLine(`${await serveFiles(t, project.folder)}sample.html`)], promisedBy(code));
  },
};

test("the program of the guide to fluids works", () => {
  const code = sample("docs/fluids.md", "import { init }");
  RUNNERS.js({ project: new Project().install(), code });
});

for (const page of ["js/README.md", "docs/javascript.md"]) {
  const project = new Project();
  fs.copyFileSync(SCENE, project.path("scene.json"));
  const samples = samplesOf(page);
  const first = samples.find(({ language }) => language === "js").code;
  for (const { language, code, line } of samples) {
    test(`the sample at ${page}:${line} works`, async (t) => {
      assert.ok(language in RUNNERS, `nothing runs a sample in "${language}"`);
      await RUNNERS[language]({ project, code, first, t });
    });
  }
}
