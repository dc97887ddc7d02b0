// The example, run as its README says: its server, with a client in Node and its page in Chromium.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { colyseus } from "../../js/colyseus/client.js";
import { init } from "../../js/dist/index.js";
import { connect } from "../../js/online/index.js";
import { launchChromium } from "../browser/chromium.js";
import { sample } from "../docs/sample.js";
import { NODE, startProgram, until } from "./hosts.js";

await init({ testSession: true }); // before the game asks for the default engine
const { game, Input, inputSize, skua } = await import("../../examples/sumo/game.js");

const HIDDEN_TICKS = 11 * 60; // an authority ends a connection that is silent for 10 s

/** Joins, and stands still. `fallen` has the seats that have fallen out. */
function watch(t, url) {
  const connection = connect(skua.createWorld(), { game, inputSize }, colyseus({ url, game: "sumo", room: "default" }));
  const fallen = new Set();
  const timer = setInterval(() => {
    connection.advance(Input.encode({}));
    for (const { verdict, event } of connection.client.getNotices())
      if (verdict === "confirmed") fallen.add(event.subject);
  }, 50);
  t.after(() => (clearInterval(timer), connection.destroy()));
  return { connection, fallen };
}

/** A hidden tab gets no frames, and at worst one timer a minute. Returns what shows it again. */
async function hide(page) {
  await page.evaluate(() => {
    const real = { requestAnimationFrame, setTimeout };
    globalThis.setTimeout = () => 0;
    globalThis.requestAnimationFrame = (frame) => {
      globalThis.show = () => (Object.assign(globalThis, real), requestAnimationFrame(frame));
    };
  });
  return () => page.evaluate("show()");
}

test("the rules pass the test of a session", () => skua.createWorld().testSession({ game, inputSize }));

test("the page joins, keeps its connection in a hidden tab, and steers its wrestler out of the ring", async (t) => {
  const [, script] = /^make js && node (\S+)$/.exec(sample("examples/sumo/README.md", "make js"));
  const starting = startProgram(t, [NODE, join(import.meta.dirname, "../..", script), 0]);
  const browser = await launchChromium();
  t.after(() => browser.close());
  const [page, { url }] = await Promise.all([browser.newPage(), starting]);
  const [errors, sockets] = [[], []];
  page.on("pageerror", (error) => errors.push(error)).on("websocket", (socket) => sockets.push(socket));
  await page.goto(url);
  await page.getByText("You are player 1").waitFor();
  // The first seat starts halfway to the right edge.
  await page.waitForFunction(() => {
    const canvas = document.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(canvas.width * 0.75, canvas.height / 2, 1, 1);
    return `${data}` === "220,20,60,255";
  });

  const show = await hide(page);
  const { connection, fallen } = watch(t, url);
  const { tick } = await until("the other plays", () => connection.live && connection.info);
  await until("the tab has been hidden for long", () => connection.info.tick > tick + HIDDEN_TICKS);
  assert.equal(connection.client.getPlayers()[0].state, "away");
  await show();

  await page.keyboard.down("ArrowRight");
  await page.getByText("You are player 1, in red. Player 1 fell out.").waitFor();
  await until("the other sees it", () => fallen.has(0));
  assert.deepEqual([errors, sockets.length, connection.info.desyncs], [[], 1, 0]);
  await page.goto("about:blank");
  await until("its seat is free", () => connection.client.getPlayers()[0].state === "empty");
  assert.ok(connection.info.tick < tick + HIDDEN_TICKS + 30 * 60, "the seat was kept");
});
