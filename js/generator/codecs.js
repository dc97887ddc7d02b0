// Generates the reader, the writer and the types of each struct that a call uses, and of each callback.
import { STRUCTS } from "./structs.js";
import { parseType, scalarOf } from "./types.js";
import { camel, docWriter, typeName } from "./words.js";

/**
 * @typedef {import("./headers.js").CField} CField
 * @typedef {import("./headers.js").CStruct} CStruct
 * @typedef {import("./structs.js").Field} Rule
 * @typedef {CField & {key: string, rule: Rule, struct: CStruct, via?: CField}} Member `via` points to `struct`
 * @typedef {{code: string, type: () => string}} Piece a type is known only once all uses are
 */

/** @type {(at: string, offset: number) => string} */
const plus = (at, offset) => (offset ? `${at} + ${offset}` : at);

/** @type {(type: string, length?: number) => string} */
function listType(type, length) {
  if (length) return `[${Array(length).fill(type).join(", ")}]`;
  return type.includes(" ") ? `(${type})[]` : `${type}[]`;
}

/** @param {string} name of a struct that has a preset */
function presetOf(name) {
  const { preset, presetOf: argument } = STRUCTS[name] ?? {};
  return argument ? `(at, given, name) => wasm.${preset}(at, ${argument})` : `(at) => wasm.${preset}(at)`;
}

const BYTES_OUT = "Uint8Array<ArrayBuffer>";
export const FLOATS_OUT = "Float32Array<ArrayBuffer>";

export class Codecs {
  /** @param {import("./headers.js").Headers} headers */
  constructor(headers) {
    this.headers = headers;
    this.doc = docWriter(headers);
    /** @type {Map<string, Piece>} in the order in which they can be defined */
    this.writers = new Map();
    /** @type {Map<string, Piece>} */
    this.readers = new Map();
  }

  /** @param {string} name */
  struct(name) {
    const struct = this.headers.structs.get(name);
    if (!struct) throw new Error(`no rule converts the type ${name}`);
    return struct;
  }

  /** @type {(struct: CStruct, name: string | undefined) => CField} */
  field(struct, name) {
    const field = struct.fields.find((field) => field.name === name);
    if (!field) throw new Error(`${struct.name} has no field ${name}`);
    return field;
  }

  /** @param {string} base */
  sizeOf = (base) => scalarOf(this.headers, base)?.size ?? this.struct(base).size;

  /** @param {string} name */
  required(name) {
    const { required = [] } = STRUCTS[name] ?? {};
    return required === "all" ? this.members(name).map(({ key }) => key) : required.map(camel);
  }

  /** @type {(name: string) => Member[]} */
  members(name) {
    const struct = this.struct(name);
    const rules = STRUCTS[name]?.fields ?? {};
    for (const field of Object.keys(rules)) this.field(struct, field);
    const served = Object.values(rules)
      .flatMap(({ count, context }) => [count, context])
      .concat("from_defaults");
    return struct.fields.flatMap((field) => {
      const type = parseType(field.type);
      /** @type {Rule} */
      const rule = rules[field.name] ?? (field.name.startsWith("user_data") ? { as: "bits" } : {});
      if (rule.hidden || rule.always || type.hidden || type.isError || served.includes(field.name)) return [];
      if (rule.inline) return this.members(type.base).map((member) => ({ ...member, via: field }));
      if (/\bdefault\b/.test(field.comment) && !rule.zero && !STRUCTS[name]?.preset) {
        throw new Error(`${name}.${field.name} has a default, so STRUCTS must say what zero means`);
      }
      return [{ ...field, key: rule.name ?? camel(field.name), rule, struct }];
    });
  }

  /** @type {(name: string) => Member[]} */
  addedMembers(name) {
    const placeless = { type: "", offset: 0, comment: "", struct: this.struct(name) };
    return Object.entries(STRUCTS[name]?.added ?? {}).map(([key, rule]) => ({ ...placeless, name: key, key, rule }));
  }

  /**
   * A struct that goes both ways has two types, since what goes in may leave fields out.
   * @type {(name: string, way: "input" | "output") => string}
   */
  nameOf(name, way) {
    const plain = typeName(name);
    const { required, constant } = STRUCTS[name] ?? {};
    if (!this.readers.has(name) || !this.writers.has(name) || required === "all" || constant) return plain;
    if (name.endsWith("_def")) return way === "input" ? plain : `Full${plain}`;
    return way === "input" ? `${plain}Options` : plain;
  }

  /**
   * Gives the expression that reads a value at an address.
   * @type {(base: string, at: string, rule?: Rule) => Piece}
   */
  read(base, at, rule) {
    const scalar = scalarOf(this.headers, base, rule);
    if (scalar) return { code: scalar.read(at), type: () => scalar.output };
    if (base === "skua_bytes") {
      const [data, size] = this.struct(base).fields.map(({ offset }) => `readUint(${plus("at", offset)})`);
      return { code: `((at) => readBytes(${data}, ${size}))(${at})`, type: () => BYTES_OUT };
    }
    if (!this.readers.has(base)) this.readers.set(base, this.defineReader(base));
    return { code: `read${typeName(base)}(${at})`, type: () => this.nameOf(base, "output") };
  }

