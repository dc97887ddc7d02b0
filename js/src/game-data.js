// A world's game data. C hands out its address, which growth or a resize would leave stale, so these copy.
import { enter, heap, leave, reserve, wasm } from "./memory.js";
import { use } from "./objects.js";
import { readBytes, readUint } from "./read.js";
import { toSize } from "./scalars.js";
import { toBytes } from "./write.js";

/** @typedef {{resizeData(size: number): void}} World */

/** @param {World} world */
export function locateData(world) {
  const frame = enter();
  try {
    const size = reserve(Uint32Array.BYTES_PER_ELEMENT);
    const at = wasm.skua_world_get_data(use(world, "world").address, size);
    return { at, size: readUint(size) };
  } finally {
    leave(frame);
  }
}

/** @param {World} world */
export function getData(world) {
  const { at, size } = locateData(world);
  return readBytes(at, size);
}

/** @type {(world: World, given: unknown, offset: unknown) => void} */
export function setData(world, given, offset) {
  const bytes = toBytes(given, "bytes");
  const start = offset === undefined ? 0 : toSize(offset, "offset");
  const end = start + bytes.length;
  const { size } = locateData(world);
  if (offset === undefined ? end !== size : end > size) world.resizeData(end);
  heap.set(bytes, locateData(world).at + start);
}
