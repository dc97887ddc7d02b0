// One member of a room, as a Route: it leads its client to whoever hosts, watches that host, and answers the polls by
// which the next is chosen.
import { Channel } from "./channel.js";
import { Hosting } from "./hosting.js";
import { Suspicion } from "./suspicion.js";

/** @typedef {import("../online/route.js").Closing} Closing */
/** @typedef {import("../online/route.js").Listener} Listener */
/** @typedef {import("./protocol.js").Reign} Reign */
/**
 * One of the connection's attempts. It waits until a host is known, and goes to the next one if nothing has been sent.
 * @typedef {object} Attempt
 * @property {Listener} listener
 * @property {import("../online/route.js").Packet[] | undefined} waiting until the way is open
 * @property {import("../online/route.js").Wire} [way]
 * @property {Channel} [channel] the way, unless this member hosts
 */

const WATCH_MS = 50;
const MOST_WAITING_PACKETS = 256;
const MOST_SEATS = 64;

export class Member {
  /** @readonly */
  transport = /** @type {const} */ ("datagrams");
  /** @readonly */
  standby = true;
  /** @readonly the host is another player, who must not learn the key */
  hidesKey = true;
  /** @readonly s for an election and then seven round trips: two to signal, and five to open the channel */
  openTimeout = 6;

  /** @type {{client: import("../dist/index.js").Client, key: string} | undefined} */
  #guest;
  /** @type {import("./signals.js").Signals | undefined} */
  #signals;
  /** @type {Attempt | undefined} */
  #attempt;
  /** @type {Reign | undefined} */
  #reign;
  /** @type {Hosting | undefined} */
  #hosting;
  /** @type {import("./protocol.js").Roster["seats"]} */
  #seats = [];
  /** @type {import("../dist/index.js").Checkpoint | undefined} as offered in a poll, while no packet has come since */
  #offered;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #watchdog;
  #id = "";
  #call = 0;
  #worldTerm = 0;
  /** @type {Uint8Array[] | undefined} packets that wait for a verdict, so that no tick beyond its offer is confirmed */
  #held;
  #destroyed = false;
  /** Whether the line has dropped since the last verdict, so that an offer may have been lost. */
  #wasOffline = false;
  /** @type {Closing | undefined} why it has no more part in the room */
  #ending;
  #suspicion;
  /** @type {import("./hosting.js").Venue} */
  #venue;
  #openSignals;

