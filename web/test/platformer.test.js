// Plays the platformer page by keys, thumbs and a gamepad, and checks it against the native build.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdir } from "node:fs/promises";
import { test } from "node:test";
import { Tape } from "../shared/tape.js";
import { advance, downloadReplay, nativeReplay, readMatch, skua, takeFrames, typeIn } from "./platformer-steps.js";
import { COARSE, NATIVE_COMMAND, PHONE, shows, touchesOf, useSite } from "./site.js";

const open = useSite();

const FILES = await readdir(new URL("../../games/platformer/levels", import.meta.url));
const LEVELS = FILES.filter((name) => name.endsWith(".tmx")).map((name) => name.replace(".tmx", ""));
const FULL_RUN = 127;

const start = (t, device = COARSE, level = "1") =>
  open(t, `platformer.html#${level}`, { ...device, initScript: takeFrames });

test("scripted keys finish each level with the native hashes, and the stars are remembered", async (t) => {
  const page = await start(t);
  for (const level of LEVELS) {
    const native = nativeReplay(level);
    await typeIn(page, native);
    await advance(page, 90);
    assert.equal(await page.locator("#result:visible .earned").count(), 3, level);
    const { path, replay } = await downloadReplay(page);
    for (let tick = 0; tick <= native.getInfo().lastTick; tick++)
      assert.equal(replay.getHash(tick), native.getHash(tick), `${level}, tick ${tick}`);
    assert.match(execFileSync(NATIVE_COMMAND, ["replay", path], { encoding: "utf8" }), /"platformer"/);
    await page.click("#next");
  }
  assert.ok(await page.isVisible("#picker"));
  await page.reload();
  await page.waitForSelector("body[data-ready]");
  await page.keyboard.press("l");
  await shows(page, "#total", `${3 * LEVELS.length} of ${3 * LEVELS.length} stars`);
});

test("a tap between two ticks is one jump, the later arrow wins, and R restarts", async (t) => {
  const page = await start(t);
  await page.keyboard.press("Space");
  await advance(page, 4);
  assert.equal(await page.getAttribute("main", "data-stance"), "airborne");
  await page.keyboard.down("ArrowRight");
  await advance(page, 1);
  await page.keyboard.down("a");
  await advance(page, 1);
  await page.keyboard.up("a");
  await advance(page, 1);
  const { inputs } = await readMatch(page);
  assert.deepEqual(
    inputs.map(({ run }) => run / FULL_RUN),
    [0, 0, 0, 0, 0, 1, -1, 1],
  );
  assert.equal(inputs.at(-1).presses, 1);
  await page.keyboard.press("r");
  assert.equal((await readMatch(page)).inputs.length, 1);
});

test("a second press within one tick is a second press to the rules", async (t) => {
  const page = await start(t);
  await page.keyboard.down("Space");
  await advance(page, 2);
  await page.keyboard.up("Space");
  await page.keyboard.down("Space");
  await advance(page, 3);
  const { inputs } = await readMatch(page);
  assert.deepEqual(
    inputs.map(({ jump }) => Number(jump)),
    [0, 1, 1, 0, 1, 1],
  );
});

test("holding Z takes back a death, a fish and the time, and play goes on from there", async (t) => {
  const page = await start(t, COARSE, "smugglers-cove");
  await page.keyboard.down("ArrowRight");
  await advance(page, 20);
  const before = await readMatch(page);
  await page.keyboard.press("Space");
  await advance(page, 240);
  assert.ok((await readMatch(page)).hero.deaths > 0);
  await page.keyboard.down("z");
  await advance(page, 120);
  assert.equal(await page.getAttribute("main", "data-rewinding"), "true");
  assert.deepEqual(await readMatch(page), before);
  assert.match(await page.textContent("#fish"), /^0 of/);
  await advance(page, 40);
  await page.keyboard.up("z");
  await advance(page, 10);
  const { inputs } = await readMatch(page);
  assert.deepEqual([inputs.length, inputs.at(-1).presses], [11, 0]);
});

