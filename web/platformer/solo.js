// Playing offline: the clock, rewinding, and the best results.
import { element } from "../shared/dom.js";
import { download } from "../shared/download.js";
import { hideResult, linkedLevel } from "../shared/levels.js";
import { cycle } from "../shared/paint.js";
import { Director } from "./director.js";
import { bestOf, keepBest } from "./levels.js";
import { HZ, Match } from "./match.js";
import { RESULT_DELAY, resultOf, showResult, showStatus } from "./panels.js";
import { REWINDING } from "./sounds.js";
import { Stage } from "./stage.js";

/** @typedef {import("./levels.js").Level} Level */

const LONGEST_FRAME = 0.15; // s; a longer gap, as when the tab was hidden, is not caught up on
const REWIND_RATE = 2; // ticks that go back in the time of one

export class Solo {
  /** @type {{at: number, best: import("./levels.js").Result | undefined} | undefined} a result waiting to be shown */
  #result;
  #kit;
  #clock;

  /** @param {import("./main.js").Kit} kit */
  constructor(kit) {
    this.#kit = kit;
    this.#clock = kit.skua.createClock({ hz: HZ, maxSteps: Math.ceil(LONGEST_FRAME * HZ) });
    this.scene = this.#build(linkedLevel(kit.levels, bestOf));
  }

  /** @param {Level} level */
  open(level) {
    const { match } = this.scene;
    this.scene = this.#build(level);
    match.destroy();
    this.#kit.controls.clear();
    this.#clear();
  }

  openLinked() {
    this.open(linkedLevel(this.#kit.levels, bestOf));
  }

  openNext() {
    const { level } = this.scene.match;
    const next = this.#kit.levels[level.number];
    if (next) this.open(next);
    else this.#kit.picker.open(level);
  }

  /**
   * A gamepad cannot reach the page's buttons, so Start restarts, and a jump leaves the result for the next level.
   * @param {import("./controls.js").Action} action
   */
  press(action) {
    const { level } = this.scene.match;
    if (this.#kit.controls.device !== "gamepad") return;
    if (action === "restart") this.open(level);
    if (action === "jump" && !element("result").hidden) this.open(cycle(this.#kit.levels, level.number));
  }

  download() {
    const { match } = this.scene;
    download(`platformer-${match.level.id}.replay`, [match.record()]);
  }

  pause() {
    this.#kit.sound.hum(REWINDING.hertz, 0);
  }

  /** @param {number} elapsed s since the last frame */
  frame(elapsed) {
    const { controls, sound, effects, levels } = this.#kit;
    const { match, stage, director } = this.scene;
    const { rewinding } = controls;
    const seconds = Math.min(elapsed, LONGEST_FRAME);
    const { steps, fraction } = this.#clock.advance(seconds);
    if (!rewinding) for (let step = 0; step < steps; step++) this.#tick();
    else if (steps) this.#rewind(steps);
    match.read();
    match.fraction = rewinding ? 1 : fraction;
    if (this.#result && stage.seconds >= this.#result.at) {
      showResult(match, this.#result.best, match.level === levels.at(-1));
      this.#result = undefined;
    }
    sound.hum(REWINDING.hertz, rewinding ? REWINDING.gain : 0);
    director.advance(seconds);
    effects.advance(seconds);
    showStatus(stage, controls, sound.muted);
  }

  destroy() {
    this.scene.match.destroy();
    this.#clear();
  }

  /** @param {Level} level */
  #build(level) {
    const match = new Match(this.#kit.skua, level);
    history.replaceState(null, "", `#${level.id}`);
    document.title = `${match.title} · Platformer · Skua`;
    return { match, stage: new Stage(match), director: new Director(this.#kit.camera, match) };
  }

  #clear() {
    this.#result = undefined;
    this.#kit.effects.particles.clear();
    hideResult();
  }

  #tick() {
    const { match, stage } = this.scene;
    for (const happening of match.tick(this.#kit.controls.take(match.hero.holdsJump))) {
      stage.show(happening);
      this.#kit.effects.show(happening);
      if (happening.kind !== "finished") continue;
      match.read();
      this.#result = { at: stage.seconds + RESULT_DELAY, best: bestOf(match.level) };
      keepBest(match.level, resultOf(match));
    }
  }

  /** @param {number} steps */
  #rewind(steps) {
    const { match } = this.scene;
    const wasHome = match.hero.stance === "home";
    match.rewind(REWIND_RATE * steps);
    this.#kit.controls.clear();
    if (wasHome && match.hero.stance !== "home") this.#clear();
  }
}
