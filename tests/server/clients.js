// Clients that send exactly what a test tells them to.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createConnection, createServer } from "node:net";
import { WebSocket, WebSocketServer } from "ws";
import { startBots } from "./programs.js";

// The socket gains `received`, a list of messages, and `closed`, a promise of { code, reason }.
export async function connect(test, url, options) {
  const socket = new WebSocket(url, options);
  socket.received = [];
  socket.on("message", (bytes) => socket.received.push(bytes));
  socket.closed = new Promise((done) => socket.on("close", (code, reason) => done({ code, reason: String(reason) })));
  test.after(() => socket.terminate());
  await once(socket, "open");
  socket.on("error", () => {}); // a write can meet the server's close, and `closed` tells the rest
  return socket;
}

export async function assertClosed(socket, code, words) {
  const closed = await socket.closed;
  assert.match(closed.reason, words);
  assert.equal(closed.code, code);
}

// Sends bytes as they are, and returns all that comes back before the server closes.
export async function exchange(port, bytes) {
  const socket = createConnection(port, "127.0.0.1");
  let reply = "";
  socket.setEncoding("latin1").on("data", (text) => (reply += text));
  socket.on("error", () => {}).write(bytes);
  await new Promise((done) => socket.on("close", done));
  return reply;
}

// Returns the first message of a real client.
export async function recordHello(test) {
  const listener = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  await once(listener, "listening");
  const bots = startBots(test, `ws://127.0.0.1:${listener.address().port}`);
  const [socket] = await once(listener, "connection");
  const [hello] = await once(socket, "message");
  socket.terminate();
  listener.close();
  await bots.ended;
  return hello;
}

export async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

// A recorded hello, with another key.
export function withKey(hello, key) {
  const keyed = Buffer.concat([hello.subarray(0, hello.indexOf("Bot 1") + 5), Buffer.of(key.length), Buffer.from(key)]);
  keyed.writeUInt16LE((keyed.length - 2) * 16 + 1);
  return keyed;
}

// Says hello, and returns the socket once the server has answered or closed it.
export async function greet(socket, hello) {
  socket.send(hello);
  await Promise.race([once(socket, "message"), socket.closed]);
  return socket;
}

// Options for a client that a proxy on loopback has forwarded. Tests take the addresses that are set aside for examples.
export const forwardedFor = (address) => ({ headers: { "x-forwarded-for": address } });
