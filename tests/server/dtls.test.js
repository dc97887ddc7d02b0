// What strangers get from the UDP port, and whom a client believes.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { X509Certificate, createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { HELLO_VERIFY_REQUEST, SERVER_HELLO, ask, makeCertificate, messageType, openSocket } from "./datagrams.js";
import { recordClientHello, startUdpServer, withCookie, withLengths } from "./datagrams.js";
import { SERVER, play, run, startBots, temporaryFolder, until } from "./programs.js";

const fingerprintOf = (server) => new URL(server.udp).searchParams.get("fingerprint");
const refusal = async (t, url, ...flags) => (await startBots(t, url, ...flags).ended).errors;

// OpenSSL's own client. It sends `input` as one record once it has connected, and `output` has all that it says.
function startOpenSsl(test, server, flags, input = "") {
  const child = spawn("openssl", ["s_client", "-connect", `127.0.0.1:${server.udpPort}`, ...flags]);
  const running = { output: "", ended: once(child, "close") };
  for (const stream of [child.stdout, child.stderr])
    stream.on("data", (bytes) => (running.output += bytes.toString("latin1")));
  child.stdin.on("error", () => {}).write(input, "latin1");
  test.after(() => child.kill("SIGKILL"));
  return running;
}

describe("DTLS", { concurrency: true }, () => {
  test("until an address returns its cookie, it is sent less than it sent, and nothing is kept for it", async (t) => {
    const [server, hello] = await Promise.all([startUdpServer(t), recordClientHello(t)]);
    const [owner, stranger] = [await openSocket(t), await openSocket(t)];
    const second = withCookie(hello, await ask(owner, server, hello));
    const forged = Buffer.from(second);
    forged[62] ^= 1; // in the cookie
    const cuts = Array.from({ length: 80 }, (_, size) => hello.subarray(0, size));
    const shortHellos = cuts.slice(25).map((cut) => withLengths(Buffer.from(cut)));
    const attempts = [
      [stranger, second],
      [owner, forged],
      ...[hello, ...cuts, ...shortHellos].map((bytes) => [stranger, bytes]),
    ];
    const marker = await openSocket(t);
    let answered = 0;
    for (const [socket, bytes] of attempts) {
      socket.received.length = 0;
      await new Promise((sent) => socket.send(bytes, server.udpPort, "127.0.0.1", sent));
      await ask(marker, server, hello); // it is answered after what came before it
      await new Promise(setImmediate);
      assert.ok(socket.received.every((answer) => messageType(answer) === HELLO_VERIFY_REQUEST));
      assert.ok(Buffer.concat(socket.received).length <= bytes.length * 0.75, `for ${bytes.length} bytes`);
      answered += socket.received.length;
    }
    assert.ok(answered > 3);
    assert.equal((await server.metrics()).skua_udp_clients, 0);
    assert.equal(messageType(await ask(owner, server, second)), SERVER_HELLO);
  });

  test("another client can follow the manual, but gets no older protocol, weaker cipher or renegotiation", async (t) => {
    const server = await startUdpServer(t, ["--hello-timeout", 2]);
    const says = (client, words) => until(`it says ${words}`, () => client.output.includes(words));
    await Promise.all([
      says(
        startOpenSsl(t, server, ["-dtls1_2"], "\xFFgame=chess"),
        "\xFE\xF0\x03the server hosts no game of that name",
      ),
      says(startOpenSsl(t, server, ["-dtls1_2"], "\x02a packet before any request"), "did not ask for a room in time"),
      says(startOpenSsl(t, server, ["-dtls1_2"], "R\n"), "no renegotiation"),
      says(startOpenSsl(t, server, ["-dtls1_2", "-cipher", "ALL:eNULL:!CHACHA20:@SECLEVEL=0"]), "handshake failure"),
      says(startOpenSsl(t, server, ["-dtls1", "-cipher", "ALL:@SECLEVEL=0"]), "protocol version"),
    ]);
  });

  test("a server's own key is private, outlasts it, and is believed only by its fingerprint", async (t) => {
    const folder = temporaryFolder(t);
    const start = () => startUdpServer(t, [], ["env", `XDG_STATE_HOME=${folder}/state`]);
    const [server, twin] = await Promise.all([start(), start()]);
    await twin.stop();
    assert.deepEqual([twin, await start()].map(fingerprintOf), Array(2).fill(fingerprintOf(server)));
    assert.equal(statSync(join(folder, "state/skua/udp-key.pem")).mode & 0o777, 0o600);
    assert.match(
      await refusal(t, server.udp.replace(/=.*/, `=${"0".repeat(64)}`)),
      /does not have the URL's fingerprint/,
    );
    assert.match(await refusal(t, server.udp.replace(/\?.*/, "")), /not trusted .*; put its fingerprint in the URL/);
    assert.equal((await server.metrics()).skua_udp_handshakes_total, 0);
  });

  test("a server that cannot keep its key says so, and still serves", async (t) => {
    const file = join(temporaryFolder(t), "file");
    writeFileSync(file, "");
    for (const home of [file, `${file}.missing`]) {
      const server = await startUdpServer(t, [], ["env", "XDG_STATE_HOME=", `HOME=${home}`]);
      await until("it says so", () => /fingerprint will change/.test(server.errors));
      await play(t, server.udp, "--seconds", 0.1, "--input-only");
    }
    assert.ok(!existsSync(`${file}.missing`));
  });

  test("a certificate is believed from a trusted authority, for the URL's host alone", async (t) => {
    const { certificate, key } = makeCertificate(t, "DNS:localhost", "rsa:2048");
    const server = await startUdpServer(t, ["--certificate", certificate, "--key", key, "--udp-host", "::"]);
    const [byName, byNumber] = ["localhost", "127.0.0.1"].map((host) => `udp://${host}:${server.udpPort}`);
    await play(t, byName, "--ca", certificate, "--seconds", 0.1, "--input-only");
    assert.match(await refusal(t, byNumber, "--ca", certificate), /not trusted \(IP address mismatch\)/);
    assert.match(await refusal(t, byName), /not trusted/);
    assert.match(await refusal(t, byName, "--ca", `${key}.missing`), /cannot read certificates from .*No such file/);
    const publicKey = new X509Certificate(readFileSync(certificate)).publicKey.export({ type: "spki", format: "der" });
    assert.equal(fingerprintOf(server), createHash("sha256").update(publicKey).digest("hex"));

    const foreign = makeCertificate(t, "DNS:other.test");
    const other = await startUdpServer(t, [
      "--certificate",
      foreign.certificate,
      "--key",
      foreign.key,
      "--udp-host",
      "::",
    ]);
    assert.match(
      await refusal(t, `udp://localhost:${other.udpPort}`, "--ca", foreign.certificate),
      /hostname mismatch/,
    );
    for (const [flags, words] of [
      [["--certificate", certificate], /needs --key/],
      [["--certificate", certificate, "--key", foreign.key], /is for another key/],
      [["--certificate", key, "--key", key], /--certificate: cannot use/],
      [["--key", certificate], /must hold an ECDSA or RSA key/],
      [["--key", join(key, "below")], /--key: cannot make/],
      [["--udp-name", "a.test:80"], /with no port/],
    ])
      assert.match((await run(t, [SERVER, "--port", 0, ...flags])).errors, words);
  });
});
