// The way between a client and its authority, with the latency that the player has added.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {{reached: boolean, reason: string}} Closing whether a server ever answered, and its last words if any */
/** @typedef {(parcel: Bytes | Closing, now: number) => void} Receiver */
/**
 * @typedef {object} Wire one connection
 * @property {(bytes: Bytes) => void} send
 * @property {() => void} close
 */
/**
 * @typedef {object} Host where the authority is. All times are in seconds on its clock.
 * @property {(receive: Receiver) => Wire} connect
 * @property {(seconds: number) => number} pass is told how long a frame took, and returns the time
 * @property {(now: number, before: (time: number) => void) => void} [run] lets an authority in this page catch up
 * @property {() => void} [destroy]
 */

/**
 * @param {() => Bytes | null} take gives a client's or an authority's next packet
 * @param {(bytes: Bytes) => void} send
 */
export function sendAll(take, send) {
  for (let bytes = take(); bytes; bytes = take()) send(bytes);
}

/**
 * Holds things back, and never lets one overtake another.
 * @template T
 */
class Delay {
  /** @type {{item: T, due: number}[]} */
  #queue = [];

  /**
   * @param {T} item
   * @param {number} due
   */
  add(item, due) {
    this.#queue.push({ item, due: Math.max(due, this.#queue.at(-1)?.due ?? due) });
  }

  /** @param {number} now */
  take(now) {
    const early = this.#queue.findIndex(({ due }) => due > now);
    return this.#queue.splice(0, early < 0 ? this.#queue.length : early);
  }
}

export class Link {
  /** Seconds added to the round trip. */
  latency = 0;
  /** @type {Delay<Bytes>} */
  #up = new Delay();
  /** @type {Delay<Bytes | Closing>} */
  #down = new Delay();
  #wire;

  /** @param {Host} host */
  constructor(host) {
    this.#wire = host.connect((parcel, now) => this.#down.add(parcel, now + this.latency / 2));
  }

  /**
   * @param {Bytes} bytes
   * @param {number} now
   */
  send(bytes, now) {
    this.#up.add(bytes, now + this.latency / 2);
  }

  /**
   * Puts on the wire what has waited long enough.
   * @param {number} now
   */
  flush(now) {
    for (const { item } of this.#up.take(now)) this.#wire.send(item);
  }

  /**
   * Returns what has arrived, each with its own time, so that the ping does not depend on when frames fall.
   * @param {number} now
   */
  receive(now) {
    return this.#down.take(now);
  }

  close() {
    this.#wire.close();
  }
}
