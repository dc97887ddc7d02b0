// What each of the rules' events looks and sounds like.
import { CRAB_COLORS } from "../shared/crab.js";
import { clamp } from "../shared/paint.js";
import { palette } from "../shared/palette.js";
import { Particles } from "../shared/particles.js";
import { Shake } from "../shared/shake.js";
import { SPRAYS } from "../shared/sprays.js";
import { GOLD } from "./art/markers.js";
import { PUFFIN_COLORS } from "./art/puffin.js";
import { SOUNDS } from "./sounds.js";

/** @typedef {import("./match.js").Happening} Happening */
/** @typedef {import("../shared/particles.js").Spray} Spray */

const HARD_LANDING = 21; // m/s
const OTHERS = { loudness: 0.6, earshot: 20 }; // beside the player's own sounds, and m

/** @type {Spray} */
const DUST = { ...SPRAYS.dust, count: 5, size: 0.14, life: 0.35, speed: 3 };
/** @type {Spray} */
const RING = { ...SPRAYS.ring, size: 0.9, life: 0.3 };
/** @type {Spray} */
const GLITTER = { ...SPRAYS.sparks, colors: Object.values(GOLD), count: 10, size: 0.09, speed: 6, life: 0.5 };
/** @type {(...colors: string[]) => Spray} */
const rubble = (...colors) => ({ ...SPRAYS.debris, colors, count: 9, size: 0.17, fall: 30, life: 0.8 });

/** @type {Record<Happening["kind"], Spray[]>} */
const BURSTS = {
  spawned: [RING, { ...DUST, count: 9, size: 0.22 }],
  jumped: [{ ...DUST, count: 3 }],
  landed: [DUST],
  sprang: [RING, DUST],
  broke: [rubble("#d9714a", "#f09a6c", "#8f3f2e"), DUST],
  crumbled: [{ ...rubble("#e3c58c", "#9a7648"), speed: 2 }],
  grabbed: [{ ...RING, size: 0.5 }],
  collected: [GLITTER, { ...RING, colors: [GOLD.light] }],
  stomped: [rubble(...Object.values(CRAB_COLORS)), RING],
  reached: [{ ...GLITTER, colors: [palette.green, "#ffffff"], count: 18 }],
  finished: [
    {
      ...SPRAYS.feathers,
      colors: [palette.accent, palette.red, palette.green, palette.blue],
      count: 60,
      size: 0.11,
      speed: 13,
      life: 2,
    },
  ],
  hurt: [{ ...SPRAYS.feathers, colors: [PUFFIN_COLORS.coat, PUFFIN_COLORS.breast], count: 12, size: 0.12 }, RING],
  splashed: [{ ...SPRAYS.drops, count: 10, size: 0.1, life: 0.5, speed: 6, fall: 24 }],
  sank: [{ ...SPRAYS.drops, count: 26, speed: 7, fall: 24 }],
};

/** @type {Partial<Record<Happening["kind"], number>>} from 0 to 1 */
const JOLTS = { broke: 0.4, stomped: 0.3, hurt: 0.9 };

export class Effects {
  particles = new Particles();
  shake = new Shake();
  #sound;

  /** @param {import("../shared/sound.js").Sound} sound */
  constructor(sound) {
    this.#sound = sound;
  }

  /**
   * @param {Happening} happening
   * @param {number} [distance] m from the player's hero, if it is another's
   */
  show({ kind, point, value }, distance) {
    for (const spray of BURSTS[kind]) this.particles.burst(spray, point, spray.shape === "ring" ? 0 : 0.3);
    if (kind === "reached") this.particles.say("Checkpoint", point, palette.green, 20);
    if (distance === undefined) this.shake.start(JOLTS[kind] ?? 0);
    const strength = kind === "landed" || kind === "splashed" ? clamp(value / HARD_LANDING, 0.2, 1) : 1;
    const nearness = distance === undefined ? 1 : OTHERS.loudness * (1 - distance / OTHERS.earshot);
    if (nearness > 0) this.#sound.play(SOUNDS[kind], { loudness: strength * nearness });
  }

  /** @param {number} seconds */
  advance(seconds) {
    this.particles.advance(seconds);
    this.shake.advance(seconds);
  }
}
