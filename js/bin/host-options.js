// The command line of `skua host`. It imports nothing of Colyseus, so that --help works before that is installed.
import { parseArgs } from "node:util";
import { checked, SETTINGS } from "../colyseus/settings.js";

/** @type {Record<string, {unit: string, help: string, fallback?: string | number}>} */
const OPTIONS = {
  web: { unit: "FOLDER", help: "serves its files" },
  host: { unit: "ADDRESS", help: "the address to listen on", fallback: "127.0.0.1" },
  origin: { unit: "URL", help: "lets that site's pages join; may be repeated" },
  trustProxy: { unit: "ADDRESSES", help: "the proxies whose X-Forwarded-For is believed", fallback: "loopback" },
  redis: { unit: "URL", help: "shares rooms with the other hosts of that Redis", fallback: "$SKUA_REDIS" },
  publicAddress: { unit: "ADDRESS", help: "HOST[:PORT][/PATH] at which clients reach this process, with Redis" },
  record: { unit: "FOLDER", help: "writes each match there as a replay" },
  metricsPort: { unit: "N", help: "serves /metrics on that port" },
  metricsHost: { unit: "ADDRESS", help: "the address for that", fallback: "127.0.0.1" },
  ...SETTINGS,
};
/** @type {Record<string, import("../colyseus/settings.js").Setting>} */
const NUMBERS = { ...SETTINGS, metricsPort: SETTINGS.port };

const flagOf = (/** @type {string} */ name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

export const HELP = `Usage: skua host [GAME_MODULE...] [OPTIONS]

Hosts games online, and the signalling for games between peers. Each module's default export is a HostedGame.

${Object.entries(OPTIONS)
  .map(([name, { unit, help, fallback }]) => {
    const usage = `--${flagOf(name)} ${unit}`;
    return `  ${usage.padEnd(29)}${help}${fallback === undefined ? "" : ` (default ${fallback})`}`;
  })
  .join("\n")}`;

/**
 * Throws if the words are wrong.
 * @param {string[]} args
 * @returns {{help: boolean, modules: string[], options: import("../colyseus/serve.js").ServeOptions}}
 */
export function readCommandLine(args) {
  /** @type {NonNullable<import("node:util").ParseArgsConfig["options"]>} */
  const flags = { help: { type: "boolean", short: "h" } };
  for (const name of Object.keys(OPTIONS)) flags[flagOf(name)] = { type: "string", multiple: name === "origin" };
  const { values, positionals } = parseArgs({ args, options: flags, allowPositionals: true });

  /** @type {Record<string, unknown>} */
  const options = { redis: process.env.SKUA_REDIS || undefined };
  for (const name of Object.keys(OPTIONS)) {
    const [flag, setting, value] = [`--${flagOf(name)}`, NUMBERS[name], values[flagOf(name)]];
    if (value === undefined) continue;
    if (value === "") throw new TypeError(`${flag} needs a value`);
    const number = /^[\d.]+$/.test(`${value}`) ? Number(value) : value;
    options[name === "origin" ? "origins" : name] = setting ? checked(flag, number, setting) : value;
  }
  return { help: Boolean(values.help), modules: positionals, options };
}
