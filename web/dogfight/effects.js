// What the rules' events, and the airplanes' engines, look and sound like.
import { CREAM, INK, clamp, mix } from "../shared/paint.js";
import { palette } from "../shared/palette.js";
import { Particles } from "../shared/particles.js";
import { Shake } from "../shared/shake.js";
import { tune, voice } from "../shared/sound.js";
import { SPRAYS } from "../shared/sprays.js";
import { paintOf } from "../shared/seats.js";

/** @typedef {import("../shared/particles.js").Spray} Spray */
/** @typedef {import("../shared/camera.js").Point} Point */
/** @typedef {import("./view.js").Pilot} Pilot */
/** @typedef {import("./view.js").Happening} Happening */

const EARSHOT = 70; // m
const PUFF_INTERVAL = 0.04; // s
const HORN_INTERVAL = 0.35; // s
const HEALTH = { smoking: 0.65, burning: 0.3 };
const MOTOR = { idle: 52, rise: 2.4, gain: 0.09 }; // Hz, Hz for each m/s, and its loudness

/** @satisfies {Record<string, Spray>} */
const PUFFS = {
  exhaust: { shape: "puff", colors: ["#ffffff70"], count: 1, size: 0.2, life: 0.9, speed: 0.3 },
  smoke: { shape: "puff", colors: ["#5a5866c0"], count: 1, size: 0.5, life: 1.3, speed: 0.8, fall: -1 },
  flame: { shape: "puff", colors: ["#ffab38", "#ff6a35"], count: 2, size: 0.35, life: 0.25, speed: 2 },
  mending: { shape: "shard", colors: [palette.green], count: 1, size: 0.16, life: 0.7, speed: 2, fall: -5 },
  flash: { shape: "puff", colors: ["#ffe680"], count: 1, size: 0.4, life: 0.08 },
  dirt: { ...SPRAYS.debris, colors: ["#7b5a45", "#8ad06b"], count: 4, size: 0.14, life: 0.6 },
};

const BLAST = [voice("noise", 1000, 50, 1.1, 1), voice("sine", 110, 30, 0.7, 1)];
const HORN = [voice("square", 740, 740, 0.2, 0.09)];
const VICTORY = tune([784, 988, 1319], 0.08);

/** @type {Partial<Record<import("../engine/index.js").DogfightEventKind, import("../shared/sound.js").Voice[]>>} */
const SOUNDS = {
  fired: [voice("noise", 1700, 350, 0.09, 0.55), voice("square", 210, 70, 0.06, 0.12)],
  hit: [voice("triangle", 1300, 700, 0.1, 0.45), voice("noise", 3200, 1500, 0.06, 0.5)],
  missed: [voice("noise", 520, 240, 0.07, 0.3)],
  bumped: [voice("sine", 150, 55, 0.16, 0.7)],
  shotDown: BLAST,
  crashed: BLAST,
  repaired: tune([659, 880], 0.1),
  rolled: [voice("noise", 400, 1300, 0.3, 0.2)],
  jammed: [voice("noise", 5000, 2500, 0.5, 0.3)],
};

export class Effects {
  /** Those behind the airplanes, and those in front. */
  trails = new Particles();
  particles = new Particles();
  shake = new Shake();
  #sincePuff = 0;
  #sinceHorn = 0;
  #sound;

  /** @param {import("../shared/sound.js").Sound} sound */
  constructor(sound) {
    this.#sound = sound;
  }

  /**
   * Shows an event as soon as it is predicted.
   * @param {Happening} happening
   * @param {number} mySeat
   * @param {Point} listener
   */
  show(happening, mySeat, listener) {
    const { kind, subject, point } = happening;
    const loudness = clamp(1 - Math.hypot(point.x - listener.x, point.y - listener.y) / EARSHOT, 0, 1) ** 2;
    const voices = kind && SOUNDS[kind];
    if (voices && loudness > 0) this.#sound.play(voices, { loudness, pitch: mix(0.92, 1.08, Math.random()) });
    if (voices === BLAST) this.shake.start(loudness);
    if (kind === "hit" && subject === mySeat) this.shake.start(0.5);
    for (const spray of spraysOf(happening)) this.particles.burst(spray, point);
    if (kind === "repaired") this.particles.say("Repaired", point, palette.green);
  }

  /**
   * Cheers a kill of the player's, once it is certain.
   * @param {Point} point
   */
  cheer(point) {
    this.particles.say("Got one!", point, palette.accent, 28);
    this.#sound.play(VICTORY);
  }

  /**
   * @param {number} seconds
   * @param {Pilot[]} pilots those that are moving
   * @param {Pilot | undefined} heard the one whose engine and stall horn sound
   */
  advance(seconds, pilots, heard) {
    for (const part of [this.trails, this.particles, this.shake]) part.advance(seconds);
    this.#sound.hum(MOTOR.idle + MOTOR.rise * (heard?.speed ?? 0), heard?.engine ? MOTOR.gain : 0);
    this.#sinceHorn += seconds;
    if (heard?.stalled && this.#sinceHorn >= HORN_INTERVAL) {
      this.#sinceHorn = 0;
      this.#sound.play(HORN);
    }
    this.#sincePuff += seconds;
    if (this.#sincePuff < PUFF_INTERVAL) return;
    this.#sincePuff %= PUFF_INTERVAL;
    for (const pilot of pilots) this.#puff(pilot);
  }

  /** Stops the hum, which would otherwise go on while no frames come. */
  hush() {
    this.#sound.hum(MOTOR.idle, 0);
  }

  /** @param {Pilot} pilot */
  #puff({ pose, engine, health, repairing }) {
    if (!pose) return;
    if (repairing) return this.particles.burst(PUFFS.mending, pose.position, 1.2);
    if (health < HEALTH.smoking) this.trails.burst(PUFFS.smoke, pose.position);
    else if (engine) this.trails.burst(PUFFS.exhaust, pose.position);
    if (health < HEALTH.burning) this.trails.burst(PUFFS.flame, pose.position);
  }
}

/**
 * @param {Happening} happening
 * @returns {Spray[]}
 */
function spraysOf({ kind, subject, object, value }) {
  const scraps = { ...SPRAYS.debris, colors: [paintOf(subject), CREAM, paintOf(subject), INK] };
  switch (kind) {
    case "spawned":
      return [{ ...SPRAYS.ring, size: 3 }];
    case "fired":
      return [PUFFS.flash];
    case "hit":
      return value
        ? [
            { ...SPRAYS.sparks, count: 6, speed: 10, life: 0.4 },
            { ...scraps, count: 3 },
          ]
        : [SPRAYS.ring];
    case "missed":
      return [object ? SPRAYS.debris : PUFFS.dirt];
    case "bumped":
      return value ? [SPRAYS.dust, scraps] : [SPRAYS.dust];
    case "shotDown":
    case "crashed":
      return [
        { ...SPRAYS.smoke, size: 1.1, life: 1.7 },
        { ...SPRAYS.fire, size: 1.2, speed: 16 },
        SPRAYS.sparks,
        { ...scraps, count: 16, size: 0.35, speed: 12, life: 1.5 },
        { ...SPRAYS.ring, size: 6 },
      ];
    default:
      return [];
  }
}
