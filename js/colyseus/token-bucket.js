// A limit on a rate that allows bursts.
import { monotonicClock } from "../online/route.js";

export class TokenBucket {
  #rate;
  #capacity;
  #tokens;
  #clock;
  #time;

  /**
   * @param {number} rate tokens a second
   * @param {number} capacity
   * @param {import("../online/route.js").Clock} [clock]
   */
  constructor(rate, capacity, clock = monotonicClock) {
    this.#clock = clock;
    this.#time = clock();
    this.#rate = rate;
    this.#capacity = this.#tokens = capacity;
  }

  get isFull() {
    return this.take(0) && this.#tokens === this.#capacity;
  }

  /** Returns whether there were so many tokens. If not, it takes none. */
  take(count = 1) {
    const now = this.#clock();
    this.#tokens = Math.min(this.#capacity, this.#tokens + (now - this.#time) * this.#rate);
    this.#time = now;
    if (count > this.#tokens) return false;
    this.#tokens -= count;
    return true;
  }
}
