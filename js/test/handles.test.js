// Handles as numbers: their kinds stay apart, and those that a game stored keep their meaning.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { fromHandle, HANDLE_KINDS, handleOffset, MOST_HANDLE_KINDS, toHandle } from "../src/handles.js";
import { skua } from "./api/support.js";

const ID_BITS = 23n; // below the generation, as in src/world/table.h
const LAST_GENERATION = 2n ** 30n - 1n;

test("every kind has an offset of its own, within the range", () => {
  const offsets = Object.values(HANDLE_KINDS);
  assert.equal(new Set(offsets).size, offsets.length);
  assert.ok(offsets.every((offset) => Number.isInteger(offset) && offset >= 0 && offset < MOST_HANDLE_KINDS));
});

test("a handle of any generation comes back exactly as its own kind, and as no other", () => {
  const kinds = Object.keys(HANDLE_KINDS);
  for (const generation of [0n, 1n, LAST_GENERATION / 2n, LAST_GENERATION - 1n, LAST_GENERATION]) {
    for (const id of [1n, 2n ** ID_BITS - 1n].map((slot) => (generation << ID_BITS) | slot)) {
      for (const kind of kinds) {
        const number = fromHandle(Number(id), handleOffset(kind));
        assert.deepEqual(
          kinds.filter((taken) => toHandle(taken)(number, "handle") === id),
          [kind],
        );
      }
    }
  }
});

test("handles that release 0.1 gave for a saved world name the same objects", () => {
  const world = skua.loadWorld(fs.readFileSync(new URL("../../tests/release/0.1/files/museum.world", import.meta.url)));
  const wheel = world.findBody("wheel");
  assert.deepEqual(
    [wheel, world.getBodyShapes(wheel)[0], world.getBodyJoints(wheel)[0], world.getGenerators()[0]],
    [5, 2 ** 51 + 5, 2 * 2 ** 51 + 1, 3 * 2 ** 51 + 1],
  );
});
