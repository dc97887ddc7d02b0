// The entry skua2d/maps, as installed: in Node, in TypeScript and in Chromium, against the native command.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { build } from "vite";
import { sample } from "../../tests/docs/sample.js";
import { serveFiles, useChromium } from "./pages.js";
import { Project, REPOSITORY } from "./project.js";

const project = new Project().install();
const firstLine = useChromium();
fs.cpSync(join(REPOSITORY, "scenes/maps"), project.path("maps"), { recursive: true });
fs.cpSync(join(REPOSITORY, "tests/fuzz/maps"), project.path("maps"), { recursive: true });
const installed = (name) => import(pathToFileURL(project.path(`node_modules/skua2d/dist/${name}`)));
const { init, SkuaError } = await installed("index.js");
const { FLIP_X, isMap, loadMap, openMap, TILE_BITS } = await installed("maps.js");
const skua = await init({ tileMaps: true });
const CAVE = project.path("maps/cave.tmx");
const STEPS = 90;

function nativeHash(path, ...options) {
  const words = ["run", path, "--steps", `${STEPS}`, "--json", ...options];
  return JSON.parse(execFileSync(resolve(process.env.SKUA_COMMAND ?? "build/skua"), words)).hash;
}

function hashAfterSteps(world) {
  for (let i = 0; i < STEPS; i++) world.step();
  return world.hash().toString(16).padStart(16, "0");
}

const tmx = (contents) => `<map tilewidth="16" tileheight="16">\n${contents}</map>`;

test("every kind of shape and encoding gives the native hash", async () => {
  const cases = [
    ["cave.tmx", {}, []],
    ["everything.tmx", {}, []],
    [
      "everything.tmx",
      { solidLayers: ["things", "a"], pixelsPerMeter: 7 },
      "--solid things --solid a --pixels-per-meter 7".split(" "),
    ],
    ["everything.ldtk", { solidProperty: "hard" }, ["--solid-property", "hard"]],
    ["rooms.ldtk", { level: 1 }, ["--level", "Cellar"]],
  ];
  for (const [name, options, words] of cases) {
    const path = project.path(`maps/${name}`);
    assert.equal(hashAfterSteps((await loadMap(path, options)).world), nativeHash(path, ...words), name);
  }
});

test("the manual's sample prints what it says", () => {
  const code = sample("docs/maps.md", "import { loadMap }");
  project.write("sample.js", code);
  const promised = [...code.matchAll(/\/\/ → (.*)/g)].map(([, line]) => line);
  assert.deepEqual(project.run(process.execPath, "sample.js").trimEnd().split("\n"), promised);
});

test("the description has the file's objects, tiles and properties, and the world's handles", async () => {
  const map = await loadMap(pathToFileURL(CAVE));
  const ball = map.findObject("ball");
  assert.deepEqual(ball.properties, { bodyType: "dynamic", restitution: 0.4 });
  assert.deepEqual(
    [ball.type, ball.center, ball.body],
    ["ellipse", { x: 41 / 16, y: -27 / 16 }, map.world.findBody("ball")],
  );
  const ground = map.findLayer("Ground");
  const slope = ground.cells[5 * 20 + 2];
  assert.ok(slope & FLIP_X);
  assert.equal(map.tiles[(slope & TILE_BITS) - 1].x, 32);
  assert.equal(map.getTile(ground, 20, 0), undefined);
  assert.equal(map.world.castRay({ x: 9.5, y: -1 }, { x: 0, y: -9 }).shape, ground.shape);
  assert.equal(map.locate("cave.png"), pathToFileURL(project.path("maps/cave.png")).href);
  const guard = (await loadMap(project.path("maps/rooms.ldtk"))).findObject("Guard");
  assert.deepEqual(guard.properties, { patrol: [{ x: 3.5, y: -1.5 }] });
});

test("an opened map is built without waiting, in any world and in that world's units", async () => {
  const file = await openMap(CAVE, { pixelsPerMeter: 32, origin: { x: 100, y: 0 } });
  for (const [y, expected] of [
    [300, 112],
    [-300, -112],
  ]) {
    const world = skua.createWorld({ unitsPerMeter: 32, gravity: { x: 0, y } });
    assert.deepEqual(file.build(world).findObject("start").position, { x: 188, y: expected });
    assert.equal(world.getStats().bodies, 5);
  }
});

