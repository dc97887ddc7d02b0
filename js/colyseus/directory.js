// Which process runs each room, kept in Redis. Colyseus's own Redis matchmaking cannot promise one room to a name: its
// lock gives up after half a second, it doubles a full room, and it takes two timeouts of 2 s to notice a dead process.
import { logger } from "@colyseus/core";
import { Redis } from "ioredis";
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Lease } from "./lease.js";
import { LEASE_MS, RENEWAL_MS, SCRIPTS } from "./redis-scripts.js";
import { Refusal } from "./refusal.js";

/** @typedef {(...words: (string | number | Buffer)[]) => Promise<any>} Command */

const PULSE_KEY = "skua:node:pulse";
const POLL_MS = 100;

/** ioredis would queue and repeat commands through an outage. A late one is of no use here, so they fail at once. */
const CONNECTION = {
  lazyConnect: true,
  enableOfflineQueue: false,
  autoResendUnfulfilledCommands: false,
  maxRetriesPerRequest: 0,
  retryStrategy: () => RENEWAL_MS / 2, // so that owners renew before anything is taken over
  reconnectOnError: (/** @type {Error} */ error) => error.message.includes("READONLY"), // a failover made it a replica
  connectTimeout: LEASE_MS,
  socketTimeout: 2 * LEASE_MS,
  scripts: SCRIPTS,
};

export class Directory {
  /** Whether Redis answered last time. */
  isUp = true;
  #redis;
  /** @type {NodeJS.Timeout | undefined} */
  #pulse;

  /** @param {string} url */
  constructor(url) {
    if (!/^(rediss?:\/\/|\/)/.test(url)) throw new TypeError("Redis's URL must start with redis://, rediss:// or /");
    this.#redis = /** @type {Redis & Record<keyof typeof SCRIPTS | "skuaClaimBuffer", Command>} */ (
      new Redis(url, CONNECTION)
    );
  }

  /** Fails, with the cause, if Redis cannot be used. Later outages are waited out. */
  async connect() {
    /** @type {Error | undefined} */
    let cause;
    this.#redis.on("error", (error) => (cause ??= error));
    try {
      await this.#redis.connect();
      await this.#redis.skuaPulse(PULSE_KEY);
      if (cause) throw cause; // ioredis goes on in database 0 if the URL's does not exist
    } catch (error) {
      throw new Error(`cannot use Redis: ${(cause ?? /** @type {Error} */ (error)).message}`, { cause: error });
    }
    this.#pulse = setInterval(() => this.#redis.skuaPulse(PULSE_KEY).catch(this.#noteFailure), RENEWAL_MS).unref();
  }

  close() {
    clearInterval(this.#pulse);
    this.#redis.disconnect();
  }

  /**
   * Returns the lease of a room, or the address of the process that holds it. It waits out the lease of a missed one.
   * @param {string} name
   * @param {string} own this process's address
   * @param {string} missed
   * @returns {Promise<Lease | string>}
   */
  async claim(name, own, missed) {
    const holder = [PULSE_KEY, `skua:node:room:${name}`, randomUUID(), own];
    /** @type {string | undefined} */
    let firstExpiry;
    for (; ; await sleep(POLL_MS)) {
      const [verdict, ...fields] = await this.#watch(this.#redis.skuaClaimBuffer(...holder, missed, randomUUID()));
      if (`${verdict}` === "claimed") return this.#leaseOf(holder, fields);
      if (`${verdict}` === "unsettled") continue;
      const [address, expiry] = fields.map(String);
      if (`${verdict}` === "held" && expiry === (firstExpiry ??= expiry)) continue;
      if (address !== own) return address;
      logger.error(`another process has the public address ${own} too; each needs its own`);
      throw new Refusal("moving", "the room's host cannot be found");
    }
  }

  /**
   * @param {string[]} holder
   * @param {Buffer<ArrayBuffer>[]} fields
   */
  #leaseOf(holder, [secret, tick, changes, level, state]) {
    const checkpoint = level && state && { tick: Number(`${tick}`), worldChanges: Number(`${changes}`), level, state };
    /** @type {import("./lease.js").Write} */
    const write = (serial, action, fields) =>
      this.#watch(this.#redis.skuaWrite(...holder, serial, `${secret}`, action, ...fields));
    return new Lease(write, `${secret}`, checkpoint ?? undefined);
  }

  /** @param {Promise<any>} command */
  async #watch(command) {
    try {
      const answer = await command;
      if (!this.isUp) logger.warn("Redis is back");
      this.isUp = true;
      return answer;
    } catch (error) {
      this.#noteFailure(error);
      throw new Refusal("redis", "matchmaking is away for the moment");
    }
  }

  #noteFailure = (/** @type {unknown} */ error) => {
    if (this.isUp) logger.error(`Redis is away, so matches go on without checkpoints and no room opens: ${error}`);
    this.isUp = false;
  };
}
