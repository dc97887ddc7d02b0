// Generates one method and its type from a C function. See calls.js for the conventions.
import { CLASSES } from "./classes.js";
import { FLOATS_OUT } from "./codecs.js";
import { STRUCTS } from "./structs.js";
import { parseType, scalarOf } from "./types.js";
import { camel, typeName } from "./words.js";

/**
 * @typedef {import("./codecs.js").Piece} Piece
 * @typedef {import("./headers.js").Parameter} Parameter
 * @typedef {ReturnType<typeof parseType>} Type
 */

/** @type {Record<string, number>} bytes, of the types that come only in lists */
const ITEM_SIZES = { char: 1, void: 1, uint8_t: 1, uint16_t: 2 };

export class Method {
  /** @type {{name: string, fallback?: string, type: () => string}[]} */
  inputs = [];
  /** @type {string[]} the statements before the call */
  setup = [];
  /** @type {Map<string, string>} what C is given, by the name of its parameter */
  words = new Map();
  /** @type {string | undefined} the address at which a refusal is recorded */
  error;
  /** @type {string | undefined} the type of `out` */
  out;
  /** `out` is a list */
  lists = false;

  /**
   * @param {import("./codecs.js").Codecs} codecs
   * @param {import("./headers.js").CFunction} declared
   * @param {import("./calls.js").Call} call
   */
  constructor(codecs, declared, call) {
    this.codecs = codecs;
    this.declared = declared;
    this.call = call;
    [this.owner = "", this.name = ""] = call.name.split(".");
    const waiting = [...declared.parameters];
    for (let parameter; (parameter = waiting.shift());) this.take(parameter, waiting);
    if (call.before) this.setup.push(call.before);
    const { code, type } = this.finish();
    const keeps = call.keeps || call.keepsBy;
    const list = this.inputs.map(({ name, fallback }) => (fallback ? `${name} = ${fallback}` : name));
    this.code = `${this.name}(${list}) { const frame = ${keeps ? "enterKeeping" : "enter"}();
      try { ${this.setup.join("\n")} ${code} } finally { leave(frame); } }`;
    this.type = () => `${codecs.doc(call.doc ?? declared.comment)}${this.name}(${this.signature()}): ${type()};`;
  }

  get outWord() {
    return this.words.get("out") ?? "";
  }

  signature() {
    const lastNeeded = this.inputs.findLastIndex(({ fallback }) => !fallback);
    return this.inputs.map(({ name, type }, index) => `${name}${index > lastNeeded ? "?" : ""}: ${type()}`).join(", ");
  }

  /** @type {(parameter: Parameter, code: string) => string} */
  pass({ name }, code) {
    const word = `${camel(name)}Word`;
    this.setup.push(`const ${word} = ${code};`);
    this.words.set(name, word);
    return word;
  }

  /** @type {(parameter: Parameter, waiting: Parameter[]) => void} */
  take(parameter, waiting) {
    const type = parseType(parameter.type);
    if (type.hidden || this.call.parameters?.[parameter.name]?.hidden) this.words.set(parameter.name, "0");
    else if (type.isError) this.error = this.pass(parameter, `reserve(${this.codecs.sizeOf(type.base)})`);
    else if (type.class && !this.words.size && type.class.name === this.owner) this.takeReceiver(parameter, type);
    else if (parameter.name === "out") this.takeOut(parameter, type, waiting);
    else if (type.pointer && !type.constant && this.codecs.headers.structs.has(type.base)) {
      this.pass(parameter, `reserveZeros(${this.codecs.sizeOf(type.base)})`); // room for a part of the result
    } else this.takeInput(parameter, type, waiting);
  }

  /** @type {(parameter: Parameter, type: Type) => void} */
  takeReceiver(parameter, type) {
    if (!type.class?.destroy) {
      const place = `place(${this.codecs.write(type.base).code}, ${this.codecs.sizeOf(type.base)}, this, "${parameter.name}")`;
      this.written = this.codecs.read(type.base, this.pass(parameter, place));
      return;
    }
    this.setup.push(`const self = use(this, "${this.owner.toLowerCase()}");`);
    this.words.set(parameter.name, "self.address");
    this.error = "self.error";
  }

  /** @type {(parameter: Parameter, type: Type, waiting: Parameter[]) => void} */
  takeOut(parameter, type, waiting) {
    this.out = type.base;
    this.lists = waiting[0]?.name === "capacity";
    if (!this.lists) return void this.pass(parameter, `reserveZeros(${this.codecs.sizeOf(type.base)})`);
    waiting.shift();
    this.words.set("out", "out").set("capacity", "capacity");
    if (this.call.limited) this.inputs.push({ name: "capacity", type: () => "number" });
  }

