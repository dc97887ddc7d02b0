// Plays both games with no game server: `skua host` serves the pages and introduces them, and one of them hosts.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { launchChromium, ON_LOOPBACK } from "../../tests/browser/chromium.js";
import { sample } from "../../tests/docs/sample.js";
import { startHost } from "../../tests/node-host/hosts.js";
import { hide, keepHashes, makeRoom, staysInStep } from "./room-steps.js";
import { SITE } from "./server.js";
import { COARSE, openPage, shows } from "./site.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const PATIENT = { timeout: 240_000 };
const SLOW = { ...PATIENT, skip: !process.env.SKUA_SLOW && "make test-web-slow runs it" };

// An init script. It puts the page under the policy that the manual promises, and notes the ICE servers that it uses.
function watchPage() {
  const content = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
  const policy = Object.assign(document.createElement("meta"), { httpEquiv: "Content-Security-Policy", content });
  document.addEventListener("readystatechange", () => document.head.append(policy), { once: true });
  globalThis.RTCPeerConnection = class extends RTCPeerConnection {
    constructor(configuration) {
      globalThis.iceServers = configuration.iceServers;
      super(configuration);
    }
  };
}
const DEVICE = { ...COARSE, initScript: watchPage };

let browser, host;
const cleanups = [];
before(async () => {
  const starting = startHost({ after: (cleanup) => cleanups.push(cleanup) }, ["--web", SITE]);
  [browser, host] = await Promise.all([launchChromium(ON_LOOPBACK), starting]);
});
after(() => Promise.all([browser?.close(), ...cleanups.map((cleanup) => cleanup())]));

const seatOf = (page) => page.getAttribute("#network", "data-seat");
const scriptsOf = (page) =>
  page.evaluate(() => performance.getEntriesByType("resource").flatMap(({ name }) => name.match(/.*\.js$/) ?? []));