  /** @type {(base: string, at: string, count: string, rule?: Rule, length?: number) => Piece} */
  readList(base, at, count, rule, length) {
    if (base === "char") return { code: `readText(${at})`, type: () => "string" };
    if (["void", "uint8_t"].includes(base)) return { code: `readBytes(${at}, ${count})`, type: () => BYTES_OUT };
    if (base === "uint16_t") return { code: `readCells(${at}, ${count})`, type: () => "Uint16Array<ArrayBuffer>" };
    const size = this.sizeOf(base);
    if (rule?.as === "floats") {
      return { code: `readFloats(${at}, ${count} * ${size})`, type: () => FLOATS_OUT };
    }
    const item = this.read(base, "at", rule);
    const reader = /^(\w+)\(at\)$/.exec(item.code)?.[1] ?? `(at) => ${item.code}`;
    return { code: `readList(${reader}, ${size}, ${at}, ${count})`, type: () => listType(item.type(), length) };
  }

  /** @type {(member: Member) => Piece} */
  readMember({ name, type, offset, rule, struct, via }) {
    const place = (/** @type {number} */ offset) => plus("at", offset);
    const at = via ? plus(`readUint(${place(via.offset)})`, offset) : place(offset);
    const { base, pointer, length } = parseType(type);
    const start = pointer ? `readUint(${at})` : at;
    const callback = this.headers.callbacks.get(`${struct.name}.${name}`);
    const body = STRUCTS[struct.name]?.constant?.[name];
    if (callback && body) return { code: `(${this.callback(callback, "").names}) => ${body}`, type: () => "" };
    if (rule.count) return this.readList(base, start, `readInt(${place(this.field(struct, rule.count).offset)})`, rule);
    if (length || base === "char") return this.readList(base, start, String(length), rule, length);
    if (pointer || !base) throw new Error(`no rule reads ${struct.name}.${name}`);
    const value = this.read(base, at, rule);
    const needed = STRUCTS[base]?.nullWithout;
    if (!needed) return value;
    const isSet = `readUint(${plus(at, this.field(this.struct(base), needed).offset)})`;
    return { code: `${isSet} ? ${value.code} : null`, type: () => `${value.type()} | null` };
  }

  /** @type {(name: string, way: "input" | "output", lines: string[]) => string} */
  declare(name, way, lines) {
    const doc = this.doc(STRUCTS[name]?.doc ?? this.struct(name).comment);
    return `${doc}export interface ${this.nameOf(name, way)} {\n${lines.join("\n")}\n}`;
  }

  /** @param {Member} member */
  memberDoc = ({ rule, comment }) => this.doc(rule.doc ?? comment);

  /** @type {(name: string) => Piece} */
  defineReader(name) {
    const members = this.members(name).filter(({ rule }) => !rule.inputOnly);
    const constant = STRUCTS[name]?.constant;
    const fields = members.map((member) => ({ member, ...this.readMember(member) }));
    const object = `{ ${fields.map(({ member, code }) => `${member.key}: ${code}`).join(", ")} }`;
    const body = constant ? `const constant = ${object}; return constantAt(constant, at);` : `return ${object};`;
    const typed = fields.filter(({ member }) => !member.rule.untyped);
    const lines = () => typed.map(({ member, type }) => `${this.memberDoc(member)}${member.key}: ${type()};`);
    return {
      code: `function read${typeName(name)}(at) { ${body} }`,
      type: () => (constant ? "" : this.declare(name, "output", lines())),
    };
  }

  /**
   * Gives the function that writes a value.
   * @type {(base: string, rule?: Rule) => Piece}
   */
  write(base, rule) {
    const scalar = scalarOf(this.headers, base, rule);
    if (scalar) return { code: `${scalar.store}(${scalar.convert})`, type: () => scalar.input };
    if (base === "skua_vec2") return { code: "writeVec2", type: () => "Vec2" };
    if (base === "skua_bytes") {
      return { code: `bytesWithSize(${this.field(this.struct(base), "size").offset})`, type: () => "Bytes" };
    }
    if (!this.writers.has(base)) this.writers.set(base, this.defineWriter(base));
    return { code: `write${typeName(base)}`, type: () => this.nameOf(base, "input") };
  }

