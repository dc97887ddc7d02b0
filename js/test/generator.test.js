// The bindings cannot drift from the headers: whatever the generator's tables do not cover stops the build.
import assert from "node:assert/strict";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { generateBindings } from "../generator/bindings.js";
import { readHeaders } from "../generator/headers.js";

/** Generates from a copy of the headers in which world.h has one edit. */
function generateWith(old, edited) {
  const root = fs.mkdtempSync(join(tmpdir(), "skua-headers-"));
  try {
    fs.cpSync(resolve(import.meta.dirname, "../../include"), root, { recursive: true });
    const headers = fs.readdirSync(join(root, "skua")).map((name) => join(root, "skua", name));
    const path = join(root, "skua/world.h");
    const text = fs.readFileSync(path, "utf8");
    assert.match(text, old);
    fs.writeFileSync(path, text.replace(old, edited));
    return generateBindings(readHeaders(headers, root));
  } finally {
    fs.rmSync(root, { recursive: true });
  }
}

const STEP = /SKUA_API \w+ skua_world_step\(.*;/;
const FIELD = /int substeps;/;
const TWIN = "typedef struct skua_full_body_def { int a; } skua_full_body_def;\n$&\nskua_full_body_def twin;";

test("a new plain field is bound without a change to the tables", () => {
  const { code, types } = generateWith(FIELD, "float air_pressure; // Pa\n$&");
  assert.match(code, /airPressure: readFloat/);
  assert.match(types, /\/\*\* Pa \*\/\nairPressure\?: number;/);
});

for (const [what, old, edited, message] of [
  ["a new function", STEP, "$&\nSKUA_API void skua_world_shake(skua_world *world);", /skua_world_shake has no/],
  ["a function that is gone", STEP, "", /skua_world_step is in a table/],
  ["a struct that no call uses", STEP, "$&\ntypedef struct skua_odd { int a; } skua_odd;", /skua_odd/],
  ["a new enum", STEP, "$&\ntypedef enum skua_mood { SKUA_CALM } skua_mood;", /SKUA_CALM/],
  ["two types of one name", /typedef struct skua_world_def \{/, TWIN, /two types are named FullBodyDef/],
  ["a field of an unknown type", FIELD, "short depth;\n$&", /no rule converts the type short/],
  ["a pointer without a length", FIELD, "const float *weights;\n$&", /skua_world_def.weights/],
  [
    "a default that zero stands for",
    /typedef struct skua_world_stats \{/,
    "$&\nfloat air; // default 1\n",
    /air has a default/,
  ],
]) {
  test(`${what} stops the build`, () => assert.throws(() => generateWith(old, edited), message));
}
