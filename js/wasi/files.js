// The calls of WASI preview 1 for files that Skua's programs make, on node:fs. Numbers and layouts are those of
// wasi/api.h. A program that needs another call does not start, and the error names it.
//
// node:wasi does not serve, since it resolves paths by itself inside one root. It cannot name a Windows drive, misreads
// `link/..`, and takes /dev/stdin, /dev/stdout and a shell's <(...) for missing files. Here paths reach the system as
// they were typed, and descriptors are the system's own.
import fs from "node:fs";
import { isatty } from "node:tty";
import { bytesAt, getUint32, setUint32, setUint64, writeText } from "./memory.js";

/** Where the program believes that it is. The C library gives a path as one of these folders, and the rest. */
export const WORKING_FOLDER = "/<working folder>";
const FIRST_FOLDER = 3; // a descriptor
const FOLDERS = [
  { name: "/", prefix: "/" },
  { name: WORKING_FOLDER, prefix: "" },
];

/** @type {Record<string, number>} */
// prettier-ignore
const ERRORS = {
  EACCES: 2, EBADF: 8, EBUSY: 10, EDQUOT: 19, EEXIST: 20, EFBIG: 22, EINVAL: 28, EIO: 29, EISDIR: 31, ELOOP: 32,
  EMFILE: 33, ENAMETOOLONG: 37, ENOENT: 44, ENOSPC: 51, ENOTDIR: 54, ENOTEMPTY: 55, ENOTSUP: 58, ENXIO: 60, EPERM: 63,
  EROFS: 69, ESPIPE: 70, EXDEV: 75,
};
const TYPE = { unknown: 0, characterDevice: 2, directory: 3, regular: 4, link: 7 };
const OPEN = { create: 1, exclusive: 4, truncate: 8 };
const RIGHT = { read: 2n, write: 64n, all: -1n };
const FOLLOW_LINKS = 1;
const APPEND = 1;
const IOVEC_SIZE = 8;
const RETRY_MILLISECONDS = 1;
const EXIT_CLOSED_PIPE = 141; // what a shell reports for SIGPIPE, which ends the native program and which Node ignores

/**
 * Node cannot seek, so this holds the place in each regular file that was opened other than to append.
 * @type {Map<number, number>}
 */
const positions = new Map();

/** @type {(folder: number, at: number, size: number) => string} */
const pathAt = (folder, at, size) => `${FOLDERS[folder - FIRST_FOLDER]?.prefix}${bytesAt(at, size)}`;

/** @param {fs.BigIntStats} status */
function typeOf(status) {
  if (status.isFile()) return TYPE.regular;
  if (status.isDirectory()) return TYPE.directory;
  if (status.isSymbolicLink()) return TYPE.link;
  return status.isCharacterDevice() ? TYPE.characterDevice : TYPE.unknown;
}

/** @type {(at: number, status: fs.BigIntStats) => void} */
function writeStatus(at, status) {
  const { dev, ino, nlink, size, atimeNs, mtimeNs, ctimeNs } = status;
  const fields = [dev, ino, BigInt(typeOf(status)), nlink, size, atimeNs, mtimeNs, ctimeNs];
  fields.forEach((value, index) => setUint64(at + 8 * index, value));
}

/** @type {(open: number, rights: bigint, flags: number) => number} */
function openFlags(open, rights, flags) {
  const { O_RDONLY, O_WRONLY, O_RDWR, O_CREAT, O_EXCL, O_TRUNC, O_APPEND } = fs.constants;
  const access = rights & RIGHT.write ? (rights & RIGHT.read ? O_RDWR : O_WRONLY) : O_RDONLY;
  const creation = (open & OPEN.create && O_CREAT) | (open & OPEN.exclusive && O_EXCL);
  return access | creation | (open & OPEN.truncate && O_TRUNC) | (flags & APPEND && O_APPEND);
}

/** @param {() => number} move reads or writes, and returns how many bytes */
function blocking(move) {
  for (;;) {
    try {
      return move();
    } catch (error) {
      const { code } = /** @type {NodeJS.ErrnoException} */ (error);
      if (code === "EOF") return 0; // how a pipe ends on Windows
      if (code === "EPIPE") process.exit(EXIT_CLOSED_PIPE);
      if (code !== "EAGAIN") throw error;
      // Another Node program on the same pipe, such as npx, has made it non-blocking.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MILLISECONDS);
    }
  }
}

