// Generates the entry module and its types from the headers, and refuses headers that the tables do not cover.
import { CALLS } from "./calls.js";
import { CLASSES, COVERED_OTHERWISE, HAND_WRITTEN } from "./classes.js";
import { Codecs } from "./codecs.js";
import { Method } from "./method.js";
import { HIDDEN_TYPES, STRUCTS } from "./structs.js";
import { handleKind, isHandle } from "./types.js";
import { callOf, camel, enumValueName, shortNameOf, typeName } from "./words.js";

/**
 * @typedef {import("./headers.js").Headers} Headers
 * @typedef {import("./codecs.js").Piece} Piece
 * @typedef {Piece & {owner: string}} Member
 */

const HANDLE_DOC = "A handle: never zero, and equal in worlds that were given the same calls.";

/** @param {string} name */
const familyOf = (name) => name.slice(0, name.indexOf("_")).toLowerCase();

/** @param {Headers} headers */
function checkTables({ functions, structs }) {
  const covered = Object.values(CLASSES).flatMap(({ destroy, error }) => [destroy, error]);
  for (const name of functions.keys()) {
    if (!CALLS[name] && !(name in COVERED_OTHERWISE) && !covered.includes(name)) {
      throw new Error(`${name} has no JavaScript name: add it to js/generator/calls.js`);
    }
  }
  const families = new Set([...functions.keys()].map(familyOf));
  for (const name of [...Object.keys(CALLS), ...Object.keys(STRUCTS)]) {
    if (families.has(familyOf(name)) && !functions.has(name) && !structs.has(name)) {
      throw new Error(`${name} is in a table in js/generator/, but in no header`);
    }
  }
}

/** @type {(codecs: Codecs) => Piece[]} */
function enums({ headers, doc }) {
  return [...headers.enums.values()].map(({ name, comment, values }) => {
    const type = typeName(name);
    /** @type {string[]} */
    const names = [];
    for (const { name: valueName, value } of values) names[value] = `"${enumValueName(name, valueName)}"`;
    const cases = values.map(({ value, comment }) => `${doc(comment)}| ${names[value]}`);
    return {
      code: `const names${type} = [${names}], to${type} = toEnum(names${type});`,
      type: () => `${doc(comment)}export type ${type} =\n${cases.join("\n")};`,
    };
  });
}

/** @type {(codecs: Codecs, members: Member[], base: string, described: import("./classes.js").Class) => Piece} */
function objectClass(codecs, members, base, { name, doc, error }) {
  const own = members.filter(({ owner }) => owner === name);
  const code = `export class ${name} extends Owner {
    ${own.map(({ code }) => code).join("\n")}
  }
  const adopt${name} = (address, free, error${error ? ` = wasm.${error}(address)` : ""}, frame) =>
    adopt(${name}, { noun: "${name.toLowerCase()}", address, error, free }, frame);`;
  const type = () => `${codecs.doc(doc)}export class ${name} {
    private constructor();
    ${own.map(({ type }) => type()).join("\n")}
    /** Frees it at once, rather than when it is collected. Doing so twice is harmless; any other use then throws. */
    destroy(): void;
    readonly destroyed: boolean;
    [Symbol.dispose](): void;
  }`;
  return { code, type };
}

/**
 * A class for a struct that the caller holds. This also adds the function that makes one to `members`.
 * @type {typeof objectClass}
 */
function valueClass(codecs, members, base, { name, doc }) {
  const own = members.filter(({ owner }) => owner === name);
  const options = codecs.write(base);
  const fields = codecs.read(base, `place(${options.code}, ${codecs.sizeOf(base)}, options, "options")`);
  const keys = JSON.stringify(STRUCTS[base]?.options?.map(camel) ?? []);
  members.push({
    owner: "skua",
    code: `create${name}(options = {}) { checkKeys(options, "options", ${keys}); const frame = enter();
      try { return Object.assign(new ${name}(), ${fields.code}); } finally { leave(frame); } }`,
    type: () => `${codecs.doc(doc)}create${name}(options?: ${options.type()}): ${name};`,
  });
  return {
    code: `class ${name} { ${own.map(({ code }) => code).join("\n")} }`,
    // This merges with the interface of its fields.
    type: () => `export interface ${name} { ${own.map(({ type }) => type()).join("\n")} }`,
  };
}

/** @type {(codecs: Codecs) => Member[]} */
function constants({ headers, doc }) {
  return headers.constants.map(({ name, value, comment }) => {
    const key = name.replace(/^[A-Z]+_/, "");
    const type = value.startsWith('"') ? "string" : "number";
    return { owner: familyOf(name), code: `${key}: ${value}`, type: () => `${doc(comment)}readonly ${key}: ${type};` };
  });
}

