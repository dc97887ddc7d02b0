// JavaScript functions as C function pointers.
//
// An exception must not unwind through C, which would leave its work half done. So it is caught here, C is told that
// the callback failed, and the exception is thrown again when C has returned.
import { refuse } from "./error.js";
import { enter, held, leave, refresh, wasm } from "./memory.js";
import { fence } from "./objects.js";

/** @typedef {(...words: number[]) => void} Handler */
/** @typedef {{pointer: number, handler: Handler | null}} Slot */

const FAILED = 1; // as a skua_result

// WebAssembly's codes for the types of arguments.
export const I32 = 0x7f;
export const I64 = 0x7e;

/** @type {{exception: unknown} | null} */
let thrown = null;
let forgiving = false;

/**
 * The slots that are free, by signature. A table cannot shrink, so they are used again.
 * @type {Map<string, Slot[]>}
 */
const freeSlots = new Map();

/**
 * A table holds only WebAssembly functions. This is the least module that makes one of an import: it exports it.
 * @type {(types: number[], answers: boolean) => WebAssembly.Module}
 */
function forwardingModule(types, answers) {
  const [TYPES, IMPORTS, EXPORTS, FUNCTION_TYPE] = [1, 2, 7, 0x60];
  const HEADER = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  const NAME = [1, "f".charCodeAt(0)];
  const FIRST_FUNCTION = [0, 0];
  const list = (/** @type {number[]} */ items) => [items.length, ...items];
  const section = (/** @type {number} */ id, /** @type {number[]} */ entry) => [id, entry.length + 1, 1, ...entry];
  const bytes = [
    ...HEADER,
    ...section(TYPES, [FUNCTION_TYPE, ...list(types), ...list(answers ? [I32] : [])]),
    ...section(IMPORTS, [...NAME, ...NAME, ...FIRST_FUNCTION]),
    ...section(EXPORTS, [...NAME, ...FIRST_FUNCTION]),
  ];
  return new WebAssembly.Module(new Uint8Array(bytes));
}

/** @type {(slot: Slot, words: number[]) => number} */
function run(slot, words) {
  const { depth, passed } = fence;
  fence.depth = held.length;
  fence.passed = [];
  const frame = enter();
  try {
    refresh();
    slot.handler?.(...words);
  } catch (exception) {
    if (forgiving) return FAILED;
    thrown = { exception };
  } finally {
    leave(frame);
    fence.depth = depth;
    fence.passed = passed;
  }
  return thrown ? FAILED : 0;
}

/** @type {(types: number[], answers: boolean) => Slot} */
function makeSlot(types, answers) {
  const table = wasm.__indirect_function_table;
  /** @type {Slot} */
  const slot = { pointer: table.grow(1), handler: null };
  const f = (/** @type {number[]} */ ...given) => run(slot, given);
  table.set(slot.pointer, new WebAssembly.Instance(forwardingModule(types, answers), { f: { f } }).exports.f);
  return slot;
}

/** @type {import("./write.js").Write} */
export function checkFunction(_at, callback, name) {
  if (typeof callback !== "function") refuse(name, callback, "a function");
}

/**
 * Returns a function pointer that lasts until the call ends.
 * @param {unknown} callback the user's
 * @param {string} name
 * @param {boolean} answers C expects a skua_result
 * @param {Handler} handler calls `callback`; it declares each of C's arguments
 * @param {number[]} types of those arguments
 */
export function lend(callback, name, answers, handler, types = Array(handler.length).fill(I32)) {
  checkFunction(0, callback, name);
  const signature = `${types} ${answers}`;
  const free = freeSlots.get(signature) ?? [];
  freeSlots.set(signature, free);
  const slot = free.pop() ?? makeSlot(types, answers);
  slot.handler = handler;
  held.push(() => {
    slot.handler = null;
    free.push(slot);
  });
  return slot.pointer;
}

/**
 * What an asynchronous callback does after its first wait would happen behind the engine's back.
 * @type {(result: unknown, name: string) => void}
 */
export function finished(result, name) {
  if (result instanceof Promise) refuse(`${name}()`, result, "finished when it returns");
}

/**
 * If the condition holds, an exception fails only the callback that threw it, and C decides whether to go on.
 * @type {(condition: boolean, call: () => number) => number}
 */
export function forgivingIf(condition, call) {
  const before = forgiving;
  forgiving = condition;
  try {
    return call();
  } finally {
    forgiving = before;
  }
}

/** Says whether a callback has thrown during the running call. No more of the user's code is run then. */
export const hasThrown = () => thrown !== null;

/** To be called whenever C has returned. */
export function returned() {
  refresh();
  if (!thrown) return;
  const { exception } = thrown;
  thrown = null;
  throw exception;
}
