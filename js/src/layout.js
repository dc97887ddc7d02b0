// Layouts: records of fixed types, with the bytes of the equivalent C struct.
import { refuse } from "./error.js";
import { fromHandle, HANDLE_KINDS, handleOffset, toHandle } from "./handles.js";
import { toBits, toBool, toFloat, wholeNumbers } from "./scalars.js";
import { checkKeys, toBytes } from "./write.js";

/**
 * A single value has `read`, and an array or a record has `part`, which finds an item or a field.
 * @typedef {object} Type
 * @property {number} size
 * @property {number} alignment
 * @property {(bytes: DataView, at: number, value: any, name: string) => void} write over zeros; it may fail halfway
 * @property {(bytes: DataView, at: number) => unknown} [read]
 * @property {(key: string) => [type: Type, offset: number] | undefined} [part]
 * @property {() => string[]} [keys]
 * @property {number} [length] of an array
 * @property {boolean} [button]
 */

const MOST_BYTES = 2 ** 24; // SKUA_MAX_GAME_DATA

/**
 * @param {string} kind as in the names of DataView's methods, which ends in its bits
 * @param {import("./scalars.js").Convert} convert
 * @param {(stored: any) => unknown} restore
 * @returns {Type}
 */
function scalar(kind, convert, restore = (stored) => stored) {
  const size = Number(kind.replace(/\D+/, "")) / 8;
  const [get, set] = [`get${kind}`, `set${kind}`].map((name) => Reflect.get(DataView.prototype, name));
  return {
    size,
    alignment: size,
    read: (bytes, at) => restore(get.call(bytes, at, true)),
    write: (bytes, at, value, name) => set.call(bytes, at, convert(value, name), true),
  };
}

/** @type {(value: any, name: string) => number} */
const toFloat32 = (value, name) =>
  Number.isFinite(Math.fround(toFloat(value, name))) ? value : refuse(name, value, "within the range of a float32");

/**
 * Fields that are left out are zero. A vector must have both of its own, and may have others.
 * @type {(fields: [string, Type][], isVector?: boolean) => Type}
 */
function record(fields, isVector) {
  let [end, alignment] = [0, 1];
  const padded = (/** @type {number} */ multiple) => Math.ceil(end / multiple) * multiple;
  /** @type {Map<string, [Type, number]>} */
  const parts = new Map();
  for (const [key, type] of fields) {
    parts.set(key, [type, (end = padded(type.alignment))]);
    end += type.size;
    alignment = Math.max(alignment, type.alignment);
  }
  const keys = [...parts.keys()];
  return {
    size: padded(alignment),
    alignment,
    keys: () => keys,
    part: (key) => parts.get(key),
    write(bytes, at, value, name) {
      if (!isVector) checkKeys(value, name, keys);
      for (const [key, [type, offset]] of parts) {
        const given = value?.[key];
        if (isVector || given !== undefined) type.write(bytes, at + offset, given, `${name}.${key}`);
      }
    },
  };
}

/** @type {(item: Type, length: number) => Type} */
const array = (item, length) => ({
  size: item.size * length,
  alignment: item.alignment,
  length,
  keys: () => Array.from({ length }, (_, index) => `${index}`),
  part: (key) => (key === `${+key >>> 0}` && +key < length ? [item, +key * item.size] : undefined),
  write(bytes, at, items, name) {
    if (typeof items !== "object" || items?.length !== length) refuse(name, items, `an array of ${length}`);
    for (let i = 0; i < length; i++) item.write(bytes, at + i * item.size, items[i], `${name}[${i}]`);
  },
});

const float32 = scalar("Float32", toFloat32);

/** @type {Record<string, Type>} */
const NAMED_TYPES = {
  bool: scalar("Uint8", toBool, Boolean),
  button: { ...scalar("Uint8", toBool, (byte) => byte % 2 === 1), button: true },
  float32,
  float64: scalar("Float64", toFloat),
  uint64: scalar("BigUint64", toBits),
  vec2: record(Object.entries({ x: float32, y: float32 }), true),
};
for (const bits of [8, 16, 32]) {
  NAMED_TYPES[`int${bits}`] = scalar(`Int${bits}`, wholeNumbers(-(2 ** (bits - 1)), 2 ** (bits - 1) - 1));
  NAMED_TYPES[`uint${bits}`] = scalar(`Uint${bits}`, wholeNumbers(0, 2 ** bits - 1));
}
for (const kind in HANDLE_KINDS) {
  if (kind === "peer") continue; // only the authority knows one
  NAMED_TYPES[kind] = scalar("BigUint64", toHandle(kind), (id) => fromHandle(Number(id), handleOffset(kind)));
}

/** @type {WeakMap<object, Type>} */
const layouts = new WeakMap();

/** @param {any} layout */
export const typeOfLayout = (layout) => layouts.get(layout) ?? refuse("layout", layout, "made by createLayout");

/** @type {(given: any, name: string) => Type} */
function declare(given, name) {
  if (typeof given === "string" && Object.hasOwn(NAMED_TYPES, given)) return /** @type {Type} */ (NAMED_TYPES[given]);
  if (Array.isArray(given) && given.length === 2) {
    return array(declare(given[0], `${name}[0]`), wholeNumbers(1, MOST_BYTES)(given[1], `${name}[1]`));
  }
  const fields = given && typeof given === "object" && !Array.isArray(given) ? Object.entries(given) : [];
  if (!fields.length) refuse(name, given, `${Object.keys(NAMED_TYPES).join(", ")}, [type, length] or some fields`);
  return layouts.get(given) ?? record(fields.map(([key, field]) => [key, declare(field, `${name}.${key}`)]));
}

/** @type {(type: Type) => [string, [Type, number]][]} */
const partsOf = (type) => type.keys?.().map((key) => [key, /** @type {[Type, number]} */ (type.part?.(key))]) ?? [];

/** @type {(type: Type, bytes: DataView, at: number) => unknown} */
export function decode(type, bytes, at) {
  if (type.read) return type.read(bytes, at);
  const entries = partsOf(type).map(([key, [inner, offset]]) => [key, decode(inner, bytes, at + offset)]);
  return type.length ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

/** @type {(type: Type, value: unknown, name: string) => Uint8Array} */
export function encode(type, value, name) {
  const bytes = new Uint8Array(type.size);
  type.write(new DataView(bytes.buffer), 0, value, name);
  return bytes;
}

/** @type {(type: Type, mask: Uint8Array, at: number) => Uint8Array} */
function markButtons(type, mask, at) {
  if (type.button) mask[at] = 1;
  for (const [, [inner, offset]] of partsOf(type)) markButtons(inner, mask, at + offset);
  return mask;
}

/** @param {unknown} fields */
export function createLayout(fields) {
  const type = declare(fields, "fields");
  const { size } = type;
  if (!type.part || type.length) refuse("fields", fields, "an object");
  if (size > MOST_BYTES) refuse("the layout's size", size, `at most ${MOST_BYTES} bytes`, "overLimit");
  const layout = Object.freeze({
    size,
    get buttons() {
      return markButtons(type, new Uint8Array(size), 0);
    },
    encode: (value = {}) => encode(type, value, "value"),
    decode(/** @type {unknown} */ given) {
      const bytes = toBytes(given, "bytes");
      if (bytes.length !== size) refuse("bytes.length", bytes.length, `the layout's size, ${size}`);
      return decode(type, new DataView(bytes.buffer, bytes.byteOffset), 0);
    },
  });
  layouts.set(layout, type);
  return layout;
}
