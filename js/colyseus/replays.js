// Records matches as replays in a folder of bounded size. It never deletes or replaces a file that has been finished,
// and no write waits on the tick's thread.
import { logger } from "@colyseus/core";
import { randomBytes } from "node:crypto";
import fs from "node:fs/promises";
import { join } from "node:path";
import { monotonicClock } from "../online/route.js";
import { read } from "./settings.js";

const FILE_BYTES = 4096; // what a file costs beyond its contents: a block, which also bounds their number
const WRITE_SECONDS = 1; // the most that a crash loses
const SHORTEST_SECONDS = 5; // of play; a shorter visit leaves no file
const RECOUNT_MS = 60_000; // how soon deleting replays makes room
const MOST_WAITING_BYTES = 16 * 2 ** 20; // for one file, beyond the write in progress

export class ReplayFolder {
  /** How many recordings have stopped early, or not begun. */
  failures = 0;
  #used = 0;
  #most;
  #counted = 0;

  /**
   * Makes the folder if need be, and fails if it cannot be written.
   * @param {string} path
   * @param {{maxRecorded?: number}} [options] the most bytes of replays that it may hold
   */
  static async open(path, options = {}) {
    const folder = new ReplayFolder(path, read(options, "maxRecorded"));
    await fs.mkdir(path, { recursive: true });
    await fs.access(path, fs.constants.W_OK);
    await folder.#count();
    return folder;
  }

  /**
   * @private
   * @param {string} path
   * @param {number} most
   */
  constructor(path, most) {
    this.path = path;
    this.#most = most;
  }

  /**
   * @param {import("../dist/index.js").World} world
   * @param {import("../dist/index.js").Game} game
   * @param {string} room a checked name
   */
  record(world, game, room) {
    const time = new Date().toISOString().replace(/[-:]|\.\d+/g, "");
    const path = join(this.path, `${time}-${room}-${randomBytes(4).toString("hex")}.replay`);
    return new Recording(this, path, world.createRecorder({ game }));
  }

  /** Counts bytes that are about to be written, or throws if they do not fit. @param {number} bytes */
  async charge(bytes) {
    if (Date.now() - this.#counted > RECOUNT_MS) await this.#count();
    if (this.#used + bytes > this.#most) throw new Error(`the folder has reached its ${this.#most} bytes`);
    this.#used += bytes;
  }

  async #count() {
    this.#counted = Date.now();
    const before = this.#used;
    let found = 0;
    for await (const { name } of await fs.opendir(this.path)) {
      if (!name.endsWith(".replay")) continue;
      found += FILE_BYTES + (await fs.stat(join(this.path, name)).catch(() => ({ size: 0 }))).size; // it may have gone
    }
    this.#used += found - before; // what was charged meanwhile stays
  }
}

export class Recording {
  #folder;
  #path;
  /** @type {fs.FileHandle | undefined} */
  #file;
  #writes = Promise.resolve();
  #waitingBytes = 0;
  #lastUpdate = monotonicClock();
  #played = 0;
  #nextWrite = SHORTEST_SECONDS;
  #stopped = false;

  /**
   * @param {ReplayFolder} folder
   * @param {string} path
   * @param {import("../dist/index.js").Recorder} recorder
   */
  constructor(folder, path, recorder) {
    this.#folder = folder;
    this.#path = path;
    this.recorder = recorder;
  }

  /** Call it after each advance. @param {import("../dist/index.js").AuthorityInfo} info */
  update({ recorderFailure }) {
    const now = monotonicClock();
    this.#played += now - this.#lastUpdate;
    this.#lastUpdate = now;
    if (this.#played < this.#nextWrite) return;
    this.#nextWrite = this.#played + WRITE_SECONDS;
    this.#flush();
    if (recorderFailure !== "ok") this.#writes = this.#writes.then(() => this.#stop(recorderFailure));
  }

  /** Ends the replay. The recorder is not used once this has returned its promise. */
  async finish() {
    try {
      if (this.#played >= SHORTEST_SECONDS && !this.#stopped) {
        this.recorder.finish();
        this.#flush();
      }
    } catch (error) {
      this.#writes = this.#writes.then(() => this.#stop(error));
    }
    await this.#writes;
    await this.#file?.close();
  }

  /** A recorder goes on until its authority ends, so its bytes are taken even when they are not wanted. */
  #flush() {
    const bytes = this.recorder.take();
    if (this.#waitingBytes > MOST_WAITING_BYTES) this.#stop("the disk is too slow");
    if (this.#stopped) return;
    this.#waitingBytes += bytes.length;
    this.#writes = this.#writes.then(() => this.#write(bytes)).catch((error) => this.#stop(error));
  }

  /** @param {Uint8Array} bytes */
  async #write(bytes) {
    this.#waitingBytes -= bytes.length;
    if (this.#stopped) return;
    await this.#folder.charge(bytes.length + (this.#file ? 0 : FILE_BYTES));
    this.#file ??= await fs.open(this.#path, "ax");
    await this.#file.appendFile(bytes);
  }

  /** @param {unknown} cause */
  #stop(cause) {
    if (this.#stopped) return;
    this.#stopped = true;
    this.#folder.failures++;
    logger.error(`${this.#path}: the match goes on unrecorded: ${cause}`);
  }
}
