// A match in this page, on a clock of its own that can pause. Its bots join it as players do, so the page's client has
// to predict them, and mend its mistakes, just as it does online.
import { connect, delayed, inProcess, Match } from "../../js/online/index.js";
import { hostedDogfight, rulesOf } from "./rules.js";

const BOT_NAMES = ["Tern", "Petrel", "Gannet", "Fulmar", "Puffin", "Auk", "Kittiwake"];
const LONGEST_FRAME = 0.25; // s; for the rest of a longer gap, as in a hidden tab, the match stands still
const AIRBORNE = 8; // m: the bots hold their fire until the player has once been this high

export const MOST_BOTS = BOT_NAMES.length;

export class Practice {
  #now = 0;
  clock = () => this.#now;
  #truce = true;
  #rules;
  #match;
  #bots;

  /**
   * @param {import("./rules.js").Engine} skua
   * @param {number} bots
   * @param {() => number} lag s that the player adds to the round trip
   */
  constructor(skua, bots, lag) {
    const { clock } = this;
    this.#rules = skua.dogfight;
    this.#match = new Match(hostedDogfight(skua, 0), { room: "practice", now: 0 });
    const direct = inProcess(this.#match, clock);
    this.#bots = BOT_NAMES.slice(0, bots).map((name) => {
      const world = skua.createWorld();
      return { world, connection: connect(world, { ...rulesOf(skua), name, inputOnly: true, clock }, direct) };
    });
    this.route = delayed(direct, lag, clock);
  }

  /**
   * Goes from one tick or packet to the next, so that the bots and the ping are the same at any frame rate.
   * @param {number} seconds since the last frame
   * @param {import("../../js/online/index.js").Connection} player
   */
  run(seconds, { started, info }) {
    const [match, end] = [this.#match, this.#now + Math.min(seconds, LONGEST_FRAME)];
    if (this.#truce && started)
      this.#truce = (this.#rules.getSeats(match.world)[info.seat]?.altitude ?? Infinity) <= AIRBORNE;
    for (let due; (due = Math.min(match.nextTime, this.route.nextTime)) <= end;) {
      this.#now = Math.max(this.#now, due);
      this.route.flush();
      if (match.nextTime > this.#now) continue;
      this.#flyBots();
      match.advance(this.#now);
    }
    this.#now = end;
  }

  #flyBots() {
    for (const { connection } of this.#bots) {
      const { seat } = connection.info;
      const input = seat < 0 ? {} : this.#rules.botInput(this.#match.world, seat);
      connection.advance(this.#rules.encodeInput(this.#truce ? { ...input, fire: false } : input));
    }
  }

  destroy() {
    for (const { connection, world } of this.#bots) for (const part of [connection, world]) part.destroy();
    this.#match.destroy();
  }
}
