// Crates, balls, letters and lines, drawn in metres.
import { INK, disc, stroke, trace } from "./paint.js";
import { palette } from "./palette.js";

/** @typedef {import("./camera.js").Point} Point */
/** @typedef {import("./paint.js").Context} Context */
/** @typedef {{kind: "crate", size: Point}} Crate */
/** @typedef {{kind: "block", size: Point, color: string}} Block */
/** @typedef {{kind: "ball", radius: number, color: string}} Ball */
/** @typedef {{kind: "letter", lines: Point[][], radius: number, color: keyof typeof palette}} Letter */
/** @typedef {Crate | Block | Ball | Letter} Piece */

const WOOD = "#dfa765";
const GRAIN = "#b57c42";
const OUTLINE = 0.06; // m

/** @type {(context: Context, piece: Piece, position: Point, angle?: number) => void} */
export function drawPiece(context, piece, { x, y }, angle = 0) {
  context.save();
  context.translate(x, y);
  if (piece.kind === "ball") drawBall(context, piece);
  context.rotate(angle);
  if (piece.kind === "block") drawBlock(context, piece.size, piece.color);
  if (piece.kind === "crate") drawCrate(context, piece.size);
  if (piece.kind === "letter") drawLetter(context, piece);
  context.restore();
}

/** @type {(context: Context, from: Point, to: Point, color: string) => void} */
export function drawLine(context, from, to, color) {
  trace(context, [from, to]);
  stroke(context, color, 0.1);
}

/** @type {(context: Context, size: Point, color: string) => void} */
function drawBlock(context, { x, y }, color) {
  context.beginPath();
  context.roundRect((OUTLINE - x) / 2, (OUTLINE - y) / 2, x - OUTLINE, y - OUTLINE, OUTLINE);
  context.fillStyle = color;
  context.fill();
  stroke(context, INK, OUTLINE);
}

/** @type {(context: Context, size: Point) => void} */
function drawCrate(context, size) {
  drawBlock(context, size, WOOD);
  const [x, y] = [size.x * 0.3, size.y * 0.3];
  context.beginPath();
  context.rect(-x, -y, 2 * x, 2 * y);
  context.lineTo(x, y);
  stroke(context, GRAIN, OUTLINE * 1.2);
}

/** @type {(context: Context, ball: Ball) => void} */
function drawBall(context, { radius, color }) {
  disc(context, INK, 0, 0, radius);
  disc(context, color, 0, 0, radius - OUTLINE);
  context.beginPath();
  context.arc(0, 0, radius * 0.66, 1.8, 2.7);
  stroke(context, "#ffffff80", radius * 0.14);
}

/** @type {(context: Context, letter: Letter) => void} */
function drawLetter(context, { lines, radius, color }) {
  const path = new Path2D();
  for (const line of lines) line.forEach(({ x, y }, index) => (index ? path.lineTo(x, y) : path.moveTo(x, y)));
  stroke(context, INK, 2 * radius, path);
  stroke(context, palette[color], 2 * (radius - OUTLINE), path);
  context.translate(-radius * 0.3, radius * 0.3);
  stroke(context, "#ffffff55", radius * 0.35, path);
}
