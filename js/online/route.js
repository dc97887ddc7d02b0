// What a connection asks of a transport, and what the two share.

/** @typedef {Uint8Array<ArrayBuffer>} Packet */
/** @typedef {() => number} Clock seconds from any start */

/**
 * One attempt to reach the authority. What is sent before it is open waits in the route.
 * @typedef {object} Wire
 * @property {(bytes: Packet) => void} send
 * @property {() => void} close may follow the wire's own closing
 */

/**
 * Why a wire closed.
 * @typedef {object} Closing
 * @property {boolean} reached whether a host answered at all
 * @property {string} [reason] in words for the player
 * @property {boolean} [final] another attempt would fare no better
 * @property {boolean} [moved] the match goes on elsewhere, so try again at once
 */

/**
 * A route never calls it from within `open` or `send`.
 * @typedef {object} Listener
 * @property {(bytes: Uint8Array) => void} receive
 * @property {(closing: Closing) => void} close
 */

/**
 * The way to a match.
 * @typedef {object} Route
 * @property {import("../dist/index.js").Transport} transport
 * @property {boolean} [standby] the client keeps what it needs to take the match over
 * @property {boolean} [hidesKey] the route proves who the player is, and the authority is not told the key
 * @property {number} [openTimeout] s for which a first attempt may go unanswered; default 4
 * @property {() => string | undefined} [obstacle] says in words why an attempt has gone unanswered
 * @property {(listener: Listener, guest: {client: import("../dist/index.js").Client, key: string}) => Wire} open
 *   is called for each attempt, while the client is still as the last one left it
 * @property {(left: boolean) => void} [destroy] is called once, when the connection is over; `left` if the seat was
 *   given up
 */

const KEY_BYTES = 16;

/** @type {Clock} */
export const monotonicClock = () => performance.now() / 1000;

/** A secret of 128 random bits, in hexadecimal. Unlike `crypto.randomUUID`, it works on a page without TLS. */
export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(KEY_BYTES));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
