// Drives the platformer page frame by frame, so that a test's input lands on the very ticks that it means.
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { init } from "../engine/index.js";
import { NATIVE_COMMAND } from "./site.js";

export const skua = await init();

const openReplay = (bytes) => skua.openReplay(bytes, { games: [skua.platformer.game()] });

/** The replay of a level's scripted input, as the native build plays it. */
export const nativeReplay = (level) => openReplay(execFileSync(join(dirname(NATIVE_COMMAND), "play_route"), [level]));

/** An init script, which gives a page `advance(ticks)` in place of the screen's refreshes. */
export function takeFrames() {
  const waiting = [];
  let now = 0;
  const frame = (ticks) => waiting.splice(0).forEach((callback) => callback((now += (ticks * 1000) / 60)));
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.advance = (ticks) => {
    if (!now) [0, 0.5].forEach(frame); // half a tick keeps rounding from adding or losing one
    for (; ticks > 0; ticks -= 8) frame(Math.min(ticks, 8));
  };
}

export const advance = (page, ticks) => page.evaluate((count) => window.advance(count), ticks);

/** Presses the keys that give a replay's input. The page has taken the first tick itself. */
export function typeIn(page, replay) {
  const moves = [];
  for (let tick = 2; tick <= replay.getInfo().lastTick; tick++) {
    const [, run, buttons] = new Int8Array(replay.getInput(tick));
    const keys = { ArrowLeft: run < 0, ArrowRight: run > 0, Space: buttons & 1, ArrowDown: buttons & 2 };
    const last = moves.at(-1);
    if (JSON.stringify(last?.keys) === JSON.stringify(keys)) last.ticks++;
    else moves.push({ keys, ticks: 1 });
  }
  return page.evaluate((all) => {
    const send = (code, down) => dispatchEvent(new KeyboardEvent(down ? "keydown" : "keyup", { code, key: code }));
    for (const { keys, ticks } of [...all, { keys: { ArrowLeft: false, ArrowRight: false }, ticks: 0 }]) {
      for (const [code, down] of Object.entries(keys)) send(code, down);
      window.advance(ticks);
    }
  }, moves);
}

/** Presses the button for the replay, even while it is hidden. */
export async function downloadReplay(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.dispatchEvent("#replay", "click")]);
  const path = await download.path();
  return { path, replay: openReplay(await readFile(path)) };
}

/** What the page has given the rules so far: the hero as it is now, and each tick's input with the jumps so far. */
export async function readMatch(page) {
  const { replay } = await downloadReplay(page);
  const { lastTick } = replay.getInfo();
  const world = skua.createWorld();
  replay.seek(world, lastTick);
  let [presses, wasDown] = [0, 0];
  const inputs = Array.from({ length: lastTick }, (_, index) => {
    const [, run, buttons] = new Int8Array(replay.getInput(index + 1));
    [presses, wasDown] = [presses + (buttons & ~wasDown & 1), buttons];
    return { run, jump: Boolean(buttons & 1), down: Boolean(buttons & 2), presses };
  });
  return { hero: skua.platformer.getHeroes(world)[0], inputs };
}
