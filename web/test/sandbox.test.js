import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { crc32 } from "node:zlib";
import { init } from "../engine/index.js";
import { BALL, drop, dropOn, hash, press, save, scene } from "./sandbox-steps.js";
import { NATIVE_COMMAND, PHONE, shows, useSite } from "./site.js";

const open = useSite();
const skua = await init();
const folder = mkdtempSync(join(tmpdir(), "skua-sandbox-"));
after(() => rmSync(folder, { recursive: true }));

const read = (path) => readFileSync(resolve(import.meta.dirname, "../..", path));
const GEARS = read("scenes/gears.json");

function native(input, steps, ...options) {
  const words = ["run", "-", "--json", "--steps", steps, ...options];
  return JSON.parse(execFileSync(NATIVE_COMMAND, words, { input, stdio: "pipe" }));
}

function nativeFile(input, steps, option, ...options) {
  const path = join(folder, option);
  native(input, steps, option, path, ...options);
  return readFileSync(path);
}

// The layout is that of docs/replays.md.
function withSimulationVersion(replay, version) {
  replay.writeUInt32LE(version, 21);
  for (let at = 12, checksum = crc32(replay.subarray(0, at)); at < replay.length;) {
    const end = at + 9 + replay.readUInt32LE(at + 1);
    checksum = crc32(replay.subarray(at, end), checksum);
    at = replay.writeUInt32LE(checksum, end);
  }
  return replay;
}

function record(world, game, inputs, keyframeInterval) {
  const recorder = world.createRecorder({ game, keyframeInterval });
  for (const input of inputs) {
    world.tick(game, input);
    recorder.addTick(input);
  }
  recorder.finish();
  return { bytes: recorder.take(), hash: world.hash().toString(16).padStart(16, "0") };
}

test("every bundled scene is listed and linkable, and steps to the native command's hash", async (t) => {
  const page = await open(t, "sandbox.html?scene=gears&paused");
  assert.equal(await hash(page), native(GEARS, 0).hash);
  for (const file of readdirSync(resolve(import.meta.dirname, "../../scenes")).filter((it) => it.endsWith(".json"))) {
    const id = file.replace(".json", "");
    await page.selectOption("#scene", id);
    await press(page, "#forward", 40);
    assert.equal(await hash(page), native(read(`scenes/${file}`), 40).hash, id);
    assert.equal(new URL(page.url()).searchParams.get("scene"), id);
  }
});

test("a played world pauses, scrubs back and forth, saves and restarts, always with the native hash", async (t) => {
  const page = await open(t, "sandbox.html?scene=gears");
  await page.waitForFunction(() => document.querySelector("#step").textContent > 12);
  await page.keyboard.press("Space");
  const paused = await page.textContent("#step");
  assert.equal(await hash(page), native(GEARS, paused).hash);
  assert.match(await page.textContent("#cost"), /^\d+\.\d+ ms$/);
  await page.fill("#time", "5");
  await page.click("#back");
  assert.equal(await hash(page), native(GEARS, 4).hash);
  await page.fill("#time", paused);
  assert.equal(native(await save(page), 10).hash, native(GEARS, Number(paused) + 10).hash);
  await page.keyboard.press("r");
  assert.equal(await hash(page), native(GEARS, 0).hash);
});

test("scenes, exports and saved worlds open, and a bad file changes nothing", async (t) => {
  const page = await open(t, "sandbox.html?paused");
  const body = { type: 2, awake: true, position: 0, fixture: [{ density: 1, circle: { center: 0, radius: 1 } }] };
  const files = {
    "scene.json": scene([{ ...BALL, velocity: [1, 2] }]),
    "wide.json": Buffer.from(`\ufeff${scene([BALL])}`, "utf16le"),
    "saved.world": nativeFile(GEARS, 30, "--save"),
    "export.json": JSON.stringify({ gravity: { x: 0, y: -10 }, warmStarting: false, body: [body] }),
  };
  for (const [name, content] of Object.entries(files)) {
    await drop(page, name, content);
    await press(page, "#forward", 7);
    assert.equal(await hash(page), native(content, 7).hash, name);
    assert.equal(await page.isDisabled("#edit"), name === "saved.world");
  }
  await shows(page, ".notice[role=status]", "warmStarting");

  const before = await hash(page);
  await dropOn(page, "bad.json", '{"skua": 1,\n "bodys": []}');
  await shows(page, ".notice[role=alert]", /bad\.json.*Line 2, column 2: .*unknown key "bodys"/);
  const buffer = files["saved.world"].subarray(0, 99);
  await page.setInputFiles("#file", { name: "cut.world", mimeType: "application/octet-stream", buffer });
  await shows(page, ".notice[role=alert]", /cut\.world.*cut short/);
  assert.equal(await hash(page), before);
  assert.equal(await page.textContent("#scene option:checked"), "export");
});

