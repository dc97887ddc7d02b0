// skua-bots: its flags, JSON fields and exit statuses.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { describe, test } from "node:test";
import { createServer } from "node:tls";
import { newFolder, serve, start, until } from "./start.js";

const FIELDS = ["clients", "desyncs", "resyncs", "hashes_checked", "rollbacks", "bytes_per_second", "round_trip_ms"];

const play = (t, ...words) => start(t, "SKUA_BOTS", ...words).ended;

describe("skua-bots 0.1", { concurrency: true }, () => {
  test("they play over a slow link, and report as JSON", async (t) => {
    const { url } = await serve(t);
    const bots = await play(
      t,
      "--url",
      url,
      "--players",
      2,
      "--seconds",
      1.5,
      "--latency",
      100,
      "--jitter",
      5,
      "--json",
    );
    assert.equal(bots.status, 0, bots.errors);
    const totals = JSON.parse(bots.output);
    for (const name of FIELDS) assert.equal(typeof totals[name], "number", name);
    assert.deepEqual([totals.clients, totals.desyncs], [2, 0]);
    assert.ok(totals.round_trip_ms > 50 && totals.bytes_per_second > 0, bots.output);
  });

  test("they fill several rooms, and fail if they are sent away", async (t) => {
    const server = await serve(t);
    const bots = play(t, "--url", server.url, "--rooms", 2, "--input-only", "--seconds", 600);
    await until(async () => (await server.metric("skua_players")) === 2);
    assert.equal(await server.metric("skua_rooms"), 2);
    server.child.kill("SIGINT");
    assert.equal((await bots).status, 1);
    assert.equal((await play(t, "--help")).status, 0);
    assert.equal((await play(t, "--url", server.url, "--players", 0)).status, 2);
  });

  test("they trust the certificates that they are given", async (t) => {
    const server = await serve(t);
    const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(newFolder(t), name));
    const request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=127.0.0.1";
    execFileSync(
      "openssl",
      [...request.split(" "), "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", cert],
      { stdio: "pipe" },
    );
    const proxy = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (outer) => {
      const inner = connect(Number(server.host.split(":")[1]), "127.0.0.1");
      for (const [from, to] of [
        [outer, inner],
        [inner, outer],
      ])
        from.on("error", () => to.destroy()).pipe(to);
    });
    t.after(() => proxy.close());
    await once(proxy.listen(0, "127.0.0.1"), "listening");

    const flags = ["--url", `wss://127.0.0.1:${proxy.address().port}`, "--seconds", 0.2];
    const trusting = await play(t, ...flags, "--ca", cert);
    assert.equal(trusting.status, 0, trusting.errors);
    assert.equal((await play(t, ...flags)).status, 1);
  });
});
