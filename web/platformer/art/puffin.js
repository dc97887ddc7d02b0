// The hero, a young puffin. It is 1 high, stands on the origin and faces +x, with y up.
import { INK, drawEye } from "../../shared/face.js";
import { clamp, disc, fill, stroke } from "../../shared/paint.js";

/** @typedef {import("../../shared/paint.js").Context} Context */
/**
 * @typedef {object} Pose
 * @property {import("../match.js").Hero["stance"]} stance
 * @property {number} seconds
 * @property {import("../../shared/camera.js").Point} velocity m/s, with x positive the way that it faces
 * @property {number} [squash] from 0 to 1, after a landing
 * @property {boolean} [grown] a parent, which wears no scarf
 * @property {string} [paint] a player's colour, for the scarf and the wing
 */

export const PUFFIN_COLORS = { coat: "#323a56", breast: "#fffaf0", beak: "#ff7a33", scarf: "#e5533d" };

const LINE = 0.035;
const STRIDE = 24; // rad/s
const FULL_SPEED = 7.5; // m/s
const SWIM = { speed: 4, beat: 13 }; // m/s at full effort, and rad/s of the wings
const BODY = new Path2D(
  "M0 1.03C.24 1.03 .33 .86 .33 .68C.43 .4 .36 .11 0 .11C-.2 .11 -.3 .14 -.5 .24L-.36 .36C-.38 .7 -.3 1.03 0 1.03Z",
);
const BREAST = new Path2D("M.32 .58C.4 .36 .32 .14 .02 .14C-.14 .18 -.1 .5 .06 .58Z");
const CHEEK = new Path2D("M.3 .87C.2 .98 -.08 .96 -.1 .8C-.1 .66 .14 .6 .32 .66Z");
const BEAK = new Path2D("M.27 .9Q.52 .88 .6 .72Q.48 .61 .29 .63Q.23 .76 .27 .9Z");
const BEAK_BAND = new Path2D("M.33 .87Q.29 .76 .34 .65");
const BILL = new Path2D("M.3 .735L.58 .72");
const TUFT = new Path2D("M-.04 1.01Q-.06 1.11 -.16 1.13M.03 1.02Q.05 1.12 -.02 1.17");
const WING = new Path2D("M.08 .04C.14 -.12 0 -.3 -.16 -.36C-.18 -.2 -.14 .1 .08 .04Z");
const FOOT = new Path2D("M-.06 0H.19Q.17 .08 .03 .1L.02 .2H-.04Z");
const SCARF = new Path2D("M-.31 .64Q0 .52 .32 .59");

/** @type {(context: Context, color: string, path: Path2D) => void} */
function inked(context, color, path) {
  fill(context, color, path);
  stroke(context, INK, LINE, path);
}

/** Angles are anticlockwise; the wing hangs down at 0. @param {Pose} pose */
function limbsOf({ stance, seconds, velocity }) {
  const pace = clamp(Math.abs(velocity.x) / FULL_SPEED, 0, 1);
  const beat = Math.sin(seconds * STRIDE);
  switch (stance) {
    case "airborne":
      return velocity.y > 0
        ? { step: 0, lean: -0.12 * pace, wing: -0.7, feet: -0.9, hop: 0 }
        : { step: 0, lean: 0.08, wing: -1.9 + 0.6 * Math.sin(seconds * 38), feet: 0.35, hop: 0 };
    case "swinging":
      return { step: 0, lean: 0, wing: 3.2, feet: velocity.x * 0.08, hop: 0 };
    case "swimming": {
      const effort = clamp(Math.hypot(velocity.x, velocity.y) / SWIM.speed, 0, 1);
      const paddle = (0.25 + 0.6 * effort) * Math.sin(seconds * SWIM.beat);
      return { step: 0.3 + 0.5 * effort, lean: 0, wing: -1.1 + paddle, feet: -0.9 * effort, hop: 0 };
    }
    case "pushing":
      return { step: 0.7, lean: -0.16, wing: 2, feet: 0, hop: 0 };
    case "home":
      return { step: 0, lean: 0, wing: -2 + 0.5 * beat, feet: 0, hop: 0.3 * Math.abs(Math.sin(seconds * 6)) };
    default:
      return {
        step: pace,
        lean: -0.16 * pace,
        wing: -pace * (0.8 + 0.35 * beat),
        feet: 0,
        hop: 0.05 * pace * Math.abs(beat),
      };
  }
}

/** @type {(context: Context, phase: number, side: number, limbs: {step: number, feet: number}) => void} */
function drawFoot(context, phase, side, { step, feet }) {
  context.save();
  context.translate(side * 0.1 + 0.2 * step * Math.sin(phase), 0.17 + 0.12 * step * Math.max(0, Math.cos(phase)));
  context.rotate(feet + 0.6 * step * Math.sin(phase));
  context.translate(0, -0.16);
  inked(context, PUFFIN_COLORS.beak, FOOT);
  context.restore();
}

/** Its end streams away from the motion. @type {(context: Context, pose: Pose) => void} */
function drawScarf(context, { seconds, velocity, paint = PUFFIN_COLORS.scarf }) {
  const wind = clamp(Math.hypot(velocity.x, velocity.y) / FULL_SPEED, 0, 1);
  const flutter = 0.07 * wind * Math.sin(seconds * 26);
  const drop = -0.22 * (1 - wind) - clamp(velocity.y * 0.018, -0.25, 0.25);
  const path = new Path2D(SCARF);
  path.moveTo(-0.3, 0.63);
  path.quadraticCurveTo(-0.44, 0.63 + flutter + drop / 3, -0.45 - 0.24 * wind, 0.63 - flutter + drop);
  stroke(context, INK, 0.1 + 1.6 * LINE, path);
  stroke(context, paint, 0.1, path);
}

/** @type {(context: Context, pose: Pose) => void} */
export function drawPuffin(context, pose) {
  const { coat, breast, beak } = PUFFIN_COLORS;
  const { stance, seconds, velocity, squash = 0 } = pose;
  const limbs = limbsOf(pose);
  const stretch = stance === "airborne" ? clamp(Math.abs(velocity.y) * 0.008, 0, 0.14) : 0.012 * Math.sin(seconds * 3);
  const height = 1 + stretch - 0.3 * squash;
  context.save();
  context.translate(0, limbs.hop);
  context.scale(1 / height, height);
  drawFoot(context, seconds * STRIDE + Math.PI, 1, limbs);
  drawFoot(context, seconds * STRIDE, -1, limbs);
  context.rotate(limbs.lean);
  stroke(context, INK, 0.05, TUFT);
  fill(context, coat, BODY);
  fill(context, breast, BREAST);
  fill(context, breast, CHEEK);
  stroke(context, INK, LINE * 1.1, BODY);
  disc(context, "#ffc9b8", 0.04, 0.71, 0.045);
  fill(context, beak, BEAK);
  stroke(context, "#ffd04d", 0.055, BEAK_BAND);
  stroke(context, INK, LINE, BEAK);
  stroke(context, INK, LINE * 0.6, BILL);
  context.save();
  context.translate(0.13, 0.82);
  context.scale(0.3, 0.3);
  const gaze = { x: 0.8, y: clamp(velocity.y * 0.06, -0.6, 0.6) };
  drawEye(context, { x: 0, y: 0 }, 0.3, gaze, { seconds, seed: Number(pose.grown ?? 0), dazed: stance === "down" });
  context.restore();
  if (!pose.grown) drawScarf(context, pose);
  context.translate(-0.1, 0.5);
  context.rotate(limbs.wing);
  inked(context, pose.paint ?? "#465074", WING);
  context.restore();
}
