// examples/online.c is a user's game: it is built outside the checkout from the installed libraries, by the manual.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { sample } from "../docs/sample.js";
import { SERVER, launch, run, temporaryFolder, until } from "./programs.js";

const EXAMPLE = join(import.meta.dirname, "../../examples/online.c");

// `make lint-c` keeps the file as clang-format writes it, so no line can be crowded.
test("beyond its rules the game has under 30 lines, which the manual shows", (t) => {
  const [head, , online] = readFileSync(EXAMPLE, "utf8").split(/^\/\/ ---- .*\n/m);
  const lines = (head + online).split("\n").filter((line) => line && !line.startsWith("//"));
  t.diagnostic(`${lines.length} lines`);
  assert.ok(lines.length < 30);
  assert.equal(sample("docs/connecting.md", "static int play"), online.trim());
});

async function playMatch(t, program, env) {
  const server = launch(t, [...env, program, "--port", 0]);
  const [, address, udp] = await until("it serves", () => server.output.match(/http(\S+)\nServing (\S+)\n/));
  const players = await Promise.all([`ws${address}`, udp].map((url) => run(t, [...env, program, url])));
  assert.match(players[0].output, /^Seat [01] wins\.\n$/);
  assert.deepEqual([players[1].output, ...players.map(({ status }) => status)], [players[0].output, 0, 0]);
  server.child.kill("SIGTERM");
  assert.equal((await server.ended).status, 0, server.errors);
  assert.match((await run(t, [...env, program, udp])).output, /cannot connect to .*: no server listens there/);
}

test("built by CMake and by pkg-config, it plays a match between a WebSocket and UDP", async (t) => {
  const folder = temporaryFolder(t);
  const prefix = join(folder, "prefix");
  execFileSync("cmake", ["--install", dirname(SERVER), "--prefix", prefix]);
  const libraries = dirname(execFileSync("find", [prefix, "-name", "libskua.a"], { encoding: "utf8" }).trim());
  const env = [
    "env",
    `CMAKE_PREFIX_PATH=${prefix}`,
    `PKG_CONFIG_PATH=${libraries}/pkgconfig`,
    `LD_LIBRARY_PATH=${libraries}`,
  ];
  const follow = (commands) =>
    execFileSync(env[0], [...env.slice(1), "sh", "-ec", commands], { cwd: folder, encoding: "utf8" });
  copyFileSync(EXAMPLE, join(folder, "online.c"));
  const project = "cmake_minimum_required(VERSION 3.21)\nproject(duel C)\n";
  writeFileSync(join(folder, "CMakeLists.txt"), project + sample("docs/connecting.md", "find_package(skua"));
  follow("cmake -S . -B build && cmake --build build");
  follow(sample("docs/connecting.md", "cc online.c"));
  await Promise.all(["build/online", "online"].map((program) => playMatch(t, join(folder, program), env)));

  const needs = follow(`readelf -d ${libraries}/libskua_connection.so; pkg-config --static --libs skua-connection`);
  assert.doesNotMatch(needs, /hiredis|microhttpd/);
  const names = follow(`nm -g --defined-only --format=just-symbols ${libraries}/libskua_connection.a`);
  assert.match(names, /^(skua_connection_\w+\n)+$/);
});
