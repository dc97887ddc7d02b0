// The program's memory. It grows, so no view of it is kept. Addresses arrive as signed numbers.

/** @type {WebAssembly.Memory} */
let memory;

/** @param {WebAssembly.Memory} given */
export function attach(given) {
  memory = given;
}

/** @type {(at: number, size: number) => Buffer} */
export const bytesAt = (at, size) => Buffer.from(memory.buffer, at >>> 0, size >>> 0);

/** @param {number} at */
export const getUint32 = (at) => bytesAt(at, 4).readUInt32LE();

/** @type {(at: number, value: number) => void} */
export const setUint32 = (at, value) => void bytesAt(at, 4).writeUInt32LE(value);

/** @type {(at: number, value: bigint) => void} */
export const setUint64 = (at, value) => void bytesAt(at, 8).writeBigUInt64LE(BigInt.asUintN(64, value));

/**
 * Returns how many bytes it wrote.
 * @type {(at: number, text: string) => number}
 */
export const writeText = (at, text) => bytesAt(at, Buffer.byteLength(text)).write(text);
