// Redis, and deploy/nginx.conf itself with other ports and paths, on loopback.
import assert from "node:assert/strict";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { request } from "node:https";
import { connect as connectTcp, createServer } from "node:net";
import { join } from "node:path";
import { connect, freePort } from "./clients.js";
import { launch, run, temporaryFolder, until } from "./programs.js";

const NGINX = existsSync("/usr/sbin/nginx") ? "/usr/sbin/nginx" : "nginx";

// It keeps nothing on disk, so `start` after a kill brings it back empty.
export async function startRedis(test, ...flags) {
  const port = await freePort();
  const redis = {
    port,
    url: `redis://127.0.0.1:${port}`,
    async start() {
      const running = launch(test, ["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", "", ...flags]);
      await until("Redis starts", () => /ready to accept/i.test(running.output) || "status" in running);
      assert.ok(!("status" in running), running.output);
      return Object.assign(redis, { child: running.child, ended: running.ended });
    },
  };
  return redis.start();
}

// A way to Redis for one server, which passes nothing while `isCut` is set.
export async function startLink(test, redis) {
  const link = { isCut: false };
  const listener = createServer((near) => {
    const far = connectTcp(redis.port, "127.0.0.1");
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      from.on("data", (bytes) => (link.isCut ? from.destroy() : to.write(bytes)));
      from.on("error", () => {}).on("close", () => to.destroy());
    }
  });
  test.after(() => listener.close());
  await once(listener.listen(0, "127.0.0.1"), "listening");
  return Object.assign(link, { url: `redis://127.0.0.1:${listener.address().port}` });
}

async function makeCertificate(test, folder) {
  const flags = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=127.0.0.1";
  const certificate = join(folder, "fullchain.pem");
  const paths = ["-keyout", join(folder, "privkey.pem"), "-out", certificate];
  const made = await run(test, ["openssl", ...flags.split(" "), "-addext", "subjectAltName=IP:127.0.0.1", ...paths]);
  assert.equal(made.status, 0, made.errors);
  return certificate;
}

function adaptSettings(folder, port, name, upstreamChanges) {
  const changes = [
    [/listen 443 /g, `listen 127.0.0.1:${port} `],
    ...upstreamChanges,
    ...["/run/", "/var/log/nginx/", "/var/lib/nginx/", "/etc/ssl/skua/"].map((path) => [` ${path}`, ` ${folder}/`]),
  ];
  let settings = readFileSync(join(import.meta.dirname, "../../deploy", name), "utf8");
  for (const [shipped, ours] of changes) {
    assert.notEqual(settings.search(shipped), -1, String(shipped));
    settings = settings.replaceAll(shipped, ours);
  }
  return settings;
}

// `servers` need only a `port`. If `isPatient`, it waits for them as long as a --hello-timeout of 60 s needs.
export const startNginx = (test, servers, isPatient = true) =>
  startNginxWith(test, "nginx.conf", [
    [/proxy_read_timeout \w+/g, isPatient ? "proxy_read_timeout 61s" : "$&"],
    [/server 127.0.0.1:8082.*/g, ""],
    [/server 127.0.0.1:8081(.*)/g, servers.map((server) => `server 127.0.0.1:${server.port}$1`).join("\n")],
  ]);

// `name` is a file in deploy/, and `upstreamChanges` are pairs for replaceAll.
export async function startNginxWith(test, name, upstreamChanges) {
  const [folder, port] = [temporaryFolder(test), await freePort()];
  const certificate = await makeCertificate(test, folder);
  const ca = readFileSync(certificate);
  writeFileSync(join(folder, "nginx.conf"), adaptSettings(folder, port, name, upstreamChanges));
  chmodSync(folder, 0o755); // its workers give up root
  // SIGKILL would leave its workers behind.
  const nginx = launch({ after() {} }, [NGINX, "-p", folder, "-c", join(folder, "nginx.conf"), "-g", "daemon off;"]);
  test.after(() => nginx.child.kill("SIGTERM"));
  await until("nginx starts", () => existsSync(join(folder, "nginx.pid")) || "status" in nginx);
  assert.equal(nginx.status, undefined, nginx.errors);
  const url = `wss://127.0.0.1:${port}`;
  return {
    url,
    certificate,
    connect: (path, options) => connect(test, url + path, { ca, ...options }),
    // The path is sent as it is written.
    async ask(path, { body, ...options } = {}) {
      const [response] = await once(request({ host: "127.0.0.1", port, path, ca, ...options }).end(body), "response");
      return { status: response.statusCode, text: (await response.setEncoding("utf8").toArray()).join("") };
    },
  };
}
