// skua-server: its flags, routes, metrics, close codes and exit statuses.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { WebSocket } from "ws";
import { newFolder, serve, start, until } from "./start.js";

const METRICS = {
  gauge: [
    "skua_rooms",
    "skua_players",
    "skua_spectators",
    "skua_connections",
    "skua_sockets",
    "skua_draining",
    "skua_worst_tick_lateness_seconds",
    ...(process.platform === "linux" ? ["process_resident_memory_bytes"] : []),
  ],
  counter: [
    "skua_tick_seconds_total",
    "skua_endings_total",
    "skua_received_bytes_total",
    "skua_sent_bytes_total",
    "skua_late_inputs_total",
    "skua_states_sent_total",
    "skua_desyncs_total",
    "skua_recording_failures_total",
    "skua_lost_log_lines_total",
    "process_cpu_seconds_total",
  ],
  histogram: ["skua_tick_lateness_seconds"],
};
const CAUSES = "left replaced shutdown origin room_name mismatch full malformed too_large flooding silent slow failed";
const PATIENT = ["--hello-timeout", 600, "--timeout", 600];

// The socket gains `closed`, a promise of the close code.
async function connect(t, url, options) {
  const socket = new WebSocket(url, options);
  t.after(() => socket.terminate());
  socket.closed = new Promise((done) => socket.on("close", done));
  await once(socket, "open");
  return socket.on("error", () => {}); // a write can meet the server's close
}

const closeCode = async (t, url) => (await connect(t, url)).closed;

describe("skua-server 0.1", { concurrency: true }, () => {
  test("it serves a folder, its health and its metrics", async (t) => {
    const folder = newFolder(t);
    writeFileSync(join(folder, "index.html"), "home");
    writeFileSync(join(folder, ".hidden"), "not served");
    const server = await serve(t, "--web", folder, "--host", "127.0.0.1");
    assert.equal(await (await server.get("/")).text(), "home");
    for (const [path, status] of Object.entries({ "/index.html": 200, "/healthz": 200, "/none": 404, "/.hidden": 404 }))
      assert.equal((await server.get(path)).status, status, path);

    const page = await (await server.get("/metrics")).text();
    for (const [type, names] of Object.entries(METRICS))
      for (const name of names) {
        assert.ok(page.includes(`# TYPE ${name} ${type}\n`), name);
        assert.match(page, new RegExp(`^${name}\\S* \\d`, "m"));
      }
    for (const cause of CAUSES.split(" ")) assert.equal(await server.metric(`skua_endings_total{cause="${cause}"}`), 0);
    for (const part of ['bucket{le="+Inf"}', "sum", "count"])
      assert.equal(await server.metric(`skua_tick_lateness_seconds_${part}`), 0);

    for (const [status, ...words] of [
      [0, "--help"],
      [0, "-h"],
      [2, "--port", -1],
      [1, "--port", server.host.split(":")[1]],
    ])
      assert.equal((await start(t, "SKUA_SERVER", ...words).ended).status, status);
    server.child.kill("SIGINT");
    assert.equal((await server.ended).status, 0);
  });

  test("a WebSocket on any path enters the room that it names, within the limits", async (t) => {
    const server = await serve(t, ...PATIENT, "--max-rooms", 2, "--max-connections", 4, "--linger", 0);
    const sockets = [];
    for (const path of ["/", "/any/path?room=default", "/?room=a_B-1&token=x"])
      sockets.push(await connect(t, server.url + path));
    await until(async () => (await server.metric("skua_connections")) === 3);
    assert.equal(await server.metric("skua_rooms"), 2);
    assert.equal(await closeCode(t, `${server.url}/?room=third`), 1013);
    assert.equal(await closeCode(t, `${server.url}/?room=a.b`), 1008);
    sockets.push(await connect(t, server.url));
    assert.equal(await closeCode(t, server.url), 1013);
    for (const socket of sockets) socket.close();
    await until(async () => (await server.metric("skua_rooms")) === 0);
  });

  test("pages of the named origins may connect", async (t) => {
    const server = await serve(t, "--origin", "https://a.example", "--origin", "https://b.example");
    for (const origin of ["https://a.example", "https://b.example", `http://${server.host}`])
      await connect(t, server.url, { origin });
    await assert.rejects(connect(t, server.url, { origin: "https://c.example" }), /403/);
  });

  test("a client that breaks a limit is closed with its code", async (t) => {
    const server = await serve(t, ...PATIENT, "--max-message", 1200, "--max-rate", 1, "--max-queue", 8192);
    const [large, fast] = [await connect(t, server.url), await connect(t, server.url)];
    large.send(Buffer.alloc(1201));
    for (let i = 0; i < 200; i++) fast.send(Buffer.alloc(0));
    assert.deepEqual([await large.closed, await fast.closed], [1009, 1008]);
    assert.equal(await server.metric('skua_endings_total{cause="flooding"}'), 1);

    const impatient = await serve(t, "--hello-timeout", 1);
    assert.equal(await closeCode(t, impatient.url), 1008);
    assert.equal(await impatient.metric('skua_endings_total{cause="silent"}'), 1);
  });

  test("it records a match, and drains when it is told to stop", async (t) => {
    const folder = newFolder(t);
    const seats = ["--airplanes", 0, "--max-players", 1, "--max-spectators", 0];
    const server = await serve(t, ...PATIENT, ...seats, "--record", folder, "--drain", 600);
    const url = `${server.url}/?room=final`;
    start(t, "SKUA_BOTS", "--url", url, "--seconds", 600, "--input-only");
    await until(async () => (await server.metric("skua_players")) === 1);
    assert.equal((await start(t, "SKUA_BOTS", "--url", url).ended).status, 1);
    const socket = await connect(t, url);

    server.child.kill("SIGTERM");
    await until(async () => (await server.get("/healthz")).status === 503);
    assert.equal(await server.metric("skua_draining"), 1);
    server.child.kill("SIGTERM");
    assert.equal(await socket.closed, 1001);
    assert.equal((await server.ended).status, 0);

    const [name, ...others] = readdirSync(folder);
    assert.match(name, /^\d{8}T\d{6}Z-final\.replay$/);
    const { game, cut, verified } = JSON.parse(
      (await start(t, "SKUA_COMMAND", "replay", join(folder, name), "--json").ended).output,
    );
    assert.deepEqual([game, cut, verified, others], ["dogfight", false, true, []]);
  });
});
