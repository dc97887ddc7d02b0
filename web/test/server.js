// Starts the native server on loopback for one test. It serves the built playground, and records its rooms.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

const SERVER = resolve(process.env.SKUA_SERVER ?? "build/skua-server");
export const SITE = resolve(import.meta.dirname, "..", process.env.SKUA_SITE ?? "dist");

export async function startServer(t) {
  const replays = await mkdtemp(join(tmpdir(), "skua-matches-"));
  const server = spawn(SERVER, ["--port", "0", "--web", SITE, "--record", replays], {
    stdio: ["ignore", "pipe", "pipe"],
  });
  let log = "";
  server.stderr.setEncoding("utf8").on("data", (text) => (log += text));
  const exited = once(server, "exit");
  const stop = () => (server.kill("SIGTERM"), exited);
  t.after(() => stop().then(() => rm(replays, { recursive: true })));
  const [line] = await Promise.race([once(createInterface(server.stdout), "line"), exited]);
  return { address: String(line).match(/http:\S+\//)[0], replays, stop, log: () => log };
}
