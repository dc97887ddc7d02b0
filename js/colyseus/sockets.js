// The host's HTTP server, with the limits that act on bare sockets: how many, how slow, and how many bytes.
import { createServer, STATUS_CODES } from "node:http";
import { BURST_SECONDS } from "./guard.js";
import { Quota, subscriberOf } from "./quotas.js";
import { read } from "./settings.js";
import { TokenBucket } from "./token-bucket.js";

/** @typedef {import("node:http").IncomingMessage} Request */
/** @typedef {import("./serve.js").ServeOptions} ServeOptions */

const SOCKETS_FOR_EACH_CLIENT = 8; // a browser opens up to six for files, beside its WebSocket
const REQUEST_MS = 5000;
const IDLE_MS = 30_000; // of a download that does not move
const MOST_HEADER_BYTES = 65536; // twice what nginx lets through, so that no cookie is refused only here
const MESSAGE_BYTES = 256; // on average, at the highest rate; twice what an authority allows at the default
const MOST_BACKLOG = 2 ** 20; // bytes beyond maxQueue; only a room that ignores back-pressure gets there

/**
 * @param {import("express").Express} app
 * @param {ServeOptions} options
 */
export function createHttpServer(app, options) {
  const settings = {
    headersTimeout: REQUEST_MS,
    requestTimeout: REQUEST_MS,
    connectionsCheckingInterval: 1000,
    maxHeaderSize: MOST_HEADER_BYTES,
    // Any other offer, such as curl's of h2c, is answered as a plain request.
    shouldUpgradeCallback: (/** @type {Request} */ { headers }) => headers.upgrade?.toLowerCase() === "websocket",
  };
  const server = createServer(settings, app).setTimeout(IDLE_MS);
  server.maxConnections = SOCKETS_FOR_EACH_CLIENT * read(options, "maxConnections");

  const quota = new Quota(Infinity, SOCKETS_FOR_EACH_CLIENT * read(options, "maxAddressConnections"));
  const isProxy = app.get("trust proxy fn");
  return server.on("connection", (socket) => {
    if (socket.remoteAddress && isProxy(socket.remoteAddress, 0)) return;
    const giveBack = quota.take(subscriberOf(socket.remoteAddress));
    if (typeof giveBack === "string") socket.destroy();
    else socket.once("close", giveBack);
  });
}

/**
 * Returns the test of which WebSocket requests reach Colyseus. It answers the others itself.
 * @param {import("./named-rooms.js").NamedRooms} rooms
 * @param {import("./http-app.js").OriginPolicy} mayJoin
 * @param {ServeOptions} options
 * @returns {(request: Request) => boolean}
 */
export function upgradeFilter(rooms, mayJoin, options) {
  const rate = MESSAGE_BYTES * read(options, "maxRate");
  const burst = BURST_SECONDS * rate + 2 * read(options, "maxMessage");
  const mostBacklog = read(options, "maxQueue") + MOST_BACKLOG;
  return ({ url = "", headers, socket }) => {
    const sessionId = new URLSearchParams(/^\/[\w/-]+\?(.*)/.exec(url)?.[1]).get("sessionId");
    const status = !mayJoin(headers) ? 403 : !sessionId || !rooms.expects(sessionId) ? 404 : undefined;
    if (status) {
      socket.on("error", () => {}); // Node has taken its own listener off
      const head = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`;
      socket.end(head, () => socket.destroy());
      return false;
    }
    // Pings and fragments never reach a room, so bytes are counted here.
    const bucket = new TokenBucket(rate, burst);
    socket.on("data", ({ length }) => (bucket.take(length) && socket.writableLength < mostBacklog) || socket.destroy());
    return true;
  };
}
