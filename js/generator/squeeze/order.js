// Puts like functions side by side, since gzip only sees 32 KB back, and pays less for a repeat that is near.
import { blankedBytes } from "./binary.js";

/** @import {Body} from "./binary.js" */
/** @typedef {{body: Body, size: number, runs: Set<string>, likeness: number}} Candidate */

// The tuning is by trial, and no value is critical.
const RUN_LENGTH = 4; // bytes
const HALF_LIFE = 8000; // bytes after which a run counts for half
const OVERHEAD = 20; // runs: keeps the smallest functions from always winning

/** @type {(body: Body) => Candidate} */
function candidateOf(body) {
  // Locals are numbered later, so any matches any other.
  const bytes = body.code.flatMap((one) => blankedBytes(one, 0));
  const text = Buffer.from(bytes).toString("latin1");
  const runs = new Set(bytes.slice(RUN_LENGTH - 1).map((_, at) => text.slice(at, at + RUN_LENGTH)));
  return { body, size: bytes.length, runs, likeness: 0 };
}

/**
 * Each next function is the one that shares the most with what was lately placed. Rare runs count for more.
 * @param {Body[]} bodies
 */
export function orderByLikeness(bodies) {
  let waiting = bodies.map(candidateOf);
  /** @type {Map<string, {owners: Candidate[], placedAt: number}>} */
  const runs = new Map();
  for (const candidate of waiting)
    for (const run of candidate.runs)
      if (!runs.get(run)?.owners.push(candidate)) runs.set(run, { owners: [candidate], placedAt: -Infinity });

  const fade = (/** @type {number} */ bytes) => 0.5 ** (bytes / HALF_LIFE);
  const share = (/** @type {Candidate} */ { likeness, runs }) => likeness / (runs.size + OVERHEAD);
  const ordered = [];
  for (let at = 0; waiting.length;) {
    const next = waiting.reduce((best, other) => (share(other) > share(best) ? other : best));
    waiting = waiting.filter((other) => other !== next);
    for (const other of waiting) other.likeness *= fade(next.size);
    for (const run of [...next.runs].flatMap((text) => runs.get(text) ?? [])) {
      const gain = (1 - fade(at - run.placedAt)) / Math.sqrt(run.owners.length);
      for (const owner of run.owners) owner.likeness += gain;
      run.placedAt = at;
    }
    ordered.push(next.body);
    at += next.size;
  }
  return ordered;
}
