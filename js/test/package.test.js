// What `npm pack` makes, installed in an empty folder and used from Node and TypeScript.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { sample } from "../../tests/docs/sample.js";
import { STEPS } from "./consumer/simulate.js";
import { nativeHash, Project, REPOSITORY } from "./project.js";

const MOST_GZIPPED_BYTES = 250_000;

const project = new Project().install();
const hash = nativeHash(STEPS);
const installed = (name) => project.path(join("node_modules/skua2d", name));
const node = (...words) => project.run(process.execPath, ...words).trim();

test("it brings its README and licence, and no tools, tests or other packages", () => {
  const visible = (folder) => fs.readdirSync(folder).filter((name) => !name.startsWith("."));
  assert.deepEqual(visible(project.path("node_modules")), ["skua2d"]);
  const folders = ["bin", "colyseus", "dist", "online"];
  assert.deepEqual(visible(installed(".")), ["LICENSE", "README.md", ...folders, "package.json", "peers", "wasi"]);
  const maps = ["maps.d.ts", "maps.js", "maps.licenses.txt", "maps.wasm"];
  assert.deepEqual(fs.readdirSync(installed("dist")), [
    "command.wasm",
    "index.d.ts",
    "index.js",
    ...maps,
    "skua-full.wasm",
    "skua.wasm",
    "types",
  ]);
});

test("a file that an earlier build left behind is not packed", () => {
  fs.cpSync(installed("."), project.path("stale"), { recursive: true });
  project.write("stale/dist/leftover.wasm", "");
  const [{ files }] = JSON.parse(project.run("npm", "pack", "--dry-run", "--json", "--silent", "./stale"));
  const packed = files.map(({ path }) => path);
  assert.deepEqual([packed.includes("dist/skua.wasm"), packed.includes("dist/leftover.wasm")], [true, false]);
});

test("packing before the build is refused", () => {
  fs.cpSync(join(REPOSITORY, "js/package.json"), project.path("unbuilt/package.json"));
  const { status, stderr } = project.attempt("npm", "pack", "--silent", "--foreground-scripts", "./unbuilt");
  assert.notEqual(status, 0);
  assert.match(stderr, /make js/);
});

test("the module and its WebAssembly are under 250 KB gzipped", (t) => {
  const [script, wasm] = ["index.js", "skua.wasm"].map((name) => gzipSync(fs.readFileSync(installed(`dist/${name}`))));
  t.diagnostic(`${script.length} + ${wasm.length} bytes`);
  assert.ok(script.length + wasm.length < MOST_GZIPPED_BYTES, `they are ${script.length + wasm.length} bytes`);
});

test("characters are loaded on request, and refused in words without it", () => {
  const scene = JSON.stringify('{"skua": 2, "characters": [{}]}');
  const attempts = `[() => skua.createWorld().createCharacter(), () => skua.loadWorld(${scene}), () => init({ characters: true })]`;
  const program = (options) => `import { init } from "skua2d"; const skua = await init(${options});
    for (const attempt of ${attempts}) try { await attempt(); console.log("granted"); } catch (error) { console.log(error.message); }`;
  project.write("with.js", program("{ characters: true }"));
  project.write("without.js", program(""));
  assert.deepEqual(node("with.js").split("\n"), ["granted", "granted", "granted"]);
  assert.equal(node("without.js").match(/characters: true/g).length, 3);
});

test("fluids are loaded on request, and refused in words without it", () => {
  const scene = JSON.stringify('{"skua": 2, "fluids": [{}]}');
  const calls = ["createFluid()", "getParticles()", "createTap({ type: 'drain', region: { low, high } })"];
  const attempts = [...calls.map((call) => `skua.createWorld().${call}`), `skua.loadWorld(${scene})`];
  const program = (options) => `import { init } from "skua2d"; const skua = await init(${options});
    const [low, high] = [{ x: 0, y: 0 }, { x: 1, y: 1 }];
    for (const attempt of [${attempts.map((attempt) => `() => ${attempt}`)}])
      try { attempt(); console.log("granted"); } catch (error) { console.log(error.message); }`;
  project.write("wet.js", program("{ fluids: true }"));
  project.write("dry.js", program(""));
  assert.deepEqual(node("wet.js").split("\n"), Array(attempts.length).fill("granted"));
  assert.equal(node("dry.js").match(/fluids: true/g).length, attempts.length);
});

test("penetration queries are loaded on request, and refused in words without it", () => {
  const program = (options) => `import { init } from "skua2d"; const world = (await init(${options})).createWorld();
    for (const name of ["penetration", "penetrationAll"])
      try { world[name]({ radius: 1 }); console.log("granted"); } catch (error) { console.log(error.message); }`;
  project.write("with.js", program("{ penetration: true }"));
  project.write("without.js", program(""));
  assert.equal(node("with.js"), "granted\ngranted");
  assert.equal(node("without.js").match(/penetration: true/g).length, 2);
});

