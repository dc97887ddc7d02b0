// A whole host in one call: Colyseus behind an HTTP server of our own, with games, signalling, files and metrics.
import { logger, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { SIGNALLING } from "../peers/protocol.js";
import { createApp } from "./http-app.js";
import { limitedLog } from "./log.js";
import { matchRoom } from "./match-room.js";
import { NamedRooms } from "./named-rooms.js";
import { nodeProblem } from "./node-version.js";
import { originPolicy } from "./origins.js";
import { ReplayFolder } from "./replays.js";
import { checked, read, SETTINGS } from "./settings.js";
import { SignallingRoom } from "./signalling.js";
import { createHttpServer, upgradeFilter } from "./sockets.js";

/**
 * The options of `skua host`, in camelCase.
 * @typedef {object} HostOptions
 * @property {readonly import("../online/match.js").HostedGame[]} [games] each is found by its game's name
 * @property {string} [host] the address to listen on; default 127.0.0.1
 * @property {number} [port] default 2567; 0 picks a free one
 * @property {string} [web] a folder to serve
 * @property {readonly string[]} [origins] the sites whose pages may join
 * @property {string} [publicAddress] HOST[:PORT][/PATH] at which clients reach this very process; only for Redis
 * @property {string} [trustProxy] the proxies whose X-Forwarded-For is believed, as in Express; default "loopback"
 * @property {string} [record] a folder for replays
 * @property {number} [metricsPort]
 * @property {string} [metricsHost] default 127.0.0.1
 * @property {number} [drain] s for which matches go on in `stop`, without Redis; default 2
 * @property {number} [maxMessage] bytes
 * @property {number} [maxQueue] bytes
 * @property {number} [maxRecorded] bytes
 */
/** @typedef {HostOptions & import("./named-rooms.js").NamedRoomsOptions} ServeOptions */
/**
 * @typedef {object} RunningHost
 * @property {string} url
 * @property {string | undefined} metricsUrl
 * @property {(hurry?: AbortSignal) => Promise<void>} stop refuses joins, and then hands the matches over if there is
 *   a Redis. Otherwise they go on for `drain`, or until `hurry`
 */

const LOOPBACK = "127.0.0.1";
// A ping waits behind all else that was sent, and the authority has its own timeouts, so these are patient.
const PINGS = { pingInterval: 5000, pingMaxRetries: 4 };
const CLOSE_MS = 2000; // for a client to answer a close frame
const POLL_MS = 50;

/** Returns HOST:PORT. @type {(server: import("node:http").Server, port: number, host?: string) => Promise<string>} */
async function listen(server, port, host = LOOPBACK) {
  await once(server.listen(port, host), "listening");
  server.on("error", (error) => logger.error(`cannot accept a connection: ${error}`));
  const bound = /** @type {import("node:net").AddressInfo} */ (server.address());
  return `${bound.family === "IPv6" ? `[${bound.address}]` : bound.address}:${bound.port}`;
}

/** @param {ServeOptions} options */
function checkAddresses({ publicAddress, redis, host, metricsPort }) {
  if (metricsPort !== undefined) checked("metricsPort", metricsPort, SETTINGS.port);
  if (publicAddress === undefined && redis !== undefined && (host === "0.0.0.0" || host === "::"))
    throw new Error(`with Redis, a host on ${host} needs a public address, to which the others send its clients`);
  if (publicAddress !== undefined && !/^([\w.-]+|\[[\da-f:]+\])(:\d+)?(\/[\w-]+)*$/i.test(publicAddress))
    throw new TypeError(`a public address is HOST[:PORT][/PATH], with no scheme, not ${JSON.stringify(publicAddress)}`);
}

/**
 * Starts a host. Colyseus keeps its rooms in globals, so a process can have only one.
 * @param {ServeOptions} [options]
 * @returns {Promise<RunningHost>}
 */
export async function serve(options = {}) {
  const problem = nodeProblem();
  if (problem) throw new Error(problem);
  checkAddresses(options);
  const rooms = await NamedRooms.create(options);
  /** @type {import("node:http").Server[]} */
  const servers = [];
  const close = async () => {
    const closed = Promise.all(servers.map((server) => new Promise((resolve) => server.close(resolve))));
    await Promise.race([closed, sleep(CLOSE_MS, undefined, { ref: false })]);
    for (const server of servers) server.closeAllConnections();
    await rooms.close();
  };
  try {
    const drain = options.redis === undefined ? read(options, "drain") : 0;
    const metricsUrl = await defineRooms(rooms, servers, options);
    const { url, colyseus } = await openPort(rooms, servers, options);
    /** @type {RunningHost["stop"]} */
    const stop = async (hurry) => {
      rooms.draining = true;
      for (const end = Date.now() + drain * 1000; Date.now() < end && rooms.connections && !hurry?.aborted;)
        await sleep(POLL_MS);
      await colyseus.gracefullyShutdown(false);
      await close();
    };
    return { url, metricsUrl, stop };
  } catch (error) {
    await close();
    throw error;
  }
}

/**
 * Returns the URL of the metrics.
 * @type {(rooms: NamedRooms, servers: import("node:http").Server[], options: ServeOptions) => Promise<string | undefined>}
 */
async function defineRooms(rooms, servers, options) {
  const { games = [], record, metricsPort, metricsHost } = options;
  const replays = record === undefined ? undefined : await ReplayFolder.open(record, options);
  const metrics = metricsPort === undefined ? undefined : (await import("./metrics.js")).createMetrics(rooms, replays);
  for (const hosted of games) {
    const Room = matchRoom(hosted, { maxQueue: read(options, "maxQueue"), replays, observer: metrics?.observer });
    rooms.define(hosted.game.name, Room);
  }
  rooms.define(SIGNALLING, SignallingRoom);
  if (!metrics) return undefined;
  servers.push(metrics.server);
  return `http://${await listen(metrics.server, metricsPort ?? 0, metricsHost)}/metrics`;
}

/**
 * @param {NamedRooms} rooms
 * @param {import("node:http").Server[]} servers
 * @param {ServeOptions} options
 */
async function openPort(rooms, servers, options) {
  const mayJoin = originPolicy(options.origins ?? []);
  const app = await createApp(rooms, mayJoin, { web: options.web, trustProxy: options.trustProxy ?? "loopback" });
  const filter = upgradeFilter(rooms, mayJoin, options);
  const server = createHttpServer(app, options);
  servers.push(server);
  const address = await listen(server, read(options, "port"), options.host);

  // Colyseus binds its routes to the transport's first server, which never listens.
  const limits = { ...PINGS, maxPayload: read(options, "maxMessage"), closeTimeout: CLOSE_MS };
  const transport = new WebSocketTransport({ ...limits, server: createServer() });
  const shared = options.redis !== undefined && { publicAddress: options.publicAddress ?? address };
  const colyseus = new Server({ transport, ...shared, logger: limitedLog(), greet: false, gracefullyShutdown: false });
  await colyseus.serverless();
  transport.attachToServer(server, { filter });
  return { url: `http://${address}/`, colyseus };
}
