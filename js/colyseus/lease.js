// One process's right to run one room. Redis refuses the writes of any but the latest holder, which fences the others.
//
// A holder plays on while Redis is away, since its room is only taken over for a client that cannot reach it. But a
// holder that has itself stood still may have been missed, so it waits until Redis confirms that it still holds.
import { logger } from "@colyseus/core";
import { setTimeout as sleep } from "node:timers/promises";
import { LEASE_MS, RECORD_MS, RENEWAL_MS } from "./redis-scripts.js";

/** @typedef {import("../dist/index.js").Checkpoint} Checkpoint */
/** @typedef {"renew" | "release" | "end"} Action */
/** @typedef {(serial: number, action: Action, checkpoint: (string | Buffer)[]) => Promise<string>} Write */

const STALL_MS = LEASE_MS - 2 * RENEWAL_MS; // a renewal may be both due and on its way when a stall begins
const HANDOVER_MS = 10_000; // for which a last checkpoint waits for Redis; supervisors commonly kill after 30 s

/** @param {Uint8Array} bytes */
const asBuffer = (bytes) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

export class Lease {
  /** Gives the state to store with each renewal. @type {() => Checkpoint | undefined} */
  takeCheckpoint = () => undefined;
  #onLost = () => {};
  /** Is fulfilled if another process takes the room. @type {Promise<void>} */
  lost = new Promise((resolve) => (this.#onLost = resolve));

  #write;
  #inheritance;
  #timer;
  #serial = 0;
  /** @type {number | undefined} the count of world changes of the level that Redis has */
  #storedLevel;
  /** The wall clock, unlike the monotonic one, counts a suspended machine's sleep. */
  #lastAwake = Date.now();
  /** The first write whose success ends the doubt after a stall, or 0. */
  #awaitedSerial = 0;
  #renewing = false;
  #over = false;

  /**
   * @param {Write} write
   * @param {string} secret
   * @param {Checkpoint | undefined} checkpoint
   */
  constructor(write, secret, checkpoint) {
    this.#write = write;
    /** The same for every holder, while the match lasts. */
    this.secret = secret;
    this.#inheritance = checkpoint;
    this.#timer = setInterval(() => this.#renew(), RENEWAL_MS).unref();
  }

  /** Whether the last holder left a match to go on with. */
  get inherits() {
    return this.#inheritance !== undefined;
  }

  /** Returns the checkpoint that the last holder left, once, so that its memory is freed. */
  takeInheritance() {
    const checkpoint = this.#inheritance;
    this.#inheritance = undefined;
    return checkpoint;
  }

  /** Whether the room may tick now. */
  mayRun() {
    const now = Date.now();
    const gap = now - this.#lastAwake;
    this.#lastAwake = now;
    if (gap > RECORD_MS) {
      this.#lose(); // the record of any later holder has expired
    } else if (gap > STALL_MS) {
      this.#awaitedSerial = this.#serial + 1;
      void this.#renew();
    }
    return !this.#over && !this.#awaitedSerial;
  }

  /** Stops the room, and leaves its last state for the next holder. Returns whether Redis has that. */
  async handOver() {
    if (!this.#stop()) return false;
    const checkpoint = this.#checkpoint();
    for (const end = Date.now() + HANDOVER_MS; Date.now() < end; await sleep(RENEWAL_MS)) {
      this.#storedLevel = undefined;
      const answer = await this.#store("release", checkpoint);
      if (answer) return answer === "written";
    }
    return false;
  }

  /** Forgets the match, unless it was handed over or lost. If Redis is away, the lease and the checkpoint expire. */
  async end() {
    if (this.#stop()) await this.#store("end");
  }

  async #renew() {
    this.mayRun(); // which notices a stall in a room that does not tick
    if (this.#over || this.#renewing) return;
    this.#renewing = true;
    const serial = this.#serial + 1;
    const answer = await this.#store("renew", this.#checkpoint());
    this.#renewing = false;
    if (answer === "lost") this.#lose();
    else if (answer && serial >= this.#awaitedSerial) this.#awaitedSerial = 0;
  }

  #checkpoint() {
    try {
      return this.takeCheckpoint();
    } catch (error) {
      logger.error(`could not take a checkpoint, so the last one stands: ${error}`);
      return undefined;
    }
  }

  /**
   * Returns Redis's answer, or nothing if it gave none.
   * @param {Action} action
   * @param {Checkpoint} [checkpoint]
   */
  async #store(action, checkpoint) {
    const fields = [];
    if (checkpoint) fields.push(`${checkpoint.tick}`, `${checkpoint.worldChanges}`, asBuffer(checkpoint.state));
    if (checkpoint && checkpoint.worldChanges !== this.#storedLevel) fields.push(asBuffer(checkpoint.level));
    const answer = await this.#write(++this.#serial, action, fields).catch(() => undefined);
    this.#storedLevel = answer === "written" ? checkpoint?.worldChanges : undefined;
    return answer;
  }

  #lose() {
    if (this.#stop()) this.#onLost();
  }

  /** Returns whether it was still held. */
  #stop() {
    const held = !this.#over;
    this.#over = true;
    clearInterval(this.#timer);
    return held;
  }
}
