// Turns keys, thumbs and a gamepad into what the player means the hero to do.
import { Buttons, DEAD_ZONE } from "../shared/buttons.js";
import { element } from "../shared/dom.js";
import { clamp } from "../shared/paint.js";

/** @typedef {"left" | "right" | "down" | "jump" | "rewind" | "restart"} Action */

/** @type {Record<string, Action>} */
const KEYS = {
  ArrowLeft: "left",
  KeyA: "left",
  ArrowRight: "right",
  KeyD: "right",
  ArrowDown: "down",
  KeyS: "down",
  ArrowUp: "jump",
  KeyW: "jump",
  Space: "jump",
  KeyZ: "rewind",
};
/** @type {Record<number, Action>} */
const GAMEPAD = { 0: "jump", 1: "jump", 2: "rewind", 4: "rewind", 9: "restart", 13: "down", 14: "left", 15: "right" };

const FULL_TILT = 0.8; // of a stick's travel, from which the hero runs at full speed
const DOWN_TILT = 0.75; // more than a diagonal gives, so that a run is not taken for a drop
const PAD_MIDDLE = 0.1; // of the pad's width, on each side of its middle

export class Controls {
  /** @type {import("../shared/camera.js").Point | undefined} */
  #tilt;
  /** Whether the jump button has gone down since the last tick. */
  #pressed = false;
  /** Of left and right, the later press wins, so that a turn does not wait for the other key to come up. */
  #way = 1;
  /** @type {Buttons<Action>} */
  #buttons;

  /**
   * @param {() => boolean} isBusy whether the keys belong to a dialog
   * @param {(action: Action) => void} pressed
   */
  constructor(isBusy, pressed) {
    this.#buttons = new Buttons({
      keys: KEYS,
      gamepad: GAMEPAD,
      isBusy,
      pressed: (action) => {
        if (action === "jump") this.#pressed = true;
        if (action === "left" || action === "right") this.#way = action === "left" ? -1 : 1;
        pressed(action);
      },
    });
    const pad = element("pad");
    this.#buttons.listenTo(element("jump"), () => "jump");
    this.#buttons.listenTo(element("rewind"), () => "rewind");
    this.#buttons.listenTo(pad, ({ clientX }) => {
      const { left, width } = pad.getBoundingClientRect();
      const offset = (clientX - left) / width - 0.5;
      return Math.abs(offset) < PAD_MIDDLE ? "down" : offset < 0 ? "left" : "right";
    });
  }

  get device() {
    return this.#buttons.device;
  }

  get rewinding() {
    return this.#buttons.actions.has("rewind");
  }

  /** Call once a frame. */
  poll() {
    this.#tilt = this.#buttons.pollGamepads();
  }

  /** Forgets the presses that no tick has taken. */
  clear() {
    this.#pressed = false;
    this.#buttons.spend();
  }

  /**
   * Gives the input for a tick, or online for a frame. The rules jump when the button goes down, so they see it down
   * only from a press on, and a press that follows another at once waits until they have seen it come up.
   * @param {boolean} wasJumping whether the rules have the jump button as down
   * @returns {import("./match.js").Intent}
   */
  take(wasJumping) {
    const { actions } = this.#buttons;
    const { x, y } = this.#tilt ?? { x: 0, y: 0 };
    const [left, right] = [actions.has("left"), actions.has("right")];
    const stick = Math.sign(x) * clamp((Math.abs(x) - DEAD_ZONE) / (FULL_TILT - DEAD_ZONE), 0, 1);
    const run = left && right ? this.#way : Number(right) - Number(left) || stick;
    const pressed = this.#pressed;
    this.clear();
    this.#pressed = pressed && wasJumping;
    const jump = pressed ? !wasJumping : wasJumping && actions.has("jump");
    return { run, jump, down: actions.has("down") || y < -DOWN_TILT };
  }
}
