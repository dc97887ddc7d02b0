// What a host refuses, and what it must not.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";
import { limitedLog } from "../../js/colyseus/log.js";
import { originPolicy } from "../../js/colyseus/origins.js";
import { subscriberOf } from "../../js/colyseus/quotas.js";
import { GAME, startHost, temporaryFolder, until } from "./hosts.js";
import { ask, from, play } from "./players.js";

const file = { after };
const [web, outside] = [temporaryFolder(file), temporaryFolder(file)];
for (const name of ["index.html", ".env"]) fs.writeFileSync(join(web, name), name);
fs.writeFileSync(join(outside, "index.html"), "secret");
fs.symlinkSync(outside, join(web, "link"));
const host = await startHost(file, [GAME, "--web", web, "--origin", "https://example.com:443"]);

/** Sends the path as it is written. */
async function statusOf(path, headers = {}, method = "GET") {
  const request = http.request({ host: "127.0.0.1", port: host.port, path, headers, method, agent: false }).end();
  return (await once(request, "response"))[0].resume().statusCode;
}

// One at a time, since a reserved seat and a request each have only seconds.
describe("a host", () => {
  test("refuses a bad join in words", async () => {
    for (const room of ["", "a/b", "../a", "a b", "é", "a\n", "a".repeat(65), 7, ["a"], null])
      assert.match((await ask(host, { room })).message, /a room's name is 1 to 64/);
    for (const type of ["chess", "constructor"]) assert.equal((await ask(host, { type, room: "a" })).status, 404);
    for (const body of ["{", "[]", "null", { room: "a", options: 1 }, { room: "a", options: { x: "x".repeat(2e4) } }])
      assert.equal((await ask(host, body)).status, 400);
  });

  test("does not let one address take every room, and still lets it join those that are open", async () => {
    const open = (index) => ask(host, { room: `r${index}` }, from(`2001:db8::${index}`));
    const answers = await Promise.all(Array.from({ length: 64 }, (_, index) => open(index)));
    const refusals = answers.filter(({ status }) => status !== 200);
    assert.deepEqual(refusals, Array(64 - 48).fill({ status: 429, message: "too many rooms from this address" }));
    assert.equal((await ask(host, { room: "other" }, from("192.0.2.1"))).status, 200);
    assert.equal((await ask(host, { room: "other" }, from("2001:db8::1"))).status, 200);
  });

  test("lets 40 players behind one address play and load the page", async (t) => {
    const players = [];
    for (let room = 0; room < 10; room++) {
      const four = Array.from({ length: 4 }, () => play(t, host, `school-${room}`, { inputOnly: true }).playing());
      players.push(...(await Promise.all(four)));
    }
    await until("all play at once", () => players.every(({ connection }) => connection.live));
    assert.equal(await statusOf("/"), 200);
  });

  test("says so when it lacks the memory for a room, and the client may try again", async () => {
    assert.deepEqual(await ask(host, { room: "huge" }), { status: 503, message: "the host is short of memory" });
  });

  test("answers every odd request with a status", async () => {
    const upgrade = { connection: "Upgrade", upgrade: "websocket", "sec-websocket-version": 13 };
    assert.equal(await statusOf("/", { cookie: `a=${"x".repeat(30_000)}` }), 200);
    assert.equal(await statusOf("/healthz", { connection: "Upgrade, HTTP2-Settings", upgrade: "h2c" }), 200);
    assert.equal(await statusOf("/healthz", { host: "not a host" }), 200);
    assert.equal(await statusOf("/", { ...upgrade, "sec-websocket-protocol": "unknown" }), 404);
    for (const path of ["/a/b?sessionId=__proto__", "//?", "/a/constructor?sessionId=", "http://[/"])
      assert.equal(await statusOf(path, upgrade), 404, path);
    const { sessionId } = (await ask(host, { room: "odd" })).reservation;
    for (const path of ["/a/constructor", "/a/__proto__", "/a/b", "//"])
      await once(new WebSocket(`ws://127.0.0.1:${host.port}${path}?sessionId=${sessionId}`), "close");
    assert.equal(await statusOf("/matchmake/create/balls", {}, "POST"), 404);
  });

  test("serves its folder, but no metrics, hidden file or link that leads out", async () => {
    assert.equal(await (await fetch(host.url)).text(), "index.html");
    const metrics = ["/metrics", "/metrics;?room=a", "/metrics/x/..?room=a"];
    const escapes = [`/..${outside}/index.html`, "/%2e%2e/", "/%", "/%00"];
    for (const path of [...metrics, ...escapes, "/.env", "/link/", "/link/index.html"])
      assert.equal(await statusOf(path), 404, path);
  });

  test("lets only allowed pages join or connect, and tells the others why", async () => {
    const { reservation } = await ask(host, { room: "pages" }, { origin: "https://example.com" });
    const refused = await ask(host, { room: "pages" }, { origin: "https://other.example" });
    assert.deepEqual([refused.status, /--origin/.test(refused.message)], [403, true]);
    const path = `/${reservation.processId}/${reservation.roomId}?sessionId=${reservation.sessionId}`;
    assert.equal(await statusOf(path, { connection: "Upgrade", upgrade: "websocket", origin: "null" }), 403);
  });
});

test("the log leaves out a flood, and says how much", async (t) => {
  const lines = t.mock.method(console, "error", () => {}).mock;
  const log = limitedLog();
  for (let i = 0; i < 10_000; i++) log.warn("noise");
  const written = lines.callCount();
  assert.ok(written < 2000);
  await sleep(200);
  log.error("news");
  const rest = lines.calls.slice(written).map((call) => call.arguments[0]);
  assert.deepEqual([/^\(\d+ messages were left out\)$/.test(rest[0]), rest[1]], [true, "news"]);
});

test("origins are compared as browsers write them", () => {
  const mayJoin = originPolicy(["HTTPS://Example.com:443/", "capacitor://localhost"]);
  for (const [origin, host, expected] of [
    ["https://example.com", "any.example", true],
    ["capacitor://localhost", "any.example", true],
    ["http://localhost:5173", "127.0.0.1:2567", true],
    ["http://192.0.2.1:8000", "192.0.2.1:2567", true],
    ["http://example.com", "example.com", false],
    ["https://example.com:8443", "example.com", false],
    ["http://rebound.example:2567", "rebound.example:2567", false],
    ["http://localhost", "example.com", false],
    ["ionic://localhost", "localhost", false],
    ["null", "localhost", false],
  ])
    assert.equal(mayJoin({ origin, host }), expected, origin);
  for (const wrong of ["example.com", "localhost:80", "https://example.com/game", "https://*.example.com", "*"])
    assert.throws(() => originPolicy([wrong]), /a scheme and a host/);
});

test("an IPv6 /64 counts as one address, and a mapped IPv4 address as itself", () => {
  assert.equal(subscriberOf("2001:DB8:0:1:a:b:c:d"), subscriberOf("2001:db8:0:1::1"));
  assert.notEqual(subscriberOf("2001:db8::1:0:0:0:1"), subscriberOf("2001:db8::1"));
  assert.equal(subscriberOf("::ffff:192.0.2.1"), "192.0.2.1");
  assert.equal(subscriberOf("fe80::1%eth0"), "fe80:0:0:0::/64");
});
