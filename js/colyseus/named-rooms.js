// Matchmaking by name: one name is one room, in one process or, with Redis, among many. It keeps the limits on rooms
// and clients too. A client asks over HTTP, and is given a Colyseus seat reservation or the address of the room's host.
import { createAuthContext, logger, matchMaker } from "@colyseus/core";
import express from "express";
import { EventEmitter } from "node:events";
import { isShortOfMemory, LoopDelay } from "./headroom.js";
import { MatchRoom } from "./match-room.js";
import { authenticate, named, Permit, RESERVATION_SECONDS } from "./named-room.js";
import { CLOSE, isRoomName, JOIN_PATH, NAME_RULE } from "./protocol.js";
import { Quota, subscriberOf } from "./quotas.js";
import { Refusal } from "./refusal.js";
import { read } from "./settings.js";
import { TokenBucket } from "./token-bucket.js";

/** @typedef {import("@colyseus/core").IRoomCache} Listing */
/** @typedef {import("./lease.js").Lease} Lease */
/** @typedef {import("./named-room.js").RoomClass} RoomClass */
/** @typedef {import("node:http").IncomingMessage} Request */
/** @typedef {import("node:http").ServerResponse} Response */
/**
 * @typedef {object} NamedRoomsOptions
 * @property {string | undefined} [redis] the URL of a Redis to share rooms through. Each process then needs Colyseus's
 *   `publicAddress`
 * @property {number} [maxRooms]
 * @property {number} [maxConnections]
 * @property {number} [maxDelay] s by which the event loop may be late on average, for a match to start
 * @property {number} [maxAddressRooms] rooms that one address has opened
 * @property {number} [maxAddressConnections]
 * @property {number} [maxRate] a client's messages a second
 */

const MOST_REQUEST_BYTES = 16384;
const JOINS_FOR_EACH_CLIENT = 8; // at once: the retries of a takeover
const JOIN_REFILL_SECONDS = 60;

/** @extends {EventEmitter<{refusal: [Refusal]}>} */
export class NamedRooms extends EventEmitter {
  /** Set it to refuse every join. Colyseus's own shutdown does so too. */
  draining = false;
  /** Express middleware that answers joins. @type {(request: Request, response: Response, next: () => void) => void} */
  router;

  /** @type {Map<string, RoomClass>} */
  #types = new Map();
  /** @type {Map<string, Promise<Listing | string>>} the rooms that are open or opening here, by type and name */
  #rooms = new Map();
  /** @type {Map<string, () => unknown>} by the id of each open room */
  #closers = new Map();
  /** @type {Map<string, {giveBack: () => void, timer: NodeJS.Timeout}>} by session id, until the client comes */
  #reservations = new Map();
  /** @type {Map<string, TokenBucket>} by address */
  #joins = new Map();
  /** @type {Set<unknown>} */
  #endings = new Set();
  #sweeper;
  #roomQuota;
  #clientQuota;
  #joinBurst;
  #rate;
  #maxDelay;
  #delay;
  #directory;

  /**
   * Connects to Redis if there is one, and fails if it cannot.
   * @param {NamedRoomsOptions} [options]
   */
  static async create(options = {}) {
    if (options.redis === undefined) return new NamedRooms(options, undefined);
    const directory = new (await import("./directory.js")).Directory(options.redis);
    const rooms = new NamedRooms(options, directory);
    try {
      await directory.connect();
    } catch (error) {
      await rooms.close();
      throw error;
    }
    return rooms;
  }

  /**
   * @private
   * @param {NamedRoomsOptions} options
   * @param {import("./directory.js").Directory | undefined} directory
   */
  constructor(options, directory) {
    super();
    this.#directory = directory;
    this.#roomQuota = new Quota(read(options, "maxRooms"), read(options, "maxAddressRooms"));
    this.#clientQuota = new Quota(read(options, "maxConnections"), read(options, "maxAddressConnections"));
    this.#joinBurst = JOINS_FOR_EACH_CLIENT * read(options, "maxAddressConnections");
    this.#rate = read(options, "maxRate");
    this.#maxDelay = read(options, "maxDelay");
    this.#delay = new LoopDelay();
    this.#sweeper = setInterval(() => {
      for (const [address, bucket] of this.#joins) if (bucket.isFull) this.#joins.delete(address);
    }, JOIN_REFILL_SECONDS * 1000).unref();

