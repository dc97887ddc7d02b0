// This page's client in a match, offline or online: it connects, keeps its world up to date, and connects again.
import { Link, sendAll } from "./link.js";

/** @typedef {import("./start.js").Engine} Engine */
/** @typedef {import("../engine/index.js").World} World */
/** @typedef {Parameters<World["createClient"]>[0]} Guest the game, and who plays it */
/** @typedef {{title: string, text: string}} Failure */

const RETRY_WAITS = [0, 0.5, 1, 2, 3, 5, 5, 8]; // s; together less than the 30 for which a seat is kept
const PASSING_ENDINGS = ["left", "silent", "slow"]; // the connection was at fault, so another may do better
const ROLLBACK_WINDOW = 1; // s

const NO_SERVER = {
  title: "No game server answers",
  text: "Rooms need this site to be served by skua-server. You can still play by yourself.",
};

export class Session {
  /** Seconds added to the round trip. */
  latency = 0;
  /** Whether it watches because no seat was free. */
  crowdedOut = false;
  /** Whether the world has ever been the match's. */
  started = false;
  /** @type {Failure | undefined} why it has stopped for good */
  failure;
  /** @type {import("../engine/index.js").Message[]} that the last advance brought */
  messages = [];
  /** @type {Link | undefined} */
  #link;
  /** @type {{at: number, ticks: number}[]} */
  #rollbacks = [];
  #retries = 0;
  #retryAt = 0;
  #now = 0;
  #host;
  #guest;
  #levels;

  /**
   * @param {Engine} skua
   * @param {import("./link.js").Host} host
   * @param {Guest} guest
   * @param {World[]} levels which the host then need not send; they must outlast the session
   */
  constructor(skua, host, guest, levels = []) {
    this.#levels = levels;
    this.#host = host;
    this.#guest = guest;
    this.world = skua.createWorld();
    this.client = this.#createClient();
    this.info = this.client.getInfo();
  }

  /** Whether the match is running here. */
  get live() {
    return this.#link !== undefined && this.info.phase === "inSession";
  }

  /** What it is waiting for, in words, or "". */
  get wait() {
    if (this.live || this.failure) return "";
    return !this.started ? "Connecting…" : this.info.phase === "resyncing" ? "Catching up…" : "Reconnecting…";
  }

  /** The most ticks that one of the latest frames ran again. */
  get rollbackDepth() {
    return Math.max(0, ...this.#rollbacks.map(({ ticks }) => ticks));
  }

  /**
   * @param {number} seconds since the last frame
   * @param {Uint8Array} input
   * @returns the frame's notices
   */
  advance(seconds, input) {
    const now = Math.max(this.#now, this.#host.pass(seconds));
    if (!this.#link && !this.failure && now >= this.#retryAt) this.#connect(now);
    const link = this.#link;
    if (!link) {
      [this.info, this.messages] = [{ ...this.info, newWorld: false }, []];
      return [];
    }
    link.latency = this.latency;
    this.#host.run?.(now, (time) => link.flush(time));
    const closing = this.#receive(link, now);
    this.client.advance(input, (this.#now = now));
    this.info = this.client.getInfo();
    const notices = this.client.getNotices();
    this.messages = this.client.getMessages();
    sendAll(
      () => this.client.take(),
      (bytes) => link.send(bytes, now),
    );
    link.flush(now);
    this.#rollbacks = this.#rollbacks.filter(({ at }) => at > now - ROLLBACK_WINDOW);
    if (this.info.rollback) this.#rollbacks.push({ at: now, ticks: this.info.rollback });
    if (this.live) [this.started, this.#retries] = [true, 0];
    if (closing || this.info.phase === "ended") this.#end(closing);
    return notices;
  }

  /** Stops for good, for a reason of the page's own. @param {Failure} failure */
  fail(failure) {
    this.#link?.close();
    [this.#link, this.failure] = [undefined, failure];
  }

  /** @param {boolean} keepSeat whether the same player is about to come back */
  destroy(keepSeat) {
    const link = this.#link;
    if (link && !keepSeat) {
      this.client.leave();
      sendAll(
        () => this.client.take(),
        (bytes) => link.send(bytes, this.#now),
      );
      link.flush(Infinity);
    }
    link?.close();
    this.client.destroy();
    this.world.destroy();
    this.#host.destroy?.();
  }

  #createClient() {
    const spectator = this.#guest.spectator || this.crowdedOut;
    const client = this.world.createClient({ ...this.#guest, spectator }, this.#now);
    for (const level of this.#levels) client.addLevel(level);
    return client;
  }

  /** @param {number} now */
  #connect(now) {
    this.client.reconnect((this.#now = now));
    this.#link = new Link(this.#host);
  }

  /**
   * @param {Link} link
   * @param {number} now
   * @returns the connection's closing, if it has come
   */
  #receive(link, now) {
    for (const { item, due } of link.receive(now)) {
      if ("reason" in item) return item;
      this.#now = Math.max(this.#now, due);
      this.client.receive(item, this.#now);
    }
    return undefined;
  }

  /** @param {import("./link.js").Closing | undefined} closing */
  #end(closing) {
    this.#link?.close();
    this.#link = undefined;
    const { phase, ending, reason } = this.info;
    const ended = phase === "ended";
    const words = (ended && reason) || closing?.reason;
    const final = ended ? !PASSING_ENDINGS.includes(ending) : Boolean(words);
    const wait = RETRY_WAITS[this.#retries++];
    if (ending === "full" && !this.crowdedOut && !this.#guest.spectator) {
      this.crowdedOut = true;
      this.client.destroy();
      this.client = this.#createClient();
    } else if (final) {
      const title = this.started ? "The server ended the session" : "The server would not let you in";
      this.failure = { title, text: `Its reason: ${words}` };
    } else if (!this.started && !closing?.reached) {
      this.failure = NO_SERVER;
    } else if (wait === undefined) {
      this.failure = { title: "The connection is lost", text: "The game server no longer answers." };
    } else {
      this.#retryAt = this.#now + wait;
    }
  }
}
