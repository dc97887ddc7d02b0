// The callbacks of multiplayer sessions: reading the confirmed state, reporting desyncs, and driving testSession.
import { finished, hasThrown, I32, I64, lend } from "./callbacks.js";
import { refuse } from "./error.js";
import { enter, heap, leave, wasm } from "./memory.js";
import { fence, passed, use, worldInUse } from "./objects.js";
import { toBytes } from "./write.js";

/**
 * @typedef {(address: number, free: null, error?: number) => object} Adopt
 * @typedef {{tick: number, message: string}} Desync
 * @typedef {{getDesync(): Desync | null}} Client
 * @typedef {ReturnType<typeof import("./calls.js").refusals>} Refusals
 * @typedef {import("./scalars.js").Convert} Convert
 */

/**
 * @type {(client: Client, read: (world: object) => unknown, adoptWorld: Adopt, clear: Refusals["clear"],
 *   check: Refusals["check"]) => unknown}
 */
export function readConfirmed(client, read, adoptWorld, clear, check) {
  const frame = enter();
  try {
    const { address, error } = use(client, "client");
    let value;
    const pointer = lend(read, "read", true, (_context, world) => {
      finished((value = read(passed(world, "world", adoptWorld))), "read");
    });
    check(clear(error), wasm.skua_client_read_confirmed(address, pointer, 0));
    return value;
  } finally {
    leave(frame);
  }
}

/** @type {WeakMap<Client, {report: (desync: Desync) => void, reportedTick?: number}>} */
const watches = new WeakMap();

/** @param {Desync} desync */
const warn = ({ message }) => console.warn(`Skua: ${message}`);

/** @type {(client: Client, report?: (desync: Desync) => void) => void} */
export function watchDesyncs(client, report = warn) {
  watches.set(client, { report });
}

/** @param {Client} client */
export function reportDesync(client) {
  const [watch, desync] = [watches.get(client), client.getDesync()];
  if (!watch || !desync || desync.tick === watch.reportedTick) return;
  watch.reportedTick = desync.tick;
  watch.report(desync);
}

/** @type {Convert} */
export function lendTestInput(input, name, test) {
  /** @type {import("./callbacks.js").Handler} */
  const handler = (_context, seat, tick, out, size) => {
    if (hasThrown()) return;
    const bytes = toBytes(input.call(test, seat, Number(tick)), `${name}()`);
    if (bytes.length !== size) refuse(`${name}().length`, bytes.length, `${size}`);
    heap.set(bytes, out);
  };
  return lend(input, name, true, handler, [I32, I32, I64, I32, I32]);
}

/** @type {(host: Function, name: string, test: object, adoptWorld: Adopt, adoptAuthority: Adopt) => number} */
export function lendTestHost(host, name, test, adoptWorld, adoptAuthority) {
  // The test plays on copies, so the host may use the original, as a level to change to.
  const original = worldInUse();
  return lend(host, name, true, (_context, address) => {
    if (hasThrown()) return;
    fence.passed.push(original);
    const world = passed(wasm.skua_authority_get_world(address), "world", adoptWorld);
    const authority = passed(address, "authority", () => adoptAuthority(address, null, use(world, "world").error));
    finished(host.call(test, authority, world), name);
  });
}
