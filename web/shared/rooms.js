// The rooms that this site's host can give: on a game server, hosted by a player, or none. A host gives one kind for
// a game, so a room's name is enough to lead everyone to the same match.
import { webSocket } from "../../js/online/index.js";
import { messageOf } from "./dom.js";

/** @typedef {import("./visit.js").Route} Route */
/** @typedef {import("../../js/online/index.js").HostedGame} HostedGame */
/** @typedef {(room: string, hosted: HostedGame) => Route} RouteMaker */

const LONGEST_FETCH = 10_000; // ms

/** @param {string} file beside the page */
async function fetchJson(file) {
  try {
    const response = await fetch(file, { cache: "no-cache", signal: AbortSignal.timeout(LONGEST_FETCH) });
    if (!response.ok) throw new Error(`status ${response.status}`);
    return await response.json();
  } catch (cause) {
    throw new Error(`${file} could not be read (${messageOf(cause)})`, { cause });
  }
}

/** A route that only says why there is none. @type {(reason: string) => Route} */
const deadEnd = (reason) => ({
  transport: "stream",
  open(listener) {
    queueMicrotask(() => listener.close({ reached: false, final: true, reason }));
    return { send() {}, close() {} };
  },
});

/** @type {RouteMaker} */
const toServer = (room, { game }) => webSocket(`?${new URLSearchParams({ game: game.name, room })}`);

/** @type {(signalling: string) => Promise<RouteMaker>} */
async function loadPeers(signalling) {
  const [{ peers }, iceServers] = await Promise.all([import("../../js/peers/index.js"), fetchJson("ice-servers.json")]);
  if (!Array.isArray(iceServers)) throw new Error("ice-servers.json must hold a list of ICE servers");
  const url = new URL(signalling, location.href).href;
  return (room, hosted) => peers({ url, room, hosted, iceServers });
}

export class Rooms {
  /** @type {"server" | "peers" | "none" | "unknown"} unknown until the host has said */
  kind = "unknown";
  /** @type {RouteMaker | undefined} */
  #makeRoute;
  #signalling = "";
  #obstacle = "";
  #game;

  /** @param {string} game its name */
  constructor(game) {
    this.#game = game;
  }

  /** Asks the host what it gives. A failure leaves that unknown, to be asked again. */
  async ask() {
    if (this.kind !== "unknown") return;
    try {
      const { games, signalling } = await fetchJson("hosting.json");
      if (typeof signalling === "string") this.#signalling = signalling;
      this.kind = Array.isArray(games) && games.includes(this.#game) ? "server" : this.#signalling ? "peers" : "none";
      this.#obstacle = "this site has no rooms";
    } catch (error) {
      this.#obstacle = messageOf(error);
    }
  }

  /** Loads what `route` needs. If that fails, the route says why. */
  async prepare() {
    await this.ask();
    try {
      if (this.kind === "server") this.#makeRoute = toServer;
      if (this.kind === "peers") this.#makeRoute ??= await loadPeers(this.#signalling);
    } catch (error) {
      this.#obstacle = messageOf(error);
    }
  }

  /** @type {RouteMaker} */
  route(room, hosted) {
    try {
      return this.#makeRoute?.(room, hosted) ?? deadEnd(this.#obstacle);
    } catch (error) {
      return deadEnd(messageOf(error)); // a bad name in the link, a bad ICE server, or a browser without WebRTC
    }
  }
}

/**
 * Gives a game's rooms, ready for the one that the page's address names.
 * @param {string} game
 */
export async function findRooms(game) {
  const rooms = new Rooms(game);
  await (new URLSearchParams(location.search).get("room") ? rooms.prepare() : rooms.ask());
  return rooms;
}
