// Builds a level's map in a world, and starts the rules in it, as games/platformer/from_map.h does in C.
import { TILE_BITS } from "../engine/maps.js";

/** @typedef {import("../shared/start.js").Engine} Engine */
/** @typedef {import("../engine/maps.js").MapFile} MapFile */

/** @param {unknown} property */
const numberOf = (property) => (typeof property === "number" ? property : 0);

/** @type {(skua: Engine, level: {file: MapFile, number: number}, seats: number) => import("../engine/maps.js").GameMap} */
export function startLevel(skua, { file, number }, seats) {
  const map = file.build(skua.createWorld({ gravity: { x: 0, y: -9.81 } }));
  const terrain = map.findLayer("terrain");
  if (!terrain?.shape) throw new Error('A level needs a solid tile layer named "terrain"');
  const tiles = Array.from(terrain.shapeTiles, (value) => ({
    className: map.tiles[(value & TILE_BITS) - 1]?.className ?? "",
  }));
  const objects = map.objects.map(({ className, center, size, properties: { right, up, period, phase } }) => ({
    className,
    center,
    size,
    travel: { x: numberOf(right), y: numberOf(up) },
    period: numberOf(period),
    phase: numberOf(phase),
  }));
  skua.platformer.start(map.world, { terrain: terrain.shape, tiles, objects, number }, seats);
  return map;
}

/**
 * A level's title, and the time in seconds that earns a star.
 * @type {(map: import("../engine/maps.js").GameMap, id: string) => {title: string, par: number}}
 */
export const termsOf = ({ properties: { title, par } }, id) => ({
  title: typeof title === "string" ? title : id,
  par: typeof par === "number" ? par : Infinity,
});

/** Where heroes' feet begin. @param {{props: import("./match.js").Prop[]}} match */
export function startOf({ props }) {
  const { center, size } = /** @type {import("./match.js").Prop} */ (props.find(({ kind }) => kind === "start"));
  return { x: center.x, y: center.y - size.y / 2 };
}
