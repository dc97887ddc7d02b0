// Whether this process has the time and the memory for another room.
import { monitorEventLoopDelay } from "node:perf_hooks";

const MEMORY_RESERVE = 64 * 2 ** 20; // bytes that are left for the matches which are running
const PROBE_MS = 20;
const WINDOW_MS = 1000; // long enough that one collection of garbage is no overload

/** Against a container's limit. The system's own figure for free memory counts the disk's cache as used. */
export const isShortOfMemory = () =>
  process.memoryUsage.rss() + MEMORY_RESERVE > (process.constrainedMemory() || Infinity);

/** How late the event loop runs its timers, and so every room's ticks. Unlike CPU time, it shows a shared core too. */
export class LoopDelay {
  /** The mean of the last window. */
  seconds = 0;
  #intervals = monitorEventLoopDelay({ resolution: PROBE_MS });
  #timer = setInterval(() => this.#read(), WINDOW_MS).unref();

  constructor() {
    this.#intervals.enable();
  }

  close() {
    clearInterval(this.#timer);
    this.#intervals.disable();
  }

  #read() {
    // Node records the ns from one probe to the next. A loop that turns once in a window gives it none.
    const { count, mean } = this.#intervals;
    this.seconds = Math.max(0, (count ? mean / 1e6 : WINDOW_MS) - PROBE_MS) / 1000;
    this.#intervals.reset();
  }
}
