// Points the camera: ahead of the hero, and level with the ground that it last stood on, so that jumps do not bob it.
import { clamp, mix } from "../shared/paint.js";

/** @typedef {import("../shared/camera.js").Camera} Camera */

const VIEW = { width: 12.5, low: 11, high: 15, pixels: 50 }; // m at least, m of height, and CSS pixels a metre between
const LOOK_AHEAD = { share: 0.12, lag: 0.45 }; // of the view's width at a run, and s
const RUN_SPEED = 7.5; // m/s
const EYE_LEVEL = 1.6; // m above the ground
const LEEWAY = 3.4; // m that the hero may rise before the camera follows: a little more than a jump
const LAG = { across: 0.09, up: 0.22, falling: 0.08 }; // s
const THUMBS = 110; // CSS pixels below the level, where an upright phone's buttons are

/** @type {(value: number, aim: number, seconds: number, lag: number) => number} */
const ease = (value, aim, seconds, lag) => mix(aim, value, Math.exp(-seconds / lag));

/**
 * Sets a scale at which a cell is a whole number of the screen's pixels, so that tiles meet without seams.
 * @type {(camera: Camera, scale: number) => void}
 */
export function setScale(camera, scale) {
  camera.scale = Math.max(1, Math.round(scale * devicePixelRatio)) / devicePixelRatio;
}

export class Director {
  #ahead = 0;
  #camera;
  #match;
  #ground;
  #aim;

  /**
   * @param {Camera} camera
   * @param {import("./match.js").MatchView} match
   */
  constructor(camera, match) {
    const { x, y } = match.hero.position;
    this.#camera = camera;
    this.#match = match;
    this.#ground = y;
    this.#aim = { x, y: y + EYE_LEVEL };
  }

  /** @param {number} seconds since the last frame */
  advance(seconds) {
    const { hero, runners } = this.#match;
    const { stance, velocity } = hero;
    const feet = runners.find((runner) => runner.hero === hero)?.feet ?? hero.position;
    const { width } = this.#camera.surface;
    const lead = (LOOK_AHEAD.share * width) / this.#camera.scale;
    // It keeps its lead when the hero stops, so that it does not swing back and forth.
    const pace = clamp(velocity.x / RUN_SPEED, -1, 1);
    this.#ahead = ease(this.#ahead, Math.sign(pace) * lead, seconds * Math.abs(pace), LOOK_AHEAD.lag);
    const falls = feet.y < this.#ground;
    const isAloft = stance === "airborne" || stance === "swinging" || stance === "down";
    this.#ground = isAloft ? clamp(this.#ground, feet.y - LEEWAY, feet.y) : feet.y;
    this.#aim = {
      x: ease(this.#aim.x, feet.x + this.#ahead, seconds, LAG.across),
      y: ease(this.#aim.y, this.#ground + EYE_LEVEL, seconds, falls ? LAG.falling : LAG.up),
    };
  }

  /** Call before drawing, since the surface may have changed its size. */
  frame() {
    const camera = this.#camera;
    const { width, height } = camera.surface;
    const { low, high } = this.#match.state.bounds;
    const metresHigh = clamp(height / VIEW.pixels, VIEW.low, VIEW.high);
    setScale(camera, Math.max(Math.min(width / VIEW.width, height / metresHigh), width / (high.x - low.x)));
    const reach = { x: width / 2 / camera.scale, y: height / 2 / camera.scale };
    const floor = low.y - (height > width ? THUMBS / camera.scale : 0);
    camera.center = {
      x: clamp(this.#aim.x, low.x + reach.x, high.x - reach.x),
      y: Math.max(this.#aim.y, floor + reach.y),
    };
  }
}