/**
 * The object that init() gives, with one inside it for each game.
 * @type {(members: Member[]) => Piece}
 */
function engine(members) {
  const games = [...new Set(members.map(({ owner }) => owner))].filter((owner) => /^(?!skua)[a-z]/.test(owner));
  const of = (/** @type {string} */ name) => members.filter(({ owner }) => owner === name);
  const code = (/** @type {string} */ name) => of(name).map(({ code }) => code);
  const type = (/** @type {string} */ name) =>
    of(name)
      .map(({ type }) => type())
      .join("\n");
  return {
    code: `const skua = { ${[...code("skua"), ...games.map((game) => `${game}: { ${code(game)} }`)]} };`,
    type: () =>
      `export interface Skua { ${type("skua")} ${games.map((game) => `${game}: { ${type(game)} };`).join("")} }`,
  };
}

/** @type {(codecs: Codecs, messages: string) => Piece} */
function refusalChecks(codecs, messages) {
  const mentioned = Object.fromEntries([...messages.matchAll(/skua_\w+/g)].map(([name]) => [name, shortNameOf(name)]));
  codecs.read("skua_error", "at");
  const { offset } = codecs.field(codecs.struct("skua_error"), "code");
  const code = `const { clear, check } = refusals(readWarning, namesResult, ${offset}, ${JSON.stringify(mentioned)});`;
  return { code, type: () => "" };
}

/**
 * TypeScript would merge two interfaces of one name without a word. Only a struct that is a class is meant to have two.
 * @param {string} types
 */
function checkNames(types) {
  const names = [...types.matchAll(/export (?:interface|type|class) (\w+)/g)].map(([, name]) => name);
  const merged = Object.values(CLASSES).flatMap(({ name, destroy }) => (destroy ? [] : [name]));
  const twice = names.find((name = "", index) => names.indexOf(name) < index && !merged.includes(name));
  if (twice) throw new Error(`two types are named ${twice}: give one another name in js/generator/structs.js`);
  return types;
}

/** @param {Codecs} codecs */
function checkStructs({ headers, readers, writers }) {
  // These are seen as a Uint8Array, two Float32Arrays, and fields of a shape's definition.
  const unwrapped = ["skua_bytes", "skua_pose", "skua_mesh_vertex", "skua_material"];
  for (const [name, struct] of headers.structs) {
    if (readers.has(name) || writers.has(name) || isHandle(struct) || [...HIDDEN_TYPES, ...unwrapped].includes(name))
      continue;
    throw new Error(`no JavaScript call takes or returns ${name}`);
  }
}

/**
 * @param {Headers} headers
 * @param {string} messages text that has all the library's messages; the functions that they name are renamed
 * @returns {{code: string, types: string}} the code uses the exports of src/ by their bare names, and defines `skua`
 */
export function generateBindings(headers, messages = "") {
  checkTables(headers);
  const codecs = new Codecs(headers);
  /** @type {Member[]} */
  const members = [...headers.functions.values()].flatMap((declared) => {
    const call = callOf(declared.name);
    return call ? [new Method(codecs, declared, call)] : [];
  });
  for (const { owner, code, type, doc } of HAND_WRITTEN) {
    // A game's are left out with its header.
    if (members.some((member) => member.owner === owner))
      members.push({ owner, code, type: () => codecs.doc(doc) + type });
  }
  members.push(...constants(codecs));
  const classes = Object.entries(CLASSES)
    .filter(([, { name }]) => members.some(({ owner }) => owner === name))
    .map(([base, described]) => (described.destroy ? objectClass : valueClass)(codecs, members, base, described));
  const checks = refusalChecks(codecs, messages);
  checkStructs(codecs);
  const handles = [...headers.structs.values()].filter(isHandle).map(({ name }) => ({
    code: `const to${typeName(name)} = toHandle("${handleKind(name)}");`,
    type: () =>
      `${codecs.doc(STRUCTS[name]?.doc ?? HANDLE_DOC)}export type ${typeName(name)} = Handle<"${typeName(name)}">;`,
  }));
  const structs = [...codecs.readers.values(), ...codecs.writers.values()];
  const pieces = [...handles, ...enums(codecs), checks, ...structs, ...classes, engine(members)];
  const types = checkNames(pieces.map(({ type }) => type()).join("\n\n"));
  return { code: pieces.map(({ code }) => code).join("\n"), types };
}
