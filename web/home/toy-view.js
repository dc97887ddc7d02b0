// Draws the home page's simulation.
import { Camera } from "../shared/camera.js";
import { disc } from "../shared/paint.js";
import { palette } from "../shared/palette.js";
import { Particles } from "../shared/particles.js";
import { drawLine, drawPiece } from "../shared/pieces.js";
import { SKIES } from "../shared/scenery.js";
import { Surface } from "../shared/surface.js";
import { drawRope } from "../slingshot/art/rigging.js";
import { drawBackdrop } from "./backdrop.js";
import { HOOK, ROPE_LENGTH, STAGE } from "./scene.js";

const GROUND_PIXELS = 66; // of earth in view, for the buttons to lie on
const REWIND_TINT = "#3a2a7a40";

/** @type {import("../shared/particles.js").Spray[]} */
const BLAST = [
  {
    shape: "puff",
    colors: ["#ffffff", "#ffe9b0", palette.accent],
    count: 14,
    size: 0.55,
    life: 0.5,
    speed: 7,
    drag: 5,
  },
  { shape: "ring", colors: ["#ffffff"], count: 1, size: 3.5, life: 0.4 },
];

export class ToyView {
  #particles = new Particles();
  #seconds = 0;
  #toy;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./toy.js").Toy} toy
   */
  constructor(canvas, toy) {
    this.#toy = toy;
    this.camera = new Camera(new Surface(canvas, () => this.draw()));
  }

  /** @param {import("../shared/camera.js").Point} center */
  showBlast(center) {
    for (const spray of BLAST) this.#particles.burst(spray, center);
  }

  /**
   * @param {number} seconds
   * @param {boolean} drifting whether the clouds move
   */
  advance(seconds, drifting) {
    if (drifting) this.#seconds += seconds;
    this.#particles.advance(seconds);
  }

  draw() {
    const { camera } = this;
    const { width, height } = camera.surface;
    const { world, pieces, fraction, hand, state } = this.#toy;
    camera.show(camera.viewOf(STAGE));
    camera.pin({ x: camera.center.x, y: 0 }, { x: width / 2, y: height - GROUND_PIXELS });
    const context = drawBackdrop(camera, SKIES.noon, this.#seconds);
    for (const piece of pieces) {
      const { position, angle } = world.getBodyStateBetween(piece.body, fraction);
      if (piece.kind === "ball") drawRope(context, HOOK, position, ROPE_LENGTH, false);
      drawPiece(context, piece, position, angle);
    }
    if (hand) {
      drawLine(context, hand.anchorA, hand.anchorB, palette.text);
      disc(context, palette.text, hand.anchorB.x, hand.anchorB.y, 0.16);
    }
    this.#particles.draw(camera);
    if (state === "rewinding") {
      camera.surface.inPixels().fillStyle = REWIND_TINT;
      context.fillRect(0, 0, width, height);
    }
  }
}
