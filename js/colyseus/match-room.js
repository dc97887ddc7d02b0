// A Colyseus room that runs one match. Colyseus gives it connections and identities; seats are the authority's own.
import { ClientState, logger, Room, ServerError } from "@colyseus/core";
import { createHmac, randomUUID } from "node:crypto";
import { Match } from "../online/match.js";
import { monotonicClock } from "../online/route.js";
import { guardMessages } from "./guard.js";
import { Permit } from "./named-room.js";
import { CLOSE, isRoomName, SESSION_MESSAGE } from "./protocol.js";
import { Refusal } from "./refusal.js";
import { read, SETTINGS } from "./settings.js";

/** @typedef {import("@colyseus/core").Client} Client */
/** @typedef {import("../online/match.js").HostedGame} HostedGame */
/**
 * Is told what rooms do, for metrics.
 * @typedef {object} Observer
 * @property {(advance: Advance) => void} advanced
 * @property {(bytes: number) => void} sent
 * @property {(event: "started" | "resumed" | "failed") => void} happened
 */
/**
 * @typedef {object} Advance
 * @property {number} lateness s
 * @property {number} duration s
 * @property {import("../dist/index.js").AuthorityInfo} before
 * @property {import("../dist/index.js").AuthorityInfo} after
 */
/**
 * @typedef {object} MatchRoomOptions
 * @property {number} [maxQueue] bytes that may wait in a client's socket before it is sent no more
 * @property {import("./replays.js").ReplayFolder | undefined} [replays] where to record
 * @property {Observer | undefined} [observer]
 */

const FAILED = new Refusal("failed", "the game failed on the host");
const DOUBT_POLL_MS = 10;
const UNUSABLE_CHECKPOINT = ["badFile", "unsupported"]; // as after a change of rules

export class MatchRoom extends Room {
  /** @type {Match} from onCreate on */
  match = /** @type {any} */ (undefined);

  #hosted;
  #options;
  #name = "";
  #secret = "";
  /** @type {import("./lease.js").Lease | undefined} */
  #lease;
  /** @type {import("./replays.js").Recording | undefined} */
  #recording;
  /** @type {Map<Client, import("../online/match.js").Link>} */
  #links = new Map();
  /** @type {WeakSet<Client>} those whose desync is in the log */
  #reported = new WeakSet();
  /** @type {NodeJS.Timeout | undefined} */
  #timer;
  #failed = false;

  /**
   * @param {HostedGame} hosted
   * @param {MatchRoomOptions & {maxQueue: number}} options
   */
  constructor(hosted, options) {
    super();
    this.#hosted = hosted;
    this.#options = options;
  }

  /**
   * Who a client is known to be: by default the `id` that onAuth returned. It holds the seat in place of the client's
   * own key, so a player finds the seat from any device.
   * @param {Client} client
   * @returns {string | number | undefined}
   */
  identify(client) {
    return client.auth?.id ?? undefined;
  }

