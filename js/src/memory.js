// The WebAssembly instance, its memory, and what each call holds while it runs. Calls nest, since callbacks make them.
// Growth detaches the views, so refresh() follows whatever may allocate, and no view is ever handed out.
import { SkuaError } from "./error.js";

const SCRATCH_BYTES = 1 << 18; // arguments and results that do not fit here come from the allocator
const ALIGNMENT = 8;
const MOST_BYTES = 2 ** 31 - 1;

/**
 * @typedef {{memory: WebAssembly.Memory, __indirect_function_table: WebAssembly.Table, _initialize(): void,
 *   module_allocate(size: number): number, module_release(at: number): void,
 *   skua_authority_get_world(authority: number): number,
 *   skua_client_read_confirmed(client: number, read: number, context: number): number,
 *   skua_world_get_data(world: number, size: number): number}} Exports
 */

/** @type {Exports} */
export let wasm;
/** @type {DataView} */
export let view;
/** @type {Uint8Array} */
export let heap = new Uint8Array();

let scratchTop = 0;
let scratchEnd = 0;

/**
 * For each running call: where its scratch memory starts, then the objects that it uses and what it must release.
 * @type {(number | object | (() => void))[]}
 */
export const held = [];

export function refresh() {
  if (heap.length) return;
  // malloc grows the memory by as little as a page, and V8 answers each growth of a large one with a full collection.
  // A block that is freed at once stays in malloc's hands, and its pages cost nothing until they are used.
  wasm.module_release(wasm.module_allocate(wasm.memory.buffer.byteLength >>> 3));
  heap = new Uint8Array(wasm.memory.buffer);
  view = new DataView(wasm.memory.buffer);
}

/** @param {number} size */
function allocate(size) {
  const at = size <= MOST_BYTES && wasm.module_allocate(size || 1);
  refresh();
  if (!at) throw new SkuaError("outOfMemory", `there is no memory for ${size} bytes`);
  return at;
}

/** @param {WebAssembly.Instance} instance */
export function attach(instance) {
  wasm = /** @type {Exports} */ (instance.exports);
  wasm._initialize();
  scratchTop = allocate(SCRATCH_BYTES);
  scratchEnd = scratchTop + SCRATCH_BYTES;
}

/** Starts a call, and returns what to give leave(). */
export function enter() {
  return held.push(scratchTop) - 1;
}

/** Starts a call whose memory is to outlast it: see keep(). */
export function enterKeeping() {
  const frame = enter();
  scratchTop = scratchEnd;
  return frame;
}

/** @param {number} frame */
export function leave(frame) {
  while (held.length > frame + 1) {
    const item = held.pop();
    if (typeof item === "function") item();
  }
  scratchTop = /** @type {number} */ (held.pop());
}

/**
 * Takes over what the call would have released, and returns the function that releases it.
 * @param {number} frame
 */
export function keep(frame) {
  const items = held.splice(frame + 1);
  return () => items.forEach((item) => typeof item === "function" && item());
}

/**
 * Returns memory that lasts until the call ends.
 * @param {number} size
 */
export function reserve(size) {
  const start = scratchTop;
  if (size < scratchEnd - start) {
    scratchTop += (size + ALIGNMENT - 1) & -ALIGNMENT;
    return start;
  }
  const at = allocate(size);
  held.push(() => wasm.module_release(at));
  return at;
}

/** @param {number} size */
export function reserveZeros(size) {
  const at = reserve(size);
  heap.fill(0, at, at + size);
  return at;
}
