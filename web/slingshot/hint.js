// The rules' search for a good shot, spread over frames. The match must not tick from its start until the launch.
import { clamp } from "../shared/paint.js";

const FRAME_BUDGET = { least: 10, most: 50 }; // ms; within these, as long as the rest of the frame takes
const BATCH = 20; // ticks between looks at the time

export class Hint {
  #match;
  #scratch;
  #pausedAt = performance.now();

  /** @param {import("./match.js").Match} match */
  constructor(match) {
    this.#match = match;
    this.#scratch = match.world.clone();
    this.search = match.rules.findHint(match.world, this.#scratch, {}, BATCH);
  }

  /** The best shot, once the search is over. */
  get shot() {
    return this.search.done && this.search.found ? this.search.best : undefined;
  }

  /** Searches for part of a frame. */
  advance() {
    const { rules, world } = this.#match;
    const now = performance.now();
    const until = now + clamp(now - this.#pausedAt, FRAME_BUDGET.least, FRAME_BUDGET.most);
    while (!this.search.done && performance.now() < until) {
      this.search = rules.findHint(world, this.#scratch, this.search, BATCH);
    }
    this.#pausedAt = performance.now();
  }

  describe() {
    const { done, found, trials, wins, targets, points } = this.search;
    if (!done) return `Trying shots: ${trials}`;
    if (!found) return "The search found no shot";
    if (wins) return "This shot wins the level";
    if (targets) return `This shot gets ${targets === 1 ? "a crab" : `${targets} crabs`}`;
    return `The best shot found scores ${points.toLocaleString("en")}`;
  }

  destroy() {
    this.#scratch.destroy();
  }
}
