// Readers of C's memory. Whatever they return is a copy.
import { refuse } from "./error.js";
import { heap, view } from "./memory.js";
import { LEAST } from "./scalars.js";

const WORD = 4; // bytes
export const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** @typedef {(at: number) => number} ReadNumber */
/** @typedef {Float32Array | Uint32Array} Column */

/** @type {ReadNumber} */
export const readFloat = (at) => view.getFloat32(at, true);
/** @type {ReadNumber} */
export const readDouble = (at) => view.getFloat64(at, true);
/** @type {ReadNumber} */
export const readInt = (at) => view.getInt32(at, true);
/** @type {ReadNumber} */
export const readUint = (at) => view.getUint32(at, true);

/**
 * For handles and counts of steps, which fit in a number. It is faster than going by way of a bigint.
 * @type {ReadNumber}
 */
export const readCount = (at) => readUint(at) + readUint(at + WORD) * 2 ** 32;

/** @param {number} at */
export const readBool = (at) => view.getUint8(at) !== 0;

/** @param {number} at */
export const readHash = (at) => view.getBigUint64(at, true);

/** @param {number} at */
export function readBits(at) {
  const number = readCount(at);
  return number <= Number.MAX_SAFE_INTEGER ? number : readHash(at);
}

/** @param {number} value */
export const fromLimit = (value) => (value === LEAST ? 0 : value || Infinity);

/** @type {(value: number, none: number | bigint) => number | null} */
export const nullIf = (value, none) => (value === Number(none) ? null : value);

/** @param {number} at */
export const readText = (at) => (at ? decoder.decode(heap.subarray(at, heap.indexOf(0, at))) : "");

/** @type {(at: number, size: number) => Uint8Array} */
export const readBytes = (at, size) => heap.slice(at, at + size);

/** @type {(at: number, count: number) => Uint16Array} */
export const readCells = (at, count) => new Uint16Array(heap.buffer, at, count).slice();

/** @type {(at: number, size: number, reuse?: unknown) => Float32Array} */
export function readFloats(at, size, reuse) {
  const floats = new Float32Array(heap.buffer, at, size / Float32Array.BYTES_PER_ELEMENT);
  if (reuse === undefined) return floats.slice();
  if (!(reuse instanceof Float32Array)) refuse("reuse", reuse, "a Float32Array");
  if (reuse.length !== floats.length) return floats.slice();
  reuse.set(floats);
  return reuse;
}

/**
 * All the memory that each result of readColumn may grow into. A caller's own array is never written past its end.
 * @type {WeakMap<object, Column>}
 */
const rooms = new WeakMap();

/** @type {(Kind: typeof Float32Array | typeof Uint32Array, at: number, size: number, reuse?: Column) => Column} */
export function readColumn(Kind, at, size, reuse) {
  if (reuse !== undefined && !(reuse instanceof Kind)) refuse("reuse", reuse, `a ${Kind.name}`);
  const length = size / WORD;
  let room = reuse ? (rooms.get(reuse) ?? reuse) : new Kind(length);
  if (room.length < length) room = new Kind(2 * length);
  room.set(new Kind(/** @type {ArrayBuffer} */ (heap.buffer), at, length));
  const column = reuse?.length === length ? reuse : room.subarray(0, length);
  rooms.set(column, room);
  return column;
}

/**
 * @template T
 * @param {(at: number) => T} read
 * @param {number} size of an item
 * @param {number} at
 * @param {number} count
 */
export function readList(read, size, at, count) {
  const items = [];
  for (let i = 0; i < count; i++) items.push(read(at + i * size));
  return items;
}
