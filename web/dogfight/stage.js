// Draws a match, from the sky forwards.
import { INK, mix, noise } from "../shared/paint.js";
import { calm } from "../shared/palette.js";
import { drawPiece } from "../shared/pieces.js";
import { SKIES, drawScenery, fillCloud } from "../shared/scenery.js";
import { Terrain } from "../shared/terrain.js";
import { drawBuildings, drawFighter, drawRunway, drawTracer } from "./art.js";
import { paintOf } from "../shared/seats.js";

/** @typedef {import("../shared/camera.js").Camera} Camera */

const TURF = 1; // m
const BEYOND = 200; // m for which the land is drawn on, to each side and down, so that no view sees its end
const WISPS = { width: 26, height: 17, lowest: 1, share: 0.6 }; // m of sky for each, the first row, and how many exist
const HAZE = { color: INK, opacity: "50", depth: 14 }; // beyond the map's bounds; m in which it thickens

export class Stage {
  #land;
  #terrain;
  #floor;

  /** @param {import("./rules.js").Land} land */
  constructor(land) {
    this.#land = land;
    this.#floor = Math.min(...land.outline.map(({ y }) => y));
    const [first = land.bounds.low, last = first] = [land.outline.at(0), land.outline.at(-1)];
    const [left, right, bottom] = [first.x - BEYOND, last.x + BEYOND, this.#floor - BEYOND];
    const top = [{ x: left, y: first.y }, ...land.outline, { x: right, y: last.y }];
    this.#terrain = new Terrain([[{ x: left, y: bottom }, { x: right, y: bottom }, ...top.reverse()]], TURF);
  }

  /**
   * @param {Camera} camera
   * @param {import("./view.js").View} view
   * @param {number} seconds
   * @param {import("./effects.js").Effects} effects
   */
  draw(camera, { pilots, bullets, crates }, seconds, effects) {
    const { runways, crateSize } = this.#land;
    const ambient = calm.matches ? 1 : seconds;
    drawScenery(camera, SKIES.noon, ambient, this.#floor);
    drawWisps(camera);
    const context = camera.inMetres();
    for (const runway of runways) drawBuildings(context, runway, ambient);
    this.#terrain.draw(context);
    for (const runway of runways) drawRunway(context, runway);
    const size = { x: crateSize, y: crateSize };
    for (const { position, angle } of crates) drawPiece(context, { kind: "crate", size }, position, angle);
    this.#drawHaze(camera);
    effects.trails.draw(camera);
    camera.inMetres();
    for (const { position, velocity } of bullets) if (position) drawTracer(context, position, velocity);
    for (const pilot of pilots) drawFighter(context, pilot, paintOf(pilot.seat), seconds);
    effects.particles.draw(camera);
  }

  /** @param {Camera} camera */
  #drawHaze(camera) {
    const { low, high } = this.#land.bounds;
    const seen = camera.bounds;
    const context = camera.inMetres();
    /** @type {(x: number, y: number, right: number, up: number) => void} */
    const thicken = (x, y, right, up) => {
      const gradient = context.createLinearGradient(x, y, x + right * HAZE.depth, y + up * HAZE.depth);
      gradient.addColorStop(0, `${HAZE.color}00`);
      gradient.addColorStop(1, HAZE.color + HAZE.opacity);
      context.fillStyle = gradient;
      context.fillRect(seen.low.x, seen.low.y, seen.high.x - seen.low.x, seen.high.y - seen.low.y);
    };
    if (seen.low.x < low.x) thicken(low.x, 0, -1, 0);
    if (seen.high.x > high.x) thicken(high.x, 0, 1, 0);
    if (seen.high.y > high.y) thicken(0, high.y, 0, 1);
  }
}

/**
 * Thin clouds as near as the airplanes, which show their speed when the ground is out of sight.
 * @param {Camera} camera
 */
function drawWisps(camera) {
  const { width, height, lowest, share } = WISPS;
  const { low, high } = camera.bounds;
  const context = camera.inMetres();
  context.fillStyle = "#ffffff48";
  for (let row = Math.max(lowest, Math.floor(low.y / height) - 1); row * height < high.y; row++)
    for (let column = Math.floor(low.x / width) - 1; (column - 1) * width < high.x; column++) {
      const seed = column + row * 31.7;
      const at = { x: (column + noise(seed + 0.1) * 0.7) * width, y: (row + noise(seed + 0.2) * 0.7) * height };
      if (noise(seed) < share) fillCloud(context, at, mix(0.6, 1.2, noise(seed + 0.3)), seed);
    }
}