/** Ann makes a room in a browser of her own, which `kill` ends with no farewell. Two others follow her link. */
async function gather(t, game) {
  const doomed = await launchChromium(ON_LOOPBACK);
  const { processInfo } = await (await doomed.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const ann = await openPage(doomed, t, `${host.url}${game}.html`, DEVICE);
  t.after(() => doomed.close());
  const offline = await scriptsOf(ann);
  const link = await makeRoom(ann, MARKUP);
  await shows(ann, "#host", "you");
  assert.ok((await scriptsOf(ann)).length > offline.length, "the code for peers loads with the room");
  assert.deepEqual(await ann.evaluate(() => globalThis.iceServers), []);
  const guests = await Promise.all([0, 1].map(() => openPage(browser, t, link, DEVICE)));
  for (const guest of guests) await shows(guest, "#host", MARKUP);
  await Promise.all([ann, ...guests].map(keepHashes));
  const { id } = processInfo.find(({ type }) => type === "browser");
  return { ann, guests, kill: () => process.kill(-id, "SIGKILL") }; // Playwright gives it a process group
}

/** Plays until the pages have all checked two ticks after `since`, and asserts that no hash of theirs differs. */
async function playUntilCompared(pages, keys, since = 0) {
  for (let turn = 0; ; turn++) {
    await Promise.all(pages.map((page) => page.keyboard.press(keys[turn % keys.length], { delay: 100 })));
    const [first, ...others] = await Promise.all(pages.map((page) => page.evaluate(() => globalThis.hashes)));
    const ticks = Object.keys(first).filter((tick) => others.every((hashes) => tick in hashes));
    for (const tick of ticks) for (const hashes of others) assert.equal(hashes[tick], first[tick], `at tick ${tick}`);
    if (ticks.filter((tick) => tick > since).length >= 2) return;
  }
}

/** Kills the host, and checks that the others go on in the same match and seats. Returns the new host first. */
async function outliveHost(t, { guests, kill }, keys, news) {
  const seats = await Promise.all(guests.map(seatOf));
  const killed = performance.now();
  kill();
  await Promise.all(guests.map((page) => shows(page, news, /You host the match now|The host is now/)));
  t.diagnostic(`both pages named the new host ${((performance.now() - killed) / 1000).toFixed(1)} s after the kill`);
  const hosts = await Promise.all(guests.map((page) => page.textContent("#host")));
  assert.equal(hosts.filter((name) => name === "you").length, 1);
  await playUntilCompared(guests, keys, Number(await guests[0].getAttribute("#network", "data-tick")));
  assert.deepEqual(await Promise.all(guests.map(seatOf)), seats);
  for (const page of guests) {
    assert.equal(await page.getAttribute("#network", "data-desyncs"), "0");
    assert.doesNotMatch(await page.textContent(news), /a new one/);
    assert.equal(await page.locator("main img").count(), 0);
  }
  return hosts[0] === "you" ? guests : guests.toReversed();
}

test("a platformer room outlives its hosting browser, with its fish, chat and changes of level", PATIENT, async (t) => {
  const room = await gather(t, "platformer");
  const [runner] = room.guests;
  await runner.keyboard.down("ArrowRight");
  while (!/[1-9]\d* fish/.test(await runner.textContent("#players .mine")))
    await runner.keyboard.press("Space", { delay: 100 });
  await runner.keyboard.up("ArrowRight");
  await playUntilCompared([room.ann, ...room.guests], ["ArrowDown"]);
  const name = await runner.textContent("#players .mine .player");
  const fish = parseInt(await runner.textContent("#players .mine td + td"));

  const [heir, other] = await outliveHost(t, room, ["ArrowDown"], "#lines");
  for (const page of room.guests) await shows(page, "#players tr", `${name}${fish} fish`);
  assert.equal(await other.textContent("#host"), await heir.textContent("#players .mine .player"));
  await other.keyboard.press("Enter");
  await other.keyboard.insertText("still here");
  await other.keyboard.press("Enter");
  await shows(heir, "#lines", ": still here");
  await other.click("#levels");
  await other.click("#cards li:nth-child(2) a");
  for (const page of room.guests) await shows(page, "#title", /^2\. /);
  await Promise.all(room.guests.map(staysInStep));
});

/** By seat's name, how many airplanes each has shot down and lost. These never fall within a match. */
const talliesOf = (page) =>
  page.$$eval("#scores tr", (rows) =>
    Object.fromEntries(rows.map(({ title, firstChild }) => [firstChild.textContent, title.match(/\d+/g).map(Number)])),
  );

test("a dogfight outlives its hosting browser, with its scores", SLOW, async (t) => {
  const room = await gather(t, "dogfight");
  const [pilot] = room.guests;
  const name = await pilot.textContent("#scores .mine .pilot");
  await playUntilCompared([room.ann, ...room.guests], ["ArrowUp", "Space"]);
  // With the stick held back it takes off, loops and crashes.
  await pilot.keyboard.down("ArrowUp");
  while (!(await talliesOf(pilot))[name][1]) await sleep(100, null, { signal: t.signal });
  await pilot.keyboard.up("ArrowUp");
  await staysInStep(pilot);
  const [kills, losses] = (await talliesOf(pilot))[name];

  await outliveHost(t, room, ["ArrowUp", "Space"], "#feed");
  for (const page of room.guests) {
    const after = (await talliesOf(page))[name];
    assert.ok(after[0] >= kills && after[1] >= losses, `${after} after ${kills}, ${losses}`);
  }
});

test("a hidden page keeps its match going with no timer of its own", PATIENT, async (t) => {
  const page = await openPage(browser, t, `${host.url}platformer.html?room=hidden`, DEVICE);
  await shows(page, "#host", "you");
  await staysInStep(page);
  const show = await hide(page);
  const tick = () => page.getAttribute("#network", "data-tick").then(Number);
  const before = await tick();
  await page.evaluate(async () => {
    const { setTimeout } = globalThis;
    globalThis.setTimeout = () => 0;
    await new Promise((done) => setTimeout(done, 2500));
    globalThis.setTimeout = setTimeout;
  });
  await show();
  await page.waitForFunction((old) => document.getElementById("network").dataset.tick > old, before);
  assert.ok((await tick()) - before > 60, "an authority that had stood still would make up only 30 ticks");
});

// An init script. A page that may use only relays, and has none, is like one behind another network's router.
function allowOnlyRelays() {
  globalThis.RTCPeerConnection = class extends RTCPeerConnection {
    constructor() {
      super({ iceTransportPolicy: "relay" });
    }
  };
}

test("a guest who cannot reach the host is told so, and the match goes on", SLOW, async (t) => {
  const link = `${host.url}dogfight.html?room=walled`;
  const page = await openPage(browser, t, link, DEVICE);
  await shows(page, "#host", "you");
  const guest = await openPage(browser, t, link, { ...COARSE, initScript: allowOnlyRelays });
  await shows(guest, "#hint", "cannot be reached from this network");
  await shows(guest, "#trouble", "cannot be reached from this network");
  await staysInStep(page);
  assert.equal(await page.textContent("#host"), "you");
});

test("the site's ICE servers are used, and a bad one or a bad link is explained", PATIENT, async (t) => {
  const page = await openPage(browser, t, `${host.url}dogfight.html?room=no%20spaces`, DEVICE);
  await shows(page, "#trouble", "a room's name is");
  await page.route("**/ice-servers.json", (route) => route.fulfill({ json: [{ urls: "stunned" }] }));
  await page.goto(`${host.url}dogfight.html?room=ice`);
  await shows(page, "#trouble", /stunned/);
  assert.deepEqual(await page.evaluate(() => globalThis.iceServers), [{ urls: "stunned" }]);

  // The browser checks the manual's list, and contacts no server of it before there is an offer.
  const listed = JSON.parse(sample("docs/playground.md", "[{").replaceAll("turn.example.com", "127.0.0.1"));
  const accept = (iceServers) => new RTCPeerConnection({ iceServers }).getConfiguration().iceServers.length;
  assert.equal(await page.evaluate(accept, listed), 2);
});
