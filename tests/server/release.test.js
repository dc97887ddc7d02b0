// What a dashboard and a load test that follow release 0.1's docs/server.md read. See docs/compatibility.md.
import assert from "node:assert/strict";
import { test } from "node:test";
import { play, startServer } from "./programs.js";

const RISING = ["tick_seconds_total", "tick_lateness_seconds_count", "received_bytes_total", "sent_bytes_total"];
const OTHERS = ["worst_tick_lateness_seconds", "late_inputs_total", "states_sent_total", "lost_log_lines_total"];

test("a match shows in the bots' totals and the server's metrics", async (t) => {
  const server = await startServer(t, ["--airplanes", 0]);
  const totals = await play(t, server.url, "--rooms", 2, "--seconds", 1);
  assert.deepEqual([totals.clients, totals.desyncs, totals.resyncs], [2, 0, 0]);
  assert.ok(totals.bytes_per_second > 0);

  const metrics = await server.metrics();
  for (const name of RISING) assert.ok(metrics[`skua_${name}`] > 0, name);
  for (const name of OTHERS) assert.ok(metrics[`skua_${name}`] >= 0, name);
  assert.ok(metrics.process_cpu_seconds_total >= 0);
  assert.equal(metrics.skua_draining, 0);
  await server.stop();
});
