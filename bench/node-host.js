// Loads the Node host with rooms of the dogfight, for bench/server.js. Run by itself, it measures how long such rooms
// take to go on in another process. Usage: node bench/node-host.js [ROOMS]
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { NODE, startHost, startRedis, until } from "../tests/node-host/hosts.js";
import { launch } from "../tests/server/programs.js";

const GAME = join(import.meta.dirname, "node-host/dogfight.js");
const PLAYERS = 8;
const TRIALS = 3;

/** All the clients have one address. */
function startUnlimitedHost(owner, flags, wrapper) {
  const limits = ["rooms", "connections", "address-rooms", "address-connections"].flatMap((name) => [
    `--max-${name}`,
    1e4,
  ]);
  return startHost(owner, [GAME, ...limits, ...flags], wrapper);
}

/** `playing(n)` waits until all are in play for the nth time. */
function startPlayers(owner, rooms, players, urls, wrapper = []) {
  // Without Node's own WebSocket the SDK takes that of `ws`, which costs much less.
  const script = [NODE, "--no-experimental-websocket", join(import.meta.dirname, "node-host/players.js")];
  const running = launch(owner, [...wrapper, ...script, rooms, players, ...urls]);
  async function playing(times) {
    await until("all play", () => running.output.split("\n").length > times || "status" in running);
    if ("status" in running) throw new Error(running.errors);
  }
  return Object.assign(running, { playing });
}

/** Returns once all have joined. The cores are commands that pin the host and the clients. */
export async function hold(owner, rooms, players, { serverCore, botsCore }) {
  const host = await startUnlimitedHost(owner, [], serverCore);
  const clients = startPlayers(owner, rooms, players, [host.url], botsCore);
  await clients.playing(1);
  return { metrics: host.metrics, stop: () => (clients.child.kill("SIGKILL"), host.stop()) };
}

/** Returns the seconds from a signal to the host of all the rooms until the last player is in play on another. */
async function takeOver(owner, rooms, signal) {
  const redis = await startRedis(owner);
  const start = (port) => startUnlimitedHost(owner, ["--redis", redis.url, "--port", port]);
  const [first, placeholder] = await Promise.all([start(0), start(0)]);
  await placeholder.stop(); // so that every room opens on the first
  const clients = startPlayers(owner, rooms, PLAYERS, [first.url, placeholder.url]);
  await clients.playing(1);
  const second = await start(placeholder.port);
  await sleep(1000 + Math.random() * 1000); // at any point between two renewals
  const [began, times] = [performance.now(), clients.output.split("\n").length];
  first.child.kill(signal);
  await clients.playing(times);
  const seconds = (performance.now() - began) / 1000;
  const resumed = (await second.metrics())['skua_matches_total{event="resumed"}'];
  if (resumed !== rooms) throw new Error(`${resumed} of ${rooms} matches went on`);
  for (const { child } of [clients, first, second, redis]) child.kill("SIGKILL");
  return seconds;
}

if (process.argv[1] === import.meta.filename) {
  process.setMaxListeners(0); // one for each program
  const owner = { after: (cleanUp) => process.on("exit", cleanUp) };
  const rooms = Number(process.argv[2] ?? 10);
  console.log(`Until all of ${rooms} rooms of ${PLAYERS} play on another Node host`);
  for (const [name, signal] of Object.entries({ Drained: "SIGTERM", Killed: "SIGKILL", Frozen: "SIGSTOP" })) {
    const times = [];
    for (let trial = 0; trial < TRIALS; trial++) times.push((await takeOver(owner, rooms, signal)).toFixed(2));
    console.log(`  ${name.padEnd(26)}${times.join(", ")} s`);
  }
}
