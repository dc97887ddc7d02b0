// Layouts, and game data seen through them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { inspect } from "node:util";
import { refused, skua, space, v } from "./support.js";

const Team = skua.createLayout({ score: "int16", spawn: "vec2", ready: "bool" });
const State = skua.createLayout({ round: "uint8", ball: "body", teams: [Team, 2], grid: [["int8", 3], 2] });
const ZEROS = State.decode(new Uint8Array(State.size));

test("a layout has the bytes that a C compiler gives the same struct", () => {
  const source = `#include <skua/body.h>
    struct { bool a; double b; int8_t c; struct { int16_t d; skua_vec2 e; uint8_t f; } g[2]; skua_shape h;
      uint16_t i[3]; uint64_t j; int32_t k; float l; uint32_t m; } all __attribute__((section(".all"))) =
      {true, 0.1, -2, {{-3, {4, 5}, 6}, {7, {8, 9}, 255}}, {10}, {11, 12, 65535}, -1, -13, 0.5, 4000000000};`;
  const flags = ["--target=wasm32-wasi", "-ffreestanding", "-Iinclude", "-xc", "-c", "-", "-o", "-"];
  const object = execFileSync("clang", flags, { input: source, cwd: new URL("../../..", import.meta.url) });
  const item = { d: "int16", e: "vec2", f: "uint8" };
  const head = { a: "bool", b: "float64", c: "int8", g: [item, 2], h: "shape", i: ["uint16", 3] };
  const layout = skua.createLayout({ ...head, j: "uint64", k: "int32", l: "float32", m: "uint32" });
  const value = {
    ...{ a: true, b: 0.1, c: -2, h: 2 ** 51 + 10, i: [11, 12, 65535], j: 2n ** 64n - 1n, k: -13, l: 0.5, m: 4e9 },
    g: [
      { d: -3, e: v(4, 5), f: 6 },
      { d: 7, e: v(8, 9), f: 255 },
    ],
  };
  const bytes = layout.encode(value);
  assert.equal(layout.size, 96);
  assert.ok(object.includes(bytes));
  assert.deepEqual(layout.decode(bytes), value);
});

test("reading empty game data changes nothing, and the first write sizes it", () => {
  const { world, body } = space();
  const [hash, data] = [world.hash(), world.data(State)];
  assert.deepEqual([data.ball, data.teams[1].spawn.y, world.hash()], [null, 0, hash]);
  data.ball = body;
  data.teams[1].score -= 3;
  data.teams[0] = { spawn: { x: 1, y: 2, z: 3 }, ready: true };
  data.grid[1].fill(7);
  const teams = [
    { score: 0, spawn: v(1, 2), ready: true },
    { score: -3, spawn: v(0, 0), ready: false },
  ];
  const expected = { round: 0, ball: body, teams, grid: [ZEROS.grid[0], [7, 7, 7]] };
  assert.deepEqual(State.decode(world.getData()), expected);
  assert.deepEqual(JSON.parse(JSON.stringify(data)), expected);
  assert.equal(inspect(data), inspect(expected));
  assert.deepEqual([[...data.grid[1]], data.teams.indexOf(data.teams[1]), data.teams[2]], [[7, 7, 7], 1, undefined]);
  world.teleport(data.ball, data.teams[0].spawn);
  assert.deepEqual(world.getBodyState(body).position, v(1, 2));
});

test("a view follows its world through rollback, reloading, resizing and the growth of memory", () => {
  const { world } = space();
  const team = world.data(State).teams[1];
  team.score = 1;
  const saved = world.save();
  world.resetHistory(4);
  world.saveSnapshot();
  world.step();
  team.score = 2;
  world.saveSnapshot();
  world.restoreSnapshot(0);
  assert.equal(team.score, 1);
  world.resizeData(skua.MAX_GAME_DATA);
  refused(() => team.score, "badArgument", /game data's size is 16777216; it must be the layout's, 56 bytes/);
  refused(() => world.data(State), "badArgument", /game data's size/);
  world.resizeData(State.size);
  assert.equal(++team.score, 2);
  world.reload(saved);
  assert.equal(team.score, 1);
  world.destroy();
  refused(() => team.score, "destroyed", /the world has been destroyed/);
});

test("bad layouts and values are named, and change nothing", () => {
  const world = skua.createWorld();
  const data = world.data(State);
  data.round = 0;
  for (const [call, message, code = "badArgument"] of [
    [() => skua.createLayout({ a: { b: "int" } }), /fields.a.b is "int"; it must be bool, button, /],
    [() => skua.createLayout({ a: ["int8", 0] }), /fields.a\[1\] is 0/],
    [() => skua.createLayout({ a: ["int8"] }), /fields.a is an array of 1/],
    [() => skua.createLayout({}), /fields is an object/],
    [() => skua.createLayout("int8"), /fields is "int8"; it must be an object/],
    [() => skua.createLayout({ a: ["vec2", 2 ** 22] }), /at most 16777216 bytes/, "overLimit"],
    [() => world.data({ round: "uint8" }), /made by createLayout/],
    [() => (data.round = 256), /data.round is 256; it must be a whole number from 0 to 255/],
    [() => (data.teams[1].score = 0.5), /data.teams\[1\].score is 0.5/],
    [() => (data.teams[0].ready = 1), /true or false/],
    [() => (data.teams[0].spawn.x = NaN), /spawn.x is NaN/],
    [() => (data.teams[0].spawn = v(1, 1e39)), /spawn.y is 1e\+39; it must be within the range of a float32/],
    [() => (data.teams[0] = { score: 1, spawn: { x: 1 } }), /spawn.y is missing/],
    [() => (data.grid[0] = [1, 2]), /an array of 3/],
    [() => (data.ball = "crate"), /the handle of a body/, "badHandle"],
    [() => (data.rounds = 1), /data.rounds cannot be added or removed/],
    [() => data.grid[0].push(1), /data.grid\[0\]\[3\] cannot be added or removed/],
    [() => delete data.round, /cannot be added or removed/],
    [() => Team.encode({ scores: 1 }), /value has no "scores"/],
    [() => Team.decode("abc"), /bytes.length is 3; it must be the layout's size, 16/],
  ]) {
    refused(call, code, message);
  }
  assert.deepEqual(State.decode(world.getData()), ZEROS);
});

test("a layout names the bits of its buttons, and reads only those", () => {
  const Input = skua.createLayout({ run: "int16", crouch: "bool", fire: ["button", 2] });
  assert.deepEqual([...Input.buttons], [0, 0, 0, 1, 1, 0]);
  assert.deepEqual(Input.decode(Uint8Array.of(9, 1, 0, 2, 2, 3, 0).subarray(1)), {
    run: 1,
    crouch: true,
    fire: [false, true],
  });
});
