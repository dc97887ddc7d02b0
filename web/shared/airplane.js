// The preset airplane as a small racer, drawn in metres with y up. Its spinner, fin and keel stand on the three corners
// of the preset's chassis, and its wheels are the preset's.
import { CREAM, INK, TURN, disc, fill, stroke } from "./paint.js";

/** @typedef {import("./paint.js").Context} Context */
/**
 * @typedef {object} AirplaneLook
 * @property {string} color of the paint
 * @property {import("./camera.js").Point} [position] of the chassis
 * @property {number} [angle] of the chassis
 * @property {boolean} [facesLeft]
 * @property {boolean} [engine] whether the propeller turns
 * @property {number} [seconds] turns it
 * @property {number} [wheelAngle] rad, relative to the chassis
 */

const STEEL = "#aab6c9";
const SHADE = "#1b223330";
const GLOSS = "#ffffff59";
const OUTLINE = 0.035; // m
const WHEEL_RADIUS = 0.2; // m
const WHEELS = [
  { x: 0.9, y: -0.725 },
  { x: -0.75, y: -0.5 },
];
const PROPELLER = { x: 1.82, radius: 0.58, rate: 47 }; // m, m, and rad/s: slow enough to be seen at 60 frames a second

const FUSELAGE = new Path2D(
  "M1.76 .17C1.6 .27 1.2 .3 .75 .29C.2 .28-.4 .17-.9 .07" +
    "Q-1-.03-.9-.13C-.3-.24 .4-.34 1-.32C1.35-.31 1.62-.27 1.76-.17Z",
);
const BELLY = new Path2D("M2-.1C1-.17 0-.15-1-.05V-.5H2Z");
const STRIPE = new Path2D("M1.45 .09C.8 .11-.1 .08-.75 .02C-.1 0 .8-.02 1.45-.03Z");
const COWLING = new Path2D("M1.46 .4Q1.36 0 1.46-.4H2V.4Z");
const GLINT = new Path2D("M1.62 .15Q1.4 .22 1.1 .22");
const EXHAUSTS = new Path2D("M1.33 .035h-.05M1.2 .04h-.05M1.07 .045h-.05");
const SPINNER = new Path2D("M1.76 .15Q1.95 .12 2.02 0Q1.95-.12 1.76-.15Z");
const FIN = new Path2D("M-.15 .15C-.5 .25-.56 .62-.8 .62C-1 .62-1.05 .42-1.04 .1L-1.03-.2Q-1.02-.42-.82-.4L-.35-.15Z");
const RUDDER = new Path2D("M-.84 .7V-.5H-1.1V.7Z");
const TAILPLANE = new Path2D("M-.42 .02C-.5 .08-.8 .06-1 .01C-1.1-.03-1.06-.12-.94-.12C-.75-.12-.46-.05-.42 .02Z");
const NEAR_WING = new Path2D("M1.2-.15C1.1-.06 .6-.08 .2-.16C.08-.3-.06-.44 .06-.5C.4-.6 1.05-.38 1.2-.15Z");
const WING_TIP = new Path2D("M-.1-.34Q.3-.33 .8-.47V-.7H-.1Z");
const CANOPY = new Path2D("M.98 .27C.82 .45 .66 .56 .45 .55C.22 .54 .04 .38-.08 .2Z");
const CANOPY_FRAME = new Path2D("M.72 .48L.66 .27");
const LEGS = new Path2D("M1.02-.25L.9-.725M-.58-.2L-.75-.5");

/**
 * Leaves the context as it was.
 * @param {Context} context set to draw in metres
 * @param {AirplaneLook} look
 */
export function drawAirplane(context, look) {
  const { color, position = { x: 0, y: 0 }, angle = 0, facesLeft, engine, seconds = 0, wheelAngle = 0 } = look;
  const facing = facesLeft ? -1 : 1;
  context.save();
  context.translate(position.x, position.y);
  context.rotate(angle);
  context.scale(facing, 1);
  drawGear(context, wheelAngle * facing);
  drawPanel(context, FIN, color, () => fill(context, CREAM, RUDDER));
  drawCockpit(context);
  drawPanel(context, FUSELAGE, color, () => decorateFuselage(context));
  drawPanel(context, TAILPLANE, color, () => fill(context, GLOSS, TAILPLANE));
  drawPanel(context, NEAR_WING, color, () => {
    fill(context, GLOSS, NEAR_WING);
    fill(context, CREAM, WING_TIP);
  });
  drawPropeller(context, engine ? seconds : undefined);
  drawPanel(context, SPINNER, color);
  context.restore();
}

/**
 * A piece with an outline, and with whatever `decorate` draws kept inside it.
 * @type {(context: Context, path: Path2D, color: string, decorate?: () => void) => void}
 */
function drawPanel(context, path, color, decorate) {
  fill(context, color, path);
  if (decorate) {
    context.save();
    context.clip(path);
    decorate();
    context.restore();
  }
  stroke(context, INK, OUTLINE, path);
}

/** @param {Context} context */
function decorateFuselage(context) {
  fill(context, CREAM, STRIPE);
  fill(context, CREAM, COWLING);
  fill(context, SHADE, BELLY);
  stroke(context, GLOSS, 0.04, GLINT);
  stroke(context, INK, OUTLINE / 2, COWLING);
  stroke(context, INK, 0.05, EXHAUSTS);
  disc(context, INK, -0.1, 0.03, 0.125);
  disc(context, CREAM, -0.1, 0.03, 0.1);
  disc(context, INK, -0.1, 0.03, 0.045);
}

/** @param {Context} context */
function drawCockpit(context) {
  drawPanel(context, CANOPY, "#c4ecff", () => {
    disc(context, "#7b5a45", 0.39, 0.35, 0.135);
    disc(context, "#f7cfa6", 0.45, 0.32, 0.09);
    disc(context, INK, 0.49, 0.375, 0.045);
    disc(context, "#ffffff", 0.495, 0.38, 0.024);
    stroke(context, INK, OUTLINE * 0.7, CANOPY_FRAME);
  });
}

/** @type {(context: Context, wheelAngle: number) => void} */
function drawGear(context, wheelAngle) {
  stroke(context, INK, 0.11, LEGS);
  stroke(context, STEEL, 0.05, LEGS);
  for (const { x, y } of WHEELS) {
    disc(context, INK, x, y, WHEEL_RADIUS);
    disc(context, CREAM, x, y, WHEEL_RADIUS * 0.52);
    for (const bolt of [0, 1, 2]) {
      const turn = wheelAngle + (bolt * TURN) / 3;
      disc(context, INK, x + 0.055 * Math.cos(turn), y + 0.055 * Math.sin(turn), 0.02);
    }
  }
}

/** @type {(context: Context, seconds: number | undefined) => void} `seconds` is undefined if it stands still */
function drawPropeller(context, seconds) {
  const { x, radius, rate } = PROPELLER;
  const turning = seconds !== undefined;
  if (turning) {
    context.beginPath();
    context.ellipse(x, 0, 0.08, radius, 0, 0, TURN);
    context.fillStyle = "#ffffff80";
    context.fill();
  }
  const half = (radius / 2) * (turning ? 0.6 + 0.4 * Math.cos(seconds * rate) : 1);
  context.beginPath();
  for (const side of [-1, 1]) context.ellipse(x, side * half, 0.04, half, 0, 0, TURN);
  context.fillStyle = turning ? "#1b223373" : INK;
  context.fill();
}
