// Reads the declarations, layouts and comments of C headers, as Clang sees them for WebAssembly.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

/**
 * @typedef {{name: string, type: string}} Parameter
 * @typedef {Parameter & {offset: number, comment: string}} CField
 * @typedef {{name: string, comment: string, size: number, fields: CField[]}} CStruct
 * @typedef {{name: string, comment: string, values: {name: string, value: number, comment: string}[]}} CEnum
 * @typedef {{name: string, comment: string, result: string, parameters: Parameter[]}} CFunction
 * @typedef {{name: string, comment: string, value: string}} CConstant
 * @typedef {ReturnType<typeof readHeaders>} Headers
 * @typedef {{kind: string, name?: string, value?: string, loc: {offset: number}, type: {qualType: string},
 *   completeDefinition?: boolean, inner?: Node[]}} Node
 */

const BITS = 8; // in a byte
const MOST_OUTPUT = 1 << 28; // bytes

/** @type {(flags: string[], input: string) => string} */
function clang(flags, input) {
  const common = ["--target=wasm32-wasi", "-ffreestanding", "-x", "c", "-"];
  return execFileSync("clang", [...flags, ...common], { input, encoding: "utf8", maxBuffer: MOST_OUTPUT });
}

/** Finds comments by the byte offsets that Clang gives. */
class Source {
  /** @param {string} text */
  constructor(text) {
    this.bytes = Buffer.from(text);
    this.lines = text.split("\n").map((line) => line.trim());
  }

  /** @param {Node} node */
  lineOf = (node) => this.bytes.subarray(0, node.loc.offset).toString().split("\n").length - 1;

  /** @param {number} line */
  above(line) {
    let first = line;
    while (this.lines[first - 1]?.startsWith("//")) first--;
    return this.lines.slice(first, line).map((text) => text.replace(/^\/\/ ?/, ""));
  }

