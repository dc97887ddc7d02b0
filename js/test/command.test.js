// The package's `skua run` against the native one: the same words, statuses and files for the same arguments.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";

const NATIVE = [resolve(process.env.SKUA_COMMAND ?? "build/skua")];
const PACKAGED = [process.execPath, resolve(import.meta.dirname, "../bin/skua.js")];
const SCENES = resolve(import.meta.dirname, "../../scenes");
const ODD_NAMES = ['a\u001b[31m\u0085 "b" \\', "é".repeat(30), "🐦".repeat(17)];
const FILES = {
  "ball.json": fs.readFileSync(join(SCENES, "wrecking-ball.json")),
  "harbour.json": fs.readFileSync(join(SCENES, "harbour.json")),
  "broken.json": '{\n  "skua": 1,\n  "bodies": [{"position": [0 1]}]\n}',
  "lost.json": JSON.stringify({ skua: 1, bodies: [{ velocity: [1e5, 0] }] }),
  "odd.json": JSON.stringify({
    skua: 1,
    world: { hz: 50 },
    bodies: [...ODD_NAMES.map((name) => ({ name, velocity: [1e-9, 3e4] })), { create_at: 99 }, { disabled: true }],
  }),
};

const root = fs.mkdtempSync(join(tmpdir(), "skua-command-"));
after(() => fs.rmSync(root, { recursive: true }));

function newFolder() {
  const folder = fs.mkdtempSync(join(root, "run-"));
  for (const [name, contents] of Object.entries(FILES)) fs.writeFileSync(join(folder, name), contents);
  return folder;
}

function call([program, ...lead], cwd, line) {
  const words = line.split(" ").filter(Boolean);
  return spawnSync(program, [...lead, ...words], { cwd, input: FILES["ball.json"], encoding: "utf8" });
}

// Timings and the machine's own width are all that may differ. Numbers are compared as the floats that they name.
const floats = (key, value) => (key.endsWith("_ms") ? 0 : typeof value === "number" ? Math.fround(value) : value);
const comparable = (line) =>
  line.startsWith("{") ? JSON.parse(line, floats) : line.replace(/[\d.]+ (ms|lanes|threads?)/g, "#");

function outcome(command, lines) {
  const folder = newFolder();
  const calls = lines.map((line) => call(command, folder, line));
  return {
    calls: calls.map(({ status, stdout, stderr }) => ({ status, stderr, stdout: stdout.split("\n").map(comparable) })),
    files: fs.readdirSync(folder).map((name) => [name, fs.readFileSync(join(folder, name))]),
  };
}

function assertAlike(status, ...lines) {
  const packaged = outcome(PACKAGED, lines);
  assert.deepEqual(packaged, outcome(NATIVE, lines));
  assert.deepEqual(new Set(packaged.calls.map((call) => call.status)), new Set([status]));
}

test("reports are the native command's", () =>
  assertAlike(
    0,
    "run ball.json --steps 100 --every 40",
    "run harbour.json --steps=90 --every 30 --json --threads 2 --lanes 4",
    "run --steps 0 -",
    "run --json --rollback 3 --steps 20 -- ball.json",
    "run odd.json --steps 1 --rollback 1",
    "run odd.json --steps 2 --json",
    "run lost.json --steps 1",
    "--version",
  ));

test("saved worlds and replays are the native command's, byte for byte", () =>
  assertAlike(
    0,
    "run ball.json --steps 50 --save a.world --record a.replay --keyframe-every 20",
    "run a.world --steps 50 --save a.world --json",
  ));

test("a world saved by either command goes on in the other", () => {
  const folder = newFolder();
  const hashOf = (command, line) => JSON.parse(call(command, folder, `${line} --json`).stdout).hash;
  hashOf(NATIVE, "run ball.json --steps 40 --save a.world");
  hashOf(PACKAGED, "run a.world --steps 40 --save b.world");
  assert.equal(hashOf(NATIVE, "run b.world --steps 40"), hashOf(NATIVE, "run ball.json --steps 120"));
});

test("bad usage is refused in the native command's words, and writes nothing", () =>
  assertAlike(
    2,
    "walk",
    "run",
    "run ball.json",
    "run ball.json --steps 1.5",
    "run ball.json --steps --json",
    "run ball.json --stepz 1",
    "run ball.json odd.json --steps 1",
    "run ball.json --steps 1 --json=yes",
    "run ball.json --steps 1 --lanes 5",
    "run ball.json --steps 1 --keyframe-every 5",
    "run ball.json --steps 1 --save ./ball.json",
    "run ball.json --steps 1 --save a --record a",
    "run ball.json --steps 1 --record -",
  ));

test("bad files are refused in the native command's words", () =>
  assertAlike(1, "run broken.json --steps 1", "run missing.json --steps 1", "run ball.json --steps 1 --save no/a"));

test("the help lists the native command's options", () => {
  const optionsOf = (command) => call(command, root, "help run").stdout.match(/^ {2}\S+( \S+)?/gm);
  assert.ok(optionsOf(NATIVE).includes("  --steps N"));
  assert.deepEqual(optionsOf(PACKAGED), optionsOf(NATIVE));
});
