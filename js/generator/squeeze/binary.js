// Takes a module apart as far as its instructions, and puts it together again.
// The format: https://webassembly.github.io/spec/core/binary/

/** @typedef {{op: number, index: number, rest: number[]}} Instruction `index` is a local's, label's or function's */
/**
 * @typedef {object} Body
 * @property {number} index by which it is called
 * @property {number} signature
 * @property {number[]} parameters their types
 * @property {number[]} locals likewise
 * @property {Instruction[]} code
 */

export const OP = {
  unreachable: 0x00,
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  else: 0x05,
  end: 0x0b,
  br: 0x0c,
  brIf: 0x0d,
  brTable: 0x0e,
  return: 0x0f,
  call: 0x10,
  callIndirect: 0x11,
  get: 0x20,
  set: 0x21,
  tee: 0x22,
  getGlobal: 0x23,
  setGlobal: 0x24,
  i32Constant: 0x41,
  f32Constant: 0x43,
  i32Add: 0x6a,
  i32Subtract: 0x6b,
  vector: 0xfd,
};
export const [I32, I64, F32, F64, V128] = [0x7f, 0x7e, 0x7d, 0x7c, 0x7b];
const IMMUTABLE = 0;
const ONE_BYTE = 128; // numbers below this take one byte

const HEADER_SIZE = 8;
const SECTION = { type: 1, import: 2, function: 3, global: 6, export: 7, start: 8, element: 9, code: 10, data: 11 };
const DATA_COUNT_SECTION = 12; // only instructions that name a segment need it
const FUNCTION_KIND = 0;
const TABLE_START = [1, 0, 0x41, 1, OP.end]; // one segment, for table 0, from entry 1
const DATA_START = [0, 0x41]; // for memory 0, at a constant address
const INDEXED = [OP.br, OP.brIf, OP.call, OP.get, OP.set, OP.tee];

/** @type {(value: number, low: number, high: number) => boolean} */
const within = (value, low, high) => value >= low && value <= high;

export class Reader {
  /** @param {ArrayLike<number>} bytes */
  constructor(bytes) {
    this.bytes = bytes instanceof Uint8Array ? bytes : Uint8Array.from(bytes);
    this.at = 0;
  }
  get done() {
    return this.at >= this.bytes.length;
  }
  /** @param {number} count */
  take(count) {
    return this.bytes.subarray(this.at, (this.at += count));
  }
  byte() {
    return this.bytes[this.at++] ?? 0;
  }
  /** @returns {number} */
  number() {
    const low = this.byte();
    return low < ONE_BYTE ? low : low - ONE_BYTE + ONE_BYTE * this.number();
  }
  sized() {
    return this.take(this.number());
  }
  /** @type {<T>(item: () => T) => T[]} */
  list(item) {
    return Array.from({ length: this.number() }, item);
  }
}

/** @type {(value: number) => number[]} */
export const number = (value) => (value < ONE_BYTE ? [value] : [ONE_BYTE + (value % ONE_BYTE), ...number(value >>> 7)]);
/** @type {(bytes: Uint8Array) => Buffer} */
const sized = (bytes) => Buffer.concat([Buffer.from(number(bytes.length)), bytes]);

/** @type {(reader: Reader, op: number) => unknown} */
function skipOperands(reader, op) {
  const place = () => [reader.number(), reader.number()];
  if (op === OP.brTable) return [reader.list(() => reader.number()), reader.number()];
  if (op === OP.callIndirect || within(op, 0x28, 0x3e)) return place(); // loads and stores
  if (within(op, OP.block, OP.if) || within(op, 0x23, 0x24) || within(op, 0x3f, 0x42)) return reader.number();
  if (op === 0x43 || op === 0x44) return reader.take(op === 0x43 ? 4 : 8); // float constants
  if (op <= 0x01 || [OP.else, OP.end, OP.return, 0x1a, 0x1b].includes(op) || within(op, 0x45, 0xc4)) return;
  const sub = reader.number();
  if (op === 0xfc && sub <= 7) return; // saturating conversions
  if (op === 0xfc && within(sub, 10, 11)) return reader.take(sub === 10 ? 2 : 1); // memory.copy and memory.fill
  if (op !== OP.vector) throw new Error(`the module has an unknown instruction, 0x${op.toString(16)} ${sub}`);
  if (sub <= 11 || within(sub, 84, 93)) place(); // vector loads and stores
  if (within(sub, 21, 34) || within(sub, 84, 91)) reader.byte(); // a lane
  return within(sub, 12, 13) && reader.take(16); // a constant or a shuffle
}

/** @type {(bytes: Uint8Array) => Pick<Body, "locals" | "code">} */
function readBody(bytes) {
  const reader = new Reader(bytes);
  const locals = reader.list(() => Array(reader.number()).fill(reader.byte())).flat();
  const code = [];
  while (!reader.done) {
    const op = reader.byte();
    const index = INDEXED.includes(op) ? reader.number() : -1;
    const start = reader.at;
    if (index < 0) skipOperands(reader, op);
    code.push({ op, index, rest: [...bytes.subarray(start, reader.at)] });
  }
  return { locals, code };
}

