// Compiles under strict settings, and then runs.
import { init, SkuaError } from "skua2d";
import type { Body, Game, Skua, Vec2, World } from "skua2d";

function addCrate(world: World, position: Vec2): Body {
  const crate = world.createBody({ position, name: "crate" });
  world.addBox(crate, { size: { x: 1, y: 1 } }, { friction: 0.4, reportHits: true });
  return crate;
}

const skua: Skua = await init();
const game: Game = { name: "drift", tick: (world, input) => world.step(input.length / 60) };

export function play(): World {
  using world = skua.createWorld({ gravity: { x: 0, y: -10 } });
  const crate = addCrate(world, { x: 0, y: 4 });
  world.createJoint({ type: "revolute", b: crate, anchor: { x: 0, y: 0 }, limit: { low: -1, high: 1 } });
  world.setBody(crate, { ...world.getBody(crate), linearDamping: 0.1 });
  world.tick(game, new Uint8Array(1));

  const poses: Float32Array = world.getPoses();
  const hash: bigint = world.hash();
  const speeds: number[] = world.getEvents().hits.map((hit) => hit.speed);
  const found: Body | null = world.findBody("crate");
  world.setData(JSON.stringify([poses.length, `${hash}`, speeds, found]));
  try {
    world.reload("nothing");
  } catch (error) {
    if (!(error instanceof SkuaError) || error.code !== "badFile") throw error;
  }
  return world;
}
