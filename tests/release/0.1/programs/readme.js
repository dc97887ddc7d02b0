// js/README.md: the first program.
import { init } from "skua2d";

const skua = await init();
const world = skua.createWorld({ gravity: { x: 0, y: -9.81 } }); // metres and seconds; y is up

const ground = world.createBody({ type: "static", position: { x: 0, y: -0.5 } });
world.addBox(ground, { size: { x: 40, y: 1 } });

const ball = world.createBody({ position: { x: 0, y: 4 } });
world.addCircle(ball, { radius: 0.5 }, { restitution: 0.3 });

for (let i = 0; i < 180; i++) world.step(1 / 60);
console.log(world.getBodyState(ball).position.y.toFixed(1)); // → 0.5

world.destroy(); // and all that is in it
