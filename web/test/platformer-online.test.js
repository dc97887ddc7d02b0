// Plays platformer pages in a room of the native server, which also serves them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile, readdir } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { skua } from "./platformer-steps.js";
import { startServer } from "./server.js";
import { COARSE, NATIVE_COMMAND, PHONE, shows, useSite } from "./site.js";

const open = useSite();
const MARKUP = "<img src=x onerror=alert(1)>";
const LINE = `${MARKUP} and a drum, sir 🐟`; // it has the keys that run, jump, mute and restart

// An init script, which keeps the page's sockets within reach.
function keepSockets() {
  globalThis.sockets = [];
  globalThis.WebSocket = class extends globalThis.WebSocket {
    constructor(address) {
      globalThis.sockets.push(super(address));
    }
  };
}

// Waits until the page has compared a hash of a tick that is still to come.
async function staysInStep(page) {
  const tick = Number(await page.getAttribute("#network", "data-tick"));
  await page.waitForFunction((now) => document.getElementById("network").dataset.checkedTick > now, tick);
  assert.equal(await page.getAttribute("#network", "data-desyncs"), "0");
}

test(
  "two pages chat, change levels and reconnect in one room; the replay verifies",
  { timeout: 180_000 },
  async (t) => {
    const server = await startServer(t);
    const host = await open(t, `${server.address}platformer.html`, { ...COARSE, initScript: keepSockets });
    await host.click("#menu");
    await host.fill("#name", MARKUP);
    await host.click("#make");
    const link = await host.inputValue("#link");
    assert.equal(link, host.url());
    await host.click("#done");
    await shows(host, "#players .mine", MARKUP);

    const guest = await open(t, link, { ...PHONE, deviceScaleFactor: 0.25 });
    await shows(guest, "#players tr:not(.mine)", MARKUP);
    await shows(host, "#lines", `${await guest.textContent("#players .mine .player")} joined`);
    const colours = await guest.$$eval("#players .player", (all) => all.map((one) => getComputedStyle(one).color));
    assert.equal(new Set(colours).size, 2);

    await host.keyboard.press("Enter");
    await host.keyboard.type(LINE);
    await host.keyboard.press("Enter");
    await shows(guest, "#lines", `${MARKUP}: ${LINE}`);
    assert.equal(await guest.locator("main img").count(), 0);
    assert.equal(await host.textContent("#score"), "0:00.0", "any run or jump would have started the clock");
    await guest.tap("#talk");
    await guest.keyboard.type("hello");
    await guest.tap("#send");
    await shows(host, "#lines", ": hello");

    await guest.tap("#levels");
    await guest.tap("#cards li:nth-child(2) a");
    for (const page of [host, guest]) await shows(page, "#title", /^2\. /);
    await shows(host, "#lines", /started Smuggler/);
    await host.keyboard.press("Space");
    await host.waitForFunction(() => document.getElementById("score").textContent !== "0:00.0");
    assert.equal(await host.evaluate(() => globalThis.sockets.length), 1);

    await host.evaluate(() => globalThis.sockets[0].close());
    await host.waitForFunction(() => globalThis.sockets.length > 1);
    await Promise.all([host, guest].map(staysInStep));
    assert.notEqual(await host.textContent("#score"), "0:00.0", "it has its own hero back");
    assert.equal(await guest.locator("#players tr").count(), 2);

    await host.click("#menu");
    await host.click("#leave");
    await host.click("#done");
    assert.ok(await host.isVisible("#rewind"));
    await shows(guest, "#lines", " left");
    await server.stop();
    await shows(guest, "#trouble", /The server ended the session.*shutting down/s);

    const [file] = (await readdir(server.replays)).map((name) => join(server.replays, name));
    execFileSync(NATIVE_COMMAND, ["replay", file, "--rollback", "3"]);
    const replay = skua.openReplay(await readFile(file), { games: [skua.platformer.game()] });
    assert.equal(replay.getChanges().length, 1);
  },
);
