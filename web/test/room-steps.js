// What tests do with a page in a room, whoever hosts it.
import assert from "node:assert/strict";

/** Makes a room from a game's lobby, as a player of that name, and returns its link. */
export async function makeRoom(page, name) {
  await page.click("#menu");
  await page.fill("#name", name);
  await page.click("#make");
  const link = await page.inputValue("#link");
  assert.equal(link, page.url());
  await page.click("#done");
  return link;
}

// From now on, the page keeps each hash that it has compared with the authority's, by its tick.
export const keepHashes = (page) =>
  page.$eval("#network", (network) => {
    globalThis.hashes = {};
    const keep = () => (globalThis.hashes[network.dataset.checkedTick] = network.dataset.checkedHash);
    new MutationObserver(keep).observe(network, { attributes: true });
  });

// A hidden tab gets no frames. Returns what shows it again.
export async function hide(page) {
  await page.evaluate(() => {
    globalThis.realFrames = globalThis.requestAnimationFrame;
    return new Promise(
      (held) => (globalThis.requestAnimationFrame = (frame) => held((globalThis.heldFrame = frame) && true)),
    );
  });
  return () =>
    page.evaluate(() => {
      globalThis.requestAnimationFrame = globalThis.realFrames;
      globalThis.requestAnimationFrame(globalThis.heldFrame);
    });
}

// Waits until the page has compared a hash of a tick that is still to come.
export async function staysInStep(page) {
  const tick = Number(await page.getAttribute("#network", "data-tick"));
  await page.waitForFunction((now) => document.getElementById("network").dataset.checkedTick > now, tick);
  assert.equal(await page.getAttribute("#network", "data-desyncs"), "0");
}
