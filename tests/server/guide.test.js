// The server of docs/server.md, built outside the checkout from the installed library.
import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { sample } from "../docs/sample.js";
import { connect, greet, recordHello } from "./clients.js";
import { built, run, startServer, temporaryFolder } from "./programs.js";

// A recorded hello, for the guide's game.
function helloOfBalls(hello) {
  const at = hello.indexOf("dogfight");
  const rules = Buffer.of(1, 0, 0, 0, 1, 0, 0, 0); // the rules version and the input size
  const changed = Buffer.concat([hello.subarray(0, at - 1), Buffer.from("\x05balls"), rules, hello.subarray(at + 16)]);
  changed.writeUInt16LE(hello.readUInt16LE() - 3 * 16);
  return changed;
}

test("the guide's server builds with CMake and with pkg-config, and hosts its game", async (t) => {
  const folder = temporaryFolder(t);
  async function shell(commands) {
    const { status, output, errors } = await run(t, ["sh", "-ec", `cd "$0"; ${commands}`, folder, built(".")]);
    assert.equal(status, 0, output + errors);
    return output;
  }
  const rules = sample("docs/multiplayer.md", "enum { SEATS = 8 };");
  const server = sample("docs/server.md", "#include <skua/server.h>");
  const target = sample("docs/server.md", "find_package(skua 0.1 REQUIRED COMPONENTS server)");
  writeFileSync(join(folder, "server.c"), `#include <skua/skua.h>\n${rules}\n${server}\n`);
  writeFileSync(join(folder, "CMakeLists.txt"), `cmake_minimum_required(VERSION 3.21)\nproject(balls C)\n${target}\n`);
  await shell('cmake --install "$1" --prefix "$PWD/prefix"');
  await shell('cmake -S . -B build -DCMAKE_PREFIX_PATH="$PWD/prefix"; cmake --build build');
  const files = readdirSync(folder, { recursive: true });
  const libraries = join(folder, files.find((file) => file.endsWith("libskua_server.a")) ?? assert.fail(), "..");
  const flags = (how) => `$(PKG_CONFIG_PATH='${libraries}/pkgconfig' pkg-config ${how} --cflags --libs skua-server)`;
  await shell(`cc -std=c99 -pedantic -Wall -Werror server.c ${flags("")} -Wl,-rpath,'${libraries}' -o shared`);
  await shell(`cc server.c '${libraries}/libskua_server.a' '${libraries}/libskua.a' ${flags("--static")} -o archived`);

  for (const listing of [`-D '${libraries}/libskua_server.so'`, `-g '${libraries}/libskua_server.a'`]) {
    const names = (await shell(`nm --defined-only ${listing}`)).match(/(?<= [A-Za-z] )\S+/g);
    assert.ok(names.includes("skua_serve") && names.every((name) => name.startsWith("skua_serve")), String(names));
  }
  const hello = helloOfBalls(await recordHello(t));
  for (const program of ["build/balls-server", "shared"]) {
    const running = await startServer(t, [], [], join(folder, program));
    await greet(await connect(t, `${running.url}/?room=a`), hello);
    await running.ticks(10);
    assert.equal((await running.metrics()).skua_players, 1, running.errors);
    await running.stop();
  }
});
