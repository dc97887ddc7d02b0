// The C client, as skua-bots, against WebSocket servers that are not skua-server.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { describe, test } from "node:test";
import { createServer as createTlsServer } from "node:tls";
import { WebSocketServer } from "ws";
import { makeCertificate } from "./datagrams.js";
import { play, startBots, startServer } from "./programs.js";

// Gives every request the same answer, and counts them. `answer` is given the server's own port.
async function startAnswering(test, answer, tls) {
  const respond = (socket) =>
    socket.on("error", () => {}).once("data", () => (mock.requests++, socket.end(answer(mock.port))));
  const listener = tls ? createTlsServer(tls, respond) : createServer(respond);
  test.after(() => listener.close());
  await once(listener.listen(0, "127.0.0.1"), "listening");
  const { port } = listener.address();
  const mock = { requests: 0, port, url: `${tls ? "wss" : "ws"}://127.0.0.1:${port}` };
  return mock;
}

const redirect = (port) => `HTTP/1.1 307 Temporary Redirect\r\nlocation: http://127.0.0.1:${port}/\r\n\r\n`;
const failure = async (test, url, ...flags) => (await startBots(test, url, ...flags).ended).errors;

describe("the C client", { concurrency: true }, () => {
  test("says what it got in place of a WebSocket", async (t) => {
    for (const [answer, words] of [
      ["HTTP/1.1 404 Not Found\x1B[2J\r\n\r\n", /answers with the HTTP status 404 Not Found\n$/],
      ["HTTP/1.1 101 Switching\r\nSec-WebSocket-Accept: no\r\n\r\n", /does not answer as a WebSocket server/],
      ["Hello.\r\n\r\n", /does not answer as a WebSocket server/],
      ["x".repeat(20_000), /too long/],
      ["", /the server closed the connection/],
    ])
      assert.match(await failure(t, (await startAnswering(t, () => answer)).url), words);
  });

  test("passes on a close's reason with any code, and ends at text or a bad frame", async (t) => {
    for (const [act, words] of [
      [(socket) => socket.close(1013, "try\x1Blater"), /dropped: try later\n$/],
      [(socket) => socket.close(), /dropped: the server closed the connection/],
      [(socket) => socket.send("hello"), /sends text/],
      [(socket, request) => request.socket.write(Buffer.of(0xff, 0)), /frame was malformed/],
    ]) {
      const listener = new WebSocketServer({ host: "127.0.0.1", port: 0 }).on("connection", act);
      t.after(() => listener.close());
      await once(listener, "listening");
      assert.match(await failure(t, `ws://127.0.0.1:${listener.address().port}`), words);
    }
  });

  test("follows a redirection to the same room, but not from wss to ws", async (t) => {
    const server = await startServer(t);
    const { certificate, key } = makeCertificate(t, "IP:127.0.0.1");
    const secure = await startAnswering(t, () => redirect(server.port), {
      cert: readFileSync(certificate),
      key: readFileSync(key),
    });
    assert.match(await failure(t, secure.url, "--ca", certificate), /HTTP status 307/);
    assert.equal((await server.metrics()).skua_rooms, 0);
    const plain = await startAnswering(t, () => redirect(server.port));
    await play(t, `${plain.url}/?room=kept`, "--seconds", 0.1, "--input-only");
    assert.match(server.errors, /room kept: .* joined/);
  });

  for (const [what, answer, words] of [
    ["a loop of redirections", redirect, /status 307/],
    ["a proxy with no server", () => "HTTP/1.1 503 Service Unavailable\r\n\r\n", /status 503/],
  ]) {
    test(`tries ${what} again, with pauses, and gives up`, async (t) => {
      const mock = await startAnswering(t, answer);
      assert.match(await failure(t, mock.url), words);
      assert.ok(mock.requests > 1 && mock.requests <= 55, `${mock.requests} requests`); // 5 s, with pauses of 0.1 s or more
    });
  }
});
