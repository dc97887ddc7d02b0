// The host's numeric settings, with their defaults and ranges. The library and the command's options both read this.

/** @typedef {{fallback: number, low: number, high: number, unit: "N" | "BYTES" | "SECONDS", help: string}} Setting */

/** @type {(fallback: number, low: number, high: number, unit: Setting["unit"], help: string) => Setting} */
const setting = (fallback, low, high, unit, help) => ({ fallback, low, high, unit, help });

export const SETTINGS = {
  port: setting(2567, 0, 65535, "N", "the port; 0 picks a free one"),
  drain: setting(2, 0, 3600, "SECONDS", "how long matches go on after SIGTERM, without Redis"),
  maxRooms: setting(256, 1, 1e5, "N", "rooms at once"),
  maxConnections: setting(1024, 1, 1e6, "N", "clients at once"),
  maxDelay: setting(0.008, 0.001, 3600, "SECONDS", "the event loop's mean delay, beyond which no match starts"),
  maxAddressRooms: setting(48, 1, 1e5, "N", "rooms that one address has opened"),
  maxAddressConnections: setting(128, 1, 1e6, "N", "clients from one address"),
  maxMessage: setting(16384, 2048, 2 ** 20, "BYTES", "the size of a client's message"),
  maxRate: setting(300, 1, 1e5, "N", "a client's messages a second"),
  maxQueue: setting(65536, 4096, 2 ** 24, "BYTES", "what may wait to be sent to a client"),
  maxRecorded: setting(2 ** 30, 4096, 2 ** 50, "BYTES", "the size of the folder of replays"),
};

/**
 * Returns `value` if it is in the setting's range.
 * @param {string} name for the error
 * @param {unknown} value
 * @param {Setting} setting
 */
export function checked(name, value, { low, high, unit }) {
  const whole = unit !== "SECONDS";
  if (typeof value === "number" && value >= low && value <= high && (!whole || Number.isInteger(value))) return value;
  throw new RangeError(`${name} must be a ${whole ? "whole " : ""}number from ${low} to ${high}, not ${value}`);
}

/**
 * @template {keyof typeof SETTINGS} Name
 * @param {{[name in NoInfer<Name>]?: number | undefined}} options
 * @param {Name} name
 */
export const read = (options, name) => checked(name, options[name] ?? SETTINGS[name].fallback, SETTINGS[name]);
