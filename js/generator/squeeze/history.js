// The module's code so far, and an estimate of what gzip would save if a local had one number or another.
import { deflateRawSync } from "node:zlib";
import { blankedBytes } from "./binary.js";

/** @import {Body} from "./binary.js" */
/**
 * @typedef {object} Option a number that a variable may have
 * @property {number} worth bits saved, in the places weighed so far
 * @property {number} repeats that it would make in the place being weighed
 * @property {number} best bits saved by the best of those
 */

// The tuning is by trial, and no value is critical.
const WINDOW = 32_000; // bytes that gzip sees back
const SHORTEST_REPEAT = 4; // bytes
const REACH = 16; // bytes that a repeat is followed, each way
const BYTE_BITS = 5.5; // what a byte costs when it is spelled out
const REPEAT_BITS = 7; // what a repeat costs, besides its distance
const PARTS_SHARE = 0.35; // how much of the saving on either side of a local would be had without it
const CHOICE_BITS = 1.5; // for each doubling of the repeats on offer, since others may yet change their numbers
const POPULARITY_BITS = 0.35; // for each doubling of a byte's count, which shortens its Huffman code
const OTHER_BYTES_SHARE = 0.5; // what a byte that is no local's number adds to its count
// Two places are compared if they agree in so many bytes before and after, whatever their locals.
const BYTES_BEFORE = [3, 2, 1, 0, 6, 1, 4];
const BYTES_AFTER = [0, 1, 2, 3, 0, 5, 4];
const NEAREST = 32; // places of each such kind, each way
const CONTEXT = 2000; // bytes that are compressed along with a function, so that its Huffman codes are realistic
const UNKNOWN = 0xffff;

export class History {
  /** @type {number[]} in which locals start unknown */
  #bytes = Array(REACH).fill(0);
  #lastStart = 0;
  /** @type {number[]} by value */
  #counts = Array(256).fill(1);
  /** @type {Map<string, number[]>} the places of locals, by what surrounds them */
  #kinds = new Map();
  /** @type {Map<number, number[]>} for each place in the last function, those with which it is compared */
  #peers = new Map();

  /** @type {(byte: number, change: number) => void} */
  #count(byte, change) {
    if (byte !== UNKNOWN) this.#counts[byte] = (this.#counts[byte] ?? 1) + change;
  }

  /** @type {(places: number[], number?: number) => void} without a number, they become unknown again */
  write(places, number = UNKNOWN) {
    for (const place of places) {
      this.#count(this.#bytes[place] ?? UNKNOWN, -1);
      this.#count((this.#bytes[place] = number), 1);
    }
  }

  /** @type {(place: number, peer: number, step: 1 | -1) => number} how many known bytes agree on one side */
  #agreement(place, peer, step) {
    let length = 0;
    for (let by = step; by * step <= REACH; by += step) {
      const own = this.#bytes[place + by] ?? UNKNOWN;
      const other = this.#bytes[peer + by] ?? UNKNOWN;
      if (own === UNKNOWN || other === UNKNOWN) continue;
      if (own !== other) break;
      length++;
    }
    return length;
  }

  /** @type {(place: number, options: Option[]) => void} adds what each would save there; they are by number */
  #weigh(place, options) {
    const repeating = [];
    let [savedBefore, savedAfter] = [0, 0];
    for (const peer of this.#peers.get(place) ?? []) {
      const before = this.#agreement(place, peer, -1);
      const after = this.#agreement(place, peer, 1);
      const price = REPEAT_BITS + 31 - Math.clz32(Math.abs(place - peer));
      savedBefore = Math.max(savedBefore, before * BYTE_BITS - price);
      savedAfter = Math.max(savedAfter, after * BYTE_BITS - price);
      const length = before + 1 + after;
      const option = length >= SHORTEST_REPEAT && options[this.#bytes[peer] ?? UNKNOWN];
      if (!option) continue;
      if (option.repeats++ === 0) repeating.push(option);
      option.best = Math.max(option.best, length * BYTE_BITS - price);
    }
    for (const option of repeating) {
      option.worth += Math.max(0, option.best - PARTS_SHARE * (savedBefore + savedAfter));
      option.worth += CHOICE_BITS * Math.log2(1 + option.repeats);
      option.best = option.repeats = 0;
    }
  }

  /** @type {(places: number[], numbers: number[]) => number | undefined} the one that saves most in those places */
  choose(places, numbers) {
    /** @type {Option[]} */
    const options = [];
    for (const number of numbers) {
      const worth = places.length * POPULARITY_BITS * Math.log2(this.#counts[number] ?? 1);
      options[number] = { worth, repeats: 0, best: 0 };
    }
    for (const place of places) this.#weigh(place, options);
    const worthOf = (/** @type {number} */ number) => options[number]?.worth ?? 0;
    const most = Math.max(...numbers.map(worthOf));
    return numbers.find((number) => worthOf(number) === most);
  }

  /** Returns a function that tells what the last function really costs, as it is numbered by then. */
  scale() {
    const start = Math.max(0, this.#lastStart - CONTEXT);
    const dictionary = Uint8Array.from(this.#bytes.slice(Math.max(0, start - WINDOW), start));
    return () => deflateRawSync(Buffer.from(this.#bytes.slice(start)), start ? { dictionary } : {}).length;
  }

  /** @type {(place: number) => {alike: number[], rank: number}[]} adds it to the list of each kind that it is of */
  #file(place) {
    const text = String.fromCharCode(...this.#bytes.slice(place - REACH, place + REACH));
    return BYTES_BEFORE.map((before, shape) => {
      const kind = shape + text.slice(REACH - before, REACH + 1 + (BYTES_AFTER[shape] ?? 0));
      const alike = this.#kinds.get(kind) ?? [];
      this.#kinds.set(kind, alike);
      return { alike, rank: alike.push(place) - 1 };
    });
  }

  /**
   * Returns the place of each instruction's operand.
   * @param {Body} body
   */
  append({ code }) {
    this.#lastStart = this.#bytes.length;
    const places = code.map((instruction) => {
      const bytes = blankedBytes(instruction, UNKNOWN);
      for (const byte of bytes) this.#count(byte, OTHER_BYTES_SHARE);
      return this.#bytes.push(...bytes) - bytes.length + 1;
    });
    const locals = places.filter((place) => this.#bytes[place] === UNKNOWN);
    this.#peers.clear();
    for (const [place, kinds] of new Map(locals.map((place) => [place, this.#file(place)]))) {
      const peers = new Set();
      for (const { alike, rank } of kinds)
        for (const peer of alike.slice(Math.max(0, rank - NEAREST), rank + 1 + NEAREST))
          if (peer !== place && place - peer < WINDOW) peers.add(peer);
      this.#peers.set(place, [...peers]);
    }
    return places;
  }
}
