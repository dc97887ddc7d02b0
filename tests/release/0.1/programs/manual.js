// docs/javascript.md: the first program, a joint, a ray, an error and a saved world.
import { init, SkuaError } from "skua2d";

const skua = await init();
const world = skua.createWorld({ gravity: { x: 0, y: -9.81 } }); // without it, there is no gravity

const ground = world.createBody({ type: "static", position: { x: 0, y: -0.5 } });
world.addBox(ground, { size: { x: 40, y: 1 } });

const crate = world.createBody({ name: "crate", position: { x: 0, y: 4 } });
world.addBox(crate, { size: { x: 1, y: 1 } }, { friction: 0.4, reportHits: true });

for (let i = 0; i < 120; i++) world.step(); // by 1 / hz, a sixtieth of a second
console.log(world.getBodyState(crate).position.y.toFixed(1)); // → 0.5

world.setBody(crate, { linearDamping: 0.5 });
const hinge = world.createJoint({ type: "revolute", b: crate, anchor: { x: 0, y: 1 }, limit: { low: -1, high: 1 } });
console.log(world.getJoint(hinge).limit.enabled); // → true

const hit = world.castRay({ x: 0, y: 5 }, { x: 0, y: -10 }); // from a point, by a move; null if it meets nothing
console.log(world.getBodyName(hit.body)); // → crate

try {
  world.applyImpulse(crate, { x: NaN, y: 0 });
} catch (error) {
  console.log(error instanceof SkuaError, error.code); // → true badArgument
  console.log(error.message); // → impulse.x is NaN; it must be a finite number
}

const copy = skua.loadWorld(world.save());
console.log(copy.hash() === world.hash(), copy.findBody("crate") === crate); // → true true

const game = {
  name: "hop",
  tick(world, input) {
    if (input[0]) world.applyImpulse(world.findBody("crate"), { x: 0, y: 3 });
    world.step();
  },
};
const recorder = world.createRecorder({ game });
for (const key of [0, 1, 0]) {
  const input = Uint8Array.of(key);
  world.tick(game, input);
  recorder.addTick(input);
}
recorder.finish();

const replay = skua.openReplay(recorder.take(), { games: [game] });
console.log(replay.verify(copy) ?? "every hash matches"); // → every hash matches
for (const object of [recorder, replay, copy]) object.destroy();
