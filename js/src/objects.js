// The C objects behind worlds, recorders, replays, authorities and clients, and when they may be used and freed.
import { refuse, SkuaError } from "./error.js";
import { held } from "./memory.js";

/**
 * @typedef {object} Native
 * @property {string} noun
 * @property {number} address zero once it is destroyed
 * @property {number} error the address of its latest refusal
 * @property {((address: number) => void) | null} free null if it is only borrowed from C
 * @property {Map<unknown, {users: number, release: () => void}>} kept memory and callbacks that C still points to
 * @property {object[]} needs the objects that C points to from this one, which this keeps from being collected
 * @property {Set<Native>} dependents those that need it, and so are freed before it
 * @property {WeakRef<object>} object
 */

/** @type {WeakMap<object, Native>} */
const natives = new WeakMap();

/** @param {object} object */
const nativeOf = (object) => /** @type {Native} */ (natives.get(object));

/** What a running callback may not touch: the first `depth` things held, but for the objects that C passed to it. */
export const fence = { depth: 0, passed: /** @type {Native[]} */ ([]) };

/** @type {(native: Native, key: unknown) => void} */
function drop(native, key) {
  const kept = native.kept.get(key);
  native.kept.delete(key);
  if (kept && --kept.users === 0) kept.release();
}

/** @param {Native} native */
function release(native) {
  forgotten.unregister(native);
  native.dependents.forEach(release);
  for (const object of native.needs) nativeOf(object).dependents.delete(native);
  native.free?.(native.address);
  native.address = 0;
  for (const key of native.kept.keys()) drop(native, key);
}

const forgotten = new FinalizationRegistry(release);

/**
 * With a `frame`, the new object needs those that the call uses.
 * @type {(Class: Function, parts: Pick<Native, "noun" | "address" | "error" | "free">, frame?: number) => object}
 */
export function adopt(Class, parts, frame = held.length) {
  const object = Object.create(Class.prototype);
  const needs = /** @type {Partial<Native>[]} */ (held).slice(frame).flatMap((item) => item.object?.deref() ?? []);
  const native = { ...parts, needs, dependents: new Set(), kept: new Map(), object: new WeakRef(object) };
  for (const needed of needs) nativeOf(needed).dependents.add(native);
  natives.set(object, native);
  forgotten.register(object, native, native);
  return object;
}

/** @param {Native} native */
function hold(native) {
  for (const object of native.needs) hold(nativeOf(object));
  if (!native.address) throw new SkuaError("destroyed", `the ${native.noun} has been destroyed`);
  if (fence.depth && !fence.passed.includes(native) && held.lastIndexOf(native, fence.depth - 1) >= 0) {
    throw new SkuaError("busy", `the ${native.noun} cannot be used from this callback, which it is waiting for`);
  }
  held.push(native);
  return native;
}

/**
 * Returns what is behind an object, which is then in use until the call ends.
 * @type {(object: any, noun: string, name?: string) => Native}
 */
export function use(object, noun, name = "this") {
  const native = natives.get(object);
  if (native?.noun === noun) return hold(native);
  const wanted = `${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`;
  return refuse(name, object, !native && object instanceof Owner ? `${wanted} itself, not a proxy of one` : wanted);
}

/** Returns the world that the running call took up last. */
export const worldInUse = () =>
  /** @type {Native} */ (/** @type {Native[]} */ (held).findLast((item) => item.noun === "world"));

/** What all the classes with a C object have. */
export class Owner {
  constructor() {
    throw new SkuaError("badArgument", `${new.target.name} is not made with new: see init()`);
  }

  destroy() {
    const native = natives.get(this);
    if (!native?.address) return;
    if (held.includes(native)) throw new SkuaError("busy", `the ${native.noun} cannot be destroyed while it is in use`);
    release(native);
  }

  get destroyed() {
    return !natives.get(this)?.address;
  }
}
if (Symbol.dispose) Object.assign(Owner.prototype, { [Symbol.dispose]: Owner.prototype.destroy });

/** @type {(object: object, key: unknown, release: () => void) => void} */
export function retain(object, key, release) {
  const native = nativeOf(object);
  drop(native, key);
  native.kept.set(key, { users: 1, release });
}

/** @type {(object: object, original: Native) => void} */
export function shareKept(object, original) {
  for (const kept of original.kept.values()) kept.users++;
  nativeOf(object).kept = new Map(original.kept);
}

/**
 * Returns the object for an address that C has passed to a callback. One that C made for itself lasts only as long.
 * @type {(address: number, noun: string, borrow: (address: number, free: null) => object) => object}
 */
export function passed(address, noun, borrow) {
  const known = /** @type {Native[]} */ (held).find((item) => item.address === address);
  const object = known?.object.deref() ?? borrow(address, null);
  const native = nativeOf(object);
  if (!known) held.push(() => /** @type {Owner} */ (object).destroy());
  fence.passed.push(native);
  use(object, noun, noun);
  return object;
}
