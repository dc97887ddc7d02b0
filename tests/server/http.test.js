// The server's options, files, pages for operators, and rules on origins.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { sample } from "../docs/sample.js";
import { connect, exchange } from "./clients.js";
import { run, SERVER, startServer, temporaryFolder, until } from "./programs.js";

const POLICY = sample("docs/playground.md", "Content-Security-Policy");
const SECRET = "not to be served";

async function serveFiles(t, files) {
  const folder = temporaryFolder(t);
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
  return { folder, server: await startServer(t, ["--web", join(folder, "web")]) };
}

const ask = (server, line) => exchange(server.port, `${line} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n`);

test("files come whole, with their media types and the playground's policy", async (t) => {
  const module = randomBytes(1 << 20);
  const types = {
    "a.js": "text/javascript",
    "a.mjs": "text/javascript",
    "a.css": "text/css",
    "a.svg": "image/svg+xml",
  };
  const files = Object.fromEntries(Object.keys(types).map((name) => [`web/${name}`, name]));
  const { server } = await serveFiles(t, { ...files, "web/index.html": "home", "web/assets/a.wasm": module });
  for (const [path, type] of Object.entries({
    ...types,
    "?room=a": "text/html",
    "assets/a.wasm": "application/wasm",
  })) {
    const response = await fetch(server.address + path);
    assert.equal(response.headers.get("content-type").split(";")[0], type);
    assert.equal(response.headers.get("x-content-type-options"), "nosniff");
    assert.equal(`Content-Security-Policy: ${response.headers.get("content-security-policy")}`, POLICY);
    const expected = { "?room=a": "home", "assets/a.wasm": module }[path] ?? path;
    assert.ok(Buffer.from(await response.arrayBuffer()).equals(Buffer.from(expected)), path);
  }
  for (const path of ["/", "/healthz"]) assert.match(await ask(server, `HEAD ${path}`), /^HTTP\/1.1 200.*\r\n\r\n$/s);
  assert.match(await ask(server, "POST /"), /^HTTP\/1.1 405/);
  await server.stop();
});

test("nothing outside the web folder is served, nor anything hidden in it", async (t) => {
  const files = { "web/in/a.txt": "public", "secret.txt": SECRET, "web-old/a.txt": SECRET, "web/.env": SECRET };
  const { folder, server } = await serveFiles(t, files);
  symlinkSync(join(folder, "secret.txt"), join(folder, "web/link.txt"));
  symlinkSync(folder, join(folder, "web/up"));
  symlinkSync("in/a.txt", join(folder, "web/inside.txt"));
  assert.match(await ask(server, "GET /inside.txt"), /public$/);
  const climbs = ["/..", "..", "/in/../..", "/%2e%2e", "/%252e%252e", "/in%2f..%2f..", "/..\\", "/up", folder];
  const others = [
    "/..%2fsecret.txt",
    "/up/web-old/a.txt",
    "/link.txt",
    "/.env",
    "/%2eenv",
    "/in",
    "/in/",
    "/%00",
    "/%",
  ];
  for (const path of [...climbs.map((climb) => `${climb}/secret.txt`), ...others, `/${"a".repeat(5000)}`]) {
    const reply = await ask(server, `GET ${path}`);
    assert.doesNotMatch(reply, /^HTTP\/1.. 200/, path);
    assert.ok(!reply.includes(SECRET), path);
  }
  await server.stop();
});

test("without a playground the server says how to build one", async (t) => {
  const server = await startServer(t, ["--web", temporaryFolder(t)]);
  assert.match(await ask(server, "GET /"), /^HTTP\/1.1 404.*make web/s);
  assert.match(await ask(server, "GET /healthz"), /^HTTP\/1.1 200/);
  await server.stop("SIGTERM");
});

test("every metric has a type, and clients cannot add any", async (t) => {
  const server = await startServer(t);
  const before = Object.keys(await server.metrics());
  await connect(t, `${server.url}/?room=mine`);
  await server.reaches("skua_rooms", 1);
  assert.deepEqual(Object.keys(await server.metrics()), before);
  const page = await (await fetch(`${server.address}metrics`)).text();
  for (const name of before) assert.ok(page.includes(`# TYPE ${name.replace(/(_bucket|_sum|_count)?({.*)?$/, "")} `));
  await server.stop();
});

test("only the server's own pages and those of named origins may connect", async (t) => {
  const server = await startServer(t, ["--origin", "https://a.example", "--origin", "https://b.example:8443"]);
  const from = (origin, name = "127.0.0.1") =>
    connect(t, server.url, { origin, headers: { host: `${name}:${server.port}` } });
  for (const origin of [undefined, "https://a.example", "https://b.example:8443"]) await from(origin);
  for (const name of ["127.0.0.1", "localhost", "[::1]"]) await from(`http://${name}:${server.port}`, name);

  const foreign = ["https://c.example", "http://a.example", "https://a.example.org", "http://127.0.0.1:1", "null"];
  for (const origin of [...foreign, `https://${"a".repeat(400)}`]) await assert.rejects(from(origin), /403/, origin);
  // After DNS rebinding, a foreign page's Origin and Host agree.
  for (const name of ["c.example", "127.0.0.1.example", "localhost.example"])
    await assert.rejects(from(`http://${name}:${server.port}`, name), /403/, name);
  assert.equal((await server.metrics())['skua_endings_total{cause="origin"}'], 9);

  await assert.rejects(from("https://c.example/\x9b2J\tx"), /403/);
  await server.stop();
  assert.match(server.errors, /c\.example\/\?+2J\?x\n/);
});

