// A draft is a file that the program creates exclusively, to rename over the real one once it is whole. WASI has
// neither modes nor signals, so what the native command does for its drafts with those is done here.
import fs from "node:fs";
import { MessageChannel, receiveMessageOnPort } from "node:worker_threads";

/**
 * Joins the two threads. The lock is held while the set of drafts changes, and for good once they are swept.
 * @typedef {{port: import("node:worker_threads").MessagePort, lock: Int32Array}} Link
 */

const PRIVATE = 0o600;
const USUAL = 0o666;
const PERMISSIONS = 0o777;
const GROUP_PERMISSIONS = 0o070;

/** @param {() => void} action */
function succeeds(action) {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}

/**
 * As in apps/cli/draft.c. Only root may give a file away, and some file systems have no modes.
 * @type {(draft: string, old: fs.Stats | undefined) => void}
 */
function takePermissions(draft, old) {
  let mode = USUAL & ~process.umask();
  if (old) {
    const hasGroup = [old.uid, -1].some((owner) => succeeds(() => fs.chownSync(draft, owner, old.gid)));
    mode = old.mode & (hasGroup ? PERMISSIONS : PERMISSIONS & ~GROUP_PERMISSIONS);
  }
  succeeds(() => fs.chmodSync(draft, mode));
}

/** @param {Int32Array} lock */
function acquire(lock) {
  while (Atomics.exchange(lock, 0, 1)) Atomics.wait(lock, 0, 1);
}

/** The program's side. */
export class Drafts {
  /** @type {Set<string>} */
  #paths = new Set();
  #link;

  /** @param {Link} link */
  constructor(link) {
    this.#link = link;
  }

  /**
   * @template T
   * @param {() => T} action
   */
  #change(action) {
    const { port, lock } = this.#link;
    acquire(lock);
    try {
      return action();
    } finally {
      port.postMessage(this.#paths);
      Atomics.store(lock, 0, 0);
      Atomics.notify(lock, 0);
    }
  }

  /**
   * Returns its descriptor. It is private until it is known which file it replaces.
   * @type {(path: string, flags: number) => number}
   */
  create(path, flags) {
    return this.#change(() => {
      const descriptor = fs.openSync(path, flags, PRIVATE);
      this.#paths.add(path);
      return descriptor;
    });
  }

  /** @type {(from: string, to: string) => void} */
  rename(from, to) {
    this.#change(() => {
      takePermissions(from, fs.statSync(to, { throwIfNoEntry: false }));
      fs.renameSync(from, to);
      this.#paths.delete(from);
    });
  }

  /** @param {string} path */
  remove(path) {
    this.#change(() => {
      fs.unlinkSync(path);
      this.#paths.delete(path);
    });
  }
}

/** The launcher's side. */
export class DraftSweeper {
  #channel = new MessageChannel();
  /** @type {Link} */
  link = { port: this.#channel.port2, lock: new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)) };

  /** Deletes the drafts that are left. The program can make no more. */
  sweep() {
    acquire(this.link.lock);
    let paths = [];
    for (let received; (received = receiveMessageOnPort(this.#channel.port1));) paths = received.message;
    for (const path of paths) fs.rmSync(path, { force: true });
  }
}