test("`read` is asked once for each file, by its path from the map's, and for tilesets together", async () => {
  const files = {
    "levels/one.tmx": tmx('<tileset firstgid="1" source="../a b.tsx"/><tileset firstgid="5" source="b.tsj"/>'),
    "a b.tsx": new TextEncoder().encode('<tileset name="a" tilewidth="16"/>'),
    "levels/b.tsj": '{"name": "b", "tilewidth": 16, "properties": {"__proto__": {"x": 1}}}',
  };
  const log = [];
  const read = async (path) => (log.push(path), await null, log.push("done"), files[path]);
  const warnings = [];
  const map = await loadMap("levels/one.tmx", { read, onWarning: ({ message }) => warnings.push(message) });
  assert.deepEqual(log, ["levels/one.tmx", "done", "a b.tsx", "levels/b.tsj", "done", "done"]);
  assert.deepEqual(Object.keys(map.tilesets[1].properties), ["__proto__"]);
  assert.match(warnings.join(), /^nothing in the map is solid/);
});

test("a map's paths stay on the map's own host", async () => {
  const asked = [];
  const sources = ["//other.test/a.tsx", "http://other.test/b.tsx", "c#?.tsx"];
  const text = tmx(sources.map((source) => `<tileset firstgid="1" source="${source}"/>`).join(""));
  const read = (url) => (asked.push(new URL(url)) === 1 ? text : undefined);
  await assert.rejects(loadMap(new URL("https://game.test/maps/one.tmx"), { read }), /there is no such file/);
  assert.deepEqual([...new Set(asked.map(({ host }) => host))], ["game.test"]);
  assert.equal(asked[3].pathname, "/maps/c%23%3F.tsx");
});

test("refusals are the engine's errors, and leave the world as it was", async () => {
  const world = skua.createWorld();
  const refusal = (place, options) => loadMap(place, { world, ...options }).then(assert.fail, (error) => error);
  project.write("lost.tmx", tmx('<tileset firstgid="1" source="lost.tsx"/>'));
  const lost = await refusal(project.path("lost.tmx"));
  assert.ok(lost instanceof SkuaError);
  assert.deepEqual([lost.code, lost.line], ["badFile", 2]);
  assert.match(lost.message, /cannot read the tileset lost.tsx: ENOENT/);
  assert.match((await refusal("nowhere.tmx")).message, /cannot read nowhere.tmx/);
  assert.match((await refusal(tmx(""))).message, /its URL or path/);
  assert.match((await refusal(CAVE, { solid: ["Ground"] })).message, /options has no "solid"; it takes solidLayers/);
  assert.match((await refusal(CAVE, { solidLayers: "Ground" })).message, /an array of names/);
  const heavy = '<properties><property name="density" value="1e6"/><property name="dynamic" value="1"/></properties>';
  const boxes = `<object width="9" height="9"/><object width="8e6" height="8e6">${heavy}</object>`;
  assert.match(
    (await refusal("a", { read: () => tmx(`<objectgroup name="solid">${boxes}</objectgroup>`) })).message,
    /kg/,
  );
  assert.equal(world.getStats().bodies, 0);
  assert.deepEqual([await isMap(tmx("")), await isMap('{"skua": 2}')], [true, false]);
});

test("its types stand alone", () => {
  const lines = [
    'import { loadMap, type MapObject } from "skua2d/maps";',
    'const map = await loadMap("a.tmx", { level: 2 });',
    'const door: MapObject | undefined = map.findObject("door");',
    "if (door?.body) map.world.destroyBody(door.body);",
    'await loadMap("a.tmx", { solidLayers: "walls" });',
  ];
  project.write("level.ts", lines.join("\n"));
  assert.deepEqual(
    project.compile(["level.ts"], { module: "nodenext" }).map(({ line }) => line),
    [5],
  );
});

test("a page that Vite has built fetches a map and its files, and gives the native hash", async (t) => {
  fs.cpSync(project.path("maps"), project.path("site/public/my maps"), { recursive: true });
  const script = `import { loadMap } from "skua2d/maps";
    const STEPS = ${STEPS};
    console.log((${hashAfterSteps})((await loadMap("my maps/cave.tmx")).world));`;
  project.write("site/index.html", `<!doctype html><script type="module">${script}</script>`);
  await build({ root: project.path("site"), configFile: false, logLevel: "error", base: "./" });
  assert.equal(await firstLine(await serveFiles(t, project.path("site/dist"), "/some/folder/")), nativeHash(CAVE));
});