test("a socket that never finishes its request is closed, and forgotten", async (t) => {
  const server = await startServer(t, ["--hello-timeout", 1]);
  await Promise.all(["", "GET / HTTP/1.1\r\nHo", "\0\xff\r\n\r\n"].map((bytes) => exchange(server.port, bytes)));
  const keptAlive = await exchange(server.port, "GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n");
  assert.match(keptAlive, /^HTTP\/1.1 200.*Keep-Alive: timeout=1\r\n.*\r\nok\n$/s);
  await until("only the asker is counted", async () => /^skua_sockets 1$/m.test(await ask(server, "GET /metrics")));
  await server.stop();
});

test("bad options and a port in use are refused in words", async (t) => {
  const server = await startServer(t);
  for (const [flags, expected, words] of [
    [["--port", server.port], 1, /cannot listen on 127.0.0.1, port \d+: Address already in use/],
    [["--port", 70000], 2, /--port takes a whole number from 0 to 65535.*skua-server --help/],
    [["--port", 0, "--host", "no address"], 1, /--host takes an address/],
    [["--port", 0, "--origin", "https://a.example/"], 2, /--origin takes a scheme and a host/],
    [["--port", 0, "--web", join(temporaryFolder(t), "missing")], 1, /--web: .*No such file/],
    [["--port", 0, "--record", SERVER], 1, /--record: .*Not a directory/],
  ]) {
    const { status, errors } = await run(t, [SERVER, ...flags]);
    assert.match(errors, words);
    assert.equal(status, expected);
  }
  assert.match((await run(t, [SERVER, "--help"])).output, /^Usage: skua-server \[OPTIONS\].*--max-rooms/s);
});

test("an origin matches however its port and case are written, and may be an app's", async (t) => {
  const named = ["https://a.example:443", "HTTP://B.example", "capacitor://localhost", "http://[0:0::1]:81"];
  const server = await startServer(
    t,
    named.flatMap((origin) => ["--origin", origin]),
  );
  const from = (origin, host = "game.example") => connect(t, server.url, { origin, headers: { host } });
  for (const origin of ["https://a.example", "http://b.example:80", "capacitor://localhost", "http://[::1]:81"])
    await from(origin);
  await from("https://127.0.0.1", "127.0.0.1:443");
  for (const origin of ["http://a.example:443", "https://a.example:80", "ionic://localhost", "capacitor://localhost:1"])
    await assert.rejects(from(origin, "localhost"), /403/, origin);
  await server.stop();
});

test("every request that is whole gets an answer", async (t) => {
  const server = await startServer(t, ["--hello-timeout", 1]);
  const request = (headers, line = "GET /healthz HTTP/1.1") =>
    exchange(server.port, [line, "Host: x", ...headers, "Connection: close", "", ""].join("\r\n"));
  assert.match(await request(["Connection: Upgrade", "Upgrade: h2c", "HTTP2-Settings: AAMAAABk"]), /^HTTP\/1.1 200/);
  for (const size of [4200, 32_000]) assert.match(await request([`Cookie: a=${"b".repeat(size)}`]), /^HTTP\/1.1 200/);
  // Round these sizes, libmicrohttpd has the memory for a request but not for its answer.
  for (let count = 3500; count < 4100; count += 2)
    assert.match(await request(Array(count).fill("a: b")), /^HTTP\/1.1 (200|4\d\d)/, `${count} headers`);
  assert.match(await request([], `GET /?${"a&".repeat(5000)} HTTP/1.1`), /^HTTP\/1.1 4\d\d/);
  for (const line of ["PRI * HTTP/2.0", "GET / HTTP/x", "GET /%0A%0D HTTP/1.1", "OPTIONS * HTTP/1.1", "x"])
    assert.match(await request([], line), /^HTTP\/1.1 \d{3}/, line);
  for (const header of ["no colon", "Content-Length: x", "Content-Length: 99999999999999999999999"])
    assert.match(await request([header]), /^HTTP\/1.1 4\d\d/, header);
  await server.stop();
});

test("metrics are given to a direct request alone", async (t) => {
  const server = await startServer(t);
  for (const header of ["x-forwarded-for", "forwarded", "x-real-ip", "via"])
    assert.equal((await fetch(`${server.address}metrics`, { headers: { [header]: "a" } })).status, 404, header);
  for (const path of ["/metrics;?room=a", "/metrics/x/..?room=a"])
    assert.match(await ask(server, `GET ${path}`), /^HTTP\/1.1 404/);
  await server.stop();
});
