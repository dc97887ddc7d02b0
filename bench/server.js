// Finds the most rooms of 8 that each host keeps on time on one core, with clients that only send input on another.
// Usage: node bench/server.js [websocket|udp|node ...] [--rooms N] [--seconds S]     With --rooms it only holds that many.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { BOTS, launch, startServer, until } from "../tests/server/programs.js";
import { hold as holdNodeHost } from "./node-host.js";

const PLAYERS = 8;
const HZ = 60;
const LATENESS = "skua_tick_lateness_seconds";
const WARM_UP = 2; // s, for histories to fill and clocks to settle

// On time: this share of the ticks that were due began within half a tick of their deadlines, and nobody was dropped.
const ON_TIME = { share: 0.99, within: 0.008 };
const PRECISION = 1.1; // the search ends when a count that fails is within this factor of one that passes

// Commands that pin a program to the first and to the last core that this process may use.
function pinning() {
  const cores = readFileSync("/proc/self/status", "utf8")
    .match(/^Cpus_allowed_list:(.*)/m)[1]
    .match(/\d+/g);
  const [serverCore, botsCore] = [cores[0], cores.at(-1)].map((core) => ["taskset", "--cpu-list", core]);
  return { serverCore, botsCore };
}

function holdServer(scheme) {
  return async (owner, rooms, players, { serverCore, botsCore }) => {
    const server = await startServer(owner, ["--max-rooms", rooms, "--max-connections", rooms * players], serverCore);
    const [url] =
      scheme === "udp" ? await until("it has a UDP URL", () => server.output.match(/udp:\S+(?=\n)/)) : [server.url];
    const flags = ["--url", url, "--rooms", rooms, "--players", players, "--input-only", "--seconds", 3600];
    const bots = launch(owner, [...botsCore, BOTS, ...flags]);
    await until("all have joined", async () => {
      if (bots.errors) throw new Error(bots.errors);
      return (await server.metrics()).skua_players === rooms * players;
    });
    return server;
  };
}

const HOSTS = {
  websocket: { title: "skua-server over WebSockets", hold: holdServer("ws"), firstTry: 100 },
  udp: { title: "skua-server over UDP", hold: holdServer("udp"), firstTry: 100 },
  node: { title: "skua host over WebSockets", hold: holdNodeHost, firstTry: 20 },
};

function summarise(before, after, elapsed, rooms) {
  const gain = (name) => after[name] - before[name];
  const ticks = gain(`${LATENESS}_count`);
  const buckets = Object.keys(after)
    .filter((name) => name.startsWith(`${LATENESS}_bucket`))
    .map((name) => ({ bound: Number(name.match(/le="(.*?)"/)[1].replace("+Inf", "Infinity")), count: gain(name) }));
  const due = Math.max(ticks, (elapsed * HZ - 1) * rooms);
  const punctual = buckets.findLast(({ bound }) => bound <= ON_TIME.within).count / due;
  return {
    passes: punctual >= ON_TIME.share && after.skua_connections >= rooms * PLAYERS,
    punctual,
    meanLateness: gain(`${LATENESS}_sum`) / ticks,
    core: gain("process_cpu_seconds_total") / elapsed,
    ticksShare: gain("skua_tick_seconds_total") / elapsed,
    lateInputs: gain("skua_late_inputs_total") / ticks / PLAYERS,
    memory: after.process_resident_memory_bytes,
  };
}

const cleanUps = [];
const owner = { after: (cleanUp) => cleanUps.push(cleanUp) };
const cleanUp = () => cleanUps.splice(0).forEach((each) => each());
process.on("exit", cleanUp);

async function measure(host, rooms, seconds) {
  try {
    const running = await host.hold(owner, rooms, PLAYERS, pinning());
    await sleep(WARM_UP * 1e3);
    const before = await running.metrics();
    const start = performance.now();
    await sleep(seconds * 1e3);
    const elapsed = (performance.now() - start) / 1e3;
    return summarise(before, await running.metrics(), elapsed, rooms);
  } catch (error) {
    return { passes: false, failure: error.message.trim().split("\n")[0] };
  } finally {
    cleanUp();
  }
}

const COLUMNS = ["Rooms", "On time", "Mean lateness", "Core", "In ticks", "Late inputs", "Memory"];
const printRow = (cells) => console.log(cells.map((cell, i) => `${cell}`.padStart(i ? 15 : 7)).join(""));
const percent = (share) => (Number.isNaN(share) ? "-" : `${(share * 100).toFixed(1)}%`);

async function tryRooms(host, rooms, seconds) {
  const result = await measure(host, rooms, seconds);
  if (result.failure) printRow([rooms, `  ${result.failure}`]);
  else
    printRow([
      rooms,
      percent(result.punctual),
      `${(result.meanLateness * 1e3).toFixed(2)} ms`,
      ...[result.core, result.ticksShare, result.lateInputs].map(percent),
      `${Math.round(result.memory / 2 ** 20)} MiB`,
    ]);
  return result.passes;
}

// A count must fail twice, since anything else on the machine can make ticks late.
async function findMost(host, seconds) {
  let [most, tooMany] = [0, Infinity];
  while (tooMany > Math.max(most * PRECISION, most + 1)) {
    const rooms = tooMany === Infinity ? most * 2 || host.firstTry : Math.round((most + tooMany) / 2);
    if ((await tryRooms(host, rooms, seconds)) || (await tryRooms(host, rooms, seconds))) most = rooms;
    else tooMany = rooms;
  }
  return most;
}

const { values, positionals } = parseArgs({
  options: { rooms: { type: "string" }, seconds: { type: "string", default: "8" } },
  allowPositionals: true,
});
const [rooms, seconds] = [values.rooms, values.seconds].map(Number);
const names = positionals.length ? positionals : Object.keys(HOSTS);
if (!names.every((name) => Object.hasOwn(HOSTS, name)))
  throw new Error(`The hosts are ${Object.keys(HOSTS).join(", ")}`);

const found = [];
for (const host of names.map((name) => HOSTS[name])) {
  console.log(`\n${host.title}`);
  printRow(COLUMNS);
  if (rooms) await tryRooms(host, rooms, seconds);
  else found.push(`  ${host.title.padEnd(32)}${await findMost(host, seconds)}`);
}
const criterion = `${ON_TIME.share * 100}% of ticks under ${ON_TIME.within * 1e3} ms late`;
if (found.length) console.log([`\nRooms of ${PLAYERS} for each core, with ${criterion}`, ...found].join("\n"));
