// The log of `serve`. Colyseus prints a stack for each bad frame or message, so a client could fill a disk with it.
import { TokenBucket } from "./token-bucket.js";

const [RATE, BURST] = [10, 1000]; // messages a second, and at once: a takeover logs one for each room

/** A logger for Colyseus that writes to standard error. */
export function limitedLog() {
  const bucket = new TokenBucket(RATE, BURST);
  let omitted = 0;
  /** @param {unknown[]} parts */
  function write(...parts) {
    if (!bucket.take()) return void omitted++;
    if (omitted) console.error(`(${omitted} messages were left out)`);
    omitted = 0;
    console.error(...parts);
  }
  return { debug() {}, trace: write, info: write, warn: write, error: write };
}
