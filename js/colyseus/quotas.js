// Counts what a process has given out, in all and to each address.
import { isIPv6 } from "node:net";

/**
 * What counts as one address. An IPv6 subscriber has at least a /64, and can send from any part of it.
 * @param {string | undefined} address
 */
export function subscriberOf(address = "") {
  const plain = address.replace(/^::ffff:(?=\d+\.)|%.*/gi, "");
  if (!isIPv6(plain)) return plain;
  const canonical = new URL(`http://[${plain}]`).hostname.slice(1, -1);
  const [head = [], tail = []] = canonical.split("::").map((part) => (part ? part.split(":") : []));
  const groups = [...head, ...Array(8 - head.length - tail.length).fill("0"), ...tail];
  return `${groups.slice(0, 4).join(":")}::/64`;
}

export class Quota {
  used = 0;
  /** @type {Map<string, number>} */
  #counts = new Map();
  #most;
  #mostForOne;

  /**
   * @param {number} most
   * @param {number} mostForOne
   */
  constructor(most, mostForOne) {
    this.#most = most;
    this.#mostForOne = mostForOne;
  }

  /**
   * Returns a function that gives the place back, and may be called again; or which limit is in the way.
   * @param {string} address
   * @returns {(() => void) | "address" | "full"}
   */
  take(address) {
    if ((this.#counts.get(address) ?? 0) >= this.#mostForOne) return "address";
    if (this.used >= this.#most) return "full";
    this.#add(address, 1);
    let held = true;
    return () => {
      if (held) this.#add(address, -1);
      held = false;
    };
  }

  /**
   * @param {string} address
   * @param {number} change
   */
  #add(address, change) {
    const count = (this.#counts.get(address) ?? 0) + change;
    this.used += change;
    if (count) this.#counts.set(address, count);
    else this.#counts.delete(address);
  }
}
