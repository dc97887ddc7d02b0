// Renumbering must not change what a module computes. The other tests show that for the engine; this one does for the
// shapes of control flow that a compiler seldom writes.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { squeeze } from "../generator/squeeze/squeeze.js";

const FUNCTIONS = 200;
const LOCALS = 8; // the first two are parameters

let seed = 1;
const below = (end) => (seed = (seed * 48271) % 2147483647) % end; // Park and Miller's generator
const read = () => `(local.get ${below(LOCALS)})`;
const mix = () => `(i32.add (i32.mul ${read()} (i32.const 31)) (i32.const ${below(9)}))`;
const bits = (mask) => `(i32.and ${read()} (i32.const ${mask}))`;

/** `labels` are those that a branch may name. A loop goes round again only by chance, so every run ends. */
function statements(labels) {
  const label = () => labels[below(labels.length)];
  const name = `$inner${labels.length}`;
  const inner = () => statements([...labels, name]);
  const again = "(i32.lt_s (global.get $luck) (i32.const 0))";
  const turn = "(global.set $luck (i32.mul (global.get $luck) (i32.const 1103515245)))";
  const simple = [
    () => `(local.set ${below(LOCALS)} ${mix()})`,
    () => `(local.set ${below(LOCALS)} (i32.xor ${read()} (local.tee ${below(LOCALS)} ${mix()})))`,
    () => `(call $note ${read()})`,
    () => `(br_if ${label()} ${bits(1)})`,
    () => `(if ${bits(2)} (then (br_table ${label()} ${label()} ${label()} ${bits(3)})))`,
  ];
  const nested = [
    () => `(block ${name} ${inner()})`,
    () => `(block ${name} (if ${bits(1)} (then ${inner()})))`,
    () => `(block ${name} (if ${bits(1)} (then ${inner()} (br ${label()})) (else ${inner()})))`,
    () => `(block ${name} (if ${bits(4)} (then ${inner()}) (else ${inner()})))`,
    () => `(block ${name} (loop ${name}again ${inner()} ${turn} (br_if ${name}again ${again})))`,
  ];
  const kinds = labels.length < 3 ? [...simple, ...nested] : simple;
  return Array.from({ length: 2 + below(4) }, () => kinds[below(kinds.length)]()).join("\n");
}

function randomModule() {
  const names = Array.from({ length: FUNCTIONS }, (_, i) => `$f${i}`);
  const head = `(param i32 i32) (result i32) (local ${"i32 ".repeat(LOCALS - 2)})`;
  const functions = names.map((name) => `(func ${name} ${head} (block $all ${statements(["$all"])}) ${mix()})`);
  return `(module (import "host" "note" (func $host (param i32))) (global $luck (mut i32) (i32.const 1))
    (table $table ${FUNCTIONS + 1} funcref) (export "table" (table $table)) (elem (i32.const 1) ${names.join(" ")})
    (export "last" (func ${names.at(-1)})) ${functions.join("\n")} (func $note (param i32) (call $host (local.get 0))))`;
}

function assemble(text) {
  const folder = fs.mkdtempSync(join(tmpdir(), "skua-squeeze-"));
  try {
    fs.writeFileSync(join(folder, "random.wat"), text);
    execFileSync("wasm-as", ["random.wat", "-o", "random.wasm"], { cwd: folder });
    return fs.readFileSync(join(folder, "random.wasm"));
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

function trace(bytes) {
  const notes = [];
  const host = { note: (value) => notes.push(value) };
  const { table, last } = new WebAssembly.Instance(new WebAssembly.Module(bytes), { host }).exports;
  for (let i = 1; i <= FUNCTIONS; i++) for (let a = 0; a < 8; a++) notes.push(table.get(i)(a, 3 * a + i));
  return [...notes, last(5, 6)];
}

test("scattered data keeps its addresses", () => {
  const plain = assemble(`(module (memory $memory 1) (export "memory" (memory $memory)) (func)
    (data (i32.const 900) "far") (data (i32.const 70) "first") (data (i32.const 72) "!"))`);
  const memoryOf = (bytes) => new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports.memory.buffer;
  assert.deepEqual(memoryOf(squeeze(plain)), memoryOf(plain));
});

test("random functions compute the same once squeezed, and compress better", () => {
  const plain = assemble(randomModule());
  const squeezed = squeeze(plain);
  assert.deepEqual(trace(squeezed), trace(plain));
  assert.ok(gzipSync(squeezed).length < gzipSync(plain).length);
});
