// The airfields, and the airplanes as the dogfight shows them, drawn in metres.
import { drawAirplane } from "../shared/airplane.js";
import { CREAM, INK, TURN, disc, fill, stroke, trace } from "../shared/paint.js";
import { palette } from "../shared/palette.js";

/** @typedef {import("../shared/camera.js").Point} Point */
/** @typedef {import("../shared/paint.js").Context} Context */

const TARMAC = { color: "#4a5265", depth: 0.8, dash: 2, lamps: 6 }; // and m: its depth, and the markings' spacings
const TRACER_SECONDS = 0.045; // of flight that a bullet's streak covers
const HALF_SPAN = 1.7; // m, of the wings, which show in a roll
const THINNEST = 0.45; // of its height: an airplane seen from above
const SHIELD_RADIUS = 2.2; // m

const HANGAR = new Path2D("M-4.5 0V1.6C-4.5 5.4 4.5 5.4 4.5 1.6V0Z");
const HANGAR_DOOR = new Path2D("M-3.1 0V2.5H3.1V0Z");
const DOOR_RIBS = new Path2D("M-2.1 0V2.5M-1.05 0V2.5M0 0V2.5M1.05 0V2.5M2.1 0V2.5");
const MULLIONS = new Path2D("M6.85 4.4L6.75 5.9M7.75 4.4L7.85 5.9M6.75 1.5H7.85M6.8 2.9H7.8");
const TOWER = new Path2D("M6.3 0L6.6 4.4H8L8.3 0Z");
const CABIN = new Path2D("M6.1 4.4L5.8 5.9H8.8L8.5 4.4Z");
const TOWER_TRIM = new Path2D("M5.6 6H9M6 4.4H8.6M7.3 6V7.2");
const REPAIR_SIGN = new Path2D("M-.4 3.4H.4M0 3V3.8");

/** @type {(context: Context, runway: import("./rules.js").Land["runways"][number], seconds: number) => void} */
export function drawBuildings(context, { left, right, height }, seconds) {
  context.save();
  context.translate((left + right) / 2, height);
  fill(context, "#dfe6ee", HANGAR);
  stroke(context, "#c9705f", 0.35, HANGAR);
  fill(context, "#8e9db5", HANGAR_DOOR);
  stroke(context, "#7b8aa3", 0.07, DOOR_RIBS);
  disc(context, "#2fb873", 0, 3.4, 0.68);
  stroke(context, CREAM, 0.24, REPAIR_SIGN);
  fill(context, "#dfe6ee", TOWER);
  fill(context, "#6f9cc9", CABIN);
  stroke(context, "#c2cddd", 0.1, MULLIONS);
  stroke(context, "#c9705f", 0.25, TOWER_TRIM);
  drawWindsock(context, -8, seconds);
  context.restore();
}

/** @type {(context: Context, x: number, seconds: number) => void} */
function drawWindsock(context, x, seconds) {
  context.fillStyle = CREAM;
  context.fillRect(x - 0.06, 0, 0.12, 3.4);
  /** @param {number} band */
  const along = (band) => ({ x: x - band * 0.42, y: 3.1 - band * (0.07 + 0.035 * Math.sin(seconds * 4 - band)) });
  for (let band = 3; band >= 0; band--) {
    trace(context, [along(band + 0.5), along(band + 1)]);
    stroke(context, band % 2 ? CREAM : "#f58a2e", 0.6 - band * 0.09);
  }
}

/** @type {(context: Context, runway: import("./rules.js").Land["runways"][number]) => void} */
export function drawRunway(context, { left, right, height }) {
  const { color, depth, dash, lamps } = TARMAC;
  context.fillStyle = color;
  context.beginPath();
  context.roundRect(left, height - depth, right - left, depth + 0.02, [0.4, 0.4, 0, 0]);
  context.fill();
  context.fillStyle = CREAM;
  for (let x = left + dash; x + dash < right; x += 2 * dash) context.fillRect(x, height - depth * 0.55, dash, 0.14);
  const count = Math.round((right - left) / lamps);
  for (let lamp = 0; lamp <= count; lamp++)
    disc(
      context,
      lamp % count ? palette.accent : palette.red,
      left + ((right - left) * lamp) / count,
      height + 0.1,
      0.14,
    );
}

/** @type {(context: Context, at: Point, velocity: Point) => void} */
export function drawTracer(context, at, velocity) {
  trace(context, [at, { x: at.x - velocity.x * TRACER_SECONDS, y: at.y - velocity.y * TRACER_SECONDS }]);
  stroke(context, "#f0662a", 0.3);
  stroke(context, "#fff3b0", 0.14);
}

/** @type {(context: Context, pilot: import("./view.js").Pilot, color: string, seconds: number) => void} */
export function drawFighter(context, { pose, roll, engine, shielded, wheelAngle }, color, seconds) {
  if (!pose) return;
  context.save();
  context.translate(pose.position.x, pose.position.y);
  context.rotate(pose.angle);
  if (shielded) {
    disc(context, "#ffffff30", 0.45, 0, SHIELD_RADIUS + 0.06 * Math.sin(seconds * 8));
    stroke(context, "#ffffffb0", 0.07);
  }
  if (Math.abs(roll) < 1) {
    context.beginPath();
    context.ellipse(0.65, 0, 0.5, HALF_SPAN * Math.sqrt(1 - roll * roll), 0, 0, TURN);
    context.fillStyle = color;
    context.fill();
    stroke(context, INK, 0.04);
  }
  const top = roll < 0 ? -1 : 1;
  context.scale(1, top * Math.max(THINNEST, Math.abs(roll)));
  drawAirplane(context, { color, engine, seconds, wheelAngle: top * (wheelAngle - pose.angle) });
  context.restore();
}
