// What the generated calls share: refusals, lists of unknown length, and objects that C owns.
import { returned } from "./callbacks.js";
import { SkuaError } from "./error.js";
import { heap, reserve } from "./memory.js";
import { readInt } from "./read.js";
import { setWord } from "./write.js";

const FIRST_LIST_BYTES = 1 << 16; // a longer list takes a second call

/** @typedef {(at: number) => {code: string, message: string, line: number, column: number}} ReadError */

/**
 * Has a message name fields and functions as JavaScript does. Quoted text is the user's, and so is all that is said
 * about a file.
 * @type {(message: string, names: Record<string, string>) => string}
 */
const reword = (message, names) =>
  message.replace(
    /"[^"]*"|\bskua_\w+|(?<=[a-z])_([a-z])/g,
    (all, letter) => letter?.toUpperCase() ?? names[all] ?? all,
  );

/**
 * Returns the check that follows each call, which throws the refusal at an address if there is one. A call that
 * returns a code is believed over the record, which may be of a refusal that a callback dealt with.
 * @type {(readError: ReadError, codes: string[], codeOffset: number, names: Record<string, string>) =>
 *   {clear: (error: number) => number, check: (error: number, result?: number) => void}}
 */
export const refusals = (readError, codes, codeOffset, names) => ({
  clear(error) {
    setWord(error + codeOffset, 0);
    return error;
  },
  check(error, result) {
    returned();
    const recorded = readInt(error + codeOffset);
    const code = codes[result ?? recorded];
    if (!(result ?? recorded) || !code) return;
    if (!recorded) throw new SkuaError(code, `the call failed with the code "${code}"`);
    const { message, line, column } = readError(error);
    const advised = message
      .replace(/call skua_world_clear_error first$/, "leave it out")
      .replace(/(?<=^destroy_at is 0; give )SKUA_NEVER/, "null");
    let text = line || code === "badFile" ? message : reword(advised, names);
    if (code === "badHandle") text = text.replace("of another", "$& kind or").replace("is zero", "is null");
    throw new SkuaError(code, text, line, column);
  },
});

/**
 * Runs a call that writes up to `capacity` items and returns how many there are, until they all fit.
 * @type {(size: number, call: (out: number, capacity: number) => number) => [at: number, count: number]}
 */
export function gather(size, call) {
  for (let capacity = Math.floor(FIRST_LIST_BYTES / size); ;) {
    const at = reserve(capacity * size);
    const count = call(at, capacity);
    if (count <= capacity) return [at, count];
    capacity = count;
  }
}

/**
 * The constant structs, such as games, that C has handed out. Handing one back gives C its own functions again.
 * @type {WeakMap<object, number>}
 */
const constantAddresses = new WeakMap();

/** @type {(object: object, at: number) => object} */
export function constantAt(object, at) {
  constantAddresses.set(object, at);
  return Object.freeze(object);
}

/** @type {(write: import("./write.js").Write, size: number) => import("./write.js").Write} */
export const constantOr = (write, size) => (at, value, name) => {
  const from = constantAddresses.get(value);
  if (from) heap.copyWithin(at, from, from + size);
  else write(at, value, name);
};
