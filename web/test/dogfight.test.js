// Flies the dogfight page offline. The tests move the page's clock, so no flight depends on the machine's speed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { COARSE, PHONE, shows, stopTime, touchesOf, useSite } from "./site.js";

const open = useSite();
const FRAME = 100; // ms

const reading = async (page, id) => parseFloat(await page.textContent(`#${id}`));
const hints = (page, words) => async () => words.test(await page.textContent("#hint"));

async function flyUntil(page, condition, seconds = 10) {
  for (let flown = 0; !(await condition()); flown += FRAME) {
    assert.ok(flown < seconds * 1000, `after ${seconds} s the hint is "${await page.textContent("#hint")}"`);
    await page.clock.fastForward(FRAME);
  }
}

async function park(t, device, bots = 0) {
  const page = await open(t, "dogfight.html", device);
  await page.click("#menu");
  await page.selectOption("#bots", String(bots));
  await page.click("#done");
  await page.waitForFunction((count) => localStorage.getItem("skua.bots") === count, String(bots));
  await stopTime(page);
  await flyUntil(page, hints(page, /start the engine|take off/));
  return page;
}

test("by keyboard an airplane takes off, overheats its gun, stalls, crashes and is replaced", async (t) => {
  const page = await park(t, COARSE);
  assert.deepEqual([await reading(page, "speed"), await reading(page, "health")], [0, 100]);
  await page.keyboard.press("e");
  await flyUntil(page, async () => (await reading(page, "speed")) >= 12);
  await page.keyboard.down("ArrowUp");
  await flyUntil(page, async () => (await reading(page, "speed")) <= 11); // in a steep climb
  await page.keyboard.up("ArrowUp");
  await page.keyboard.down("Space");
  await flyUntil(page, hints(page, /gun is too hot/));
  await page.keyboard.up("Space");

  await page.keyboard.press("e");
  await flyUntil(page, () => page.isVisible("#stall"));
  assert.ok(Math.abs(await reading(page, "aoa")) >= 17);
  await page.keyboard.down("ArrowDown");
  await flyUntil(page, hints(page, /A new airplane/), 30);
  await flyUntil(page, async () => /crashed/.test(await page.textContent("#feed")));
  await flyUntil(page, hints(page, /start the engine/));
});

test("two thumbs take off and fire, and the bar fits the narrowest phone", async (t) => {
  const page = await park(t, { ...PHONE, viewport: { width: 320, height: 600 }, deviceScaleFactor: 0.5 });
  assert.ok(await page.$eval(".bar nav", (nav) => nav.scrollWidth <= nav.clientWidth));
  const [stick, fire] = await Promise.all(["#stick", "#fire"].map((id) => page.locator(id).boundingBox()));
  const left = { id: 0, x: stick.x + stick.width / 2, y: stick.y + stick.height * 0.1 };
  const touch = await touchesOf(page);
  await touch("touchStart", left);
  await flyUntil(page, hints(page, /The nose follows the stick/));
  await touch("touchStart", left, { id: 1, x: fire.x + fire.width / 2, y: fire.y + fire.height / 2 });
  await flyUntil(page, hints(page, /gun is too hot/));
  await touch("touchEnd");
  await page.tap("#engine");
  await flyUntil(page, hints(page, /Gliding/));
});

test("a gamepad takes off and fires", async (t) => {
  const page = await park(t, COARSE);
  const hold = (axes, ...down) =>
    page.evaluate((pad) => void (navigator.getGamepads = () => [null, pad]), {
      axes,
      buttons: Array.from({ length: 17 }, (_, button) => ({ pressed: down.includes(button) })),
    });
  await hold([0.1, 0], 1);
  await flyUntil(page, async () => (await reading(page, "speed")) > 2);
  await hold([0, -0.9]);
  await flyUntil(page, hints(page, /The nose follows the left stick/));
  await hold([0, -0.9], 7);
  await flyUntil(page, hints(page, /gun is too hot/));
});

test("the slider raises the ping and the rollback depth, and a long gap between frames does no harm", async (t) => {
  const page = await park(t, COARSE, 3);
  const network = () => page.$eval("#network", ({ dataset }) => ({ ...dataset }));
  await flyUntil(page, async () => (await network()).tick > 180);
  assert.equal(await page.locator("#scores tr").count(), 4);
  const [ping, depth] = [await reading(page, "ping"), await reading(page, "rollback")];
  await page.fill("#latency", "300");
  await flyUntil(page, async () => (await reading(page, "ping")) > ping + 250, 20);
  await flyUntil(page, async () => (await reading(page, "rollback")) > depth + 12); // 300 ms are 18 ticks

  const { tick } = await network();
  await page.clock.fastForward(600_000);
  await flyUntil(page, async () => (await network()).checkedTick > Number(tick) + 60);
  const after = await network();
  assert.deepEqual([after.live, after.desyncs], ["true", "0"]);
  assert.ok(after.tick - tick < 600, "the match stood still in the gap");
});

test("a static site offers no room, and a link to one says so and offers the bots", async (t) => {
  const page = await open(t, "dogfight.html?room=old", COARSE);
  await shows(page, "#trouble", "this site has no rooms");
  await page.click("#give-up");
  await page.waitForSelector("#network[data-live=true]");
  assert.equal(new URL(page.url()).search, "");
  assert.ok(await page.isHidden("#trouble"));
  await page.click("#menu");
  assert.deepEqual([await page.isVisible("#about-none"), await page.isVisible("#make")], [true, false]);
});
