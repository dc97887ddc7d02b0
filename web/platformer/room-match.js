// One level as a room plays it: what a frame shows, read from the session.
// The player's hero and the props are predicted. Other heroes come from confirmed ticks, so they never run past the
// place where they stopped.
import { mix } from "../shared/paint.js";
import { startOf, termsOf } from "./level.js";

/** @typedef {import("./match.js").Hero} Hero */
/** @typedef {import("./match.js").Runner} Runner */
/** @typedef {import("../engine/index.js").World} World */

const CARRIED = { speed: 0.1, lag: 0.12 }; // m/s from which the ground moves, and s in which a hero is drawn onto it

/** @param {{name: string} | undefined} player @param {number} seat */
export const nameOf = (player, seat) => player?.name || `Puffin ${seat + 1}`;

export class RoomMatch {
  fraction = 1;
  /** @type {Runner[]} the one that the camera follows is last, and so in front */
  runners = [];
  /** @type {number[]} by seat, from 0 where a hero is drawn as confirmed to 1 where it is drawn as predicted */
  #foresight = [];
  #confirmedTick = -1;
  #visit;

  /**
   * @param {import("./match.js").Rules} rules
   * @param {import("./levels.js").Level} level
   * @param {import("../engine/maps.js").GameMap} map whose own world is shown until the session has one
   * @param {import("../shared/visit.js").Visit} [visit] which is in this level
   */
  constructor(rules, level, map, visit) {
    const { title, par } = termsOf(map, level.id);
    this.#visit = visit;
    this.rules = rules;
    this.level = level;
    this.map = map;
    this.title = title;
    this.par = par;
    this.world = visit?.world ?? map.world;
    this.state = rules.getState(this.world);
    this.props = rules.getProps(this.world);
    this.hero = { .../** @type {Hero} */ (rules.getHeroes(map.world)[0]), position: startOf(this) };
    /** What no rollback will change: for scores and results. */
    this.confirmed = this.#survey(map.world);
  }

  /** @param {import("./match.js").Body} body */
  poseOf(body) {
    return this.#visit ? this.#visit.connection.client.getPose(body) : this.world.getBodyState(body);
  }

  /**
   * Call it once a frame.
   * @param {number} seconds since the last
   */
  read(seconds) {
    if (!this.#visit) return;
    const { rules, world } = this;
    const { client, info, live } = this.#visit.connection;
    if (live && info.confirmedTick !== this.#confirmedTick) {
      this.confirmed = client.readConfirmed((past) => this.#survey(past));
      this.#confirmedTick = info.confirmedTick;
    }
    this.fraction = info.fraction;
    this.state = rules.getState(world);
    this.props = rules.getProps(world);
    const players = client.getPlayers();
    const runners = rules
      .getHeroes(world)
      .map((hero, seat) => ({
        seat,
        name: nameOf(players[seat], seat),
        ...(seat === info.seat ? this.#asPredicted(hero) : this.#asConfirmed(hero, seat, seconds)),
      }))
      .filter(({ hero }) => hero.stance !== "absent");
    const followed =
      runners.find(({ seat }) => seat === info.seat) ??
      (info.seat < 0 ? (runners.find(({ hero }) => hero.stance !== "home" && !hero.away) ?? runners[0]) : undefined);
    if (followed) this.hero = followed.hero;
    this.runners = runners.sort((a, b) => Number(a === followed) - Number(b === followed));
  }

  /** @param {World} world */
  #survey(world) {
    const heroes = this.rules.getHeroes(world);
    const carried = heroes.map(({ stance, body }) => {
      if (stance === "swinging" || body === null) return stance === "swinging";
      const { grounded, groundVelocity } = world.getCharacterState(body);
      return grounded && Math.hypot(groundVelocity.x, groundVelocity.y) > CARRIED.speed;
    });
    return { state: this.rules.getState(world), heroes, carried, begun: world.getStepCount() > 0 };
  }

  /** @param {Hero} hero */
  #asPredicted(hero) {
    return { hero, feet: hero.body === null ? hero.position : this.poseOf(hero.body).position };
  }

  /**
   * Ropes and lifts are drawn as predicted, so a hero that one carries is too, or it would trail behind.
   * @param {Hero} predicted
   * @param {number} seat
   * @param {number} seconds since the last frame
   */
  #asConfirmed(predicted, seat, seconds) {
    const hero = this.confirmed.heroes[seat] ?? predicted;
    if (hero.body === null || predicted.body === null || predicted.deaths !== hero.deaths)
      return { hero, feet: hero.position };
    const aim = Number(this.confirmed.carried[seat]);
    const share = (this.#foresight[seat] = mix(aim, this.#foresight[seat] ?? 0, Math.exp(-seconds / CARRIED.lag)));
    const past = this.poseOf(predicted.body).position;
    const present = this.world.getBodyStateBetween(predicted.body, this.fraction).position;
    return { hero, feet: { x: mix(past.x, present.x, share), y: mix(past.y, present.y, share) } };
  }
}
