// Checks of single values on their way into C. Ranges are left to the library, which knows them.
import { refuse } from "./error.js";

/** @typedef {(value: any, name: string, owner?: any, partial?: boolean) => any} Convert */

// Stands for a limit of zero, since C takes zero as no limit. It is too small to act, and its square is still a normal float.
export const LEAST = Math.fround(1e-15);

/** @type {Convert} */
export const toFloat = (value, name) => (Number.isFinite(value) ? value : refuse(name, value, "a finite number"));

/** @type {(low: number, high: number) => Convert} */
export const wholeNumbers = (low, high) => (value, name) =>
  Number.isInteger(value) && value >= low && value <= high
    ? value
    : refuse(name, value, `a whole number from ${low} to ${high}`);

export const toByte = wholeNumbers(0, 255);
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

// The rest deal with values to which C gives a meaning of their own.

/** @type {(convert: Convert) => Convert} */
export const zeroRefused = (convert) => (value, name) =>
  value === 0 ? refuse(name, value, "other than zero, or left out for the default") : convert(value, name);

/** @type {(convert: Convert) => Convert} */
export const zeroIsNull = (convert) => (value, name) =>
  value === null ? convert(0, name) : zeroRefused(convert)(value, name);

/** @type {(none: number | bigint, convert: Convert) => Convert} */
export const nullIs = (none, convert) => (value, name) => (value === null ? none : convert(value, name));

/** @type {Convert} */
export const toLimit = (value, name) => (value === Infinity ? 0 : toFloat(value, name) || LEAST);

const ANY_RANGE = 1e15; // SKUA_ANY_RANGE

/** @type {Convert} */
export const toRange = (value, name) => (value === Infinity ? ANY_RANGE : toFloat(value, name));
