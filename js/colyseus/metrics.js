// Prometheus metrics, under the names that skua-server uses. They have a port of their own, so no proxy of the game's
// port can pass them on, and no label holds a name.
import express from "express";
import { createServer } from "node:http";
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";
import { MatchRoom } from "./match-room.js";

const LATENESS_BUCKETS = [0.5, 1, 2, 4, 8, 16, 32, 64, 128, 256, 512].map((ms) => ms / 1000);

/**
 * Returns a server that does not listen yet, and the observer to give to rooms.
 * @param {import("./named-rooms.js").NamedRooms} rooms
 * @param {import("./replays.js").ReplayFolder | undefined} replays
 */
export function createMetrics(rooms, replays) {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });

  /** @type {(name: string, help: string, value: () => number, Kind?: typeof Gauge | typeof Counter) => void} */
  function expose(name, help, value, Kind = Counter) {
    /** @type {() => void} */
    const collect = () => (metric.reset(), metric.inc(value()));
    const metric = new Kind({ name, help, registers, collect });
  }
  /** @type {(name: string, help: string, label: string) => Counter} */
  const labelled = (name, help, label) => new Counter({ name, help, labelNames: [label], registers });

  const countPlayers = () =>
    rooms.local.reduce(
      (sum, room) => sum + (room instanceof MatchRoom ? room.match.authority.getInfo().players : 0),
      0,
    );

  // Rooms add to these at every tick, which a plain number makes cheap.
  const totals = { ticks: 0, seconds: 0, lateInputs: 0, desyncs: 0, sent: 0, worst: 0 };
  expose("skua_rooms", "Open rooms", () => rooms.local.length, Gauge);
  expose("skua_connections", "Clients, and seats reserved for them", () => rooms.connections, Gauge);
  expose("skua_players", "Seats that are taken or kept", countPlayers, Gauge);
  expose("skua_ticks_total", "Ticks of all rooms", () => totals.ticks);
  expose("skua_tick_seconds_total", "Time in ticks and in sending them", () => totals.seconds);
  expose("skua_worst_tick_lateness_seconds", "The latest that a tick began", () => totals.worst, Gauge);
  expose("skua_event_loop_delay_seconds", "The mean that --max-delay bounds", () => rooms.delay, Gauge);
  expose("skua_late_inputs_total", "Ticks at which a player's input had not come", () => totals.lateInputs);
  expose("skua_desyncs_total", "Desyncs that clients reported", () => totals.desyncs);
  expose("skua_sent_bytes_total", "Bytes of sessions, without headers", () => totals.sent);
  expose("skua_recording_failures_total", "Matches that went on unrecorded", () => replays?.failures ?? 0);
  if (rooms.isRedisUp !== undefined) expose("skua_redis_up", "Whether Redis answers", () => +!!rooms.isRedisUp, Gauge);
  const matches = labelled("skua_matches_total", "Matches that started, resumed or failed here", "event");
  const refusals = labelled("skua_refusals_total", "Joins that were refused", "cause");
  rooms.on("refusal", ({ kind }) => refusals.inc({ cause: kind }));
  const lateness = new Histogram({
    name: "skua_tick_lateness_seconds",
    help: "How late ticks began",
    buckets: LATENESS_BUCKETS,
    registers,
  });

  /** @type {import("./match-room.js").Observer} */
  const observer = {
    sent: (bytes) => (totals.sent += bytes),
    happened: (event) => matches.inc({ event }),
    advanced({ lateness: late, duration, before, after }) {
      lateness.observe(late);
      totals.worst = Math.max(totals.worst, late);
      totals.seconds += duration;
      totals.ticks += after.tick - before.tick;
      totals.lateInputs += after.lateInputs - before.lateInputs;
      totals.desyncs += after.desyncs - before.desyncs;
    },
  };
  const app = express().get("/metrics", async (_request, response) => {
    response.type(registry.contentType).send(await registry.metrics());
  });
  return { server: createServer(app), observer };
}