  /** @type {NonNullable<Room["onCreate"]>} */
  onCreate({ room, permit }) {
    const name = isRoomName(room) ? room : this.roomId;
    this.#name = `${this.roomName}/${name}`;
    this.#lease = permit instanceof Permit ? permit.lease : undefined;
    this.#secret = this.#lease?.secret ?? randomUUID();
    guardMessages(this, SETTINGS.maxRate.fallback);
    this.onMessageBytes(SESSION_MESSAGE, (client, bytes) => this.#links.get(client)?.receive(bytes, monotonicClock()));

    this.match = this.#resume(name) ?? this.#start(name);
    if (this.#lease) {
      this.#checkpoint(); // an engine without `handover: true` refuses now, and not when the match has to move
      this.#lease.takeCheckpoint = () => this.#checkpoint();
    }
    this.#schedule(this.match.authority.getInfo());
  }

  /** @type {NonNullable<Room["onJoin"]>} */
  onJoin(client) {
    if (this.#failed) throw new ServerError(FAILED.status, FAILED.message);
    const socket = /** @type {{bufferedAmount?: number}} */ (client.ref);
    /** @type {import("../online/match.js").HostWire} */
    const wire = {
      send: (bytes) => (client.sendBytes(SESSION_MESSAGE, bytes), this.#options.observer?.sent(bytes.length)),
      close: () => (this.#links.delete(client), client.leave(CLOSE.ended)),
      // Until a client acknowledges its join, Colyseus queues what is sent to it without a bound.
      isBackedUp: () => client.state !== ClientState.JOINED || (socket.bufferedAmount ?? 0) >= this.#options.maxQueue,
    };
    // A guest names any key that it likes, so an identity's must be one that nobody can guess.
    const identity = this.identify(client);
    const key =
      identity === undefined ? identity : createHmac("sha256", this.#secret).update(`${identity}`).digest("hex");
    this.#links.set(client, this.match.accept(wire, "stream", monotonicClock(), key));
  }

  /** @type {NonNullable<Room["onLeave"]>} */
  onLeave(client) {
    this.#links.get(client)?.close();
    this.#links.delete(client);
  }

  async onDispose() {
    clearTimeout(this.#timer);
    const written = this.#recording?.finish();
    try {
      this.match?.destroy();
    } finally {
      await written;
    }
  }

  /** @param {string} room */
  #resume(room) {
    const checkpoint = this.#lease?.takeInheritance();
    try {
      return checkpoint && this.#start(room, checkpoint);
    } catch (error) {
      if (!UNUSABLE_CHECKPOINT.includes(/** @type {import("../dist/index.js").SkuaError} */ (error)?.code)) throw error;
      logger.error(`${this.#name}: a new match starts, since the checkpoint cannot be used: ${error}`);
      return undefined;
    }
  }

  /**
   * @param {string} room
   * @param {import("../dist/index.js").Checkpoint} [checkpoint]
   */
  #start(room, checkpoint) {
    const { replays, observer } = this.#options;
    /** @type {ConstructorParameters<typeof Match>[1]["def"]} */
    const def = replays
      ? (world) => ({ recorder: (this.#recording = replays.record(world, this.#hosted.game, room)).recorder })
      : {};
    const match = new Match(this.#hosted, { room, now: monotonicClock(), def, ...(checkpoint && { checkpoint }) });
    if (checkpoint) logger.warn(`${this.#name}: goes on from tick ${checkpoint.tick}`);
    observer?.happened(checkpoint ? "resumed" : "started");
    return match;
  }

  #checkpoint() {
    return this.#failed || this.match.destroyed ? undefined : this.match.authority.getCheckpoint();
  }

  /** @param {import("../dist/index.js").AuthorityInfo} info */
  #schedule(info) {
    // A kept seat holds the room open. Node's timers count whole milliseconds, and may fire up to one early.
    this.autoDispose = info.players === 0;
    this.#timer = setTimeout(() => this.#advance(info), Math.ceil((info.nextTime - monotonicClock()) * 1000));
  }

  /** @param {import("../dist/index.js").AuthorityInfo} before */
  #advance(before) {
    if (this.#lease?.mayRun() === false) {
      this.#timer = setTimeout(() => this.#advance(before), DOUBT_POLL_MS);
      return;
    }
    const now = monotonicClock();
    if (now < before.nextTime) return this.#schedule(before);
    try {
      this.match.advance(now);
      if (this.match.destroyed) return; // the game's host closed the room
      const after = this.match.authority.getInfo();
      if (after.desyncs > before.desyncs) this.#reportDesyncs();
      this.#recording?.update(after);
      const duration = monotonicClock() - now;
      this.#options.observer?.advanced({ lateness: now - before.nextTime, duration, before, after });
      this.#schedule(after);
    } catch (error) {
      this.#fail(error);
    }
  }

  #reportDesyncs() {
    for (const [client, { peer }] of this.#links) {
      const { desync, name } = this.match.authority.getPeer(peer);
      if (!desync || this.#reported.has(client)) continue;
      this.#reported.add(client);
      logger.warn(`${this.#name}: ${JSON.stringify(name)} reports ${JSON.stringify(desync)}`);
    }
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#failed = true;
    logger.error(`${this.#name}: the game failed, so its room closes:`, error);
    this.#options.observer?.happened("failed");
    // Before the first join, Colyseus may still be opening the room, and could not close it.
    if (this.clients.length) void this.disconnect(CLOSE.failed);
    else this.autoDispose = true;
  }
}

/**
 * Makes the class of a game's rooms, for `NamedRooms.define` or Colyseus's own `define`. Extend it to add `onAuth` and
 * the like, and call `super` from onCreate, onJoin, onLeave and onDispose.
 * @param {HostedGame} hosted
 * @param {MatchRoomOptions} [options]
 * @returns {(new () => MatchRoom) & Pick<typeof Room, "onAuth">}
 */
export function matchRoom(hosted, options = {}) {
  if (typeof hosted?.game?.tick !== "function") throw new TypeError("a hosted game needs a `game` with a tick");
  if (typeof hosted.createWorld !== "function") throw new TypeError("a hosted game needs a function createWorld");
  const settings = { ...options, maxQueue: read(options, "maxQueue") };
  return class extends MatchRoom {
    constructor() {
      super(hosted, settings);
    }
  };
}
