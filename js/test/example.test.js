// The networked example, run as its README says: its server, with clients in Node and its page in Chromium.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";
import { launchChromium } from "../../tests/browser/chromium.js";
import { sample } from "../../tests/docs/sample.js";
import { init } from "../dist/index.js";
import { REPOSITORY } from "./project.js";

await init({ testSession: true }); // before the game asks for the default engine
const { game, Input, inputSize, skua } = await import("../../examples/sumo/game.js");

const PATIENCE = { timeout: 120_000 }; // ms; only a failing test waits this long
const now = () => performance.now() / 1000;

async function startServer(t) {
  const [, script] = /^make js && node (\S+)$/.exec(sample("examples/sumo/README.md", "make js"));
  const server = spawn(process.execPath, [script, "0"], { cwd: REPOSITORY, stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => server.kill());
  const [line] = await once(server.stdout, "data");
  return /http:\/\/127\.0\.0\.1:\d+\//.exec(line)[0];
}

/** Joins, and keeps on playing with the stick at `x`. */
async function play(t, url, x) {
  const world = skua.createWorld();
  const client = world.createClient({ game, inputSize }, now());
  const socket = new WebSocket(url).on("message", (bytes) => client.receive(bytes, now()));
  await once(socket, "open");
  const player = { world, client, hashes: new Map(), fallen: new Set() };
  const timer = setInterval(() => {
    client.advance(Input.encode({ x }), now());
    for (let packet; (packet = client.take());) socket.send(packet);
    const { checkedTick, checkedHash, hashesChecked } = client.getInfo();
    if (hashesChecked) player.hashes.set(checkedTick, checkedHash);
    for (const { verdict, event } of client.getNotices()) if (verdict === "confirmed") player.fallen.add(event.subject);
  }, 10);
  t.after(() => (clearInterval(timer), socket.terminate()));
  return player;
}

async function until(t, condition) {
  while (!condition()) await sleep(20, undefined, { signal: t.signal });
}

test("the rules pass the test of a session", () => skua.createWorld().testSession({ game, inputSize }));

test("two clients see each other fall out, and agree with the server's hashes", PATIENCE, async (t) => {
  const url = await startServer(t);
  const [a, b] = [await play(t, url, 1), await play(t, url, -1)];
  const shared = () => [...a.hashes.keys()].filter((tick) => b.hashes.has(tick));
  await until(t, () => shared().length >= 3 && a.fallen.size === 2 && b.fallen.size === 2);
  for (const tick of shared()) assert.equal(a.hashes.get(tick), b.hashes.get(tick));
  assert.deepEqual([a.client.getInfo().desyncs, b.client.getInfo().desyncs], [0, 0]);
});

test("the server gives only its own files, and closes the socket of another site's page", PATIENCE, async (t) => {
  const url = await startServer(t);
  assert.equal((await fetch(`${url}server.js`)).status, 404);
  const socket = new WebSocket(url, { origin: "http://127.0.0.1:1" });
  await once(socket, "open");
  const client = skua.createWorld().createClient({ game, inputSize }, now());
  client.advance(new Uint8Array(inputSize), now());
  socket.send(client.take());
  const first = await Promise.race(["message", "close"].map((name) => once(socket, name).then(() => name)));
  assert.equal(first, "close");
});

test("the page joins, draws its wrestler, and steers it out of the ring", PATIENCE, async (t) => {
  const url = await startServer(t);
  const browser = await launchChromium();
  t.after(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(url);
  await page.getByText("You are player 1").waitFor();
  // The first seat starts halfway to the right edge.
  await page.waitForFunction(() => {
    const canvas = document.querySelector("canvas");
    return (
      `${canvas.getContext("2d").getImageData(canvas.width * 0.75, canvas.height / 2, 1, 1).data}` === "220,20,60,255"
    );
  });
  const other = await play(t, url, 0);
  await page.keyboard.down("ArrowRight");
  await page.getByText("Player 1 fell out.").waitFor();
  await until(t, () => other.fallen.has(0));
  assert.deepEqual(errors, []);
});