test("replays play and seek, and one of an unknown game says so and opens its keyframes", async (t) => {
  const page = await open(t, "sandbox.html?paused");
  await drop(page, "plain.replay", nativeFile(GEARS, 20, "--record", "--keyframe-every", 8));
  await page.click("#play");
  await shows(page, "#hash", native(GEARS, 20).hash);
  await page.fill("#time", "11");
  assert.equal(await hash(page), native(GEARS, 11).hash);

  const levels = "games/slingshot/levels";
  const level = skua.loadWorld(read(join(levels, readdirSync(resolve(import.meta.dirname, "../..", levels))[0])));
  skua.slingshot.start(level);
  const waits = Array(29).fill(new Uint8Array());
  const launch = skua.slingshot.encodeInput({ action: "launch", pull: { x: -2, y: -1 } });
  const shot = record(level, skua.slingshot.game(), [launch, ...waits], 600);
  await drop(page, "shot.replay", shot.bytes);
  await press(page, "#forward", 30);
  assert.equal(await hash(page), shot.hash);

  const game = { name: "<i>chess</i>", tick: (world) => world.step() };
  await drop(page, "strange.replay", record(skua.loadWorld(GEARS), game, waits, 10).bytes);
  await shows(page, ".notice", /cannot be played.*<i>chess<\/i>/);
  assert.ok(await page.isDisabled("#play"));
  await page.click("#forward");
  assert.equal(await hash(page), native(GEARS, 10).hash);
});

test("a replay of another simulation version plays to its end, and is labelled as approximate", async (t) => {
  const page = await open(t, "sandbox.html?paused");
  const bytes = withSimulationVersion(read("tests/release/0.1/files/dogfight.replay"), 1);
  await drop(page, "old.replay", bytes);
  await shows(page, ".notice[role=status]", /approximate.*simulation version 1,/);
  await shows(page, "#description", "An approximate replay");
  await page.click("#play");
  await shows(page, "#step", /^30$/);
  await page.fill("#time", "11");
  assert.deepEqual([await page.textContent("#step"), await hash(page)], ["11", "approximate"]);
  assert.equal(await page.locator(".notice[role=alert]").count(), 0);
});

test("markup in a file's name, description, body or error is shown as text", async (t) => {
  const markup = "<img src=x class=injected>";
  const page = await open(t, `sandbox.html?paused&scene=${markup}`);
  await shows(page, ".notice", markup);
  const forces = [{ type: "thrust", body: 0, force: [1, 0] }];
  await drop(page, `${markup}.json`, scene([{ ...BALL, name: markup }], { description: markup, forces }));
  await dropOn(page, `${markup}.json`, scene([], { [markup]: 1 }));
  for (const selector of ["#description", "#legend", ".notice strong", ".notice li"])
    await shows(page, selector, markup);
  assert.equal(await page.textContent("#scene option:checked"), markup);
  assert.equal(await page.locator(".injected").count(), 0);
});

test("the editor reloads the scene, marks an error, and keeps what was typed", async (t) => {
  const page = await open(t, "sandbox.html?scene=gears&paused");
  await page.click("#edit");
  await page.click(".cm-content");
  const text = scene([{ ...BALL, name: "🐦" }]).replaceAll("\n", "");
  const replaceText = async (replacement) => {
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.press("Backspace");
    await page.keyboard.insertText(replacement);
  };
  await replaceText(text);
  await shows(page, "#hash", native(text, 0).hash);

  const broken = `// A comment\n${text.replace("radius", "raduis")}`;
  await replaceText(broken);
  await shows(page, "#verdict", `Line 2, column ${[...text.split('"radius')[0]].length + 1}`);
  assert.equal(await page.textContent(".cm-lintRange-error"), '"raduis"');
  assert.equal(await hash(page), native(text, 0).hash);

  await page.selectOption("#scene", "gears");
  assert.equal(await hash(page), native(GEARS, 0).hash);
  await page.selectOption("#scene", { label: "gears (edited)" });
  await page.reload();
  await page.locator(".cm-lintRange-error").waitFor();
  assert.deepEqual(await page.locator(".cm-line").allTextContents(), broken.split("\n"));

  page.once("dialog", (dialog) => dialog.accept());
  await page.click("#discard");
  assert.equal(await hash(page), native(GEARS, 0).hash);
  assert.equal(await page.locator("option", { hasText: "edited" }).count(), 0);
});

test("an edit does not overwrite what another tab has typed into the same draft", async (t) => {
  const page = await open(t, "sandbox.html?scene=gears&paused");
  await page.click("#edit");
  await page.focus(".cm-content");
  await page.keyboard.type(" ");
  await shows(page, "#verdict", "Loaded");
  await page.evaluate(() => {
    const [draft] = JSON.parse(localStorage["skua.sandbox.drafts"]);
    localStorage["skua.sandbox.drafts"] = JSON.stringify([{ ...draft, content: "elsewhere" }]);
  });
  await page.keyboard.type(" ");
  await shows(page, "#scene", "gears-2 (edited)");
  const drafts = JSON.parse(await page.evaluate(() => localStorage["skua.sandbox.drafts"]));
  assert.deepEqual(
    drafts.map(({ content }) => content),
    ["elsewhere", `  ${GEARS}`],
  );
});

test("on a phone every control is on the screen, and a browser that stores nothing is owned up to", async (t) => {
  const page = await open(t, "sandbox.html?paused", PHONE);
  const outside = await page.$$eval("main :is(button, select, input, dd)", (controls) =>
    controls.filter((it) => it.getBoundingClientRect().right > innerWidth).map((it) => it.id),
  );
  assert.deepEqual(outside, []);
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new Error("full");
    };
  });
  await page.tap("#edit");
  await page.focus(".cm-content");
  await page.keyboard.type("  ");
  await shows(page, "#verdict", "will not keep your edits");
  assert.equal(await page.locator("option", { hasText: "edited" }).count(), 1);
});
