// The rules, which the server and every page run alike: push the others out of the ring.
import { init } from "../../js/dist/index.js";

export const skua = await init();
export const RING = 8; // m, the radius
export const WRESTLER = 0.8; // m, likewise
const SEATS = 8;
const PUSH = 25; // N
const SHOVE = 0.25; // s of pushing, all at once
const FELL_OUT = 1; // the kind of our one event

export const Input = skua.createLayout({ x: "int8", y: "int8", shove: "button" });
export const inputSize = Input.size;

// Variables do not roll back, so all that the rules remember is in the world's game data.
export const State = skua.createLayout({ wrestlers: [{ body: "body", falls: "uint32", shoving: "bool" }, SEATS] });

/** @type {import("../../js/dist/index.js").Game} */
export const game = {
  name: "sumo",
  rulesVersion: 1,
  buttons: Input.buttons,
  tick(world, tickInput) {
    const { wrestlers } = world.data(State);
    for (const { seat, state, input } of skua.readSeats(tickInput, inputSize)) {
      const start = { x: (skua.cos(seat) * RING) / 2, y: (skua.sin(seat) * RING) / 2 };
      if (state === "joined") {
        const body = world.createBody({ position: start, linearDamping: 1 });
        world.addCircle(body, { radius: WRESTLER });
        wrestlers[seat] = { body, falls: 0, shoving: false };
      }
      const wrestler = wrestlers[seat];
      if (!wrestler?.body) continue;
      const { body } = wrestler;
      const { x, y, shove } = Input.decode(input);
      const push = { x: Math.sign(x) * PUSH, y: Math.sign(y) * PUSH }; // no byte pushes harder than 1
      world.applyForce(body, push);
      if (shove && !wrestler.shoving) world.applyImpulse(body, { x: push.x * SHOVE, y: push.y * SHOVE });
      wrestler.shoving = shove;
      const { position } = world.getBodyState(body);
      if (position.x * position.x + position.y * position.y > RING * RING) {
        wrestler.falls++;
        world.emit({ kind: FELL_OUT, subject: seat });
        world.teleport(body, start);
        world.setVelocity(body, { x: 0, y: 0 });
      }
      if (state === "left") {
        world.destroyBody(body);
        wrestler.body = null;
      }
    }
    world.step();
  },
};

/** @type {import("../../js/online/index.js").HostedGame} */
export default { game, inputSize, seats: SEATS, createWorld: () => skua.createWorld() };
