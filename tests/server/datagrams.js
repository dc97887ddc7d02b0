// UDP sockets on loopback that watch a client's datagrams, or send what a test tells them to.
import { execFileSync } from "node:child_process";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { join } from "node:path";
import { startBots, startServer, temporaryFolder, until } from "./programs.js";

// In DTLS 1.2: see RFC 6347, sections 4.1 and 4.2.
const RECORD_HEADER = 13;
const MESSAGE_HEADER = 12;
const BODY = RECORD_HEADER + MESSAGE_HEADER;
const COOKIE_LENGTH = BODY + 2 + 32 + 1; // in a ClientHello, after the version, the random and an empty session id
export const [HANDSHAKE, APPLICATION_DATA] = [22, 23];
export const [CLIENT_HELLO, SERVER_HELLO, HELLO_VERIFY_REQUEST] = [1, 2, 3];

export const messageType = (datagram) => (datagram[0] === HANDSHAKE ? datagram[RECORD_HEADER] : undefined);

// The server gains `udp`, the URL that it printed, and `udpPort`.
export async function startUdpServer(test, ...options) {
  const server = await startServer(test, ...options);
  const [udp, port] = await until("it prints its URL", () => server.output.match(/udp:\S+:(\d+)\S+(?=\n)/));
  return Object.assign(server, { udp, udpPort: Number(port) });
}

// The socket gains `received`, a list of datagrams, and `port`.
export async function openSocket(test, address = "127.0.0.1", port = 0) {
  const socket = createSocket("udp4").bind(port, address);
  const received = [];
  socket.on("message", (bytes) => received.push(bytes));
  test.after(() => socket.close());
  await once(socket, "listening");
  return Object.assign(socket, { received, port: socket.address().port });
}

// Passes datagrams between the latest client and the server, which sees them all come from `far`. The relay has
// `near.received` and `far.received`; `rebind()` gives `far` another port, as a home's router may.
export async function startRelay(test, server) {
  const near = await openSocket(test);
  let client;
  const relay = {
    near,
    url: server.udp.replace(`:${server.udpPort}/`, `:${near.port}/`),
    async rebind() {
      const far = await openSocket(test);
      far.on("message", (bytes) => relay.far === far && near.send(bytes, client.port, client.address));
      return Object.assign(relay, { far });
    },
  };
  near.on("message", (bytes, from) => {
    client = from;
    relay.far.send(bytes, server.udpPort, "127.0.0.1");
  });
  return relay.rebind();
}

// Returns the first datagram of a real client.
export async function recordClientHello(test) {
  const socket = await openSocket(test);
  const bots = startBots(test, `udp://127.0.0.1:${socket.port}`);
  const [hello] = await once(socket, "message");
  bots.child.kill();
  await bots.ended;
  return hello;
}

// Writes the lengths of a datagram that is one whole handshake message.
export function withLengths(datagram) {
  datagram.writeUInt16BE(datagram.length - RECORD_HEADER, RECORD_HEADER - 2);
  for (const offset of [1, 9]) datagram.writeUIntBE(datagram.length - BODY, RECORD_HEADER + offset, 3);
  return datagram;
}

// Returns the second ClientHello, which has the cookie of the server's answer to the first.
export function withCookie(hello, answer) {
  const cookie = answer.subarray(BODY + 2); // with its length
  const second = Buffer.concat([hello.subarray(0, COOKIE_LENGTH), cookie, hello.subarray(COOKIE_LENGTH + 1)]);
  second[RECORD_HEADER - 3] = second[RECORD_HEADER + 5] = 1; // the record's number, and the message's
  return withLengths(second);
}

export async function ask(socket, server, datagram) {
  const answer = once(socket, "message");
  socket.send(datagram, server.udpPort, "127.0.0.1");
  return (await answer)[0];
}

// It signs itself. `name` is as in "DNS:localhost".
export function makeCertificate(test, name, kind = "ec -pkeyopt ec_paramgen_curve:P-256") {
  const [certificate, key] = ["certificate.pem", "key.pem"].map((file) => join(temporaryFolder(test), file));
  const flags = `req -x509 -nodes -days 1 -subj /CN=test -addext subjectAltName=${name} -newkey ${kind}`.split(" ");
  execFileSync("openssl", [...flags, "-keyout", key, "-out", certificate], { stdio: "ignore" });
  return { certificate, key };
}
