// Draws a match, from the sky forwards. It reads the world and never changes it.
import { drawCrab } from "../shared/crab.js";
import { FluidPainter } from "../shared/fluids.js";
import { clamp, drawAt } from "../shared/paint.js";
import { calm } from "../shared/palette.js";
import { SKIES, drawScenery } from "../shared/scenery.js";
import { paintOf } from "../shared/seats.js";
import { drawWater } from "../shared/terrain.js";
import { drawCrate, drawLift, drawPlank, drawPress, drawRaft, drawRope, drawTrestle } from "./art/machines.js";
import { drawCheckpoint, drawFish, drawGoal, drawSign } from "./art/markers.js";
import { Figure } from "./figure.js";
import { startOf } from "./level.js";
import { HZ } from "./match.js";
import { Tiles } from "./tiles.js";

/** @typedef {import("../shared/camera.js").Camera} Camera */
/** @typedef {import("../shared/camera.js").Point} Point */
/** @typedef {import("./match.js").Prop} Prop */
/** @typedef {{context: CanvasRenderingContext2D, seconds: number, ambient: number}} Frame `ambient` moves what is only for show */

const CRAB_RADIUS = 0.42; // m
const HOIST = 0.4; // s in which a checkpoint's flag goes up
const POOL = { opacity: 0.8, rim: 0.7, foam: 0.8 }; // water, though it has a little viscosity to calm it
const MARGIN = 2; // m beyond a prop's size that its picture may reach
const FOOTHILLS = 1; // m below the start, where the distant hills stand
const SIGN_RANGE = 3.5; // m from which a sign is read

export class Stage {
  /** @type {Figure[]} by seat */
  #figures = [];
  /** @type {Map<number, number>} when each checkpoint was first seen to be reached, by its index */
  #reachedAt = new Map();
  #pools = new FluidPainter();
  #tiles;
  #signs;
  #sky;
  #foothills;

  /** @param {import("./match.js").MatchView} match */
  constructor(match) {
    this.match = match;
    this.#foothills = startOf(match).y - FOOTHILLS;
    this.#tiles = new Tiles(match);
    this.#signs = match.map.objects.filter(({ className }) => className === "sign");
    this.#sky = Object.entries(SKIES).find(([name]) => name === match.map.properties.sky)?.[1] ?? SKIES.noon;
  }

  /** The game's time, which a rewind takes back. */
  get seconds() {
    return (this.match.world.getStepCount() - 1 + this.match.fraction) / HZ;
  }

  /** The words of the sign that the hero is at, or "". */
  get tip() {
    const { x, y } = this.match.hero.position;
    const sign = this.#signs.find(({ center }) => Math.hypot(center.x - x, center.y - y) < SIGN_RANGE);
    return String(sign?.properties.text ?? "");
  }

  /** @param {import("./match.js").Happening} happening */
  show(happening) {
    this.#figureOf(happening.seat).show(happening, this.seconds);
  }

