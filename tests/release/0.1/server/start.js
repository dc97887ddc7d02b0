// Starts the programs that SKUA_SERVER, SKUA_BOTS and SKUA_COMMAND name. Servers listen on loopback, on a free port.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export async function until(condition) {
  for (const end = Date.now() + 60_000; !(await condition()); await sleep(20))
    assert.ok(Date.now() < end, `gave up waiting for ${condition}`);
}

export function newFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "skua-release-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function start(t, variable, ...words) {
  const child = spawn(process.env[variable], words.map(String));
  t.after(() => child.kill("SIGKILL"));
  const program = { child, output: "", errors: "" };
  child.stdout.on("data", (text) => (program.output += text));
  child.stderr.on("data", (text) => (program.errors += text));
  program.ended = once(child, "close").then(([status]) => Object.assign(program, { status }));
  return program;
}

export async function serve(t, ...flags) {
  const server = start(t, "SKUA_SERVER", "--port", 0, ...flags);
  await until(() => server.output.includes("\n") || "status" in server);
  const [host] = server.output.split("\n")[0].match(/127\.0\.0\.1:\d+/) ?? assert.fail(server.errors);
  const get = (path) => fetch(`http://${host}${path}`);
  async function metric(name) {
    const lines = (await (await get("/metrics")).text()).split("\n");
    return Number(lines.find((line) => line.startsWith(`${name} `))?.slice(name.length));
  }
  return Object.assign(server, { host, url: `ws://${host}`, get, metric });
}
