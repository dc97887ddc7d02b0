// A member's line to the signalling room. It is joined again whenever it drops: the match goes on without it, but
// nobody could join or take over.
import { closingOf, RoomFinder } from "../colyseus/finder.js";
import { SIGNALLING } from "./protocol.js";

/** @typedef {import("../online/route.js").Closing} Closing */
/**
 * @typedef {object} SignalEvents
 * @property {(message: import("./protocol.js").ToMember) => void} receive
 * @property {(closing: Closing) => void} lose the line has dropped, or could not be had
 */
/** @typedef {{send(message: import("./protocol.js").FromMember): void, close(): void, renew(): void}} Signals */

// In ms.
const JOIN_DEADLINE = 5000;
const FIRST_WAIT = 200;
const LONGEST_WAIT = 3000;

/**
 * @param {import("../colyseus/finder.js").Whereabouts} where
 * @param {string} game
 * @returns {(key: string, events: SignalEvents) => Signals}
 */
export function colyseusSignals(where, game) {
  const options = { ...where.options, game, key: "" };
  const finder = new RoomFinder({ ...where, type: SIGNALLING, options });
  return (key, events) => {
    options.key = key;
    return new Line(finder, events);
  };
}

class Line {
  /** @type {import("@colyseus/sdk").Room | undefined} */
  #room;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #attempt = new AbortController();
  #wait = FIRST_WAIT;
  #finder;
  #events;

  constructor(/** @type {RoomFinder} */ finder, /** @type {SignalEvents} */ events) {
    this.#finder = finder;
    this.#events = events;
    void this.#join();
  }

  /** @param {import("./protocol.js").FromMember} message is dropped while the line is down */
  send(message) {
    if (this.#room?.connection.isOpen) this.#room.send(SIGNALLING, message);
  }

  /** Replaces a line that seems to be up, but does not answer. */
  renew() {
    if (this.#room) this.#retry({ reached: true });
  }

  close() {
    clearTimeout(this.#timer);
    this.#attempt.abort();
    this.#room?.connection.close();
    this.#room = undefined;
  }

  async #join() {
    const { signal } = (this.#attempt = new AbortController());
    this.#timer = setTimeout(() => this.#retry({ reached: false }), JOIN_DEADLINE);
    try {
      const room = await this.#finder.join(signal);
      clearTimeout(this.#timer);
      this.#room = room;
      room.onLeave((code, reason) => signal.aborted || this.#retry(closingOf(code, reason)));
      room.onMessage(SIGNALLING, (message) => {
        this.#wait = FIRST_WAIT;
        if (!signal.aborted) this.#events.receive(message);
      });
    } catch (error) {
      if (!signal.aborted) this.#retry(/** @type {import("../colyseus/finder.js").JoinError} */ (error).closing);
    }
  }

  /** @param {Closing} closing */
  #retry(closing) {
    this.close();
    this.#timer = setTimeout(() => this.#join(), this.#wait * (0.5 + Math.random()));
    this.#wait = Math.min(2 * this.#wait, LONGEST_WAIT);
    this.#events.lose(closing);
  }
}