  /**
   * Functions that follow each other without a gap share the comment above the first.
   * @param {Node} node
   */
  commentOn(node) {
    let line = this.lineOf(node);
    while (node.kind === "FunctionDecl" && /^[^/#}]/.test(this.lines[line - 1] ?? "")) line--;
    return this.above(line).join("\n");
  }

  /** @param {Node} node */
  memberComment(node) {
    const line = this.lineOf(node);
    if (this.lines[line]?.startsWith("typedef")) return "";
    // A comment that starts in lower case goes on from the end of the line before.
    const runsOn = (/** @type {number} */ at) => /^\/\/ [a-z]/.test(this.lines[at] ?? "");
    const above = this.above(line);
    const parts = runsOn(line - above.length) ? [] : above;
    parts.push(this.lines[line]?.split("// ")[1] ?? "");
    for (let next = line + 1; runsOn(next); next++) parts.push(this.lines[next]?.slice("// ".length) ?? "");
    return parts.filter(Boolean).join("\n");
  }

  /**
   * The AST drops the names of a function type's parameters, so they come from the text.
   * @param {Node} node
   * @returns {Parameter[]}
   */
  parametersOf(node) {
    const [, list = ""] = /\((.*?)\);/s.exec(this.bytes.subarray(node.loc.offset).toString()) ?? [];
    return list.split(",").map((text) => {
      const [, type = "", name = ""] = /^\s*(.*?)\s*(\w+)$/s.exec(text) ?? [];
      return { name, type };
    });
  }
}

/** @param {string} dump */
function parseLayouts(dump) {
  const found = dump.matchAll(/Type: struct (\w+)\n[^]*?Size:(\d+)[^]*?FieldOffsets: \[(.*?)\]/g);
  const bytes = (/** @type {string} */ bits) => Number(bits) / BITS;
  return new Map(
    [...found].map(([, name, size = "", offsets = ""]) => [
      name,
      { size: bytes(size), offsets: offsets.split(",").map(bytes) },
    ]),
  );
}

/** @param {string} text */
function parseConstants(text) {
  return [...text.matchAll(/^#define (\w+) +\(?("[^"]*"|0x[\dA-F]+|[-\d][\d.e+-]*)[fu]?\)? *(?:\/\/ (.*))?$/gm)]
    .map(([, name = "", value = "", comment = ""]) => ({ name, value, comment }))
    .filter(({ name }) => !["SKUA_NO_COLOR", "SKUA_AUTO"].includes(name)); // JavaScript has null for these
}

/** @type {(node: Node, kind: string) => (Node & {name: string})[]} */
const children = (node, kind) => /** @type {any} */ ((node.inner ?? []).filter((child) => child.kind === kind));

/** @type {(node: Node | undefined) => string | undefined} */
const valueIn = (node) => node && (node.value ?? valueIn(node.inner?.[0]));

/** @param {string} type */
const resultOf = (type) => type.slice(0, type.indexOf("(")).trim();

/**
 * @param {string[]} files
 * @param {string} includes the folder of the library's headers
 */
export function readHeaders(files, includes) {
  const text = clang(["-E", "-C", "-I", includes], files.map((file) => `#include "${file}"\n`).join(""));
  // A line marker ends in 3 if it is a system header's.
  const own = new Set([...text.matchAll(/^# \d+ "([^<"]+)"(?: 1)?$/gm)].map(([, file = ""]) => file));
  const ownText = [...own].map((file) => readFileSync(file, "utf8")).join("\n");
  const source = new Source(text);
  const dump = (/** @type {string[]} */ ...flags) =>
    clang(["-fsyntax-only", ...flags.flatMap((flag) => ["-Xclang", flag])], text);
  const layouts = parseLayouts(dump("-fdump-record-layouts-simple", "-fdump-record-layouts-complete"));
  /** @type {Node} */
  const unit = JSON.parse(dump("-ast-dump=json"));
  const declared = (/** @type {string} */ kind) =>
    children(unit, kind).filter(({ name }) => name && ownText.includes(name));
  const heading = (/** @type {Node & {name: string}} */ node) => ({ name: node.name, comment: source.commentOn(node) });

  /** @type {Map<string, CFunction>} by the name of a typedef, or "struct.field" */
  const callbacks = new Map();
  /** @type {(key: string, node: Node & {name: string}) => void} */
  function noteCallback(key, node) {
    const type = node.type.qualType;
    if (type.includes("("))
      callbacks.set(key, { ...heading(node), result: resultOf(type), parameters: source.parametersOf(node) });
  }
  for (const node of declared("TypedefDecl")) noteCallback(node.name, node);

  /** @type {CStruct[]} */
  const structs = declared("RecordDecl")
    .filter((node) => node.completeDefinition)
    .map((node) => {
      const layout = layouts.get(node.name);
      if (!layout) throw new Error(`Clang gave no layout for ${node.name}`);
      const fields = children(node, "FieldDecl").map((field, index) => {
        noteCallback(`${node.name}.${field.name}`, field);
        const offset = layout.offsets[index] ?? NaN;
        return { name: field.name, type: field.type.qualType, offset, comment: source.memberComment(field) };
      });
      return { ...heading(node), size: layout.size, fields };
    });

  /** @type {CEnum[]} */
  const enums = declared("EnumDecl").map((node) => {
    let value = -1;
    const values = children(node, "EnumConstantDecl").map((constant) => {
      value = Number(valueIn(constant.inner?.[0]) ?? value + 1);
      return { name: constant.name, value, comment: source.memberComment(constant) };
    });
    return { ...heading(node), values };
  });

  /** @type {CFunction[]} */
  const functions = declared("FunctionDecl").map((node) => ({
    ...heading(node),
    result: resultOf(node.type.qualType),
    parameters: children(node, "ParmVarDecl").map(({ name, type }) => ({ name, type: type.qualType })),
  }));

  /** @type {<T extends {name: string}>(items: T[]) => Map<string, T>} */
  const byName = (items) => new Map(items.map((item) => [item.name, item]));
  const constants = parseConstants(ownText);
  return { structs: byName(structs), enums: byName(enums), functions: byName(functions), callbacks, constants };
}
