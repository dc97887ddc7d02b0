// Servers without Redis behind deploy/nginx.conf.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { assertClosed, forwardedFor } from "./clients.js";
import { startNginx } from "./cluster.js";
import { BOTS, play, run, startServer, temporaryFolder } from "./programs.js";

const ORIGIN = "https://skua.example";

async function startSite(t, ...more) {
  const web = temporaryFolder(t);
  writeFileSync(join(web, "index.html"), "home");
  const flags = ["--origin", ORIGIN, "--web", web, "--hello-timeout", 60, "--timeout", 60, "--linger", 0, ...more];
  const servers = [await startServer(t, flags), await startServer(t, flags)];
  return { servers, nginx: await startNginx(t, servers) };
}

describe("behind nginx", { concurrency: true }, () => {
  test("everyone in a room meets on one server, and rooms go to both", async (t) => {
    const { servers, nginx } = await startSite(t);
    // Opens a connection for each query, and returns how many each server got.
    async function spread(queries) {
      const sockets = [];
      for (const query of queries) sockets.push(await nginx.connect(`/${query}`, { origin: ORIGIN }));
      const counts = await Promise.all(servers.map(async (server) => (await server.metrics()).skua_connections));
      for (const socket of sockets) socket.close();
      for (const server of servers) await server.reaches("skua_connections", 0);
      return counts;
    }
    const used = new Set();
    for (let room = 0; room < 4 || (used.size < 2 && room < 60); room++) {
      const counts = await spread([`?room=r${room}`, `?room=r${room}`, `any/path?a=b&room=r${room}`]);
      assert.deepEqual(counts.toSorted(), [0, 3]);
      used.add(counts.indexOf(3));
    }
    assert.equal(used.size, 2);
    assert.deepEqual((await spread(["", "", "", "", "?room=", "?room=default"])).toSorted(), [0, 6]);
    await assertClosed(await nginx.connect("/?game=chess"), 1008, /no game of that name/);
    await assert.rejects(nginx.connect("/", { origin: "https://other.example" }), /403/);
  });

  test("bots play through it, if they trust the certificate", async (t) => {
    const { nginx } = await startSite(t);
    const totals = await play(t, nginx.url, "--ca", nginx.certificate, "--rooms", 2, "--players", 2, "--seconds", 3);
    assert.ok(totals.desyncs === 0 && totals.hashes_checked > 0, JSON.stringify(totals));
    assert.match((await run(t, [BOTS, "--url", nginx.url])).errors, /cannot connect/);
  });

  test("no spelling of /metrics passes it, and no header helps", async (t) => {
    const { servers, nginx } = await startSite(t);
    const paths = ["/metrics", "//%6detrics", "/%6detrics", "/metrics;?room=a", "/metrics/x/..?room=a", "/metrics#a"];
    for (const path of [...paths, "/metrics%00", "/./metrics", "/metrics/", "https://a.example/metrics"])
      for (const headers of [{}, { "x-forwarded-for": "" }, { connection: "x-forwarded-for" }]) {
        const { status, text } = await nginx.ask(path, { headers });
        assert.ok([400, 404].includes(status) && !text.includes("skua_"), `${path}: ${status}`);
      }
    assert.equal((await servers[0].metrics()).skua_rooms, 0);
  });

  test("no request gets a 502, for itself or for others", async (t) => {
    const { nginx } = await startSite(t);
    const upgrade = { connection: "upgrade", upgrade: "websocket" };
    const handshake = { ...upgrade, "sec-websocket-version": 13, "sec-websocket-key": `${"A".repeat(22)}==` };
    const fillers = Object.fromEntries([1, 2, 3].map((i) => [`x-${i}`, "a".repeat(8000)]));
    for (const [expected, options, path = "/"] of [
      [200, { headers: { cookie: `a=${"b".repeat(4200)}` } }],
      [200, { headers: { cookie: "a=b; ".repeat(1500), ...fillers } }],
      [200, { headers: { connection: "upgrade", upgrade: "h2c" } }],
      [200, { headers: { "content-length": 500_000 }, body: Buffer.alloc(500_000) }],
      [400, { headers: { ...handshake, "sec-websocket-protocol": "chat" } }],
      [400, { headers: upgrade }],
      [426, { headers: { ...handshake, "sec-websocket-version": 8 } }],
      [404, {}, `/${"a".repeat(8000)}`],
      [405, { method: "POST", body: Buffer.alloc(500_000) }],
      [405, { method: "PURGE" }],
    ]) {
      assert.equal((await nginx.ask(path, options)).status, expected, JSON.stringify(options).slice(0, 200));
      assert.deepEqual(await nginx.ask("/"), { status: 200, text: "home" });
    }
    await nginx.connect("/", { headers: { cookie: `a=${"b".repeat(8000)}` } });
  });

  test("a hundred players behind one address leave the page to the next", async (t) => {
    const { servers, nginx } = await startSite(t);
    for (let i = 0; i < 100; i++) await nginx.connect(`/?room=r${i % 13}`, forwardedFor("203.0.113.1"));
    const counts = await Promise.all(servers.map(async (server) => (await server.metrics()).skua_connections));
    assert.equal(counts[0] + counts[1], 100);
    assert.deepEqual(await nginx.ask("/"), { status: 200, text: "home" });
  });
});
