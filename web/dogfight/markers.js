// What helps a pilot to find things: names over the airplanes, pointers to those out of sight, a gunsight and the map.
import { clamp, disc, stroke, trace } from "../shared/paint.js";
import { font, palette } from "../shared/palette.js";
import { paintOf } from "../shared/seats.js";

/** @typedef {import("../shared/camera.js").Camera} Camera */
/** @typedef {import("../shared/camera.js").Point} Point */
/** @typedef {import("../shared/paint.js").Context} Context */
/** @typedef {import("./view.js").Pilot} Pilot */

// Sizes are in CSS pixels, unless they say otherwise.
const TAG = { rise: 2.3, bar: 34, widest: 120 }; // m over the airplane, the health bar's width, and the name's
const POINTER = { orbit: 0.42, size: 9, far: 150 }; // of the surface's shorter side, its size, and m at which it is least
const SIGHT = [6, 9, 12]; // m ahead of the airplane
const MAP_MARGIN = 5;
const DART = new Path2D("M1.2 0L-.9 .85L-.45 0L-.9-.85Z");

/** @type {(context: Context, at: Point, angle: number, size: number, color: string, rim?: string) => void} */
function drawDart(context, { x, y }, angle, size, color, rim = palette.ground) {
  context.save();
  context.translate(x, y);
  context.rotate(-angle);
  context.scale(size, size);
  stroke(context, rim, 2.5 / size, DART);
  context.fillStyle = color;
  context.fill(DART);
  context.restore();
}

/**
 * @param {Camera} camera
 * @param {Pilot[]} pilots
 * @param {Pilot | undefined} mine
 * @param {Point} focus where the airplane that the camera follows is
 */
export function drawMarkers(camera, pilots, mine, focus) {
  const { low, high } = camera.bounds;
  for (const pilot of pilots) {
    if (!pilot.pose) continue;
    const { x, y } = pilot.pose.position;
    if (pilot === mine) drawSight(camera, pilot);
    else if (x > low.x && x < high.x && y > low.y && y < high.y) drawTag(camera, pilot, { x, y: y + TAG.rise });
    else drawPointer(camera, focus, { x, y }, paintOf(pilot.seat));
  }
}

/** @type {(camera: Camera, pilot: Pilot, at: Point) => void} */
function drawTag(camera, { name, health }, at) {
  const context = camera.surface.inPixels();
  const { x, y } = camera.toScreen(at);
  Object.assign(context, { font: font(13, 800), textAlign: "center", textBaseline: "bottom", lineJoin: "round" });
  Object.assign(context, { lineWidth: 3, strokeStyle: `${palette.ground}c0`, fillStyle: palette.text });
  context.strokeText(name, x, y - 4, TAG.widest);
  context.fillText(name, x, y - 4, TAG.widest);
  const left = x - TAG.bar / 2;
  trace(context, [
    { x: left, y },
    { x: left + TAG.bar, y },
  ]);
  stroke(context, `${palette.ground}c0`, 5);
  trace(context, [
    { x: left, y },
    { x: left + TAG.bar * health, y },
  ]);
  stroke(context, health > 0.5 ? palette.green : palette.coral, 3);
}

/**
 * Pointers circle the middle, since the edges are under the instruments.
 * @type {(camera: Camera, from: Point, to: Point, color: string) => void}
 */
function drawPointer(camera, from, to, color) {
  const { width, height } = camera.surface;
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const nearness = 1 - clamp(Math.hypot(to.x - from.x, to.y - from.y) / POINTER.far, 0, 1);
  const [across, up] = [width * POINTER.orbit, height * POINTER.orbit * 0.55];
  const at = { x: width / 2 + across * Math.cos(angle), y: height / 2 - up * Math.sin(angle) };
  drawDart(camera.surface.inPixels(), at, angle, POINTER.size * (0.7 + nearness), color);
}

/** @type {(camera: Camera, pilot: Pilot) => void} */
function drawSight(camera, { pose, onGround, heat, jammed }) {
  if (!pose || onGround) return;
  const context = camera.surface.inPixels();
  const { position, angle } = pose;
  SIGHT.forEach((reach, index) => {
    const { x, y } = camera.toScreen({
      x: position.x + reach * Math.cos(angle),
      y: position.y + reach * Math.sin(angle),
    });
    const hot = jammed || heat > (index + 1) / (SIGHT.length + 1);
    disc(context, hot ? palette.red : "#ffffff", x, y, 2.5);
    stroke(context, `${palette.ground}60`, 1);
  });
}

/**
 * @param {import("../shared/surface.js").Surface} surface
 * @param {import("./rules.js").Land} land
 * @param {Pilot[]} pilots
 * @param {Pilot | undefined} followed
 */
export function drawMap(surface, { bounds: { low, high }, outline, runways }, pilots, followed) {
  const context = surface.clear();
  const [width, height] = [surface.width - 2 * MAP_MARGIN, surface.height - 2 * MAP_MARGIN];
  /** @param {Point} point */
  const place = ({ x, y }) => ({
    x: MAP_MARGIN + (width * (x - low.x)) / (high.x - low.x),
    y: MAP_MARGIN + height * clamp((high.y - y) / (high.y - low.y), 0, 1),
  });
  trace(context, [{ x: 0, y: surface.height }, ...outline.map(place), { x: surface.width, y: surface.height }]);
  context.fillStyle = "#4f8f5c";
  context.fill();
  for (const { left, right, height: y } of runways) {
    trace(context, [place({ x: left, y }), place({ x: right, y })]);
    stroke(context, palette.text, 2);
  }
  for (const pilot of pilots) {
    const [size, rim] = pilot === followed ? [5.5, palette.text] : [4, palette.ground];
    if (pilot.pose) drawDart(context, place(pilot.pose.position), pilot.pose.angle, size, paintOf(pilot.seat), rim);
  }
}
