// Serves the built playground on loopback for one file of tests, and opens its pages in Chromium.
import assert from "node:assert/strict";
import { resolve } from "node:path";
import { after, before } from "node:test";
import { preview } from "vite";
import { launchChromium } from "../../tests/browser/chromium.js";

const DESKTOP = { viewport: { width: 1280, height: 760 } };
export const SMALL = { viewport: { width: 720, height: 440 } }; // few pixels to paint where there is no GPU
export const COARSE = { ...SMALL, deviceScaleFactor: 0.25 }; // fewer still, for a page that paints every frame
export const PHONE = { viewport: { width: 390, height: 780 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };
export const NATIVE_COMMAND = resolve(process.env.SKUA_COMMAND ?? "build/skua");

export const shows = (page, selector, text) => page.locator(selector).filter({ hasText: text }).waitFor();

// Pausing between the tests' own steps makes what happens in flight independent of the machine's speed.
export async function stopTime(page) {
  await page.clock.install();
  await page.reload();
  await page.waitForSelector("body[data-ready]");
  await page.clock.pauseAt(Date.now() + 3_600_000);
}

// Returns touch(type, ...points), since Playwright itself can only tap.
export async function touchesOf(page) {
  const screen = await page.context().newCDPSession(page);
  return (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
}

// The test fails if the page throws, or logs an error that does not match `expected`. A device's `initScript` runs
// before the page's own.
export async function openPage(browser, test, url, { initScript, ...device } = DESKTOP, expected = undefined) {
  const page = await browser.newPage(device);
  if (initScript) await page.addInitScript(initScript);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.stack));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  test.after(async () => {
    await page.close();
    assert.deepEqual(
      errors.filter((error) => !expected?.test(error)),
      [],
    );
  });
  await page.goto(url);
  await page.waitForSelector("body[data-ready]");
  return page;
}

// Returns open(test, path, device, expected), which is as openPage.
export function useSite() {
  let server, browser;
  before(async () => {
    server = await preview({
      root: resolve(import.meta.dirname, ".."),
      build: { outDir: process.env.SKUA_SITE ?? "dist" },
      preview: { host: "127.0.0.1", port: 0 },
    });
    browser = await launchChromium();
  });
  after(() => Promise.all([browser?.close(), server?.close()]));
  return (test, path, ...rest) => openPage(browser, test, new URL(path, server.resolvedUrls.local[0]).href, ...rest);
}