  /** @type {(parameter: Parameter, type: Type, waiting: Parameter[]) => void} */
  takeInput(parameter, type, waiting) {
    const rule = this.call.parameters?.[parameter.name];
    const name = rule?.name ?? camel(parameter.name);
    const fallback = this.call.defaults?.[parameter.name];
    const scalar = type.pointer ? undefined : scalarOf(this.codecs.headers, type.base, rule);
    const callback = this.codecs.headers.callbacks.get(type.base);
    /** @type {(code: string, type: () => string) => void} */
    const accept = (code, type) => {
      this.inputs.push({ name, fallback, type });
      this.pass(parameter, code);
    };
    if (scalar) {
      const asks = this.declared.name.endsWith("_exists");
      if (asks) accept(`${scalar.convert}(${name} ?? null, "${name}")`, () => `${scalar.input} | undefined`);
      else accept(`${scalar.convert}(${name}, "${name}")`, () => scalar.output);
    } else if (type.class) {
      const { name: className } = type.class;
      this.setup.push(`const ${name}Native = use(${name}, "${className.toLowerCase()}", "${name}");`);
      accept(`${name}Native.address`, () => className);
      // A game's function with no `error` of its own records its refusal in the world.
      if (this.declared.result === "skua_result") this.error ??= `${name}Native.error`;
    } else if (callback) {
      const lent = this.codecs.callback(callback, "callback(");
      accept(
        `${name} === null ? 0 : ((callback, name) => ${lent.code})(${name}, "${name}")`,
        () => `(${lent.type()}) | null`,
      );
    } else if (type.isBytes) {
      const [convert, given] = [
        rule?.as === "file" ? "toContents" : "toBytes",
        rule?.nullable ? `${name} ?? ""` : name,
      ];
      this.setup.push(`const ${name}Bytes = ${convert}(${given}, "${name}");`);
      const place = `placeBytes(${name}Bytes)`;
      if (rule?.nullable) accept(`${name}Bytes.length && ${place}`, () => "Bytes | null");
      else accept(place, () => "Bytes");
      this.words.set(waiting.shift()?.name ?? "", `${name}Bytes.length`);
    } else if (type.base === "char") accept(`placeText(${name}, "${name}")`, () => "string");
    else if (type.pointer && waiting[0]?.name === "count") {
      const item = this.codecs.write(type.base);
      const code = `placeList(${item.code}, ${this.codecs.sizeOf(type.base)}, ${name}, "${name}")`;
      accept(code, () => `readonly ${item.type()}[]`);
      this.words.set(waiting.shift()?.name ?? "", `${name}.length`);
    } else this.takeStruct(parameter, type.base, name, fallback, !waiting.length);
  }

  /** @type {(parameter: Parameter, base: string, name: string, fallback: string | undefined, last: boolean) => void} */
  takeStruct(parameter, base, name, fallback, last) {
    const { code, type } = this.codecs.write(base);
    if (this.call.over && last) {
      const word = this.pass(parameter, this.presentValue(this.call.over));
      this.setup.push(`${code}(${word}, ${name}, "${name}", true);`);
      this.inputs.push({ name, type: () => (STRUCTS[base]?.required ? `Partial<${type()}>` : type()) });
      return;
    }
    const optional = !this.codecs.required(base).length;
    this.inputs.push({ name, fallback: fallback ?? (optional ? "{}" : undefined), type });
    const size = this.codecs.sizeOf(base);
    // A vector has no field to leave out, and is passed too often to clear memory for nothing.
    if (base === "skua_vec2")
      this.setup.push(`${code}(${this.pass(parameter, `reserve(${size})`)}, ${name}, "${name}");`);
    else this.pass(parameter, `place(${code}, ${size}, ${name}, "${name}")`);
    const errorField = this.codecs.struct(base).fields.find((field) => parseType(field.type).isError);
    if (!errorField || this.error) return;
    this.error = "error";
    this.setup.push(`const error = reserve(${this.codecs.sizeOf("skua_error")});`);
    this.setup.push(`setWord(${this.words.get(parameter.name)} + ${errorField.offset}, error);`);
  }

  /**
   * Calls the getter behind a partial setter, and gives the address of what it returned.
   * @param {string} over
   */
  presentValue(over) {
    const [getterName = "", fieldName] = over.split(".");
    const getter = this.codecs.headers.functions.get(getterName);
    if (!getter) throw new Error(`${this.declared.name} is set over ${getterName}, which does not exist`);
    const words = getter.parameters.map(({ name, type }) => {
      if (this.words.has(name)) return this.words.get(name);
      if (parseType(type).pointer) return `reserveZeros(${this.codecs.sizeOf(parseType(type).base)})`;
      return `to${typeName(type)}(${this.inputs[0]?.name}.${camel(name)}, "${camel(name)}")`;
    });
    this.setup.push(`const present = reserve(${this.codecs.sizeOf(getter.result)});`);
    this.setup.push(`clear(self.error); wasm.${getterName}(present, ${words}); check(self.error);`);
    return fieldName
      ? `present + ${this.codecs.field(this.codecs.struct(getter.result), fieldName).offset}`
      : "present";
  }

  /** @type {(base: string, at: string, field: string) => string} */
  isSet(base, at, field) {
    const { type, offset } = this.codecs.field(this.codecs.struct(base), field);
    return this.codecs.read(type, `${at} + ${offset}`).code;
  }

