// One attempt at a level: its world, the inputs so far, and what the rules last said. The rules are in games/platformer.
import { Tape } from "../shared/tape.js";
import { startLevel, termsOf } from "./level.js";

/** @typedef {import("./level.js").Engine} Engine */
/** @typedef {Engine["platformer"]} Rules */
/** @typedef {ReturnType<Rules["getHeroes"]>[number]} Hero */
/** @typedef {ReturnType<Rules["getProps"]>[number]} Prop */
/** @typedef {import("../engine/index.js").Body} Body */
/** @typedef {import("../shared/camera.js").Point} Point */
/** @typedef {{run: number, jump: boolean, down: boolean}} Intent */
/** @typedef {{kind: Rules["EVENT_KINDS"][number], seat: number, point: Point, value: number}} Happening */
/** @typedef {{seat: number, hero: Hero, feet: Point, name?: string}} Runner a hero as it is drawn; online it has a name */
/**
 * What is drawn of a match, offline or in a room. Its `hero` is the one that the camera follows.
 * @typedef {Omit<Match, "tick" | "rewind" | "read" | "record" | "destroy">} MatchView
 */

export const HZ = 60;
const REWIND_SECONDS = 60;

/** @type {(rules: Rules, event: import("../engine/index.js").GameEvent) => Happening | undefined} */
export function happeningOf(rules, { kind, subject, point, value }) {
  const name = rules.EVENT_KINDS[kind];
  return name && { kind: name, seat: subject, point, value };
}

export class Match {
  /** How far to draw between the last two ticks. */
  fraction = 1;
  #tape;
  #skua;

  /**
   * @param {Engine} skua
   * @param {import("./levels.js").Level} level
   */
  constructor(skua, level) {
    this.#skua = skua;
    this.level = level;
    this.rules = skua.platformer;
    this.map = startLevel(skua, level, 1);
    this.world = this.map.world;
    const { title, par } = termsOf(this.map, level.id);
    this.title = title;
    this.par = par;
    this.state = this.rules.getState(this.world);
    this.props = this.rules.getProps(this.world);
    this.hero = /** @type {Hero} */ (this.rules.getHeroes(this.world)[0]);
    this.#tape = new Tape(this.world, this.rules.game(), REWIND_SECONDS * HZ);
    this.tick({ run: 0, jump: false, down: false }); // which brings in the hero
    this.read();
  }

  /** @type {(intent: Intent) => Happening[]} */
  tick(intent) {
    const { rules, world } = this;
    const input = rules.encodeInput(intent);
    const seats = this.#skua.writeSeats([{ state: "playing", input }], rules.INPUT_SIZE);
    this.#tape.tick(seats);
    this.hero = /** @type {Hero} */ (rules.getHeroes(world)[0]);
    return world.getGameEvents().flatMap((event) => happeningOf(rules, event) ?? []);
  }

  /** @returns {Runner[]} */
  get runners() {
    const { hero } = this;
    return [{ seat: 0, hero, feet: hero.body === null ? hero.position : this.poseOf(hero.body).position }];
  }

  /** @type {(body: Body) => import("../engine/index.js").Pose} */
  poseOf(body) {
    return this.world.getBodyStateBetween(body, this.fraction);
  }

  /** @param {number} ticks to go back by, if the history has that many */
  rewind(ticks) {
    this.#tape.rewind(ticks);
    this.hero = /** @type {Hero} */ (this.rules.getHeroes(this.world)[0]);
  }

  /** Brings `state` and `props` up to date. Once a frame is enough. */
  read() {
    this.state = this.rules.getState(this.world);
    this.props = this.rules.getProps(this.world);
  }

  /** Returns a replay. A recorder cannot take ticks back, so the ticks that stood are played again for it. */
  record() {
    const game = this.rules.game();
    const { world } = startLevel(this.#skua, this.level, 1);
    try {
      const recorder = world.createRecorder({ game });
      for (const input of this.#tape.inputs) {
        world.tick(game, input);
        recorder.addTick(input);
      }
      recorder.finish();
      return recorder.take();
    } finally {
      world.destroy();
    }
  }

  destroy() {
    this.world.destroy();
  }
}
