// Reads and writes as much of WebAssembly's binary format as it takes to put a module's functions in another order.

/** @typedef {Map<number, Buffer>} Sections their contents by id, in order; of custom sections, only the last */

export const SECTION = {
  imports: 2,
  functions: 3,
  exports: 7,
  start: 8,
  elements: 9,
  code: 10,
  data: 11,
  dataCount: 12,
};
const HEADER = Buffer.from([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0]);
const [CALL, BRANCH_TABLE, MISCELLANEOUS, VECTOR] = [0x10, 0x0e, 0xfc, 0xfd]; // opcodes
const FUNCTION_EXPORT = 0;

/**
 * What follows an opcode: so many LEB128 numbers, and then so many bytes.
 * @typedef {[first: number, last: number, numbers: number, bytes?: number][]} Immediates
 * @type {Record<number, Immediates>} by prefix, or 0 for none
 */
const IMMEDIATES = {
  0: [
    [0x00, 0x01, 0], // unreachable, nop
    [0x02, 0x04, 1], // block, loop, if
    [0x05, 0x05, 0], // else
    [0x0b, 0x0b, 0], // end
    [0x0c, 0x0d, 1], // branches
    [0x0f, 0x0f, 0], // return
    [0x11, 0x11, 2], // call_indirect
    [0x1a, 0x1b, 0], // drop, select
    [0x20, 0x24, 1], // locals and globals
    [0x28, 0x3e, 2], // loads and stores
    [0x3f, 0x42, 1], // memory.size, memory.grow, whole constants
    [0x43, 0x43, 0, 4], // f32.const
    [0x44, 0x44, 0, 8], // f64.const
    [0x45, 0xc4, 0], // arithmetic
  ],
  [MISCELLANEOUS]: [
    [0, 7, 0], // saturating conversions
    [10, 10, 2], // memory.copy
    [11, 11, 1], // memory.fill
  ],
  [VECTOR]: [
    [0, 11, 2], // loads and stores
    [12, 13, 0, 16], // constants and shuffles
    [14, 20, 0], // swizzles and splats
    [21, 34, 0, 1], // single lanes
    [35, 83, 0], // comparisons and bits
    [84, 91, 2, 1], // loads and stores of single lanes
    [92, 93, 2], // loads that fill with zeros
    [94, 255, 0], // arithmetic
  ],
};

class Reader {
  at = 0;

  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  byte = () => this.bytes.readUInt8(this.at++);

  number() {
    let value = 0;
    for (let scale = 1, byte = 0x80; byte & 0x80; scale *= 0x80) value += ((byte = this.byte()) & 0x7f) * scale;
    return value;
  }

  sized() {
    const size = this.number();
    return this.bytes.subarray(this.at, (this.at += size));
  }

  /** @type {<Item>(read: () => Item) => Item[]} */
  list = (read) => Array.from({ length: this.number() }, read);
}

/** @type {(value: number) => Buffer} */
const number = (value) => (value < 0x80 ? Buffer.of(value) : Buffer.of((value & 0x7f) | 0x80, ...number(value >>> 7)));
const sized = (/** @type {Buffer} */ bytes) => Buffer.concat([number(bytes.length), bytes]);
const list = (/** @type {Buffer[]} */ items) => Buffer.concat([number(items.length), ...items]);

/** @type {(module: Buffer) => Sections} */
export function readSections(module) {
  const [reader, sections] = [new Reader(module.subarray(HEADER.length)), new Map()];
  while (reader.at < reader.bytes.length) sections.set(reader.byte(), reader.sized());
  return sections;
}

/** @param {Sections} sections */
export const writeSections = (sections) =>
  Buffer.concat([HEADER, ...[...sections].flatMap(([id, contents]) => [Buffer.of(id), sized(contents)])]);

/** @type {(sections: Sections, id: number) => Reader} */
const open = (sections, id) => new Reader(sections.get(id) ?? list([]));

/** @param {Sections} sections */
export function readBodies(sections) {
  const reader = open(sections, SECTION.code);
  return reader.list(() => reader.sized());
}

/** @type {(reader: Reader, opcode: number) => void} */
function skipImmediates(reader, opcode) {
  if (opcode === BRANCH_TABLE) return void [reader.list(() => reader.number()), reader.number()];
  const [prefix, code] = opcode >= MISCELLANEOUS ? [opcode, reader.number()] : [0, opcode];
  const known = IMMEDIATES[prefix]?.find(([first, last]) => first <= code && code <= last);
  if (!known) throw new Error(`IMMEDIATES does not have the instruction ${prefix} ${code}`);
  const [, , numbers, bytes = 0] = known;
  for (let i = 0; i < numbers; i++) reader.number();
  reader.at += bytes;
}

/** @type {(body: Buffer, renumber: (index: number) => Buffer) => Buffer} */
function renumberCalls(body, renumber) {
  const reader = new Reader(body);
  const pieces = [];
  reader.list(() => [reader.number(), reader.byte()]); // the locals
  let copied = 0;
  while (reader.at < body.length) {
    const opcode = reader.byte();
    if (opcode === CALL) {
      pieces.push(body.subarray(copied, reader.at), renumber(reader.number()));
      copied = reader.at;
    } else skipImmediates(reader, opcode);
  }
  return Buffer.concat([...pieces, body.subarray(copied)]);
}

/** @type {(reader: Reader, renumber: (index: number) => Buffer) => Buffer} */
function renumberExport(reader, renumber) {
  const [name, kind, index] = [reader.sized(), reader.byte(), reader.number()];
  return Buffer.concat([sized(name), Buffer.of(kind), kind === FUNCTION_EXPORT ? renumber(index) : number(index)]);
}

/** @type {(reader: Reader, renumber: (index: number) => Buffer) => Buffer} */
function renumberElements(reader, renumber) {
  const start = reader.at;
  if (reader.number()) throw new Error("a segment of elements is not a plain list of functions");
  for (let i = 0; i < 2; i++) skipImmediates(reader, reader.byte()); // its offset: a constant, and an end
  return Buffer.concat([reader.bytes.subarray(start, reader.at), list(reader.list(() => renumber(reader.number())))]);
}

/** @type {(sections: Sections, order: number[]) => void} */
export function reorderFunctions(sections, order) {
  if (sections.has(SECTION.imports) || sections.has(SECTION.start)) {
    throw new Error("the module has imports or a start function: does it call something new in the C library?");
  }
  const places = new Map(order.map((index, place) => [index, place]));
  const renumber = (/** @type {number} */ index) => number(Number(places.get(index)));
  /** @type {(id: number, read: (reader: Reader) => Buffer, moves?: boolean) => void} */
  function rewrite(id, read, moves) {
    const reader = open(sections, id);
    const items = reader.list(() => read(reader));
    sections.set(id, list(moves ? order.flatMap((index) => items[index] ?? []) : items));
  }
  rewrite(SECTION.functions, (reader) => number(reader.number()), true);
  rewrite(SECTION.code, (reader) => sized(renumberCalls(reader.sized(), renumber)), true);
  rewrite(SECTION.exports, (reader) => renumberExport(reader, renumber));
  rewrite(SECTION.elements, (reader) => renumberElements(reader, renumber));
}