test("a rewind in the pool lands on any tick exactly, and a minute's swim keeps little memory", () => {
  const rules = skua.platformer;
  const native = nativeReplay(LEVELS[0]);
  const world = skua.createWorld();
  native.seek(world, 0);
  const tape = new Tape(world, rules.game(), 3600);
  const follow = () => tape.tick(native.getInput(world.getStepCount() + 1));
  while (rules.getHeroes(world)[0].stance !== "swimming") follow();
  for (const ticks of [1, 2, 7, 10, 23]) {
    for (let tick = 0; tick < ticks + 13; tick++) follow();
    const step = world.getStepCount() - ticks;
    tape.rewind(ticks);
    assert.equal(world.hash(), native.getHash(step), `${ticks} back`);
  }

  const [step, hash] = [world.getStepCount(), world.hash()];
  for (let tick = 0; tick < 3600; tick++) {
    const input = rules.encodeInput({ run: 0, jump: false, down: tick % 120 < 60 });
    tape.tick(skua.writeSeats([{ state: "playing", input }], rules.INPUT_SIZE));
  }
  const { awakeParticles, bytes } = world.getStats();
  assert.ok(awakeParticles > 500 && bytes < 40e6, `${awakeParticles} awake, ${bytes} bytes`);
  tape.rewind(3600);
  assert.deepEqual([world.getStepCount(), world.hash()], [step, hash]);
  world.destroy();
});

test("on a phone, one thumb slides over the pad while another jumps, and the picker opens a level", async (t) => {
  const page = await start(t, { ...PHONE, deviceScaleFactor: 0.5 });
  const touch = await touchesOf(page);
  const on = async (selector, share, id) => {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    assert.ok(x >= 0 && x + width <= PHONE.viewport.width, `${selector} is in view`);
    return { x: x + width * share, y: y + height / 2, id };
  };
  const lastInput = async () => (await advance(page, 2), (await readMatch(page)).inputs.at(-1));
  const [right, middle, left] = await Promise.all([0.9, 0.5, 0.1].map((share) => on("#pad", share, 0)));
  await touch("touchStart", right);
  await touch("touchStart", right, await on("#jump", 0.5, 1));
  assert.deepEqual(await lastInput(), { run: FULL_RUN, jump: true, down: false, presses: 1 });
  await touch("touchEnd");
  await touch("touchStart", middle);
  assert.deepEqual(await lastInput(), { run: 0, jump: false, down: true, presses: 1 });
  await touch("touchMove", left);
  assert.deepEqual(await lastInput(), { run: -FULL_RUN, jump: false, down: false, presses: 1 });
  await touch("touchEnd");
  await touch("touchStart", await on("#rewind", 0.5, 0));
  assert.equal((await lastInput()).presses, 1);
  assert.equal((await lastInput()).presses, 0);
  await touch("touchEnd");

  await page.tap("#levels");
  assert.equal(await page.locator("#cards a").count(), LEVELS.length);
  await page.tap("#cards li:nth-child(3) a");
  await page.waitForFunction(() => document.title.startsWith("The Lighthouse"), null, { polling: 20 });
});

test("a gamepad runs by its stick's tilt, jumps once for a held button, rewinds and restarts", async (t) => {
  const page = await start(t);
  const hold = async (axes, ...pressed) => {
    const buttons = Array.from({ length: 16 }, (_, number) => ({ pressed: pressed.includes(number) }));
    await page.evaluate((pad) => (navigator.getGamepads = () => [null, pad]), { axes, buttons });
    await advance(page, 16);
    return (await readMatch(page)).inputs;
  };
  assert.deepEqual((await hold([0.55, 0], 0)).at(-1), { run: 64, jump: true, down: false, presses: 1 });
  assert.deepEqual((await hold([0, 1])).at(-1), { run: 0, jump: false, down: true, presses: 1 });
  assert.ok(await page.isVisible("#help .gamepad"));
  assert.equal((await hold([0.1, 0], 14)).at(-1).run, -FULL_RUN);
  assert.equal((await hold([0, 0], 2)).length, 1 + 3 * 16 - 2 * 16);
  assert.equal((await hold([0, 0], 9)).length, 1 + 16);
});
