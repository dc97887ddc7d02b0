// The client's half of matchmaking by name: it asks any host, follows it to the room's own, and takes a seat there.
// A room leaves a host that may still be alive only when a client has missed that host, so the finder reports that.
import { Client, ErrorCode } from "@colyseus/sdk";
import { CLOSE, isRoomName, JOIN_PATH, NAME_RULE } from "./protocol.js";

/** @typedef {import("../online/route.js").Closing} Closing */
/** @typedef {import("@colyseus/sdk").Room} Room */
/**
 * @typedef {object} Whereabouts
 * @property {string | readonly string[]} [url] the host's, or those of several that share a Redis. In a page it may be
 *   relative, and the default is the page's own server
 * @property {string} room
 * @property {string | (() => string | Promise<string>)} [token] for the room's onAuth; a function is asked at each join
 * @property {object} [options] for the room's onAuth and onJoin
 */

const MOST_REQUESTS = 4; // any host, the dead owner, any host again, and the new owner
const TOO_MANY_REQUESTS = 429;
const [BAD_GATEWAY, GATEWAY_TIMEOUT] = [502, 504]; // a proxy found no host, or a silent one

/** @type {Record<number, Omit<Closing, "reached">>} */
const CLOSINGS = {
  [CLOSE.moved]: { moved: true },
  [CLOSE.shutdown]: { reason: "the host is shutting down" },
  [CLOSE.failed]: { final: true, reason: "the game failed on the host" },
  [CLOSE.dismissed]: { final: true, reason: "the host closed the connection" },
  [CLOSE.misbehaved]: { final: true },
};

/** Explains the arguments of a room's onLeave. @type {(code: number, reason?: string) => Closing} */
export const closingOf = (code, reason) => ({ reached: true, ...CLOSINGS[code], ...(reason && { reason }) });

export class JoinError extends Error {
  name = "JoinError";

  /**
   * @param {any} cause an error of fetch, or of the SDK, which has HTTP's `status` or only a `code` of its own
   * @param {boolean} [hostExists] whether one has answered before
   */
  constructor(cause, hostExists = false) {
    super(cause?.message || "no answer", { cause });
    const { code, status = typeof code === "number" && code >= 400 ? code : undefined } = cause ?? {};
    /** Whether it is the host's own answer. */
    this.answered = status !== undefined && status !== BAD_GATEWAY && status !== GATEWAY_TIMEOUT;
    const reached = hostExists || this.answered || status === GATEWAY_TIMEOUT;
    const isRefusal = status >= 400 && status < 500 && status !== TOO_MANY_REQUESTS;
    const final = isRefusal || (code === ErrorCode.AUTH_FAILED && !cause.status);
    /** @type {Closing} */
    this.closing = { reached, final, reason: this.message };
  }
}

/** @param {string} url */
function httpUrlOf(url) {
  const base = globalThis.location?.href;
  if (!URL.canParse(url, base)) throw new TypeError(`"${url}" is not a URL`);
  const parsed = new URL(url, base);
  parsed.protocol = parsed.protocol.replace(/^ws/, "http");
  if (!/^https?:$/.test(parsed.protocol))
    throw new TypeError(`"${url}" must start with http://, https://, ws:// or wss://`);
  return parsed;
}

export class RoomFinder {
  /** @type {URL[]} */
  #entries;
  #turn;
  /** @type {string | undefined} the host last tried or joined: a further join means that it was lost */
  #missed;
  #isFirstRetry = false;
  #hostExists = false;
  #request;
  #token;

  /** @param {Whereabouts & {type: string}} where */
  constructor({ url = globalThis.location && "/", type, room, token, options }) {
    this.#entries = [url ?? []].flat().map(httpUrlOf);
    if (!this.#entries.length) throw new TypeError("outside a page, url must name a host");
    if (!isRoomName(room)) throw new RangeError(`a room's name is ${NAME_RULE}, not ${JSON.stringify(room)}`);
    this.#turn = Math.floor(Math.random() * this.#entries.length); // a room opens where it is first asked for
    this.#request = { type, room, options };
    this.#token = token;
  }

  /**
   * Joins the room, which opens if need be, or throws a JoinError. The SDK's own reconnection is off, since it knows
   * only one host: call this again instead.
   * @param {AbortSignal} [signal] gives up. The caller sets the deadline, since a frozen host never answers
   * @returns {Promise<Room>}
   */
  async join(signal) {
    try {
      const { client, reservation } = await this.#reserve(signal);
      this.#missed = reservation.publicAddress;
      this.#isFirstRetry = true;
      const room = await client.consumeSeatReservation(reservation);
      room.reconnection.enabled = false;
      if (signal?.aborted) void room.leave();
      signal?.throwIfAborted();
      return room;
    } catch (error) {
      throw new JoinError(error, this.#hostExists);
    }
  }

  /** Each in turn, but after a loss another comes first: the lost one may be frozen, and never answer. */
  #nextEntry() {
    const others = this.#entries.filter(({ host, pathname }) => host + pathname.replace(/\/$/, "") !== this.#missed);
    const choice = others.length && this.#isFirstRetry ? others : this.#entries;
    this.#isFirstRetry = false;
    return /** @type {URL} */ (choice[this.#turn++ % choice.length]);
  }

  /** @param {AbortSignal} [signal] */
  async #reserve(signal) {
    const entry = this.#nextEntry();
    const token = typeof this.#token === "function" ? await this.#token() : this.#token;
    /** @type {string | undefined} */
    let owner;
    for (let requests = 1; requests <= MOST_REQUESTS; requests++) {
      const client = new Client(owner ? `${entry.protocol}//${owner}` : entry.href);
      if (token !== undefined) client.auth.token = token;
      const body = { ...this.#request, missed: this.#missed };
      this.#missed = owner ?? this.#missed;
      try {
        /** @type {import("./protocol.js").JoinAnswer} */
        const answer = (await client.http.post(JOIN_PATH, { body, signal })).data;
        this.#hostExists = true;
        if ("reservation" in answer) return { client, reservation: answer.reservation };
        owner = answer.elsewhere;
      } catch (error) {
        if (!owner || signal?.aborted || new JoinError(error).answered) throw error;
        owner = undefined;
      }
    }
    throw new Error("the room's host does not answer");
  }
}
