// Flies dogfight pages against the native server, which also serves them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile, readdir } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import { connect, webSocket } from "../../js/online/index.js";
import { rulesOf } from "../dogfight/rules.js";
import { init } from "../engine/index.js";
import { keepHashes, makeRoom } from "./room-steps.js";
import { drop, hash, press } from "./sandbox-steps.js";
import { startServer } from "./server.js";
import { COARSE, NATIVE_COMMAND, shows, useSite } from "./site.js";

const open = useSite();
const skua = await init();
const MARKUP = "<img src=x onerror=alert(1)>";

const hashOf = (world) => world.hash().toString(16).padStart(16, "0");
const inSession = (page) => page.waitForSelector("#network[data-live=true]");

// Pulling starts a parked airplane's engine, even if a bot has meanwhile shot the first one down.
async function startRolling(page) {
  while (!((await page.textContent("#speed")) > 5)) await page.keyboard.press("ArrowUp", { delay: 100 });
}

// Both pilots keep changing their input until the pages have hashes for the same few ticks.
async function fightUntilCompared(pages) {
  await Promise.all(pages.map(keepHashes));
  for (let turn = 0; ; turn++) {
    for (const page of pages) await page.keyboard.press(turn % 2 ? "Space" : "ArrowUp", { delay: 100 });
    const [first, second] = await Promise.all(pages.map((page) => page.evaluate(() => globalThis.hashes)));
    const ticks = Object.keys(first).filter((tick) => tick > 0 && tick in second);
    if (ticks.length >= 3) return ticks.map((tick) => ({ tick: Number(tick), hashes: [first[tick], second[tick]] }));
  }
}

test(
  "two pages fly in one room, one joining late, with equal hashes; the replay verifies",
  { timeout: 180_000 },
  async (t) => {
    const server = await startServer(t);
    const host = await open(t, `${server.address}dogfight.html`, COARSE);
    const link = await makeRoom(host, MARKUP);
    await shows(host, "#scores .mine", MARKUP);
    await startRolling(host);

    const guest = await open(t, link, COARSE);
    await shows(guest, "#scores tr:not(.mine)", MARKUP);
    assert.equal(await guest.locator("main img").count(), 0);
    await shows(host, "#scores", await guest.textContent("#scores .mine .pilot"));
    await startRolling(guest);
    await guest.fill("#latency", "150");
    const compared = await fightUntilCompared([host, guest]);
    for (const page of [host, guest]) assert.equal(await page.getAttribute("#network", "data-desyncs"), "0");

    await server.stop();
    for (const page of [host, guest]) await shows(page, "#trouble", /out of the room.*shutting down/s);
    const [file, ...others] = (await readdir(server.replays)).map((name) => join(server.replays, name));
    assert.deepEqual(others, []);
    execFileSync(NATIVE_COMMAND, ["replay", file]);

    const [replay, world] = [
      skua.openReplay(await readFile(file), { games: [skua.dogfight.game()] }),
      skua.createWorld(),
    ];
    for (const { tick, hashes } of compared) {
      replay.seek(world, tick);
      assert.deepEqual(hashes, Array(2).fill(hashOf(world)), `at tick ${tick}`);
    }

    const sandbox = await open(t, "sandbox.html?paused", COARSE);
    await drop(sandbox, "match.replay", await readFile(file));
    await press(sandbox, "#forward", 30);
    replay.seek(world, replay.getInfo().firstTick + 30);
    assert.equal(await hash(sandbox), hashOf(world));
  },
);

// Takes a seat from outside the browser, and keeps it until the test ends.
async function takeSeat(t, address, room) {
  const route = webSocket(`${address}?room=${room}`, { WebSocket });
  const connection = connect(skua.createWorld(), { ...rulesOf(skua), inputOnly: true }, route);
  t.after(() => connection.destroy());
  while (connection.client.getInfo().seat < 0) await sleep(10, null, { signal: t.signal });
  return connection;
}

test(
  "a cut connection gets its seat back in a full room, where a newcomer watches until one is free",
  { timeout: 180_000 },
  async (t) => {
    const { address } = await startServer(t);
    const pilot = await open(t, `${address}dogfight.html?room=busy&watch`, COARSE);
    await shows(pilot, "#hint", /^Watching/);
    await pilot.evaluate(() => {
      const { send } = globalThis.WebSocket.prototype;
      globalThis.sockets = new Set();
      globalThis.WebSocket.prototype.send = function (bytes) {
        globalThis.sockets.add(this);
        send.call(this, bytes);
      };
    });
    await pilot.click("#menu");
    await pilot.uncheck("#watch");
    await pilot.click("#done");
    await pilot.waitForSelector("#scores .mine");
    const others = [];
    for (let seat = 1; seat < skua.dogfight.SEATS; seat++) others.push(await takeSeat(t, address, "busy"));

    const before = await pilot.evaluate(() => {
      for (const socket of globalThis.sockets) socket.close();
      return globalThis.sockets.size;
    });
    await pilot.waitForFunction((count) => globalThis.sockets.size > count, before);
    const cutAt = Number(await pilot.getAttribute("#network", "data-tick"));
    await pilot.waitForFunction((tick) => document.getElementById("network").dataset.checkedTick > tick, cutAt);
    await inSession(pilot);
    assert.equal(await pilot.locator("#scores .mine").count(), 1);

    const newcomer = await open(t, `${address}dogfight.html?room=busy`, COARSE);
    await shows(newcomer, "#hint", /^The room is full. Watching/);
    others[0].leave();
    await newcomer.click("#sit");
    await newcomer.waitForSelector("#scores .mine");
    await newcomer.goto(`${address}dogfight.html?room=no%20spaces`);
    await shows(newcomer, "#trouble", /cannot enter the room.*a room's name must have/s);
  },
);
