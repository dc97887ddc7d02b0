// Starts the machine's Chromium for a test: the program named by $CHROMIUM, or the first that is on the path.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

export function launchChromium(args = []) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  const executablePath = process.env.CHROMIUM ?? found;
  if (!executablePath) throw new Error("Chromium is not on the path: install it, or name it in $CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", ...args] });
}

/** Flags for WebRTC: pages name loopback in their candidates, and send no multicast to find each other. */
export const ON_LOOPBACK = ["--disable-features=WebRtcHideLocalIpsWithMdns", "--allow-loopback-in-peer-connection"];
