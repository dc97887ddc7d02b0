// A game for the tests of hosts. Each seat rolls a ball, and scores a point for each tick in which it holds `score`.
import { init } from "../../js/dist/index.js";

export const skua = await init();
const SEATS = 4;
export const Input = skua.createLayout({ push: "int8", score: "button", crash: "button" });
export const State = skua.createLayout({ match: "uint32", seats: [{ ball: "body", score: "uint32" }, SEATS] });

export const rules = {
  inputSize: Input.size,
  game: {
    name: "balls",
    rulesVersion: Number(process.env.RULES_VERSION ?? 1),
    tick(world, tickInput) {
      if (world.isDoomed) throw new Error("the first tick has a bug");
      const { seats } = world.data(State);
      for (const { seat, state, input } of skua.readSeats(tickInput, Input.size)) {
        if (state === "joined") {
          seats[seat] = { ball: world.createBody({ position: { x: seat, y: 0 }, linearDamping: 1 }) };
          world.addCircle(seats[seat].ball, { radius: 0.4 });
        }
        const { push, score, crash } = Input.decode(input);
        if (crash && world.isHosted) throw new Error("the game has a bug");
        if (state === "playing") world.applyForce(seats[seat].ball, { x: push, y: 0 });
        if (score) seats[seat].score++;
        if (state === "left") world.destroyBody(seats[seat].ball);
      }
      world.step();
    },
  },
};

export const [BREAK_HOST, CHATTER, DAWDLE] = [1, 2, 3]; // kinds of message

export default {
  ...rules,
  seats: SEATS,
  createWorld(room) {
    if (room === "broken") throw new Error("the level is missing");
    if (room === "huge") throw Object.assign(new Error("out of memory"), { code: "outOfMemory" }); // as the engine does
    const world = Object.assign(skua.createWorld(), { isHosted: true, isDoomed: room === "doomed" });
    world.data(State).match = crypto.getRandomValues(new Uint32Array(1))[0]; // tells one match from another
    return world;
  },
  host(authority) {
    let [listener, dawdles] = [undefined, false];
    return () => {
      for (const { kind, peer } of authority.getMessages()) {
        if (kind === BREAK_HOST) throw new Error("the host has a bug");
        if (kind === CHATTER) listener = peer;
        if (kind === DAWDLE) dawdles = !dawdles;
      }
      if (dawdles) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100); // as a slow tick, with no CPU
      // It is sent 2 MB a second, until it ends.
      for (let i = 0; listener && i < 80; i++) {
        const { ending } = authority.getPeer(listener);
        if (ending === "notEnded") authority.send(listener, skua.HOST, CHATTER, new Uint8Array(400));
        else listener = console.error(`the listener ended as ${ending}`);
      }
    };
  },
};
