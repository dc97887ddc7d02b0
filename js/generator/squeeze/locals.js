// Numbers each function's locals so that its bytes repeat those before it. A compiler gives like code unlike locals,
// and their numbers are a quarter of what is left after gzip.
import { F32, F64, I32, I64, V128 } from "./binary.js";
import { History } from "./history.js";
import { findVariables } from "./variables.js";

/** @import {Body} from "./binary.js" */
/** @import {Variable} from "./variables.js" */

// The tuning is by trial, and no value is critical.
const SPARE_LOCALS = 12; // of each type, to choose among
// So that floats and vectors have the same numbers in most functions. Integers, which are commonest, get the numbers
// that are also the commonest opcodes.
const FIRST_NON_INTEGER = 42;
// Scalar functions all declare their locals alike, so that the declaration is a repeat too. The optimiser drops spares.
const USUAL_BANDS = [
  { type: I32, end: FIRST_NON_INTEGER },
  { type: F32, end: 66 },
  { type: I64, end: 72 },
  { type: F64, end: 80 },
  { type: V128, end: 100 },
];
const MOST_USUAL_VECTORS = 12;
const LAST_ROUNDS = 2; // in which each variable sees what all the others chose
/** @type {((variable: Variable) => number)[]} the orders in which variables may choose: each is tried */
const RANKINGS = [
  ({ uses }) => -uses.length,
  ({ uses, rivals }) => -uses.length / (1 + rivals.size),
  ({ rivals }) => -rivals.size,
  ({ uses }) => -(uses[0] ?? 0),
  ({ uses }) => uses[0] ?? 0,
  ({ uses }) => -(uses.at(-1) ?? 0),
  ({ uses }) => uses.at(-1) ?? 0,
  ({ uses }) => (uses[0] ?? 0) - (uses.at(-1) ?? 0),
];

/**
 * The types of the parameters, and then of the locals on offer.
 * @param {Body} body
 */
function offerLocals({ parameters, locals }) {
  const types = [...parameters];
  if (locals.length && locals.filter((type) => type === V128).length <= MOST_USUAL_VECTORS) {
    for (const { type, end } of USUAL_BANDS) while (types.length < end) types.push(type);
    return types;
  }
  for (const type of [I32, V128, F32, I64, F64].filter((type) => locals.includes(type))) {
    while (type !== I32 && types.length < FIRST_NON_INTEGER) types.push(I32);
    types.push(...locals.filter((other) => other === type), ...Array(SPARE_LOCALS).fill(type));
  }
  return types;
}

/** The numbers of one function's variables, which it keeps written into the history. */
class Numbering {
  /** @type {Map<Variable, number>} */
  numbers = new Map();

  /**
   * @param {Body} body
   * @param {History} history
   */
  constructor(body, history) {
    this.body = body;
    this.history = history;
    this.places = history.append(body);
    this.oldTypes = [...body.parameters, ...body.locals];
    this.types = offerLocals(body);
  }

  #placesOf = (/** @type {Variable} */ { uses }) => uses.map((use) => this.places[use] ?? 0);

  /** @type {(variable: Variable, number?: number) => void} without a number, it is left with none */
  assign(variable, number) {
    if (number === undefined) this.numbers.delete(variable);
    else this.numbers.set(variable, number);
    this.history.write(this.#placesOf(variable), number);
  }

  /**
   * Takes away the variable's number, and returns the worthiest that it may have.
   * @param {Variable} variable
   */
  choose(variable) {
    const { local, fromEntry, rivals } = variable;
    const { types, body } = this;
    this.assign(variable);
    if (fromEntry && local < body.parameters.length) return local;
    const type = this.oldTypes[local] ?? I32;
    const taken = new Set();
    for (const rival of rivals) taken.add(this.numbers.get(rival));
    const least = fromEntry ? body.parameters.length : 0; // it needs the zero that a parameter lacks
    const free = [];
    for (let i = least; i < types.length; i++) if (types[i] === type && !taken.has(i)) free.push(i);
    return this.history.choose(this.#placesOf(variable), free) ?? types.push(type) - 1;
  }

  /** Puts the numbers into the function's code, and declares them. */
  apply() {
    const { numbers, types, body } = this;
    for (const [{ uses }, index] of numbers) for (const use of uses) Object.assign(body.code[use] ?? {}, { index });
    let end = Math.max(0, ...numbers.values()) + 1;
    while (end > body.parameters.length && end < types.length && types[end] === types[end - 1]) end++; // a whole band
    body.locals = types.slice(body.parameters.length, end);
  }
}

/**
 * Worths are only estimates, so deflate judges between whole attempts.
 * @type {(body: Body, history: History) => void}
 */
function renumberBody(body, history) {
  const numbering = new Numbering(body, history);
  const variables = findVariables(body);
  const measure = history.scale();
  let best = { cost: Infinity, numbers: numbering.numbers };
  function attempt() {
    for (const variable of variables) numbering.assign(variable, numbering.choose(variable));
    const cost = measure();
    if (cost < best.cost) best = { cost, numbers: new Map(numbering.numbers) };
  }
  const returnToBest = () => best.numbers.forEach((number, variable) => numbering.assign(variable, number));

  for (const rank of RANKINGS) {
    for (const variable of variables) numbering.assign(variable);
    variables.sort((a, b) => +b.fromEntry - +a.fromEntry || rank(a) - rank(b)); // arguments have no choice
    attempt();
  }
  returnToBest();
  for (let round = 0; round < LAST_ROUNDS; round++) attempt();
  returnToBest();
  numbering.apply();
}

/** @param {Body[]} bodies in the module's order */
export function renumberLocals(bodies) {
  const history = new History();
  for (const body of bodies) renumberBody(body, history);
}
