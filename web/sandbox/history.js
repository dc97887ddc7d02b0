// A world's past, within a bound on memory.
//
// The library keeps a fixed number of snapshots, and forgets them all when that number changes. But pouring can make a
// snapshot a thousand times larger. So a world with particles carries on in a clone now and then, and the oldest
// worlds are destroyed with their snapshots.
import { clamp } from "../shared/paint.js";

/** @typedef {import("../engine/index.js").World} World */

const HISTORY_BYTES = 128 * 2 ** 20;
const CHAPTER_BYTES = HISTORY_BYTES / 6; // of snapshots: the most that is forgotten at once
const SNAPSHOT_BYTES_PER_OBJECT = 650; // for a shape or a joint in an awake pile, with its contacts
const LONGEST_HISTORY = 3600; // steps: a minute at the usual rate

/** @param {World} world */
function startRecording(world) {
  const { shapes, joints } = world.getStats();
  const affordable = Math.floor(HISTORY_BYTES / (SNAPSHOT_BYTES_PER_OBJECT * (shapes + joints)));
  world.resetHistory(clamp(affordable, 2, LONGEST_HISTORY));
  world.saveSnapshot();
}

/** @param {World} world */
function cloneWithDecoration(world) {
  const clone = world.clone();
  for (const fluid of world.getFluids())
    if (world.getFluid(fluid).decoration) clone.addParticles(fluid, world.getParticles({ fluid }));
  return clone;
}

export class History {
  /** @type {World[]} oldest first; each one's first snapshot is the last of the one before */
  #chapters;
  /** @type {WeakMap<World, number>} what each took after its first step, mostly to work in */
  #startingBytes = new WeakMap();

  /** @param {World} world is destroyed with the history */
  constructor(world) {
    /** At the present step. Handles stay valid when it is replaced. */
    this.world = world;
    this.#chapters = [world];
  }

  start() {
    startRecording(this.world);
  }

  get range() {
    const [oldest = this.world, newest = this.world] = [this.#chapters[0], this.#chapters.at(-1)];
    return { first: oldest.getHistoryInfo().oldest, last: newest.getHistoryInfo().newest };
  }

  /**
   * Records a step, which replaces any later ones.
   * @param {(world: World) => void} step
   */
  record(step) {
    const chapters = this.#chapters;
    for (const later of chapters.splice(chapters.indexOf(this.world) + 1)) later.destroy();
    const { particles, bytes } = this.world.getStats();
    const growth = bytes - (this.#startingBytes.get(this.world) ?? bytes);
    if (particles > 0 && growth > CHAPTER_BYTES && this.world.getHistoryInfo().count > 1) {
      this.world.saveSnapshot(); // discards the later ones
      this.world = cloneWithDecoration(this.world);
      chapters.push(this.world);
      startRecording(this.world);
    }
    step(this.world);
    this.world.saveSnapshot();
    if (!this.#startingBytes.has(this.world)) this.#startingBytes.set(this.world, this.world.getStats().bytes);
    this.#forget();
  }

  /** @param {number} step within the range */
  seek(step) {
    this.world = this.#chapters.findLast((world) => world.hasSnapshot(step)) ?? this.world;
    this.world.restoreSnapshot(step);
  }

  destroy() {
    for (const world of this.#chapters) world.destroy();
  }

  /** Drops the oldest worlds while they take too much memory, or are cut off by snapshots that have been pushed out. */
  #forget() {
    const chapters = this.#chapters;
    const joined = chapters.at(-2)?.hasSnapshot(this.world.getHistoryInfo().oldest);
    const bytes = () => chapters.reduce((sum, world) => sum + world.getStats().bytes, 0);
    while (chapters.length > 1 && (!joined || bytes() > HISTORY_BYTES)) chapters.shift()?.destroy();
  }
}