test("both modules save the same bytes, and the default one refuses a saved world that has extras", () => {
  const start = (options) => `import fs from "node:fs"; import { init } from "skua2d";
    const skua = await init(${options}), dry = skua.loadWorld(fs.readFileSync("scene.json")); dry.step();`;
  project.write(
    "save.js",
    `${start("{ fluids: true }")} const [fluids, characters] = [dry.clone(), dry.clone()];
    fluids.createFluid(); characters.createCharacter();
    for (const [name, world] of Object.entries({ dry, fluids, characters })) fs.writeFileSync(name, world.save());`,
  );
  project.write(
    "load.js",
    `${start("")} console.log(fs.readFileSync("dry").equals(dry.save()), skua.loadWorld(dry.save()).diff(dry));
    for (const name of ["fluids", "characters"])
      try { skua.loadWorld(fs.readFileSync(name)); } catch (error) { console.log(error.code, error.message); }`,
  );
  node("save.js");
  assert.match(node("load.js"), /^true null\nunsupported .*fluids: true.*\nunsupported .*characters: true.*$/);
});

for (const [option, objects, call] of [
  ["softBodies", '"soft_bodies": [{"radius": 1}]', "createSoftBody({ radius: 1 })"],
  [
    "tileMaps",
    '"bodies": [{"shapes": [{"type": "tilemap", "rows": ["#"]}]}]',
    "addTileMap(world.createBody(), { columns: 1, rows: 1 })",
  ],
]) {
  test(`${option} are loaded on request, and refused in words without it, in calls, scenes and saved worlds`, () => {
    const scene = JSON.stringify(`{"skua": 2, ${objects}}`);
    const start = (options) => `import fs from "node:fs"; import { init } from "skua2d";
      const skua = await init(${options}), world = skua.createWorld();`;
    const attempts = `[() => world.${call}, () => skua.loadWorld(${scene}),
      () => skua.loadWorld(fs.readFileSync("extra.world"))]`;
    project.write(
      "with.js",
      `${start(`{ ${option}: true }`)} world.${call}; fs.writeFileSync("extra.world", skua.loadWorld(${scene}).save());`,
    );
    project.write(
      "without.js",
      `${start("")} for (const attempt of ${attempts}) try { attempt(); } catch (error) { console.log(error.message); }`,
    );
    node("with.js");
    assert.equal(node("without.js").split(`${option}: true`).length - 1, 3);
  });
}

test("an uncaught refusal is not buried in the module's source", () => {
  project.write("mistake.js", 'import { init } from "skua2d"; (await init()).createWorld().step(-1);');
  const { stderr } = project.attempt(process.execPath, "mistake.js");
  assert.match(stderr.slice(0, 500), /SkuaError: .*-1/);
});

test("an ES module gives the native hash", () => assert.equal(node("script.js"), hash));

test("a CommonJS script gives the native hash", () => assert.equal(node("script.cjs"), hash));

test("worker threads give the native hash", () => assert.equal(node("threads.js"), `${hash} ${hash}`));

test("the installed command gives the native hash, and has the package's version", () => {
  const skua = (...words) => project.run(project.path("node_modules/.bin/skua"), ...words);
  assert.equal(JSON.parse(skua("run", "scene.json", "--steps", `${STEPS}`, "--json")).hash, hash);
  assert.equal(skua("--version").split(" ")[1], JSON.parse(fs.readFileSync(installed("package.json"))).version);
});

test("a strict TypeScript program compiles and runs, and `using` frees its world", async () => {
  assert.deepEqual(project.compile(["right.ts"], { module: "nodenext" }), []);
  const { play } = await import(pathToFileURL(project.path("right.js")));
  assert.equal(play().destroyed, true);
});

test("the online example compiles strictly, and prints what its README says", () => {
  fs.copyFileSync(join(REPOSITORY, "examples/online/online.ts"), project.path("online.ts"));
  const tsc = join(REPOSITORY, "node_modules/.bin/tsc");
  const command = sample("examples/online/README.md", "npx tsc").replace("npx tsc", tsc);
  assert.equal(project.run("sh", "-ec", command).trim(), sample("examples/online/README.md", "The rules pass").trim());
});

test("wrong uses do not compile", () => {
  const lines = fs.readFileSync(project.path("wrong.ts"), "utf8").split("\n");
  const expected = lines.flatMap((text, index) => text.match(/TS\d+$/)?.map((code) => `${index + 1}: ${code}`) ?? []);
  const found = project.compile(["wrong.ts"], { module: "esnext", moduleResolution: "bundler" });
  assert.ok(expected.length > 0);
  assert.deepEqual(
    found.map(({ line, code }) => `${line}: ${code}`),
    expected,
  );
});