  /**
   * @param {Omit<import("./hosting.js").Venue, "signal" | "fail">} venue
   * @param {(key: string, events: import("./signals.js").SignalEvents) => import("./signals.js").Signals} openSignals
   */
  constructor(venue, openSignals) {
    this.#openSignals = openSignals;
    this.#suspicion = new Suspicion(venue.clock);
    this.#venue = {
      ...venue,
      signal: (to, data) => this.#signals?.send({ type: "signal", ...(to && { to }), data }),
      fail: (error) => this.#fail(error),
    };
  }

  /** Whether the match runs in this page or process. */
  get hosting() {
    return Boolean(this.#hosting);
  }

  /** The hosting player's seat, or -1 if that is a spectator or is not yet known. */
  get hostSeat() {
    return this.#reign ? (this.#hosting?.seats ?? this.#seats).indexOf(this.#reign.host) : -1;
  }

  /** A number that changes with each new host. It is 0 until there is one. */
  get term() {
    return this.#reign?.term ?? 0;
  }

  /** @type {import("../online/route.js").Route["open"]} */
  open(listener, guest) {
    if (this.#destroyed || (this.#guest && this.#guest.client !== guest.client))
      throw new TypeError("a route from peers() serves one connection: call peers() again for another");
    this.#guest = guest;
    this.#watchdog ??= setInterval(() => this.#watch(), WATCH_MS);
    this.#signals ??= this.#openSignals(guest.key, {
      receive: (message) => this.#receiveSignal(message),
      lose: (closing) => this.#loseSignals(closing),
    });
    /** @type {Attempt} */
    const attempt = (this.#attempt = { listener, waiting: [] });
    if (!this.#ending) this.#lead(attempt);
    return {
      send(bytes) {
        if (!attempt.waiting) attempt.way?.send(bytes);
        else if (attempt.waiting.length < MOST_WAITING_PACKETS) attempt.waiting.push(bytes);
      },
      close: () => this.#forget(attempt),
    };
  }

  obstacle() {
    return this.#reign && !this.#hosting ? "the hosting player cannot be reached from this network" : undefined;
  }

  /** @param {boolean} left */
  destroy(left) {
    this.#destroyed = true;
    clearInterval(this.#watchdog);
    if (left && this.#reign && !this.#hosting) this.#venue.signal(this.#reign.host, { left });
    this.#stopHosting(left);
    this.#signals?.close();
  }

  /** Starts an attempt on its way to the host, if one is known. @param {Attempt} attempt */
  #lead(attempt) {
    const host = this.#reign?.host;
    attempt.channel?.close();
    attempt.way = attempt.channel = undefined;
    const open = () => {
      for (const bytes of attempt.waiting ?? []) attempt.way?.send(bytes);
      attempt.waiting = undefined;
    };
    /** @param {Uint8Array} bytes */
    const receive = (bytes) => this.#attempt === attempt && this.#receive(attempt, bytes);
    const close = () => this.#end(attempt, { reached: true });
    if (this.#hosting && this.#guest) {
      attempt.way = this.#hosting.open({ receive, close }, this.#guest);
      open();
    } else if (host && host !== this.#id) {
      const call = ++this.#call;
      const signal = (/** @type {object} */ step) => this.#venue.signal(host, { call, ...step });
      attempt.way = attempt.channel = new Channel(this.#venue.createConnection, { signal, open, receive, close });
      attempt.channel.offer();
    }
  }

  /** @type {(attempt: Attempt, bytes: Uint8Array) => void} */
  #receive(attempt, bytes) {
    if (this.#held) return void (this.#held.length < MOST_WAITING_PACKETS && this.#held.push(bytes));
    this.#suspicion.notePacket();
    this.#offered = undefined;
    attempt.listener.receive(bytes);
  }

  /** @param {Attempt} attempt */
  #forget(attempt) {
    if (this.#attempt !== attempt) return;
    this.#noteWorld();
    this.#attempt = undefined;
    this.#held &&= [];
    this.#suspicion.noteHangUp();
    attempt.way?.close();
  }

  /** @type {(attempt: Attempt | undefined, closing: Closing) => void} */
  #end(attempt, closing) {
    if (!attempt || this.#attempt !== attempt) return;
    this.#forget(attempt);
    attempt.listener.close(closing);
  }

  #noteWorld() {
    const client = this.#guest?.client;
    if (this.#worldTerm === this.term || !this.#attempt?.way || !client || client.destroyed) return;
    if (["inSession", "resyncing"].includes(client.getInfo().phase)) this.#worldTerm = this.term;
  }

  #watch() {
    if (this.#ending) return this.#end(this.#attempt, this.#ending);
    this.#noteWorld();
    const due = this.#suspicion.next(this.hosting);
    if (due === "renew") this.#signals?.renew();
    if (due === "ask") this.#signals?.send({ type: "ask" });
  }

  /** @param {import("./protocol.js").ToMember} message */
  #receiveSignal(message) {
    try {
      if (message.type === "poll") this.#answer(message.round);
      else if (message.type === "verdict") this.#obey(message);
      else if (message.data instanceof Object) this.#hear(message.from, message.data);
    } catch (error) {
      this.#fail(error);
    }
  }

  /** @param {Closing} closing */
  #loseSignals(closing) {
    this.#wasOffline = true;
    this.#release();
    if (closing.final) this.#quit(closing);
    else if (this.#attempt?.waiting) this.#end(this.#attempt, closing);
  }

  /** Goes on with the same host. */
  #release() {
    const [attempt, held = []] = [this.#attempt, this.#held];
    this.#held = undefined;
    this.#suspicion.stopWaiting();
    for (const bytes of held) if (attempt && attempt === this.#attempt) this.#receive(attempt, bytes);
  }

  /** @param {number} round */
  #answer(round) {
    const { isHeard, stranded } = this.#suspicion.notePoll();
    const live = this.#hosting || isHeard ? this.#reign : undefined;
    this.#noteWorld();
    if (!live) this.#held ??= [];
    try {
      if (!live && this.#worldTerm) this.#offered ??= this.#guest?.client.getCheckpoint();
    } catch {
      this.#worldTerm = 0; // it has no world, as with `inputOnly`, or no memory for a checkpoint
    }
    this.#signals?.send({
      type: "answer",
      round,
      ...(live && { live }),
      guests: this.#hosting?.guests ?? [],
      term: this.#worldTerm,
      tick: this.#hosting?.tick ?? this.#offered?.tick ?? this.#guest?.client.getInfo().confirmedTick ?? 0,
      stranded,
      hidden: Boolean(globalThis.document?.hidden),
    });
  }

  /** @param {import("./protocol.js").Verdict} verdict */
  #obey({ term, host, you, electors }) {
    const wasOffline = this.#wasOffline;
    [this.#id, this.#wasOffline] = [you, false];
    if (host === this.#reign?.host && term === this.term && !electors) {
      this.#hosting?.publishSeats(); // for any newcomer
      if (wasOffline && this.#attempt?.waiting) this.#lead(this.#attempt);
      return this.#release();
    }
    this.#held = undefined;
    this.#suspicion.stopWaiting();
    const attempt = this.#attempt;
    const isUnused = Boolean(attempt?.waiting);
    if (attempt && !isUnused) this.#forget(attempt);
    this.#stopHosting(false);
    this.#reign = { term, host };
    this.#suspicion.noteNewHost();
    // Without an election it is named only by those who have not yet missed it, as when the host's page is reloaded.
    if (host === you && electors)
      this.#hosting = new Hosting(this.#venue, you, { checkpoint: this.#offered, seats: this.#seats, electors });
    if (attempt && isUnused) this.#lead(attempt);
    else attempt?.listener.close({ reached: true, moved: true });
  }

  /** @type {(from: string, data: any) => void} */
  #hear(from, data) {
    if (this.#hosting) return this.#hosting.hear(from, data);
    if (from !== this.#reign?.host) return;
    if (data.call === this.#call) this.#attempt?.channel?.negotiate(data);
    if (!Array.isArray(data.seats)) return;
    /** @type {unknown[]} */
    const ids = data.seats.slice(0, MOST_SEATS);
    this.#seats = ids.map((id, seat) =>
      typeof id === "string" && /^\w{1,64}$/.test(id) && ids.indexOf(id) === seat ? id : null,
    );
  }

  /** @param {boolean} left */
  #stopHosting(left) {
    const hosting = this.#hosting;
    if (!hosting) return;
    this.#hosting = undefined;
    hosting.destroy(left);
    this.#seats = hosting.seats;
  }

  /** The others go on without this member. @param {unknown} error from the game */
  #fail(error) {
    console.error(error);
    const reason = `this player could not host: ${error instanceof Error ? error.message : error}`;
    this.#quit({ reached: true, final: true, reason });
  }

  /** Ends the connection: now, or at its next attempt. @param {Closing} closing */
  #quit(closing) {
    this.#ending = closing;
    this.#end(this.#attempt, closing);
    this.#stopHosting(false);
    this.#signals?.close();
  }
}
