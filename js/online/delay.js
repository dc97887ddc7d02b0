// Added latency: a queue that holds actions back, and a route that holds another's packets back.
import { monotonicClock } from "./route.js";

/** @typedef {import("./route.js").Route} Route */
/** @typedef {import("./route.js").Clock} Clock */

/** Runs actions late, and never lets one overtake another. A timer runs them, unless `flush` comes sooner. */
export class Delay {
  /** @type {{action: () => void, due: number}[]} */
  #queue = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #clock;

  /** @param {Clock} [clock] */
  constructor(clock = monotonicClock) {
    this.#clock = clock;
  }

  /** When the next action is due, or Infinity. */
  get nextTime() {
    return this.#queue[0]?.due ?? Infinity;
  }

  /**
   * The action never runs within this call.
   * @param {number} seconds
   * @param {() => void} action
   */
  add(seconds, action) {
    this.#queue.push({ action, due: this.#clock() + seconds });
    if (this.#queue.length === 1) this.#setTimer();
  }

  /**
   * Runs what is due. A hidden tab's timers are slow, so call it on other events too.
   * @param {number} [now] Infinity runs everything
   */
  flush(now = this.#clock()) {
    try {
      while (this.#queue.length && this.nextTime <= now) this.#queue.shift()?.action();
    } finally {
      this.#setTimer();
    }
  }

  /** Drops what waits. */
  clear() {
    this.#queue = [];
    this.#setTimer();
  }

  #setTimer() {
    clearTimeout(this.#timer);
    if (!this.#queue.length) return;
    this.#timer = setTimeout(() => this.flush(), Math.max(0, Math.ceil((this.nextTime - this.#clock()) * 1000)));
  }
}

/**
 * Adds to a route's round trip, half each way: to feel a game at a given ping, or to take away a host's advantage.
 * @template {Route} Inner
 * @param {Inner} route
 * @param {() => number} roundTrip s to add; it is asked for each packet
 * @param {Clock} [clock]
 * @returns {Route & {inner: Inner, nextTime: number, flush(): void}} the last two are for a clock that timers do not
 *   follow
 */
export function delayed(route, roundTrip, clock) {
  const [up, down] = [new Delay(clock), new Delay(clock)];
  const flush = () => (up.flush(), down.flush());
  const { transport, standby, hidesKey, openTimeout } = route;
  return {
    transport,
    standby,
    hidesKey,
    openTimeout,
    inner: route,
    flush,
    get nextTime() {
      return Math.min(up.nextTime, down.nextTime);
    },
    obstacle: () => route.obstacle?.(),
    destroy: (left) => route.destroy?.(left),
    open(listener, guest) {
      let closed = false;
      /** @param {() => void} action */
      const arrive = (action) => closed || (down.add(roundTrip() / 2, action), flush());
      const wire = route.open(
        {
          receive: (bytes) => arrive(() => listener.receive(bytes)),
          close: (closing) => arrive(() => listener.close(closing)),
        },
        guest,
      );
      return {
        send: (bytes) => (up.add(roundTrip() / 2, () => wire.send(bytes)), up.flush()),
        close() {
          closed = true;
          down.clear();
          up.flush(Infinity); // which may hold a farewell
          wire.close();
        },
      };
    },
  };
}