    /** @type {express.RequestHandler} */
    const answer = (request, response, next) => this.#join(request).then((answer) => void response.json(answer), next);
    const router = express.Router().post(JOIN_PATH, express.json({ limit: MOST_REQUEST_BYTES }), answer, this.#refuse);
    this.router = /** @type {any} */ (router);
  }

  /** The rooms that are open in this process. */
  get local() {
    return [...this.#closers.keys()].map(matchMaker.getLocalRoomById);
  }

  /** How many clients are connected here, or have a seat reserved. */
  get connections() {
    return this.#clientQuota.used;
  }

  /** The seconds by which the event loop has lately been late, on average. */
  get delay() {
    return this.#delay.seconds;
  }

  /** Whether Redis, if there is one, answered last time. */
  get isRedisUp() {
    return this.#directory?.isUp;
  }

  /**
   * Registers a type of room with Colyseus. Its onCreate is given the name as `room`.
   * @param {string} type
   * @param {RoomClass} Room
   */
  define(type, Room) {
    if (typeof type !== "string" || !type) throw new TypeError("a game needs a name");
    if (this.#types.has(type)) throw new Error(`two games have the name "${type}"`);
    this.#types.set(type, Room);
    const handler = matchMaker.defineRoomType(type, named(Room, this.#rate));
    handler.on("join", (_room, { sessionId, ref }) => {
      const reservation = this.#reservations.get(sessionId);
      this.#reservations.delete(sessionId);
      clearTimeout(reservation?.timer);
      if (reservation) ref.once("close", reservation.giveBack);
    });
    handler.on("dispose", ({ roomId }) => this.#closers.get(roomId)?.());
  }

  /** Whether a seat is reserved under this id. @param {string} sessionId */
  expects(sessionId) {
    return this.#reservations.has(sessionId);
  }

  /** Disconnects from Redis. Call it once Colyseus has shut down. */
  async close() {
    clearInterval(this.#sweeper);
    this.#delay.close();
    await Promise.all(this.#endings);
    this.#directory?.close();
  }

  /**
   * @param {express.Request} request
   * @returns {Promise<import("./protocol.js").JoinAnswer>}
   */
  async #join({ body, ip, headers }) {
    const address = subscriberOf(ip);
    const { type, room, options = {}, missed = "" } = body ?? {};
    this.#checkOpen();
    this.#countJoin(address);
    if (typeof type !== "string" || typeof missed !== "string" || typeof options !== "object" || !options)
      throw new Refusal("request", "the request is not a join");
    const Room = this.#types.get(type);
    if (!Room) throw new Refusal("unknown_game", `this host has no game ${JSON.stringify(type)}`);
    if (!isRoomName(room)) throw new Refusal("room_name", `a room's name is ${NAME_RULE}`);

    const giveBack = take(this.#clientQuota, address, "clients");
    try {
      const context = Object.assign(createAuthContext({ headers: /** @type {any} */ (headers) }), { ip });
      const auth = await authenticate(Room, { ...options, room }, context);
      const place = await this.#find({ type, room, address, missed });
      if (typeof place === "string") return (giveBack(), { elsewhere: place });
      return { reservation: await this.#reserve(place, { ...options, room }, auth, giveBack) };
    } catch (error) {
      giveBack();
      throw error;
    }
  }

  #checkOpen() {
    if (this.draining || matchMaker.state !== matchMaker.MatchMakerState.READY)
      throw new Refusal("shutdown", "the host is shutting down");
  }

  /** @param {string} address */
  #countJoin(address) {
    const bucket = this.#joins.get(address) ?? new TokenBucket(this.#joinBurst / JOIN_REFILL_SECONDS, this.#joinBurst);
    this.#joins.set(address, bucket);
    if (!bucket.take()) throw new Refusal("address", "too many joins from this address");
  }

  /** @typedef {{type: string, room: string, address: string, missed: string}} Search */

  /** Returns the room, or its host's address. Joins that come while it opens share the outcome. @param {Search} search */
  #find(search) {
    const name = `${search.type}/${search.room}`;
    const known = this.#rooms.get(name);
    if (known) return known;
    const opening = this.#open(search, name);
    const forget = () => this.#rooms.delete(name);
    this.#rooms.set(name, opening);
    opening.then((place) => typeof place === "string" && forget(), forget);
    return opening;
  }

  /**
   * @param {Search} search
   * @param {string} name
   */
  async #open({ type, room, address, missed }, name) {
    if (this.#directory && !matchMaker.publicAddress) throw new Error("with Redis, the server needs a publicAddress");
    const lease = await this.#directory?.claim(name, matchMaker.publicAddress, missed);
    if (typeof lease === "string") return lease;
    let giveBack = () => {};
    try {
      this.#checkOpen();
      // A match that has lost its host would end if every process turned it away.
      if (!lease?.inherits && this.#isTooBusyFor(type))
        throw new Refusal("busy", "the host is too busy for a new match");
      if (isShortOfMemory()) throw new Refusal("memory", "the host is short of memory");
      giveBack = take(this.#roomQuota, address, "rooms");
      const permit = new Permit(lease, (roomId) => this.#closers.get(roomId)?.());
      const listing = await matchMaker.handleCreateRoom(type, { room, permit });
      this.#follow(listing.roomId, name, lease, giveBack);
      return listing;
    } catch (error) {
      giveBack();
      void lease?.handOver(); // any checkpoint stays for a host that can use it
      if (error instanceof Refusal) throw error;
      this.#checkOpen();
      if (/** @type {{code?: unknown}} */ (error).code === "outOfMemory")
        throw new Refusal("memory", "the host is short of memory");
      throw new Refusal("failed", "the game failed on the host"); // Colyseus has logged why
    }
  }

  /** Only a match ticks, so only a match adds to the delay, or suffers from it. @param {string} type */
  #isTooBusyFor(type) {
    const isLate = this.#delay.seconds > this.#maxDelay;
    const isMatch = (/** @type {unknown} */ room) => room instanceof MatchRoom;
    return isLate && isMatch(this.#types.get(type)?.prototype) && this.local.some(isMatch);
  }

  /**
   * @param {string} roomId
   * @param {string} name
   * @param {Lease | undefined} lease
   * @param {() => void} giveBack
   */
  #follow(roomId, name, lease, giveBack) {
    this.#closers.set(roomId, async () => {
      this.#closers.delete(roomId);
      this.#rooms.delete(name);
      giveBack();
      const ending = lease?.end();
      this.#endings.add(ending);
      await ending;
      this.#endings.delete(ending);
    });
    void lease?.lost.then(() => {
      logger.warn(`${name}: another process has taken the room over`);
      return matchMaker.getLocalRoomById(roomId)?.disconnect(CLOSE.moved);
    });
  }

  /**
   * @param {Listing} listing
   * @param {object} options
   * @param {unknown} auth
   * @param {() => void} giveBack
   */
  async #reserve(listing, options, auth, giveBack) {
    const reservation = await matchMaker.reserveSeatFor(listing, options, auth).catch(() => {
      this.#checkOpen();
      throw listing.locked
        ? new Refusal("room_full", "the room is full")
        : new Refusal("moving", "the room is closing");
    });
    const expire = () => (this.#reservations.delete(reservation.sessionId), giveBack());
    const timer = setTimeout(expire, RESERVATION_SECONDS * 1000).unref();
    this.#reservations.set(reservation.sessionId, { giveBack, timer });
    return reservation;
  }

  /** @type {express.ErrorRequestHandler} */
  #refuse = (error, _request, response, next) => {
    // Express's parser marks the errors that are the client's own.
    const refusal = error.expose ? new Refusal("request", error.message) : error;
    if (!(refusal instanceof Refusal)) return next(error);
    this.emit("refusal", refusal);
    response.status(refusal.status).json({ message: refusal.message });
  };
}

/** @type {(quota: Quota, address: string, things: string) => () => void} */
function take(quota, address, things) {
  const giveBack = quota.take(address);
  if (giveBack === "address") throw new Refusal("address", `too many ${things} from this address`);
  if (giveBack === "full") throw new Refusal("full", `the host has all the ${things} that it can take`);
  return giveBack;
}
