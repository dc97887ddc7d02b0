// An authority with its wires and the game's host. Every JavaScript host runs one; it has no timer or socket itself.
import { monotonicClock } from "./route.js";

/** @typedef {import("../dist/index.js").Authority} Authority */
/** @typedef {import("../dist/index.js").AuthorityDef} AuthorityDef */
/** @typedef {import("../dist/index.js").World} World */
/** @typedef {import("./route.js").Wire & {isBackedUp?(): boolean}} HostWire */
/**
 * What a game does round its authority, such as relaying chat and changing levels.
 * @typedef {object} Host
 * @property {() => void} update runs after each advance
 * @property {(guest: import("../dist/index.js").PeerInfo) => string | undefined} [refuse] returns why a guest may not come in
 * @property {() => void} [destroy]
 */
/**
 * @typedef {object} Hosting
 * @property {(room: string) => World} createWorld makes the room's first level, which the match then owns. When a
 *   match is resumed, the world's state is replaced.
 * @property {(authority: Authority, world: World) => Host | (() => void)} [host] is called once for each authority,
 *   so what must outlast a move to another host belongs in the world
 */
/** @typedef {Omit<AuthorityDef, "hostAdmits"> & Hosting} HostedGame what every JavaScript host is given */
/**
 * A connection's end in the match. Both calls do nothing once it is closed.
 * @typedef {object} Link
 * @property {import("../dist/index.js").Peer} peer
 * @property {(bytes: Uint8Array, now: number) => void} receive
 * @property {() => void} close says that the wire has closed
 */
/** @typedef {{peer: import("../dist/index.js").Peer, wire: HostWire, verifiedKey?: string, judged: boolean}} Guest */

export class Match {
  /** @readonly @type {Authority} */
  authority;
  /** @readonly @type {World} */
  world;
  destroyed = false;
  /** @type {Set<Guest>} */
  #guests = new Set();
  /** @type {Host | undefined} */
  #host;
  #now;

  /**
   * @param {HostedGame} hosted
   * @param {object} options
   * @param {string} options.room
   * @param {number} options.now s; here and in other calls, a time before the latest counts as the latest
   * @param {import("../dist/index.js").Checkpoint} [options.checkpoint] to go on from
   * @param {Partial<AuthorityDef> | ((world: World) => Partial<AuthorityDef>)} [options.def] overrides the game's
   *   settings. A function is given the world as the first tick will find it, as a recorder needs.
   */
  constructor(hosted, { room, now, checkpoint, def: overrides }) {
    if (typeof hosted?.createWorld !== "function") throw new TypeError("a hosted game needs a function createWorld");
    const { createWorld, host: makeHost, ...own } = hosted;
    const world = createWorld.call(hosted, room);
    if (typeof world?.createAuthority !== "function") throw new TypeError("createWorld must return a World");
    this.world = world;
    this.#now = now;
    try {
      // Only an authority can read a checkpoint.
      if (checkpoint && typeof overrides === "function") world.resumeAuthority(own, checkpoint, now).destroy();
      const def = { ...own, ...(typeof overrides === "function" ? overrides(world) : overrides), hostAdmits: true };
      this.authority = checkpoint ? world.resumeAuthority(def, checkpoint, now) : world.createAuthority(def, now);
      const host = makeHost?.call(hosted, this.authority, world);
      this.#host = typeof host === "function" ? { update: host } : host;
    } catch (error) {
      this.destroy();
      throw error;
    }
  }

  /** When `advance` is next due. */
  get nextTime() {
    return this.authority.getInfo().nextTime;
  }

  /**
   * Adds a connection. Nothing is sent on the wire before the next advance.
   * @param {HostWire} wire
   * @param {import("../dist/index.js").Transport} transport
   * @param {number} now
   * @param {string} [verifiedKey] who the host knows this to be; it counts in place of the key that the client names
   * @returns {Link}
   */
  accept(wire, transport, now, verifiedKey) {
    const peer = this.authority.connect(transport, this.#at(now));
    const guest = { peer, wire, verifiedKey, judged: false };
    this.#guests.add(guest);
    return {
      peer,
      receive: (bytes, time) => {
        if (this.#guests.has(guest)) this.authority.receive(peer, bytes, this.#at(time));
      },
      close: () => this.#forget(guest),
    };
  }

  /**
   * Lets guests in, runs the ticks that are due and the game's host, sends, and closes the wires that have ended.
   * If the tick throws, the players are told before the error is passed on; then destroy the match.
   * @param {number} now
   */
  advance(now) {
    let failed = true;
    try {
      for (const guest of this.#guests) if (!guest.judged) this.#judge(guest);
      this.authority.advance(this.#at(now));
      this.#host?.update();
      failed = false;
    } finally {
      for (const guest of this.#guests) this.#serve(guest, failed);
    }
  }

  /** Closes every wire without a farewell, so that clients look for the match again, and destroys the world. */
  destroy() {
    if (this.destroyed) return;
    this.destroyed = true;
    for (const guest of this.#guests) this.#hangUp(guest);
    try {
      this.#host?.destroy?.();
    } finally {
      this.authority?.destroy();
      this.world.destroy();
    }
  }

  /** @param {number} now */
  #at(now) {
    if (!Number.isFinite(now)) throw new RangeError(`now must be a finite number of seconds, but is ${now}`);
    return (this.#now = Math.max(this.#now, now));
  }

  /** @param {Guest} guest */
  #judge(guest) {
    const { peer, verifiedKey } = guest;
    const info = this.authority.getPeer(peer);
    if (!info.waiting) return;
    guest.judged = true;
    const refusal = this.#host?.refuse?.({ ...info, key: verifiedKey ?? info.key });
    if (refusal) this.authority.dismiss(peer, refusal);
    else if (verifiedKey === undefined) this.authority.admit(peer);
    else this.authority.admitAs(peer, verifiedKey);
  }

  /**
   * @param {Guest} guest
   * @param {boolean} isLast whether there may be no other advance
   */
  #serve(guest, isLast) {
    const { peer, wire } = guest;
    let sent = false;
    // A send may close the wire, or end the whole match.
    for (let bytes; this.#guests.has(guest) && !wire.isBackedUp?.() && (bytes = this.authority.take(peer)); sent = true)
      wire.send(bytes);
    // A peer that has ended has nothing more to take, so asking only then spares a costly call in each tick.
    if ((sent && !isLast) || !this.#guests.has(guest)) return;
    if (this.authority.getPeer(peer).ending !== "notEnded") this.#hangUp(guest);
  }

  /** @param {Guest} guest */
  #hangUp(guest) {
    this.#forget(guest);
    guest.wire.close();
  }

  /** @param {Guest} guest */
  #forget(guest) {
    if (this.#guests.delete(guest)) this.authority.disconnect(guest.peer);
  }
}

/**
 * The route to a match in the same program, for offline play and for tests. The caller advances the match.
 * @param {Match} match
 * @param {import("./route.js").Clock} [clock] the match's
 * @returns {import("./route.js").Route}
 */
export function inProcess(match, clock = monotonicClock) {
  return {
    transport: "stream",
    open(listener) {
      if (match.destroyed) {
        queueMicrotask(() => listener.close({ reached: true, final: true, reason: "the match is over" }));
        return { send() {}, close() {} };
      }
      const wire = { send: listener.receive, close: () => listener.close({ reached: true }) };
      const link = match.accept(wire, "stream", clock());
      return { send: (bytes) => link.receive(bytes, clock()), close: link.close };
    },
  };
}
