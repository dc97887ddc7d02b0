// What stands in the home page's simulation: the name on a row of crates, and a wrecking ball.

/** @typedef {import("../shared/camera.js").Point} Point */
/** @typedef {ReturnType<import("../shared/start.js").Engine["createWorld"]>} World */
/** @typedef {{body: ReturnType<World["createBody"]>} & import("../shared/pieces.js").Piece} Placed */

/** The part of the world that is always in view. */
export const STAGE = { low: { x: -9, y: 0 }, high: { x: 7.4, y: 7 } };
export const HOOK = { x: -7.3, y: 14 };
export const ROPE_LENGTH = 11; // m

const WALLS = { left: STAGE.low.x - 1, right: STAGE.high.x, top: 30, thickness: 4 }; // m
const STROKE = 0.3; // m: half the width of a letter's strokes
const CRATE = 1.1; // m
const LETTER_SPACING = 2.85; // m
const FIRST_LETTER = -3.75; // m
const DROP = 0.45; // m further for each letter, so that they land in turn
const BALL = { radius: 0.85, density: 6, damping: 0.35 }; // m, kg/m², 1/s

// The middle lines of each letter's strokes, by its colour. Each has a flat foot or two, to stand on.
const LETTERS = {
  accent: [".75,2.2 -.4,2.2 -.69,2.07 -.8,1.72 -.69,1.36 -.4,1.18 .4,1.02 .69,.84 .8,.48 .69,.13 .4,0 -.8,0"],
  coral: ["-.75,0 -.75,2.2", ".7,2.2 -.5,1.1 .8,0"],
  green: ["-.8,2.2 -.8,.5 -.68,.16 -.35,0 .35,0 .68,.16 .8,.5 .8,2.2"],
  violet: ["-.85,0 0,2.2 .85,0", "-.55,.55 .55,.55"],
};

/** @param {string} pair */
function pointOf(pair) {
  const [x, y] = pair.split(",");
  return { x: Number(x), y: Number(y) };
}

/**
 * @param {World} world an empty one
 * @returns {Placed[]} what moves
 */
export function buildScene(world) {
  addWalls(world);
  const colors = /** @type {(keyof typeof LETTERS)[]} */ (Object.keys(LETTERS));
  return [
    addWreckingBall(world),
    ...colors.flatMap((color, index) => {
      const x = FIRST_LETTER + index * LETTER_SPACING;
      return [...addPedestal(world, x), addLetter(world, color, { x, y: 2 * CRATE + STROKE + (index + 1) * DROP })];
    }),
  ];
}

/** @param {World} world */
function addWalls(world) {
  const { left, right, top, thickness } = WALLS;
  const body = world.createBody({ type: "static" });
  const span = right - left + 2 * thickness;
  for (const y of [-thickness / 2, top + thickness / 2]) {
    world.addBox(body, { size: { x: span, y: thickness }, center: { x: (left + right) / 2, y } });
  }
  for (const x of [left - thickness / 2, right + thickness / 2]) {
    world.addBox(body, { size: { x: thickness, y: top }, center: { x, y: top / 2 } });
  }
}

/** @type {(world: World) => Placed} */
function addWreckingBall(world) {
  const { radius, density, damping } = BALL;
  const position = { x: HOOK.x, y: HOOK.y - ROPE_LENGTH };
  const body = world.createBody({ position, linearDamping: damping, angularDamping: 2 });
  world.addCircle(body, { radius }, { density });
  const limit = { enabled: true, low: 0, high: ROPE_LENGTH };
  world.createJoint({ type: "distance", b: body, anchorA: HOOK, anchorB: position, limit });
  return { body, kind: "ball", radius, color: "#46526b" };
}

/** @type {(world: World, middle: number) => Placed[]} */
function addPedestal(world, middle) {
  const size = { x: CRATE, y: CRATE };
  return [0.5, 1.5].flatMap((row) =>
    [-0.52, 0.52].map((column) => {
      const body = world.createBody({ position: { x: middle + column * CRATE, y: row * CRATE } });
      world.addBox(body, { size });
      return { body, kind: "crate", size };
    }),
  );
}

/** @type {(world: World, color: keyof typeof LETTERS, position: Point) => Placed} */
function addLetter(world, color, position) {
  const body = world.createBody({ position });
  const lines = LETTERS[color].map((line) => line.split(" ").map(pointOf));
  for (const line of lines) {
    line.reduce((a, b) => {
      world.addCapsule(body, { a, b, radius: STROKE }, { density: 0.5 });
      return b;
    });
  }
  return { body, kind: "letter", lines, radius: STROKE, color };
}
