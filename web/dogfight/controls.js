// Turns keys, thumbs and a gamepad into the rules' input.
import { Buttons, DEAD_ZONE } from "../shared/buttons.js";
import { find } from "../shared/dom.js";
import { TURN, clamp, mix } from "../shared/paint.js";

/** @typedef {import("../shared/camera.js").Point} Point */
/** @typedef {"pull" | "push" | "fire" | "engine"} Action */

/** @type {Record<string, Action>} by the key's place, so that W and S are together on any layout */
const KEYS = { ArrowUp: "pull", KeyW: "pull", ArrowDown: "push", KeyS: "push", Space: "fire", KeyE: "engine" };
/** @type {Record<number, Action>} by the number of a standard gamepad's button */
const BUTTONS = { 0: "fire", 7: "fire", 1: "engine", 12: "pull", 13: "push" };

const STEERING = { gain: 4, damping: 0.5 }; // input for each radian that the nose is off, and for each rad/s of turn
const KEY_TRAVEL = { first: 0.4, seconds: 0.25 }; // of the input at once, and until all of it: so a tap trims the aim
const ABSENCE = 1; // s without a frame, after which a bot may have taken over
const PARKED = 1; // m/s

const stick = find("#stick", HTMLElement);
const knob = find("#stick span", HTMLElement);

export class Controls {
  /** The engine's switch. */
  engine = false;
  /** @type {Point} with y up, and a length of 1 at full travel */
  #thumb = { x: 0, y: 0 };
  #pressedFor = 0;
  #steering = false;
  /** Whether the player was flying this airplane a frame ago. */
  #inCharge = false;
  /** @type {Buttons<Action>} */
  #buttons;

  /** @param {() => boolean} isBusy whether the keys belong to a dialog */
  constructor(isBusy) {
    this.#buttons = new Buttons({
      keys: KEYS,
      gamepad: BUTTONS,
      isBusy,
      pressed: (action) => action === "engine" && (this.engine = !this.engine),
    });
    this.#listenToButtons();
    this.#listenToStick();
  }

  /** The one last used. */
  get device() {
    return this.#buttons.device;
  }

  /**
   * @param {import("./view.js").Pilot | undefined} mine
   * @param {number} seconds since the last frame
   * @returns {{pitch: number, engine: boolean, fire: boolean}}
   */
  read(mine, seconds) {
    const tilt = this.#buttons.pollGamepads() ?? this.#thumb;
    const { actions } = this.#buttons;
    this.#buttons.spend(); // the rules name their buttons, so the session keeps a press that no tick has taken yet
    const pointing = Math.hypot(tilt.x, tilt.y) > DEAD_ZONE;
    const steering = pointing || actions.has("pull");
    // A new airplane waits, and one that a bot has been flying goes on.
    if (mine && !mine.alive) this.engine = false;
    else if (mine && !this.#inCharge) this.engine ||= mine.speed > PARKED;
    // Whoever tries to fly a parked airplane means its engine to run.
    if (mine?.alive && mine.speed < PARKED && steering && !this.#steering) this.engine = true;
    this.#steering = steering;
    this.#inCharge = mine?.alive === true && mine.pilot === "human" && seconds < ABSENCE;
    const way = Number(actions.has("pull")) - Number(actions.has("push"));
    const travel = Math.min(1, mix(KEY_TRAVEL.first, 1, this.#pressedFor / KEY_TRAVEL.seconds));
    this.#pressedFor = way ? this.#pressedFor + seconds : 0;
    const pitch = pointing && mine ? pitchTowards(mine, tilt) : way * travel;
    return { pitch, engine: this.engine, fire: actions.has("fire") };
  }

  #listenToButtons() {
    const [fire, engine] = [find("#fire", HTMLButtonElement), find("#engine", HTMLButtonElement)];
    this.#buttons.listenTo(fire, () => "fire");
    // A second finger gives no click, and a click without a count comes from a key.
    engine.addEventListener("pointerdown", () => (this.engine = !this.engine));
    engine.addEventListener("click", ({ detail }) => detail === 0 && (this.engine = !this.engine));
  }

  #listenToStick() {
    /** @param {PointerEvent} event */
    const move = ({ pointerId, clientX, clientY }) => {
      if (!stick.hasPointerCapture(pointerId)) return;
      const { left, top, width } = stick.getBoundingClientRect();
      const [x, y] = [(2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / width];
      const length = Math.max(1, Math.hypot(x, y));
      this.#tilt({ x: x / length, y: y / length });
    };
    stick.addEventListener("pointerdown", (event) => {
      stick.setPointerCapture(event.pointerId);
      move(event);
    });
    stick.addEventListener("pointermove", move);
    stick.addEventListener("lostpointercapture", () => this.#tilt({ x: 0, y: 0 }));
  }

  /** @param {Point} thumb */
  #tilt(thumb) {
    this.#thumb = thumb;
    knob.style.translate = `${thumb.x * 75}% ${thumb.y * -75}%`;
  }
}

/** @type {(pilot: import("./view.js").Pilot, direction: Point) => number} */
function pitchTowards({ pose, mirrored, spin }, { x, y }) {
  const off = Math.atan2(y, x) - (pose?.angle ?? 0);
  const turn = STEERING.gain * (off - TURN * Math.round(off / TURN)) - STEERING.damping * spin;
  return clamp(mirrored ? -turn : turn, -1, 1);
}
