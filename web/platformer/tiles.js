// Draws a map's tile layers. The tileset is painted from its SVG source at the screen's resolution.
import TILESET from "../../games/platformer/levels/tiles.svg";
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, TILE_BITS } from "../engine/maps.js";
import { make } from "../shared/dom.js";
import { cycle } from "../shared/paint.js";

/** @typedef {import("../shared/camera.js").Camera} Camera */
/** @typedef {import("../engine/maps.js").MapLayer} MapLayer */
/** @typedef {import("../engine/maps.js").MapTile} MapTile */

const TREMBLE = { reach: 0.06, rate: 70 }; // m, and rad/s
const BREAKABLE = new Set(["brick", "crumbling"]);

const picture = make("img", { src: TILESET });

export const loadTileset = () => picture.decode();

export class Tiles {
  #atlas = make("canvas");
  /** The screen's pixels in a side of a cell, which the atlas was painted for. */
  #side = 0;
  #match;

  /** @param {import("./match.js").MatchView} match */
  constructor(match) {
    this.#match = match;
  }

  /**
   * @param {Camera} camera
   * @param {MapLayer} layer
   * @param {number} seconds of the game, for animated tiles
   */
  draw(camera, layer, seconds) {
    const { world, rules, map, state } = this.#match;
    const { context, canvas, width } = camera.surface;
    const density = canvas.width / width;
    const side = this.#fit(Math.round(camera.scale * devicePixelRatio));
    const corner = camera.toScreen(layer.origin);
    const [left, top] = [Math.round(corner.x * density), Math.round(corner.y * density)];
    const isTerrain = layer.shape === state.terrain;
    const crumbling = isTerrain ? rules.getCrumbling(world) : [];
    const lastColumn = Math.min(layer.columns, (canvas.width - left) / side);
    for (let row = Math.max(0, Math.floor(-top / side)); top + row * side < canvas.height; row++) {
      for (let column = Math.max(0, Math.floor(-left / side)); column < lastColumn; column++) {
        // Under the sea, the bottom row goes on downwards.
        const value = layer.cells[Math.min(row, layer.rows - 1) * layer.columns + column] ?? 0;
        const tile = map.tiles[(value & TILE_BITS) - 1];
        if (!tile || (isTerrain && BREAKABLE.has(tile.className) && !world.getCell(state.terrain, column, row)))
          continue;
        const progress = crumbling.find((cell) => cell.column === column && cell.row === row)?.progress ?? 0;
        const shift = Math.round(progress * TREMBLE.reach * side * Math.sin(seconds * TREMBLE.rate + column));
        context.setTransform(1, 0, 0, 1, left + (column + 0.5) * side + shift, top + (row + 0.5) * side);
        this.#drawTile(context, this.#frameOf(tile, seconds), value);
      }
    }
  }

  /** @param {number} side */
  #fit(side) {
    const tileset = this.#match.map.tilesets[0];
    if (side === this.#side || !tileset) return side;
    const [width, height] = [picture.width, picture.height].map((pixels) => (pixels / tileset.tileWidth) * side);
    Object.assign(this.#atlas, { width, height });
    this.#atlas.getContext("2d")?.drawImage(picture, 0, 0, this.#atlas.width, this.#atlas.height);
    return (this.#side = side);
  }

  /** @type {(tile: MapTile, seconds: number) => MapTile} */
  #frameOf(tile, seconds) {
    const [first] = tile.frames; // the tileset's frames are all as long as each other
    return first ? (this.#match.map.tiles[cycle(tile.frames, Math.floor(seconds / first.seconds)).tile] ?? tile) : tile;
  }

  /** @type {(context: CanvasRenderingContext2D, tile: MapTile, value: number) => void} */
  #drawTile(context, { x, y, width }, value) {
    const side = this.#side;
    if (value & (FLIP_X | FLIP_Y)) context.scale(value & FLIP_X ? -1 : 1, value & FLIP_Y ? -1 : 1);
    if (value & FLIP_DIAGONAL) context.transform(0, 1, 1, 0, 0, 0);
    context.drawImage(
      this.#atlas,
      (x / width) * side,
      (y / width) * side,
      side,
      side,
      -side / 2,
      -side / 2,
      side,
      side,
    );
  }
}