/** @param {Instruction} instruction */
const instructionBytes = ({ op, index, rest }) => [op, ...(index < 0 ? rest : number(index))];

/** @type {(instruction: Instruction, blank: number) => number[]} its bytes, with `blank` for a local's number */
export const blankedBytes = (one, blank) => (within(one.op, OP.get, OP.tee) ? [one.op, blank] : instructionBytes(one));

/** @param {Body} body */
function bodyBytes({ locals, code }) {
  const starts = [...locals.keys()].filter((i) => locals[i] !== locals[i - 1]);
  const runs = starts.flatMap((start, i) => [...number((starts[i + 1] ?? locals.length) - start), locals[start] ?? 0]);
  return sized(Buffer.from([...number(starts.length), ...runs, ...code.flatMap(instructionBytes)]));
}

/** @type {(items: Iterable<number>[]) => Buffer} */
const list = (items) => Buffer.concat([number(items.length), ...items].map((item) => Uint8Array.from(item)));

export class Module {
  /** @type {Map<number, Uint8Array>} */
  #sections = new Map();

  /**
   * It may import only functions, and has at most one segment of table entries and no custom sections.
   * @param {Uint8Array} bytes
   */
  constructor(bytes) {
    const reader = new Reader(bytes);
    this.header = reader.take(HEADER_SIZE);
    while (!reader.done) this.#sections.set(reader.byte(), reader.sized());
    if (this.#sections.has(SECTION.start)) throw new Error("the module has a start function");
    const types = this.#open(SECTION.type);
    const parameters = types.list(() => [types.take(1), types.sized(), types.sized()][1] ?? []);
    const functions = this.#open(SECTION.function);
    const code = this.#open(SECTION.code);
    code.number();
    this.importCount = this.#open(SECTION.import).number();
    /** @type {Body[]} */
    this.bodies = functions
      .list(() => functions.number())
      .map((signature, i) => ({
        index: this.importCount + i,
        signature,
        parameters: [...(parameters[signature] ?? [])],
        ...readBody(code.sized()),
      }));
  }

  /** @param {number} id */
  #open(id) {
    return new Reader(this.#sections.get(id) ?? []);
  }

  /**
   * Moves the functions, and mends whatever names them.
   * @param {Body[]} bodies
   */
  reorder(bodies) {
    const places = new Map(bodies.map(({ index }, i) => [index, this.importCount + i]));
    const moved = (/** @type {number} */ index) => places.get(index) ?? index;
    for (const body of bodies) {
      body.index = moved(body.index);
      for (const instruction of body.code) if (instruction.op === OP.call) instruction.index = moved(instruction.index);
    }
    this.bodies = bodies;

    const exports = this.#open(SECTION.export);
    const entries = exports.list(() => {
      const [name, kind, index] = [exports.sized(), exports.byte(), exports.number()];
      return [...sized(name), kind, ...number(kind === FUNCTION_KIND ? moved(index) : index)];
    });
    this.#sections.set(SECTION.export, list(entries));

    const elements = this.#open(SECTION.element);
    if (elements.done) return;
    if (!Buffer.from(TABLE_START).equals(elements.take(TABLE_START.length))) throw new Error("the table is unexpected");
    const table = list(elements.list(() => number(moved(elements.number()))));
    this.#sections.set(SECTION.element, Buffer.from([...TABLE_START, ...table]));
  }

  /**
   * Returns the instruction that reads it.
   * @type {(constant: Instruction, type: number) => Instruction}
   */
  addGlobal(constant, type) {
    const globals = this.#open(SECTION.global);
    if (globals.done) throw new Error("the module has no globals to add to");
    const count = globals.number();
    const entries = [...globals.take(Infinity), type, IMMUTABLE, ...instructionBytes(constant), OP.end];
    this.#sections.set(SECTION.global, Buffer.from([...number(count + 1), ...entries]));
    return { op: OP.getGlobal, index: -1, rest: number(count) };
  }

  /** The optimiser splits the data at each run of zeros, but those compress better than the segments' headers. */
  joinData() {
    const data = this.#open(SECTION.data);
    const segments = data.list(() => {
      const start = data.at;
      if (!Buffer.from(DATA_START).equals(data.take(DATA_START.length))) throw new Error("the data is unexpected");
      const [address] = [data.number(), data.byte()];
      return { address, header: data.bytes.subarray(start, data.at), bytes: data.sized() };
    });
    const [first] = segments.toSorted((a, b) => a.address - b.address);
    if (!first) return;
    const joined = new Uint8Array(Math.max(...segments.map((one) => one.address + one.bytes.length)));
    for (const { address, bytes } of segments) joined.set(bytes, address);
    this.#sections.set(SECTION.data, list([Buffer.concat([first.header, sized(joined.subarray(first.address))])]));
    this.#sections.delete(DATA_COUNT_SECTION);
  }

  toBytes() {
    this.#sections.set(SECTION.function, list(this.bodies.map(({ signature }) => number(signature))));
    this.#sections.set(SECTION.code, list(this.bodies.map(bodyBytes)));
    return Buffer.concat([this.header, ...[...this.#sections].flatMap(([id, bytes]) => [Buffer.of(id), sized(bytes)])]);
  }
}