  /**
   * Gives the statements that make the call and check it, leaving what it returned in `result`.
   * @param {boolean} returnsStruct
   */
  invoke(returnsStruct) {
    const { name, result } = this.declared;
    if (returnsStruct) this.setup.push(`const result = reserve(${this.codecs.sizeOf(result)});`);
    const words = [...(returnsStruct ? ["result"] : []), ...this.words.values()];
    const plain = `wasm.${name}(${words})`;
    const made = this.call.forgives ? `forgivingIf(${this.call.forgives}, () => ${plain})` : plain;
    const call = `${returnsStruct ? "" : "const result = "}${made};`;
    if (!this.error && result === "skua_result") throw new Error(`${name} has nowhere to record a refusal`);
    if (!this.error) return `${call} returned();`;
    const answered = this.call.reports && this.isSet(this.out ?? "", this.outWord, String(this.call.nullable));
    const code = result === "skua_result" ? `, ${answered ? `(refresh(), ${answered}) ? 0 : ` : ""}result` : "";
    return `clear(${this.error}); ${call} ${parseType(result).class ? "" : `check(${this.error}${code});`}`;
  }

  /** @returns {Piece} */
  finish() {
    const { result } = this.declared;
    const type = parseType(result);
    const { nullable, keepsBy } = this.call;
    const scalar = type.pointer
      ? undefined
      : scalarOf(this.codecs.headers, type.base, { as: this.call.result, nullable: !!nullable });
    const returnsStruct = !type.pointer && !scalar && result !== "void";
    const call = this.invoke(returnsStruct);
    if (type.class) return this.finishObject(call, type.base);
    if (this.lists) return this.finishList(call, returnsStruct);
    if (this.written) return { code: `${call} return Object.assign(this, ${this.written.code});`, type: () => "this" };
    if (this.out || (!scalar && result !== "void")) {
      const [base, at] = this.out ? [this.out, this.outWord] : [type.base, "result"];
      const value = this.codecs.read(base, at);
      if (!nullable) return { ...value, code: `${call} return ${value.code};` };
      const found = nullable === true ? "result" : this.isSet(base, at, nullable);
      return { code: `${call} return ${found} ? ${value.code} : null;`, type: () => `${value.type()} | null` };
    }
    if (scalar && result !== "skua_result") {
      return { code: `${call} return ${scalar.result("result")};`, type: () => scalar.output };
    }
    const keeping = keepsBy ? `retain(this, ${keepsBy} >>> 0, keep(frame));` : "";
    return { code: `${call} ${keeping} ${this.call.after ?? ""}`, type: () => "void" };
  }

  /** @type {(call: string, base: string) => Piece} */
  finishObject(call, base) {
    const { name, destroy, error } = /** @type {import("./classes.js").Class} */ (CLASSES[base]);
    const code = [
      call,
      `if (result && hasThrown()) wasm.${destroy}(result);`,
      `check(${this.error}, result ? 0 : undefined);`,
      `const made = adopt${name}(result, wasm.${destroy}${error ? "" : ", self.error, frame"});`,
      this.call.keeps ? "retain(made, null, keep(frame));" : "",
      this.call.inherits ? "shareKept(made, self);" : "",
      this.call.after ?? "",
      "return made;",
    ];
    return { code: code.join("\n"), type: () => name };
  }

  /** @type {(size: number) => Piece} */
  floats(size) {
    this.inputs.push({ name: "reuse", fallback: "undefined", type: () => FLOATS_OUT });
    return { code: `readFloats(at, count * ${size}, reuse)`, type: () => FLOATS_OUT };
  }

  /** @type {(base: string, size: number) => Piece} */
  column(base, size) {
    const kind = base === "uint32_t" ? "Uint32Array" : "Float32Array";
    const type = () => `${kind}<ArrayBuffer>`;
    this.inputs.push({ name: "reuse", fallback: "undefined", type });
    return { code: `readColumn(${kind}, at, count * ${size}, reuse)`, type };
  }

  /** @type {(base: string, size: number) => Piece} */
  items(base, size) {
    if (this.call.result === "column") return this.column(base, size);
    return this.call.result === "floats" ? this.floats(size) : this.codecs.readList(base, "at", "count");
  }

  /** @type {(call: string, returnsStruct: boolean) => Piece} */
  finishList(call, returnsStruct) {
    const base = this.out ?? "";
    const size = ITEM_SIZES[base] ?? this.codecs.sizeOf(base);
    const items = this.items(base, size);
    const count = returnsStruct ? this.isSet(this.declared.result, "result", "count") : "result";
    const gathering = this.call.limited
      ? `const out = reserve(toSize(capacity, "capacity") * ${size}); ${call} const at = out, count = ${count};`
      : `const [at, count] = gather(${size}, (out, capacity) => { ${call} return ${count}; });`;
    if (!returnsStruct) return { ...items, code: `${gathering} return ${items.code};` };
    const rest = this.codecs.read(this.declared.result, "result");
    return {
      code: `${gathering} return { ...${rest.code}, ${this.call.list}: ${items.code} };`,
      type: () => `${rest.type()} & { ${this.call.list}: ${items.type()} }`,
    };
  }
}
