// What each C type that fits in a register becomes: its check, its storage, its reader and its TypeScript type.
import { HANDLE_KINDS, handleOffset } from "../src/handles.js";
import { HIDDEN_TYPES } from "./structs.js";
import { CLASSES } from "./classes.js";
import { typeName } from "./words.js";

/**
 * Each is a piece of JavaScript. `read` takes an address, and `result` what a WebAssembly function returned.
 * @typedef {object} Scalar
 * @property {number} size
 * @property {string} convert
 * @property {string} store
 * @property {(at: string) => string} read
 * @property {(value: string) => string} result
 * @property {string} input
 * @property {string} output
 *
 * @typedef {import("./structs.js").Field} Rule
 */

/** @type {(size: number, convert: string, store: string, read: string, result: string, type?: string) => Scalar} */
const scalar = (size, convert, store, read, result, type = "number") => ({
  size,
  convert,
  store,
  read: (at) => read.replace("$", at),
  result: (value) => result.replace("$", value),
  input: type,
  output: type,
});

const INT = scalar(4, "toInt", "store32", "readInt($)", "$");
const BOOL = scalar(1, "toBool", "store8", "readBool($)", "$ !== 0", "boolean");
const COUNT = scalar(8, "toCount", "store64", "readCount($)", "Number($)");

/** @type {Record<string, Scalar>} */
const SCALARS = {
  float: scalar(4, "toFloat", "storeFloat", "readFloat($)", "$"),
  double: scalar(8, "toFloat", "storeDouble", "readDouble($)", "$"),
  int: INT,
  int32_t: INT,
  uint32_t: scalar(4, "toUint", "store32", "readUint($)", "$ >>> 0"),
  size_t: scalar(4, "toSize", "store32", "readUint($)", "$"),
  uint64_t: COUNT,
  bool: BOOL,
  _Bool: BOOL,
};

/** @type {Record<string, Scalar>} */
const FORMS = {
  bool: BOOL,
  hash: scalar(8, "toBits", "store64", "readHash($)", "BigInt.asUintN(64, $)", "bigint"),
  bits: scalar(8, "toBits", "store64", "readBits($)", "BigInt.asUintN(64, $)", "number | bigint"),
};

/** @param {string} type */
export function parseType(type) {
  const [, constant, base = "", pointer, length] = /^(const )?(\w+) ?(\*)?(?:\[(\d+)\])?$/.exec(type) ?? [];
  return {
    base,
    constant: Boolean(constant),
    pointer: Boolean(pointer),
    length: Number(length ?? 0),
    hidden: HIDDEN_TYPES.includes(base),
    isBytes: Boolean(pointer) && ["void", "uint8_t"].includes(base),
    isError: Boolean(pointer) && !constant && base === "skua_error",
    /** @type {import("./classes.js").Class | undefined} */
    class: pointer ? CLASSES[base] : undefined,
  };
}

/** @type {(struct: import("./headers.js").CStruct | undefined) => boolean} */
export const isHandle = (struct) => struct?.fields.length === 1 && struct.fields[0]?.name === "id";

/** @param {string} name of a handle's C type */
export function handleKind(name) {
  const kind = typeName(name).toLowerCase();
  if (!Object.hasOwn(HANDLE_KINDS, kind)) throw new Error(`HANDLE_KINDS in js/src/handles.js does not have ${name}`);
  return kind;
}

/** @type {(plain: Scalar, rule: Rule) => Scalar} */
function withZeroRule(plain, { zero, none, unlimited }) {
  const orNull = { input: "number | null", output: "number | null" };
  /** @type {(value: string) => Scalar["read"]} */
  const nullFor = (value) => (at) => `nullIf(${plain.read(at)}, ${value})`;
  if (unlimited) return { ...plain, convert: "toRange" };
  if (zero === "refused") return { ...plain, convert: `zeroRefused(${plain.convert})` };
  if (zero === "null") return { ...plain, ...orNull, convert: `zeroIsNull(${plain.convert})`, read: nullFor("0") };
  if (none) return { ...plain, ...orNull, convert: `nullIs(${none}, ${plain.convert})`, read: nullFor(none) };
  return zero === "infinite" ? { ...plain, convert: "toLimit", read: (at) => `fromLimit(${plain.read(at)})` } : plain;
}

/**
 * @param {import("./headers.js").Headers} headers
 * @param {string} base
 * @param {Rule} rule
 * @returns {Scalar | undefined}
 */
export function scalarOf(headers, base, rule = {}) {
  const name = typeName(base);
  if (headers.enums.has(base)) {
    return scalar(INT.size, `to${name}`, "store32", `names${name}[readInt($)]`, `names${name}[$]`, name);
  }
  if (isHandle(headers.structs.get(base))) {
    const offset = handleOffset(handleKind(base));
    const [read, result] = [`fromHandle(readCount($), ${offset})`, `fromHandle(Number($), ${offset})`];
    const handle = scalar(COUNT.size, `to${name}`, "store64", read, result, name);
    return { ...handle, input: `${name} | null`, output: rule.nullable ? `${name} | null` : name };
  }
  const plain = SCALARS[base] && (FORMS[rule.as ?? ""] ?? SCALARS[base]);
  return plain && withZeroRule(plain, rule);
}