/**
 * Makes fd_read or fd_write. Only the first buffer with room is used: the C library goes on after a short transfer.
 * @param {(descriptor: number, bytes: Buffer, start: number, size: number, position: number | null) => number} move
 * @returns {(descriptor: number, list: number, count: number, moved: number) => void}
 */
const transfer = (move) => (descriptor, list, count, moved) => {
  while (count-- > 1 && !getUint32(list + 4)) list += IOVEC_SIZE;
  const bytes = bytesAt(getUint32(list), getUint32(list + 4));
  const position = positions.get(descriptor) ?? null;
  const size = blocking(() => move(descriptor, bytes, 0, bytes.length, position));
  if (position !== null) positions.set(descriptor, position + size);
  setUint32(moved, size);
};

/** @type {Record<string, (...words: any[]) => number | void>} */
const DESCRIPTOR_CALLS = {
  fd_prestat_get(descriptor, at) {
    const folder = FOLDERS[descriptor - FIRST_FOLDER];
    if (!folder) return ERRORS.EBADF;
    setUint32(at, 0); // it is a folder
    setUint32(at + 4, folder.name.length);
  },
  fd_prestat_dir_name: (descriptor, at) => void writeText(at, `${FOLDERS[descriptor - FIRST_FOLDER]?.name}`),
  // The C library asks this only for rights, and for isatty(): a terminal is a character device that cannot seek.
  fd_fdstat_get(descriptor, at) {
    setUint64(at, BigInt(isatty(descriptor) ? TYPE.characterDevice : TYPE.unknown));
    setUint64(at + 8, RIGHT.read | RIGHT.write);
    setUint64(at + 16, RIGHT.all);
  },
  fd_fdstat_set_flags: () => ERRORS.ENOTSUP,
  fd_filestat_get: (descriptor, at) => writeStatus(at, fs.fstatSync(descriptor, { bigint: true })),
  fd_read: transfer(fs.readSync),
  fd_write: transfer(fs.writeSync),
  fd_seek(descriptor, offset, whence, at) {
    const position = positions.get(descriptor);
    if (position === undefined) return ERRORS.ESPIPE;
    const origin = [0, position, fs.fstatSync(descriptor).size][whence];
    const place = Number(origin) + Number(offset);
    positions.set(descriptor, place);
    setUint64(at, BigInt(place));
  },
  fd_sync: (descriptor) => fs.fsyncSync(descriptor),
  fd_close(descriptor) {
    positions.delete(descriptor);
    fs.closeSync(descriptor);
  },
};

/** @type {(drafts: import("./drafts.js").Drafts) => typeof DESCRIPTOR_CALLS} */
const pathCalls = (drafts) => ({
  path_open(folder, lookup, name, size, open, rights, inherited, flags, at) {
    const [path, how] = [pathAt(folder, name, size), openFlags(open, rights, flags)];
    const descriptor = open & OPEN.exclusive ? drafts.create(path, how) : fs.openSync(path, how);
    if (!(flags & APPEND) && fs.fstatSync(descriptor).isFile()) positions.set(descriptor, 0);
    setUint32(at, descriptor);
  },
  path_readlink: (folder, name, size, at, capacity, written) =>
    setUint32(written, fs.readlinkSync(pathAt(folder, name, size), "buffer").copy(bytesAt(at, capacity))),
  path_filestat_get(folder, lookup, name, size, at) {
    const stat = lookup & FOLLOW_LINKS ? fs.statSync : fs.lstatSync;
    writeStatus(at, stat(pathAt(folder, name, size), { bigint: true }));
  },
  path_rename: (folder, name, size, newFolder, newName, newSize) =>
    drafts.rename(pathAt(folder, name, size), pathAt(newFolder, newName, newSize)),
  path_unlink_file: (folder, name, size) => drafts.remove(pathAt(folder, name, size)),
  path_remove_directory: (folder, name, size) => fs.rmdirSync(pathAt(folder, name, size)),
});

/** @type {(call: (...words: any[]) => number | void) => typeof call} */
const returningErrors =
  (call) =>
  (...words) => {
    try {
      return call(...words);
    } catch (error) {
      const { syscall, code = "" } = /** @type {NodeJS.ErrnoException} */ (error);
      if (!syscall) throw error;
      return ERRORS[code] ?? ERRORS.EIO;
    }
  };

/** @param {import("./drafts.js").Drafts} drafts */
export function fileCalls(drafts) {
  const calls = Object.entries({ ...DESCRIPTOR_CALLS, ...pathCalls(drafts) });
  return Object.fromEntries(calls.map(([name, call]) => [name, returningErrors(call)]));
}
