// Plays platformer pages in a room of the native server, which also serves them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { readFile, readdir } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import { connect, webSocket } from "../../js/online/index.js";
import { openMap } from "../engine/maps.js";
import { startLevel } from "../platformer/level.js";
import { skua } from "./platformer-steps.js";
import { hide, makeRoom, staysInStep } from "./room-steps.js";
import { startServer } from "./server.js";
import { COARSE, NATIVE_COMMAND, PHONE, shows, useSite } from "./site.js";

const open = useSite();
const MARKUP = "<img src=x onerror=alert(1)>";
const KEYS = "dl "; // which would run, open the levels and jump

// An init script, which keeps the page's sockets within reach.
function keepSockets() {
  globalThis.sockets = [];
  globalThis.WebSocket = class extends globalThis.WebSocket {
    constructor(address) {
      globalThis.sockets.push(super(address));
    }
  };
}

test(
  "two pages chat, change levels and reconnect in one room; the replay verifies",
  { timeout: 180_000 },
  async (t) => {
    const server = await startServer(t);
    const host = await open(t, `${server.address}platformer.html`, { ...COARSE, initScript: keepSockets });
    const link = await makeRoom(host, MARKUP);
    await shows(host, "#players .mine", MARKUP);

    const guest = await open(t, link, { ...PHONE, deviceScaleFactor: 0.25, initScript: keepSockets });
    await shows(guest, "#players tr:not(.mine)", MARKUP);
    await shows(host, "#lines", `${await guest.textContent("#players .mine .player")} joined`);
    const colours = await guest.$$eval("#players .player", (all) => all.map((one) => getComputedStyle(one).color));
    assert.equal(new Set(colours).size, 2);

    await host.keyboard.press("Enter");
    await host.keyboard.type(KEYS);
    await host.keyboard.insertText(MARKUP);
    await host.keyboard.press("Enter");
    await shows(guest, "#lines", `${MARKUP}: ${KEYS}${MARKUP}`);
    assert.equal(await guest.locator("main img").count(), 0);
    assert.equal(await host.textContent("#score"), "0:00.0", "any run or jump would have started the clock");
    await guest.tap("#talk");
    await guest.keyboard.insertText("hello 🐟");
    await guest.tap("#send");
    await shows(host, "#lines", ": hello 🐟");

    const show = await hide(host);
    await shows(guest, "#players .away", MARKUP);
    await guest.tap("#levels");
    await guest.tap("#cards li:nth-child(2) a");
    await shows(guest, "#title", /^2\. /);
    await shows(guest, "#lines", /started Smuggler/);
    await show();
    await shows(host, "#title", /^2\. /);
    await host.keyboard.press("Space");
    await host.waitForFunction(() => document.getElementById("score").textContent !== "0:00.0");
    assert.equal(await guest.evaluate(() => globalThis.sockets.length), 1);

    const sockets = await host.evaluate(() => (globalThis.sockets.at(-1).close(), globalThis.sockets.length));
    await host.waitForFunction((count) => globalThis.sockets.length > count, sockets);
    await Promise.all([host, guest].map(staysInStep));
    assert.notEqual(await host.textContent("#score"), "0:00.0", "it has its own hero back");
    assert.equal(await guest.locator("#players tr").count(), 2);

    await host.click("#menu");
    await host.click("#leave");
    await host.click("#done");
    assert.ok(await host.isVisible("#rewind"));
    await shows(guest, "#lines", " left");
    await server.stop();
    await shows(guest, "#trouble", /out of the room.*shutting down/s);

    const [file] = (await readdir(server.replays)).map((name) => join(server.replays, name));
    execFileSync(NATIVE_COMMAND, ["replay", file, "--rollback", "3"]);
    const replay = skua.openReplay(await readFile(file), { games: [skua.platformer.game()] });
    assert.equal(replay.getChanges().length, 1);
  },
);

// Visits a room from outside the browser until `isDone(client)`, and returns how many bytes came.
async function visit(t, server, { game = skua.platformer.game(), levels = [], isDone }) {
  let received = 0;
  class CountingSocket extends WebSocket {
    constructor(address) {
      super(address).on("message", (bytes) => (received += bytes.byteLength));
    }
  }
  const options = { game, inputSize: skua.platformer.INPUT_SIZE, name: "Visitor", levels, onDesync() {} };
  const route = webSocket(`${server.address}?game=platformer`, { WebSocket: CountingSocket });
  const connection = connect(skua.createWorld(), options, route);
  t.after(() => connection.destroy());
  for (; !isDone(connection.client); await sleep(10, null, { signal: t.signal }))
    connection.advance(skua.platformer.encodeInput({}));
  connection.leave();
  return received;
}

test(
  "a level as the page builds it is not sent again, and the server logs a desync",
  { timeout: 60_000 },
  async (t) => {
    const server = await startServer(t);
    const read = (name) => readFileSync(new URL(`../../games/platformer/levels/${name}`, import.meta.url));
    const file = await openMap("2-smugglers-cove.tmx", { read });
    const { world } = startLevel(skua, { file, number: 2 }, skua.platformer.ROOM_SEATS);
    const isDone = (client) => client.getInfo().phase === "inSession";
    let hasAsked = false;
    await visit(t, server, {
      isDone(client) {
        if (!hasAsked) client.request(skua.platformer.MESSAGE_KINDS.indexOf("chooseLevel"), Uint8Array.of(2));
        hasAsked = true;
        return client.getInfo().worldChanges === 1;
      },
    });
    const [having, lacking] = await Promise.all([[world], []].map((levels) => visit(t, server, { levels, isDone })));
    assert.ok(having < lacking / 2, `${having} and ${lacking} bytes`);

    const game = { name: "platformer", rulesVersion: 2, tick: (predicted) => predicted.step() }; // it brings in no hero
    await visit(t, server, { game, isDone: () => /"Visitor" reports a desync: ".*tick \d+/.test(server.log()) });
  },
);
