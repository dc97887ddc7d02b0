// Writers of JavaScript values into C's memory. The generated bindings put them together for each struct.
import { refuse, SkuaError } from "./error.js";
import { heap, reserve, reserveZeros, view } from "./memory.js";
import { toByte, toFloat } from "./scalars.js";

/**
 * `partial` says that the memory holds present values, which stay where nothing is given.
 * @typedef {(at: number, value: any, name: string, partial?: boolean, owner?: any) => void} Write
 * @typedef {(convert: import("./scalars.js").Convert) => Write} Store
 * @typedef {[key: string, offset: number, write: Write, fallback?: Fallback]} Field
 * @typedef {(given: any, partial: boolean | undefined, name: string) => unknown} Fallback
 */

/** @type {(store: (at: number, value: any) => void) => Store} */
const storing = (store) => (convert) => (at, value, name, partial, owner) =>
  store(at, convert(value, name, owner, partial));

export const store8 = storing((at, value) => view.setUint8(at, value));
export const store32 = storing((at, value) => view.setUint32(at, value, true));
export const store64 = storing((at, value) => view.setBigUint64(at, value, true));
export const storeFloat = storing((at, value) => view.setFloat32(at, value, true));
export const storeDouble = storing((at, value) => view.setFloat64(at, value, true));

/** @type {(at: number, address: number) => void} */
export const setWord = (at, address) => view.setUint32(at, address, true);

/** @param {unknown} value */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * Any object with an x and a y will do, such as another library's vector.
 * @type {Write}
 */
export function writeVec2(at, value, name) {
  if (!isObject(value)) refuse(name, value, "an object with x and y");
  const { x, y } = value;
  view.setFloat32(at, Number.isFinite(x) ? x : toFloat(x, `${name}.x`), true);
  view.setFloat32(at + Float32Array.BYTES_PER_ELEMENT, Number.isFinite(y) ? y : toFloat(y, `${name}.y`), true);
}

/** @type {(name: string, wanted: string) => never} */
export const missing = (name, wanted) => refuse(name, undefined, wanted);

/** @type {(given: any, name: string, keys: string[]) => void} */
export function checkKeys(given, name, keys) {
  // Promises, URLs and the like have a tag.
  if (!isObject(given) || given[Symbol.toStringTag]) refuse(name, given, `an object that takes ${keys.join(", ")}`);
  for (const key in given) {
    if (!keys.includes(key)) throw new SkuaError("badArgument", `${name} has no "${key}"; it takes ${keys.join(", ")}`);
  }
}

/**
 * @param {Field[]} fields
 * @param {{required?: string[], preset?: Write, open?: boolean, flagOffset?: number}} rules `open` allows other
 *   properties, and the flag is set whatever is given
 * @returns {Write}
 */
export function struct(fields, { required = [], preset, open, flagOffset } = {}) {
  const keys = fields.map(([key]) => key);
  return (at, given, name, partial) => {
    if (!open || !isObject(given)) checkKeys(given, name, keys);
    if (!partial) preset?.(at, given, name);
    if (flagOffset) view.setUint8(at + flagOffset, 1);
    for (const [key, offset, write, fallback] of fields) {
      let value = given[key];
      if (value === undefined) value = fallback?.(given, partial, `${name}.${key}`);
      if (value !== undefined) write(at + offset, value, `${name}.${key}`, partial, given);
      else if (!partial && required.includes(key)) missing(`${name}.${key}`, "given");
    }
  };
}

/**
 * Writes a value to memory that lasts until the call ends, and returns its address.
 * @type {(write: Write, size: number, value: unknown, name: string) => number}
 */
export function place(write, size, value, name) {
  const at = reserveZeros(size);
  write(at, value, name);
  return at;
}

/** @type {(write: Write, size: number) => Write} */
export const pointerTo = (write, size) => (at, value, name) => setWord(at, place(write, size, value, name));

/**
 * Writes one field of the struct that a pointer leads to, which is made on first use.
 * @type {(size: number, preset: Write, offset: number, write: Write) => Write}
 */
export const through = (size, preset, offset, write) => (at, value, name) => {
  if (!view.getUint32(at, true)) setWord(at, place(preset, size, value, name));
  write(view.getUint32(at, true) + offset, value, name);
};

/** @type {(write: Write, size: number, length: number) => Write} */
export const arrayOf = (write, size, length) => (at, items, name) => {
  if (!Array.isArray(items) || items.length !== length) refuse(name, items, `an array of ${length}`);
  for (let i = 0; i < length; i++) write(at + i * size, items[i], `${name}[${i}]`);
};

/** @type {(write: Write, size: number, items: unknown, name: string) => number} */
export function placeList(write, size, items, name) {
  if (!Array.isArray(items)) return refuse(name, items, "an array");
  return place(arrayOf(write, size, items.length), size * items.length, items, name);
}

/** @type {(write: Write, size: number, countOffset: number) => Write} */
export const listOf = (write, size, countOffset) => (at, items, name) => {
  setWord(at, placeList(write, size, items, name));
  setWord(at + countOffset, items.length);
};

/**
 * A tile map's cells, from a plain or a typed array.
 * @type {(countOffset: number) => Write}
 */
export const cellsWithCount = (countOffset) => (at, given, name) => {
  if (!Array.isArray(given) && !given?.BYTES_PER_ELEMENT) refuse(name, given, "an array or a typed array");
  let cells = given;
  if (!(given instanceof Uint16Array)) {
    cells = new Uint16Array(given.length);
    for (let i = 0; i < cells.length; i++) {
      if (typeof given[i] === "number") cells[i] = given[i];
      if (cells[i] !== given[i]) refuse(`${name}[${i}]`, given[i], "a whole number from 0 to 65535");
    }
  }
  setWord(at, placeBytes(toBytes(cells, name)));
  setWord(at + countOffset, cells.length);
};

const encoder = new TextEncoder();

/** @type {(value: unknown, name: string) => Uint8Array} */
export function toBytes(value, name) {
  if (typeof value === "string") return encoder.encode(value);
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  return refuse(name, value, "a typed array, an ArrayBuffer or a string");
}

/** @type {(value: unknown, name: string) => Uint8Array} */
export function toContents(value, name) {
  const isPath = value instanceof URL || (typeof value === "string" && /^[^{\n]+\.\w+$/.test(value));
  return isPath ? refuse(name, value, "a file's contents, not its path") : toBytes(value, name);
}

/** @param {Uint8Array} bytes */
export function placeBytes(bytes) {
  const at = reserve(bytes.length);
  heap.set(bytes, at);
  return at;
}

/** @type {(sizeOffset: number) => Write} */
export const bytesWithSize = (sizeOffset) => (at, value, name) => {
  const bytes = toBytes(value, name);
  setWord(at, placeBytes(bytes));
  setWord(at + sizeOffset, bytes.length);
};

/**
 * A short array of bytes in a struct, from a plain or a typed array. The rest stay zero.
 * @type {(most: number) => Write}
 */
export const bytesUpTo = (most) => (at, given, name) => {
  if (!(Array.isArray(given) || given instanceof Uint8Array) || given.length > most) {
    refuse(name, given, `an array of up to ${most} bytes`);
  }
  for (let i = 0; i < given.length; i++) heap[at + i] = toByte(given[i], `${name}[${i}]`);
};

/** @type {(value: unknown, name: string) => number} */
export function placeText(value, name) {
  if (typeof value !== "string") return refuse(name, value, "a string");
  if (value.includes("\0")) refuse(name, value, "free of zero characters");
  return placeBytes(encoder.encode(`${value}\0`));
}
