// A world's game data as an object. A view holds no address: each access finds the block anew, so nothing goes stale.
import { refuse, SkuaError } from "./error.js";
import { locateData } from "./game-data.js";
import { decode, encode, typeOfLayout } from "./layout.js";
import { heap, view } from "./memory.js";

/**
 * @typedef {import("./layout.js").Type} Type
 * @typedef {{read(type: Type, offset: number): unknown, write(bytes: Uint8Array, offset: number): void}} Block
 */

/** @type {(block: Block, type: Type, start: number, name: string) => object} */
function viewOf(block, type, start, name) {
  const find = (/** @type {string | symbol} */ key) => (typeof key === "string" ? type.part?.(key) : undefined);
  const nameOf = (/** @type {string | symbol} */ key) => name + (type.length ? `[${String(key)}]` : `.${String(key)}`);
  /** @type {(target: object, key: string | symbol) => never} */
  function refuseKey(_target, key) {
    throw new SkuaError("badArgument", `${nameOf(key)} cannot be added or removed: the layout is fixed`);
  }
  /** @type {(target: any, key: string | symbol) => unknown} */
  function get(target, key) {
    const [inner, offset = 0] = find(key) ?? [];
    if (!inner) return target[key];
    if (inner.read) return block.read(inner, start + offset);
    if (!Object.hasOwn(target, key)) target[key] = viewOf(block, inner, start + offset, nameOf(key));
    return target[key];
  }
  // Node's console looks behind a proxy, at its target.
  const target = Object.defineProperty(
    type.length ? Array(type.length) : {},
    Symbol.for("nodejs.util.inspect.custom"),
    {
      value: () => block.read(type, start),
      configurable: true,
    },
  );
  return new Proxy(target, {
    get,
    set(target, key, value) {
      const [inner, offset] = find(key) ?? refuseKey(target, key);
      block.write(encode(inner, value, nameOf(key)), start + offset);
      return true;
    },
    has: (target, key) => Boolean(find(key)) || key in target,
    ownKeys: () => [...(type.keys?.() ?? []), ...(type.length ? ["length"] : [])],
    getOwnPropertyDescriptor: (target, key) =>
      find(key)
        ? { value: get(target, key), writable: true, enumerable: true, configurable: true }
        : Reflect.getOwnPropertyDescriptor(target, key),
    defineProperty: refuseKey,
    deleteProperty: refuseKey,
  });
}

/**
 * An empty block reads as zeros and is sized by the first write, so that reading never changes the world's hash.
 * @type {(world: import("./game-data.js").World, layout: unknown) => object}
 */
export function viewData(world, layout) {
  const whole = typeOfLayout(layout);
  function locate() {
    const { at, size } = locateData(world);
    if (size && size !== whole.size) refuse("the game data's size", size, `the layout's, ${whole.size} bytes`);
    return size && at;
  }
  locate();
  /** @type {Block} */
  const block = {
    read(type, offset) {
      const at = locate();
      return at ? decode(type, view, at + offset) : decode(type, new DataView(new ArrayBuffer(type.size)), 0);
    },
    write(bytes, offset) {
      const at = locate() || (world.resizeData(whole.size), locate());
      heap.set(bytes, at + offset);
    },
  };
  return viewOf(block, whole, 0, "data");
}
