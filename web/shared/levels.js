// What the games that have levels share: their list, links to them, and the panel that ends one.
import { element } from "./dom.js";
import { cycle } from "./paint.js";

/**
 * Puts levels in the order of their file names. An `id` is without the name's number, so that links outlast a new order.
 * @param {Record<string, string>} files each one's text, by its path
 */
export const listLevels = (files) =>
  Object.entries(files)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([path, text], index) => ({ id: path.replace(/^.*\/[\d_-]*|\.\w+$/g, ""), number: index + 1, text }));

/**
 * Returns the level that the address names, by its name or number.
 * @template {{id: string, number: number}} Level
 * @param {Level[]} levels
 */
export function namedLevel(levels) {
  const name = location.hash.slice(1);
  return levels.find(({ id, number }) => name === id || name === String(number));
}

/**
 * Returns the level that the address names, or else the first that is not yet won.
 * @template {{id: string, number: number}} Level
 * @param {Level[]} levels
 * @param {(level: Level) => object | undefined} bestOf
 */
export function linkedLevel(levels, bestOf) {
  return namedLevel(levels) ?? levels.find((level) => !bestOf(level)) ?? cycle(levels, 0);
}

export function hideResult() {
  const focused = element("result").querySelector(":focus");
  if (focused instanceof HTMLElement) focused.blur(); // or it would keep Space from the game
  element("result").hidden = true;
}
