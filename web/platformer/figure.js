// Draws one hero, and remembers what its animation needs from frame to frame.
import { clamp, mix } from "../shared/paint.js";
import { drawPuffin } from "./art/puffin.js";

/** @typedef {import("./match.js").Hero} Hero */

const HERO_SIZE = 1.08; // m: a little more than its body, to be seen on a phone
const HAND_HEIGHT = 0.8; // m
const SQUASH = { speed: 22, fade: 11 }; // m/s of the hardest landing, and 1/s
const TUMBLE = { speed: 9, gravity: 40, spin: 7 }; // of a hero that is hurt: m/s, m/s², rad/s
const DIVE = { lean: 0.9, pitch: 1, speed: 4, lag: 0.09 }; // rad at full speed across and down, that speed in m/s, and s

export class Figure {
  #landing = { at: -Infinity, strength: 0 };
  /** When the hero was last hurt, or undefined if it last sank. @type {number | undefined} */
  #hurtAt;
  /** How far the hero is tipped forwards to swim, in rad, and when that was. */
  #tilt = { angle: 0, at: 0 };

  /** @type {(happening: import("./match.js").Happening, seconds: number) => void} */
  show({ kind, value }, seconds) {
    if (kind === "landed") this.#landing = { at: seconds, strength: Math.min(1, value / SQUASH.speed) };
    if (kind === "hurt" || kind === "sank") this.#hurtAt = kind === "hurt" ? seconds : undefined;
  }

  /** Eases towards lying along the way that the hero swims. @type {(hero: Hero, seconds: number) => number} */
  #swimmingTilt({ stance, facing, velocity }, seconds) {
    const [ahead, down] = [clamp((velocity.x * facing) / DIVE.speed, 0, 1), clamp(-velocity.y / DIVE.speed, -0.5, 1)];
    const aim = stance === "swimming" ? Math.max(0, DIVE.lean * ahead + (2 - ahead) * DIVE.pitch * down) : 0;
    const { angle, at } = this.#tilt;
    this.#tilt = { angle: mix(aim, angle, Math.exp(-Math.abs(seconds - at) / DIVE.lag)), at: seconds };
    return this.#tilt.angle;
  }

  /** Its feet are at the origin. @type {(context: CanvasRenderingContext2D, hero: Hero, seconds: number, paint?: string) => void} */
  draw(context, hero, seconds, paint) {
    const { stance, facing, velocity } = hero;
    if (stance === "down") {
      const age = seconds - (this.#hurtAt ?? Infinity);
      if (age < 0) return;
      context.translate(0, 0.5 + age * (TUMBLE.speed - (TUMBLE.gravity * age) / 2));
      context.rotate(facing * TUMBLE.spin * age);
      context.translate(0, -0.5);
    } else if (stance === "swinging") {
      context.translate(0, HAND_HEIGHT);
      context.rotate(clamp(velocity.x * 0.05, -0.5, 0.5));
      context.translate(0.1 * facing, -HAND_HEIGHT);
    } else {
      context.translate(0, 0.5);
      context.rotate(-facing * this.#swimmingTilt(hero, seconds));
      context.translate(0, -0.5);
    }
    const { at, strength } = this.#landing;
    const squash = seconds < at ? 0 : strength * Math.exp((at - seconds) * SQUASH.fade);
    context.scale(facing * HERO_SIZE, HERO_SIZE);
    drawPuffin(context, { stance, seconds, velocity: { x: velocity.x * facing, y: velocity.y }, squash, paint });
  }
}