  /** @type {(member: Member) => Piece} */
  writeMember({ name, type, offset, rule, struct }) {
    const { base, pointer, length, isBytes, class: owner } = parseType(type);
    const distance = (/** @type {string} */ other) => this.field(struct, other).offset - offset;
    const { written } = rule;
    if (written) return { code: written.code, type: () => written.type };
    const callback = this.headers.callbacks.get(`${struct.name}.${name}`);
    if (callback) {
      const lent = this.callback(callback, "callback.call(owner, ");
      return { code: `store32((callback, name, owner) => ${lent.code})`, type: lent.type };
    }
    if (owner?.destroy) {
      const code = `store32((object, name) => use(object, "${owner.name.toLowerCase()}", name).address)`;
      return { code, type: () => owner.name };
    }
    if (base === "char" && pointer) return { code: "store32(placeText)", type: () => "string" };
    if (isBytes && rule.count) return { code: `bytesWithSize(${distance(rule.count)})`, type: () => "Bytes" };
    if (base === "uint8_t" && length) return { code: `bytesUpTo(${length})`, type: () => "ArrayLike<number>" };
    if (base === "uint16_t" && rule.count)
      return { code: `cellsWithCount(${distance(rule.count)})`, type: () => "ArrayLike<number>" };
    if (!base || isBytes || base === "char") throw new Error(`no rule writes ${struct.name}.${name}`);
    const item = this.write(base, rule);
    const sized = `${item.code}, ${this.sizeOf(base)}`;
    const list = () => `readonly ${listType(item.type(), length)}`;
    if (rule.count) return { code: `listOf(${sized}, ${distance(rule.count)})`, type: list };
    if (length) return { code: `arrayOf(${sized}, ${length})`, type: list };
    return pointer ? { ...item, code: `pointerTo(${sized})` } : item;
  }

  /** @type {(name: string) => Piece} */
  defineWriter(name) {
    const { preset, open, constant, options, fields: fieldRules = {} } = STRUCTS[name] ?? {};
    const fields = [...this.members(name), ...this.addedMembers(name)].map((member) => ({
      member,
      ...this.writeMember(member),
    }));
    const entries = fields.map(({ member: { key, offset, rule, via, struct }, code }) => {
      const where = `${via?.offset ?? offset}, ${via ? `through(${struct.size}, ${presetOf(struct.name)}, ${offset}, ${code})` : code}`;
      return `["${key}", ${where}${rule.fallback ? `, (given, partial, name) => ${rule.fallback}` : ""}]`;
    });
    const required = this.required(name);
    const always = this.struct(name).fields.find((field) => fieldRules[field.name]?.always);
    const rules = [
      required.length && `required: ${JSON.stringify(required)}`,
      preset && `preset: ${presetOf(name)}`,
      always && `flagOffset: ${always.offset}`,
      open && "open: true",
    ];
    const writer = `struct([${entries}]${rules.some(Boolean) ? `, { ${rules.filter(Boolean)} }` : ""})`;
    const typed = fields.filter(({ member }) => options?.includes(member.name) ?? true);
    const lines = () =>
      typed.map(
        ({ member, type }) =>
          `${this.memberDoc(member)}${member.key}${required.includes(member.key) ? "" : "?"}: ${type()};`,
      );
    const sharesType = () =>
      !constant && this.readers.has(name) && this.nameOf(name, "input") === this.nameOf(name, "output");
    return {
      code: `const write${typeName(name)} = ${constant ? `constantOr(${writer}, ${this.sizeOf(name)})` : writer};`,
      type: () => (sharesType() ? "" : this.declare(name, "input", lines())),
    };
  }

  /**
   * Gives the expression that lends C the function `callback`, whose name is in `name`.
   * @param {import("./headers.js").CFunction} declared
   * @param {string} call the start of the call, up to its first argument
   */
  callback({ result, parameters }, call) {
    /** @type {(Piece & {name: string})[]} */
    const given = [];
    const words = parameters.map((_, index) => `word${index}`);
    for (let index = 0; index < parameters.length; index++) {
      const { name, type } = /** @type {import("./headers.js").Parameter} */ (parameters[index]);
      const { base, isBytes, pointer, class: owner } = parseType(type);
      const word = `word${index}`;
      if (name === "context") continue;
      if (!pointer) throw new Error(`no rule passes ${type} to a callback`);
      if (owner) {
        const code = `passed(${word}, "${owner.name.toLowerCase()}", adopt${owner.name})`;
        given.push({ name, code, type: () => owner.name });
      } else given.push({ name, ...(isBytes ? this.readList(base, word, `word${++index}`) : this.read(base, word)) });
    }
    const invocation = `${call}${given.map(({ code }) => code)})`;
    const written = this.headers.structs.has(result) ? this.write(result) : undefined;
    const body = written
      ? `heap.fill(0, out, out + ${this.sizeOf(result)}); if (!hasThrown()) ${written.code}(out, ${invocation} ?? {}, name + "()");`
      : `if (!hasThrown()) finished(${invocation}, name);`;
    const signature = () => given.map(({ name, type }) => `${camel(name)}: ${type()}`).join(", ");
    return {
      names: given.map(({ name }) => name).join(),
      code: `lend(callback, name, ${result === "skua_result"}, (${written ? ["out", ...words] : words}) => { ${body} })`,
      type: () => `(${signature()}) => ${written ? `${written.type()} | undefined` : "void"}`,
    };
  }
}
