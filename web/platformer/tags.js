// Names over the heroes of a room. That of a hero out of sight stays at the edge, and points to it.
import { clamp, fill, stroke } from "../shared/paint.js";
import { font, palette } from "../shared/palette.js";
import { paintOf } from "../shared/seats.js";

const RISE = 1.3; // m over the feet
const TAG = { widest: 120, line: 17, margin: 10, top: 90, bottom: 110 }; // CSS pixels; the last two clear the panels
const POINTER = new Path2D("M6 0L-4 6V-6Z");
const RIM = `${palette.ground}d0`;

/** @type {(camera: import("../shared/camera.js").Camera, runners: import("./match.js").Runner[]) => void} */
export function drawTags(camera, runners) {
  const { width, height } = camera.surface;
  /** @type {{x: number, y: number, reach: number}[]} */
  const placed = [];
  for (const { name, seat, feet, hero } of [...runners].reverse()) {
    if (name === undefined) continue;
    const context = camera.surface.inPixels();
    context.save();
    Object.assign(context, { font: font(14, 800), textAlign: "center", textBaseline: "bottom", lineJoin: "round" });
    const reach = Math.min(context.measureText(name).width, TAG.widest) / 2;
    const head = camera.toScreen({ x: feet.x, y: feet.y + RISE });
    const isSeen = head.x > 0 && head.x < width && head.y > 0 && head.y < height;
    const x = clamp(head.x, reach + TAG.margin, width - reach - TAG.margin);
    const y = isSeen ? head.y : clamp(head.y, TAG.top, height - TAG.bottom);
    let baseline = y - TAG.margin;
    /** @param {(typeof placed)[number]} other */
    const covers = (other) => Math.abs(other.x - x) < other.reach + reach && Math.abs(other.y - baseline) < TAG.line;
    while (placed.some(covers)) baseline -= TAG.line;
    placed.push({ x, y: baseline, reach });
    Object.assign(context, {
      lineWidth: 4,
      strokeStyle: RIM,
      fillStyle: palette.text,
      globalAlpha: hero.away ? 0.5 : 1,
    });
    context.strokeText(name, x, baseline, TAG.widest);
    context.fillText(name, x, baseline, TAG.widest);
    context.translate(isSeen ? head.x : x, y - TAG.margin / 2);
    context.rotate(isSeen ? Math.PI / 2 : Math.atan2(head.y - y, head.x - x));
    stroke(context, RIM, 2.5, POINTER);
    fill(context, paintOf(seat), POINTER);
    context.restore();
  }
}