  /** @param {Camera} camera */
  draw(camera) {
    const { map, world, state } = this.match;
    const { seconds } = this;
    const ambient = calm.matches ? 1 : seconds;
    const view = camera.bounds;
    drawScenery(camera, this.#sky, ambient, this.#foothills);
    const layers = map.layers.filter(({ type, visible }) => type === "tiles" && visible);
    for (const layer of layers) if (layer.shape !== state.terrain) this.#tiles.draw(camera, layer, seconds);
    const frame = { context: camera.inMetres(), seconds, ambient };
    for (const { center, size } of this.#signs)
      drawAt(frame.context, { x: center.x, y: center.y - size.y / 2 }, 1, () => drawSign(frame.context));
    this.#drawProps(camera, frame, (kind) => kind !== "fish");
    // The terrain covers the water's edges. Fish and the hero are in front of it, to be seen well.
    this.#pools.paint(camera, world, 1 - this.match.fraction, () => POOL);
    this.#drawProps(camera, frame, (kind) => kind === "fish");
    for (const layer of layers) if (layer.shape === state.terrain) this.#tiles.draw(camera, layer, seconds);
    camera.inMetres();
    for (const { seat, hero, feet, name } of this.match.runners)
      drawAt(frame.context, feet, 1, () =>
        this.#figureOf(seat).draw(frame.context, hero, seconds, name === undefined ? undefined : paintOf(seat)),
      );
    drawWater(frame.context, { low: view.low, high: { x: view.high.x, y: state.seaLevel } }, ambient);
  }

  /** @type {(camera: Camera, frame: Frame, isChosen: (kind: Prop["kind"]) => boolean) => void} */
  #drawProps(camera, frame, isChosen) {
    const view = camera.bounds;
    camera.inMetres();
    this.match.props.forEach((prop, index) => {
      if (!isChosen(prop.kind)) return;
      if (prop.kind === "rope") return this.#drawRope(frame, prop, index);
      const { position, angle } =
        prop.body === null ? { position: prop.center, angle: 0 } : this.match.poseOf(prop.body);
      const reach = prop.size.x + MARGIN;
      if (position.x + reach > view.low.x && position.x - reach < view.high.x)
        drawAt(frame.context, position, 1, () => this.#drawProp(frame, prop, index, { position, angle }));
    });
  }

  /** @param {number} seat */
  #figureOf(seat) {
    return (this.#figures[seat] ??= new Figure());
  }

  /** @type {(frame: Frame, prop: Prop, index: number, pose: {position: Point, angle: number}) => void} */
  #drawProp({ context, seconds, ambient }, { kind, center, size, touched }, index, { position, angle }) {
    if (kind === "seesaw") drawTrestle(context, this.#heightAboveGround(center));
    if (kind === "checkpoint" || kind === "goal") context.translate(0, -size.y / 2);
    context.rotate(angle);
    switch (kind) {
      case "checkpoint":
        return drawCheckpoint(context, this.#hoisted(index, touched), ambient);
      case "goal":
        return drawGoal(context, touched, ambient);
      case "fish":
        return touched ? undefined : drawFish(context, ambient + index);
      case "crate":
        return drawCrate(context, size);
      case "raft":
        return drawRaft(context, size);
      case "lift":
        return drawLift(context, size, ambient);
      case "press":
        return drawPress(context, size, { x: center.x - position.x, y: center.y - position.y });
      case "seesaw":
        return drawPlank(context, size);
      case "crab": {
        if (touched) return;
        const gaze = { x: Math.sign(this.match.hero.position.x - position.x), y: 0 };
        context.translate(0, CRAB_RADIUS);
        context.rotate(0.07 * Math.sin(seconds * 16));
        context.scale(CRAB_RADIUS, CRAB_RADIUS);
        return drawCrab(context, { seconds: seconds * 3, seed: index, gaze, afraid: false, hurt: false });
      }
    }
  }

  /** @param {Point} point */
  #heightAboveGround({ x, y }) {
    const { world, state, map } = this.match;
    const layer = map.findLayer("terrain");
    let { row } = world.getCellAt(state.terrain, { x, y });
    const column = Math.floor(x - state.bounds.low.x);
    const isOpen = () => layer && (map.getTile(layer, column, row)?.className ?? "spikes") === "spikes";
    while (layer && row < layer.rows + MARGIN && isOpen()) row++;
    return y - (state.bounds.high.y - row);
  }

  /** @type {(index: number, reached: boolean) => number} */
  #hoisted(index, reached) {
    if (!reached) this.#reachedAt.delete(index);
    else if (!this.#reachedAt.has(index)) this.#reachedAt.set(index, this.seconds);
    return clamp((this.seconds - (this.#reachedAt.get(index) ?? Infinity)) / HOIST, 0, 1);
  }

  /** The whole rope is drawn with its top link. @type {(frame: Frame, link: Prop, index: number) => void} */
  #drawRope({ context }, { center, size, linksBelow }, index) {
    const { props } = this.match;
    if (props[index - 1]?.linksBelow) return;
    const ends = props.slice(index, index + linksBelow + 1).flatMap(({ body }) => {
      if (body === null) return [];
      const { position, angle } = this.match.poseOf(body);
      return [{ x: position.x + (Math.sin(angle) * size.y) / 2, y: position.y - (Math.cos(angle) * size.y) / 2 }];
    });
    drawRope(context, [{ x: center.x, y: center.y + size.y / 2 }, ...ends]);
  }
}
