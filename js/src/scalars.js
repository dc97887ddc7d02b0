// Checks of single values on their way into C. Ranges are left to the library, which knows them.
import { refuse } from "./error.js";

/** @typedef {(value: any, name: string, owner?: any, partial?: boolean) => any} Convert */

// Stands for zero where C takes zero as "default". It is too small to act, and its square is still a normal float.
export const LEAST = Math.fround(1e-15);

/** @type {Convert} */
export const toFloat = (value, name) => (Number.isFinite(value) ? value : refuse(name, value, "a finite number"));

/** @type {(low: number, high: number) => Convert} */
const wholeNumbers = (low, high) => (value, name) =>
  Number.isInteger(value) && value >= low && value <= high
    ? value
    : refuse(name, value, `a whole number from ${low} to ${high}`);

export const toInt = wholeNumbers(-(2 ** 31), 2 ** 31 - 1);
export const toSize = wholeNumbers(0, 2 ** 31 - 1);
// JavaScript's bit operators give signed results, so ~2 and 1 << 31 are masks too.
export const toUint = wholeNumbers(-(2 ** 31), 2 ** 32 - 1);
const toSafe = wholeNumbers(0, Number.MAX_SAFE_INTEGER);

/** @type {Convert} */
export const toCount = (value, name) => BigInt(toSafe(value, name));

/** @type {Convert} */
export function toBits(value, name) {
  const exact = Number.isSafeInteger(value) || typeof value === "bigint";
  if (exact && value >= 0 && value < 2n ** 64n) return BigInt(value);
  return refuse(name, value, "a whole number from 0 to 2^53 - 1, or a bigint from 0 to 2^64 - 1");
}

/** @type {Convert} */
export const toBool = (value, name) => (typeof value === "boolean" ? +value : refuse(name, value, "true or false"));

/** @type {(names: string[]) => Convert} */
export const toEnum = (names) => (value, name) => {
  const index = names.indexOf(value);
  return index >= 0 ? index : refuse(name, value, `one of ${names.filter(Boolean).join(", ")}`);
};

// The rest deal with the fields in which C takes zero as "default".

/** @type {(convert: Convert) => Convert} */
export const zeroRefused = (convert) => (value, name) =>
  value === 0 ? refuse(name, value, "other than zero, or left out for the default") : convert(value, name);

/** @type {(convert: Convert) => Convert} */
export const zeroIsNull = (convert) => (value, name) =>
  value === null ? convert(0, name) : zeroRefused(convert)(value, name);

/** @type {Convert} */
export const toLeast = (value, name) => toFloat(value, name) || LEAST;

/**
 * A partial setter starts from what C returned, in which the flag is set.
 * @type {(flag: string) => Convert}
 */
export const toLeastUnless = (flag) => (value, name, owner, partial) =>
  ((owner[flag] ?? partial) ? toFloat : toLeast)(value, name);

/** @type {Convert} */
export const toLimit = (value, name) => (value === Infinity ? 0 : toLeast(value, name));

const ANY_RANGE = 1e15; // SKUA_ANY_RANGE

/** @type {Convert} */
export const toRange = (value, name) => (value === Infinity ? ANY_RANGE : toFloat(value, name));

/**
 * Black becomes the nearest colour to it.
 * @type {Convert}
 */
export const toColor = (value, name) => (value === null ? 0 : toUint(value, name) || 1);
