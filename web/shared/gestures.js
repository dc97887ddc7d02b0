// Pans and zooms a camera by mouse, touch, wheel and keys. A page may claim a pointer for a drag of its own.
import { clamp } from "./paint.js";

/** @typedef {import("./camera.js").Point} Point */
/** @typedef {{move: (pixel: Point) => void, end: (cancelled: boolean) => void}} Claim */
/**
 * @typedef {object} GestureOptions
 * @property {(pixel: Point, event: PointerEvent) => Claim | undefined} [grab] offered the first pointer to go down
 * @property {() => void} [changed] called when the user has moved the view
 * @property {number} [least] the camera's scale when zoomed right out
 * @property {number} [most] and right in
 */

const WHEEL_ZOOM = 0.0018; // for each pixel: a mouse's notch zooms by about a fifth
const TRACKPAD_ZOOM = 0.01; // a trackpad's pinch arrives as a wheel with Ctrl, in much smaller amounts
const LARGEST_WHEEL_ZOOM = 0.4; // of one event, so that Ctrl with a mouse's notch is no leap
const WHEEL_PIXELS = [1, 33, 600]; // in a pixel, a line and a page, by `deltaMode`
const KEY_PAN = 60; // CSS pixels
const KEY_ZOOM = 1.25;

/** @type {Record<string, [right: number, down: number, factor: number]>} */
const KEYS = {
  ArrowLeft: [KEY_PAN, 0, 1],
  ArrowRight: [-KEY_PAN, 0, 1],
  ArrowUp: [0, KEY_PAN, 1],
  ArrowDown: [0, -KEY_PAN, 1],
  "+": [0, 0, KEY_ZOOM],
  "=": [0, 0, KEY_ZOOM],
  "-": [0, 0, 1 / KEY_ZOOM],
};

export class Gestures {
  /** @type {Map<number, Point>} the pointers that are down */
  #pointers = new Map();
  /** @type {Claim | undefined} */
  #claim;
  #camera;
  #options;

  /**
   * @param {import("./camera.js").Camera} camera
   * @param {GestureOptions} options
   */
  constructor(camera, options = {}) {
    this.#camera = camera;
    this.#options = options;
    const { canvas } = camera.surface;
    canvas.style.touchAction = "none";
    // Chromium takes a flick for a fling even with no touch action, and swallows the next tap on a button to stop it.
    canvas.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    canvas.addEventListener("pointerdown", (event) => this.#down(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", (event) => this.#up(event, false));
    canvas.addEventListener("pointercancel", (event) => this.#up(event, true));
    canvas.addEventListener("lostpointercapture", (event) => this.#up(event, true));
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  /**
   * Pans for an arrow key, and zooms for plus or minus.
   * @param {KeyboardEvent} event
   * @returns {boolean} whether it was one of those
   */
  press({ key }) {
    const move = KEYS[key];
    if (!move) return false;
    const [right, down, factor] = move;
    const { width, height } = this.#camera.surface;
    this.#carry({ x: width / 2, y: height / 2 }, { x: width / 2 + right, y: height / 2 + down }, factor);
    return true;
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button > 1) return; // the context menu would swallow the release
    const { surface } = this.#camera;
    const pixel = surface.locate(event);
    surface.canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, pixel);
    // A second finger means a pinch, whatever the first landed on.
    this.#endClaim(true);
    if (this.#pointers.size === 1 && event.button === 0) this.#claim = this.#options.grab?.(pixel, event);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (!this.#pointers.has(event.pointerId)) return;
    const pixel = this.#camera.surface.locate(event);
    const before = this.#spread();
    this.#pointers.set(event.pointerId, pixel);
    if (this.#claim) return this.#claim.move(pixel);
    const after = this.#spread();
    this.#carry(before.middle, after.middle, before.span && after.span ? after.span / before.span : 1);
  }

  /**
   * @param {PointerEvent} event
   * @param {boolean} cancelled
   */
  #up(event, cancelled) {
    if (this.#pointers.delete(event.pointerId)) this.#endClaim(cancelled);
  }

  /** @param {boolean} cancelled */
  #endClaim(cancelled) {
    const claim = this.#claim;
    this.#claim = undefined;
    claim?.end(cancelled);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixel = this.#camera.surface.locate(event);
    const amount = -event.deltaY * (WHEEL_PIXELS[event.deltaMode] ?? 1) * (event.ctrlKey ? TRACKPAD_ZOOM : WHEEL_ZOOM);
    this.#carry(pixel, pixel, Math.exp(Math.sign(amount) * Math.min(Math.abs(amount), LARGEST_WHEEL_ZOOM)));
  }

  /** The middle of the first two pointers, and the distance between them. */
  #spread() {
    const [a = { x: 0, y: 0 }, b = a] = this.#pointers.values();
    return { middle: { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }, span: Math.hypot(a.x - b.x, a.y - b.y) };
  }

  /**
   * Zooms, and takes what lay under one pixel to another.
   * @param {Point} from
   * @param {Point} to
   * @param {number} factor
   */
  #carry(from, to, factor) {
    const camera = this.#camera;
    const { least = 0.001, most = 20000, changed } = this.#options;
    const point = camera.toWorld(from);
    // A page may have put the camera beyond the limits, and then it must not jump back.
    const { scale } = camera;
    camera.scale = clamp(scale * factor, Math.min(least, scale), Math.max(most, scale));
    camera.pin(point, to);
    changed?.();
  }
}
