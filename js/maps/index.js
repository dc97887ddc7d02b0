// The entry skua2d/maps. The C library reads a map and plans its bodies, and the World's own calls build them, so the
// world is the same, bit for bit, as one that C has loaded. types.d.ts describes the calls.
import { init } from "../dist/index.js";
import { checkOptions, demand, errorOf, isPlace, isWorld, OPTIONS, toBytes } from "./checks.js";
import { Importer } from "./importer.js";
import { absolute, beside, fetchOrRead, reasonOf } from "./places.js";

/**
 * @typedef {typeof import("./types.js")} Entry
 * @typedef {import("./types.js").GameMap} GameMap
 * @typedef {import("../dist/index.js").World} World
 */

export const TILE_BITS = 0x0fffffff;
export const FLIP_X = 0x80000000;
export const FLIP_Y = 0x40000000;
export const FLIP_DIAGONAL = 0x20000000;

const GRAVITY = { x: 0, y: -9.81 };

/** @type {(world: World, bodies: import("./importer.js").PlannedBody[], map: GameMap) => void} */
function addBodies(world, bodies, map) {
  const made = [];
  try {
    for (const { layer, object, options, shapes } of bodies) {
      const body = world.createBody(options);
      made.push(body);
      const owner = /** @type {object} */ (map.objects[object] ?? map.layers[layer]);
      Object.assign(owner, { body });
      for (const { call, geometry, options } of shapes) {
        const shape = world[call](body, geometry, options);
        if (call === "addTileMap") Object.assign(owner, { shape });
      }
    }
  } catch (error) {
    for (const body of made.reverse()) world.destroyBody(body);
    throw error;
  }
}

/** @type {(described: GameMap, world: World, place: string) => GameMap} */
const withCalls = (described, world, place) => ({
  ...described,
  world,
  findLayer: (name) => described.layers.find((layer) => layer.name === name),
  findObject: (name) => described.objects.find((object) => object.name === name),
  getTile({ cells, columns }, column, row) {
    const value = column >= 0 && column < columns ? cells[row * columns + column] : 0;
    return described.tiles[((value ?? 0) & TILE_BITS) - 1];
  },
  locate: (path) => beside(place, path),
});

/**
 * Returns the bytes, or the reason why there are none.
 * @type {(read: (place: string) => unknown, place: () => string) => Promise<Uint8Array | string>}
 */
async function attempt(read, place) {
  try {
    const contents = await read(place());
    return contents === undefined ? "there is no such file" : toBytes(contents, "what read returns");
  } catch (cause) {
    return reasonOf(cause);
  }
}

/** @type {Entry["openMap"]} */
export async function openMap(given, givenOptions = {}) {
  demand(isPlace(given) && !/^\s*[<{]/.test(`${given}`), "the map", "its URL or path; for contents, give options.read");
  checkOptions(
    givenOptions,
    OPTIONS.filter((key) => key !== "world"),
  );
  const options = { ...givenOptions };
  const place = options.read && typeof given === "string" ? given : absolute(given);
  const { read = fetchOrRead, onWarning = ({ message }) => console.warn(`${place}: ${message}`) } = options;
  const [importer, bytes] = await Promise.all([Importer.start(options.wasm), attempt(read, () => place)]);
  if (typeof bytes === "string") throw errorOf({ code: "badFile", message: `cannot read ${place}: ${bytes}` });

  // C cannot wait for a file. It names all that it lacks, and runs again once they are here.
  let answer = importer.run(bytes, options);
  while (importer.wanted.size > 0) {
    const reading = [...importer.wanted].map(async (path) => {
      importer.files.set(path, await attempt(read, () => beside(place, path)));
    });
    await Promise.all(reading);
    answer = importer.run(bytes, options);
  }
  if (answer.error) throw errorOf(answer.error);

  return {
    build(world) {
      demand(isWorld(world), "world", "a world");
      const { error, warnings, map, bodies } = importer.run(bytes, options, world.getSettings());
      if (error) throw errorOf(error);
      for (const { message, line, column } of warnings) onWarning({ message, line, column });
      addBodies(world, bodies, map);
      return withCalls(map, world, place);
    },
  };
}

/** @type {Entry["loadMap"]} */
export async function loadMap(place, options = {}) {
  checkOptions(options, OPTIONS);
  const { world, ...others } = options;
  const file = await openMap(place, others);
  const target = world ?? (await init({ tileMaps: true })).createWorld({ gravity: GRAVITY });
  try {
    return file.build(target);
  } catch (error) {
    if (!world) target.destroy();
    throw error;
  }
}

/** @type {Entry["isMap"]} */
export async function isMap(contents, options = {}) {
  checkOptions(options, ["wasm"]);
  return (await Importer.start(options.wasm)).isMap(toBytes(contents, "contents"));
}
