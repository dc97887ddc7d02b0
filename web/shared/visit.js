// This page's stay in a match, offline or online: a connection with its world, which watches if the match is full.
import { connect } from "../../js/online/index.js";

/** @typedef {import("../../js/online/index.js").ConnectOptions} ConnectOptions */
/** @typedef {import("../../js/peers/index.js").PeerStatus} PeerStatus */
/** @typedef {{title: string, text: string}} Trouble */
/** @typedef {import("../../js/online/index.js").Route & Partial<PeerStatus> & {inner?: Route}} Route */

export class Visit {
  /** Whether it watches because no seat was free. */
  crowdedOut = false;
  /** @type {Trouble | undefined} */
  #trouble;
  #options;
  #makeRoute;

  /**
   * @param {import("./start.js").Engine} skua
   * @param {ConnectOptions} options its `levels` must outlast the visit
   * @param {() => Route} makeRoute
   */
  constructor(skua, options, makeRoute) {
    this.#options = options;
    this.#makeRoute = makeRoute;
    this.world = skua.createWorld();
    this.route = makeRoute();
    this.connection = connect(this.world, options, this.route);
  }

  /** @returns {Trouble | undefined} why it has stopped for good */
  get trouble() {
    const { failure, started } = this.connection;
    if (this.#trouble || !failure) return this.#trouble;
    return { title: started ? "You are out of the room" : "You cannot enter the room", text: failure.message };
  }

  /** What it is waiting for, in words, or "". */
  get wait() {
    return this.trouble ? "" : this.connection.status;
  }

  /**
   * @param {Uint8Array} input
   * @param {number} now s on the connection's clock
   */
  advance(input, now) {
    this.connection.advance(input, now);
    if (this.connection.failure?.cause !== "full" || this.crowdedOut || this.#options.spectator) return;
    this.crowdedOut = true;
    this.connection.destroy();
    this.route = this.#makeRoute();
    this.connection = connect(this.world, { ...this.#options, spectator: true }, this.route);
  }

  /** Stops for good, for a reason of the page's own. @param {Trouble} trouble */
  fail(trouble) {
    this.#trouble = trouble;
    this.connection.leave();
  }

  /** @param {boolean} keepSeat whether the same player is about to come back */
  destroy(keepSeat) {
    if (!keepSeat) this.connection.leave();
    this.connection.destroy();
    this.world.destroy();
  }
}

/** The time of the screen's refresh in seconds, which is steadier than that at which the page gets to run. */
export const frameTime = () => Number(document.timeline.currentTime) / 1000;
