// The module's memory: as it is used again, grows and runs out.
import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const PAGE = 65536; // bytes
const MOST_PAGES = 2 ** 31 / PAGE;

const instantiate = mock.method(WebAssembly, "instantiate");
const { addCrate, earth, refused, run, skua, v } = await import("./api/support.js");
const { exports } = await instantiate.mock.calls.at(-1).result;
const memory = Object.values(exports).find((value) => value instanceof WebAssembly.Memory);

function useEverything() {
  const { world } = earth();
  for (let i = 0; i < 20; i++) addCrate(world, { position: v(0, 0.5 + i), name: `crate ${i}` });
  world.bindForce(1, () => undefined);
  world.resetHistory(2);
  const recorder = world.createRecorder();
  world.tick();
  recorder.addTick();
  world.saveSnapshot();
  world.draw();
  refused(() => skua.loadWorld(" ".repeat(300_000)), "badFile", /./);
  const rules = { game: { name: "still", tick: (given) => given.step() }, inputSize: 1 };
  const spare = world.clone();
  spare.createClient(rules, 0);
  spare.destroy();
  world.createAuthority({ ...rules, recorder }, 0).connect("stream", 0);
  const made = [skua.openReplay(recorder.take()), world.clone(), skua.loadWorld(world.save()), recorder, world];
  for (const each of made) each.destroy();
}

test("making and destroying things again and again takes no more memory", () => {
  const table = Object.values(exports).find((value) => value instanceof WebAssembly.Table);
  for (let i = 0; i < 3; i++) useEverything();
  const before = [memory.buffer.byteLength, table.length];
  for (let i = 0; i < 300; i++) useEverything();
  assert.deepEqual([memory.buffer.byteLength, table.length], before);
});

test("a world that only its authority still refers to is not collected", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const authority = skua.createWorld().createAuthority({ game: skua.plainGame(), inputSize: 1 }, 0);
  let collected = false;
  const witness = new FinalizationRegistry(() => (collected = true));
  witness.register(skua.createWorld(), null);
  while (!collected) await sleep(10, collect());
  await sleep(10);
  authority.advance(0.06);
  assert.ok(authority.getInfo().tick >= 3);
  witness.unregister(authority); // A registry that is itself collected calls nothing.
});

test("arrays that were handed out outlive growth, even growth inside a callback", () => {
  const { world } = earth();
  addCrate(world, { position: v(1, 2) });
  world.setData("abc");
  const held = [world.getPoses(), world.getData(), world.save(), world.draw().points];
  const copies = structuredClone(held);
  const { buffer } = memory;
  const grow = (given) => (given.resizeData(skua.MAX_GAME_DATA), given.step());
  world.tick({ name: "growing", tick: grow });
  assert.equal(buffer.byteLength, 0);
  assert.deepEqual(held, copies);
  assert.deepEqual([...world.getData().subarray(0, 4)], [97, 98, 99, 0]);
  world.destroy();
});

test("running out of memory is an error that harms nothing", () => {
  const { world } = earth();
  addCrate(world, { position: v(0, 1), angle: 1 });
  const twin = world.clone();
  // Pages that are never touched cost the system nothing. The few that are left are at the highest addresses.
  memory.grow(MOST_PAGES - memory.buffer.byteLength / PAGE - 40);
  skua.sin(0); // The bindings look for growth when a call returns.
  const hogs = [];
  const hoard = () => {
    for (;;) hogs[hogs.push(skua.createWorld()) - 1].resizeData(PAGE);
  };
  refused(hoard, "outOfMemory", /memory/);
  refused(() => world.resizeData(skua.MAX_GAME_DATA), "outOfMemory", /memory/);
  refused(() => skua.loadWorld(new Uint8Array(2 ** 20)), "outOfMemory", /no memory for 1048576 bytes/);
  for (const hog of hogs) hog.destroy();
  for (const each of [world, twin]) run(each, 30);
  assert.equal(world.hash(), twin.hash());
});
