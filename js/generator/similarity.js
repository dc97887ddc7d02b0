// Orders functions for gzip, which looks back only 32 KB: the next is the one most like those just before it.

const SHINGLE = 5; // bytes: about the shortest repeat that gzip gains from
const FADING = 48_000; // bytes after which a shingle counts 1/e as much
const SIZE_POWER = 0.9; // a little under 1, so that a long function goes before a short one that is as alike

/**
 * @typedef {{users: Candidate[], weight: number, recency: number}} Shingle
 * @typedef {{index: number, size: number, shingles: Shingle[], scale: number, score: number}} Candidate
 */

/** @type {(bodies: Buffer[]) => Candidate[]} */
function findShingles(bodies) {
  /** @type {Map<number, Shingle>} */
  const shingles = new Map();
  const candidates = bodies.map((body, index) => {
    /** @type {Candidate} */
    const candidate = { index, size: body.length, shingles: [], scale: 1, score: 0 };
    for (let at = 0; at + SHINGLE <= body.length; at++) {
      const key = body.readUIntLE(at, SHINGLE);
      const shingle = shingles.get(key) ?? { users: [], weight: 0, recency: 0 };
      shingles.set(key, shingle);
      if (shingle.users.at(-1) === candidate) continue;
      shingle.users.push(candidate);
      candidate.shingles.push(shingle);
    }
    return candidate;
  });
  // What many functions have is near at hand in any order.
  for (const shingle of shingles.values()) {
    if (shingle.users.length > 1) shingle.weight = Math.log(bodies.length / shingle.users.length) ** 2;
  }
  for (const each of candidates) each.scale = each.shingles.reduce((sum, { weight }) => sum + weight, 1) ** SIZE_POWER;
  return candidates;
}

/**
 * Returns the bodies' indices.
 * @type {(bodies: Buffer[]) => number[]}
 */
export function orderBySimilarity(bodies) {
  const waiting = findShingles(bodies);
  const order = [];
  for (let length = 0; waiting.length;) {
    const next = waiting.reduce((best, each) => (each.score > best.score ? each : best));
    waiting.splice(waiting.indexOf(next), 1);
    order.push(next.index);
    // In place of fading all that is old, what is new counts for ever more.
    const recency = Math.exp((length += next.size) / FADING);
    for (const shingle of next.shingles) {
      for (const user of shingle.users) user.score += ((recency - shingle.recency) * shingle.weight) / user.scale;
      shingle.recency = recency;
    }
  }
  return order;
}
