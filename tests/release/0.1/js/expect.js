// What this folder's programs share. Their types let the test of coverage see which fields are used.
import assert from "node:assert/strict";
import { init, SkuaError } from "skua2d";

export const skua = await init();

export const GRAVITY = 10;

/** @type {(x: number, y: number) => import("skua2d").Vec2} */
export const at = (x, y) => ({ x, y });

/**
 * Stands for any value of a kind: Number, BigInt, Boolean or String. Or it is a test of the value.
 * @typedef {(value: any) => unknown} Any
 */

/**
 * @template T
 * @typedef {{ [Key in keyof T]?: Like<T[Key]> | Any }} Like
 */

/**
 * Checks the fields that `expected` has, and no others, since results may gain fields.
 * @template T
 * @param {T} actual
 * @param {NoInfer<Like<T>>} expected
 */
export function like(actual, expected, tolerance = 1e-4, path = "result") {
  const kind = [Number, BigInt, Boolean, String].find((kind) => kind === expected);
  if (kind) assert.equal(typeof actual, kind.name.toLowerCase(), path);
  else if (typeof expected === "function") assert.ok(expected(actual), `${path} is ${actual}`);
  else if (typeof expected === "number" && typeof actual === "number")
    assert.ok(actual === expected || Math.abs(actual - expected) <= tolerance, `${path} is ${actual}, not ${expected}`);
  else if (typeof expected !== "object" || !expected)
    assert.equal(actual, expected, `${path} is ${actual}, not ${expected}`);
  else
    for (const key of [...(Array.isArray(expected) ? ["length"] : []), ...Object.keys(expected)])
      like(actual[key], expected[key], tolerance, `${path}.${key}`);
}

/** @type {(code: SkuaError["code"], call: () => unknown) => void} */
export const refused = (code, call) =>
  assert.throws(call, (error) => error instanceof SkuaError && error.code === code);

export const newWorld = (gravity = 0) => skua.createWorld({ gravity: at(0, -gravity) });

/**
 * Its top is at y = 0.
 * @param {import("skua2d").World} world
 */
export function addGround(world) {
  const ground = world.createBody({ type: "static", position: at(0, -0.5) });
  world.addBox(ground, { size: at(200, 1) });
  return ground;
}

/**
 * A square of 1 m and 1 kg.
 * @type {(world: import("skua2d").World, x: number, y: number, def?: import("skua2d").ShapeDef) => import("skua2d").Body}
 */
export function addCrate(world, x, y, def) {
  const crate = world.createBody({ position: at(x, y) });
  world.addBox(crate, { size: at(1, 1) }, def);
  return crate;
}

/** @type {(world: import("skua2d").World, steps: number) => void} */
export function run(world, steps) {
  for (let i = 0; i < steps; i++) world.step();
}
