// Dragging a body with the pointer.

/** @typedef {import("../engine/index.js").World} World */
/** @typedef {import("../engine/index.js").Body} Body */
/** @typedef {import("../shared/camera.js").Point} Point */

const SPRING = { hertz: 6, damping: 0.9 };
const MOST_ACCELERATION = 600; // m/s² of the body alone: enough to lift a rag doll by its hand
const MOST_SPIN_BRAKE = 4; // rad/s², so that a body held by its corner stops swinging

/**
 * Returns the dynamic body that is at a point, or else the nearest within reach, and the place to hold it by.
 * @param {World} world
 * @param {Point} point
 * @param {number} reach m
 */
export function findGrip(world, point, reach) {
  // The nearest shape of all may be scenery, so circles of growing size are tried instead.
  for (const share of [0, 0.25, 0.5, 1]) {
    const shapes = world.overlapShape({ position: point, radius: share * reach });
    const bodies = shapes.map((shape) => world.getShapeInfo(shape).body);
    const body = bodies.findLast((candidate) => world.getBody(candidate).type === "dynamic");
    if (!body) continue;
    // A jelly or a balloon is held as a whole, and a rope by one link.
    const hub = world.getSoftBodyOf(body);
    const held = hub && world.getSoftBodyState(hub).type !== "rope" ? hub : body;
    return { body: held, local: world.toLocal(held, point) };
  }
  return undefined;
}

export class Hand {
  /**
   * @param {{body: Body, local: Point}} grip
   * @param {Point} target
   */
  constructor({ body, local }, target) {
    this.body = body;
    this.local = local;
    this.target = target;
  }

  /**
   * Its joint lasts only for the step, so that no snapshot or saved world has a body that is held for ever.
   * @param {World} world
   * @param {() => void} step
   */
  actDuring(world, step) {
    if (!world.hasBody(this.body)) return step();
    const { mass, inertia } = world.getMass(this.body);
    const joint = world.createJoint({
      type: "motor",
      b: this.body,
      local: true,
      anchorA: this.target,
      anchorB: this.local,
      linearSpring: { ...SPRING, max: mass * MOST_ACCELERATION },
      motor: { max: inertia * MOST_SPIN_BRAKE },
    });
    try {
      step();
    } finally {
      if (world.hasJoint(joint)) world.destroyJoint(joint);
    }
  }

  /**
   * Returns where the body is held, or undefined if it is gone.
   * @param {World} world
   * @param {number} fraction of the last step
   */
  locate(world, fraction) {
    if (!world.hasBody(this.body)) return undefined;
    const { position, rotation } = world.getBodyStateBetween(this.body, fraction);
    const { x, y } = this.local;
    return { x: position.x + rotation.x * x - rotation.y * y, y: position.y + rotation.y * x + rotation.x * y };
  }
}
