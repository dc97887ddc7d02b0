// A member's term as the host: it answers the guests' calls, runs the match, and gives its own player a fair link.
import { TokenBucket } from "../colyseus/token-bucket.js";
import { delayed } from "../online/delay.js";
import { Match } from "../online/match.js";
import { Alarm } from "./alarm.js";
import { Channel, isPlainOffer } from "./channel.js";

/** @typedef {import("../online/match.js").Link} Link */
/** @typedef {import("../online/match.js").HostWire} HostWire */
/** @typedef {import("./protocol.js").Roster["seats"]} Seats */
/**
 * @typedef {object} Guest
 * @property {HostWire} wire
 * @property {Uint8Array[]} early packets that came before the match began
 * @property {number} heard when the last did
 * @property {Link} [link]
 * @property {boolean} [listed] in the roster, if it has a seat
 * @property {Channel} [channel] unless it is the host's own player
 * @property {number} [call]
 */
/**
 * @typedef {object} Venue what stays the same from term to term
 * @property {import("../online/match.js").HostedGame} hosted
 * @property {string} room
 * @property {import("../online/route.js").Clock} clock
 * @property {() => RTCPeerConnection} createConnection
 * @property {(to: string | undefined, data: import("./protocol.js").Signal) => void} signal
 * @property {(error: unknown) => void} fail the game threw, and the term is over
 */

// In seconds.
const LONGEST_GATHERING = 1; // a resumed match waits for its players, or they would all be away as it goes on
const HEARD_LATELY = 1.5; // a hidden guest's timers fire once a second
const MOST_FAIR_DELAY = 0.3; // players report their own round trips, and must not make the host's game unplayable
const FAIRNESS_INTERVAL = 0.5;

const MOST_EARLY_PACKETS = 256;
// Of one guest. Each costs the host a connection and several messages, and the signalling host limits those.
const CALLS_A_SECOND = 1;
const MOST_CALLS_AT_ONCE = 5;

export class Hosting {
  /** @type {Seats} */
  seats;
  /** @type {Map<string, Guest>} by the member's id */
  #guests = new Map();
  /** @type {Map<string, TokenBucket>} of those who have called lately */
  #calls = new Map();
  /** @type {Match | undefined} */
  #match;
  /** @type {{checkpoint?: import("../dist/index.js").Checkpoint, electors: string[], until: number} | undefined} */
  #gathering;
  #fairDelay = 0;
  #nextFairness = 0;
  #over = false;
  #alarm = new Alarm(() => this.#run());
  #ownRoute;
  #venue;
  #id;

  /**
   * @param {Venue} venue
   * @param {string} id this member's
   * @param {{checkpoint?: import("../dist/index.js").Checkpoint, seats: Seats, electors: string[]}} legacy of the last host
   */
  constructor(venue, id, { checkpoint, seats, electors }) {
    this.#venue = venue;
    this.#id = id;
    this.seats = checkpoint ? [...seats] : [];
    this.#gathering = { checkpoint, electors, until: venue.clock() + LONGEST_GATHERING };
    /** @type {import("../online/route.js").Route} */
    const direct = { transport: "datagrams", open: (listener) => this.#addOwnPlayer(listener) };
    this.#ownRoute = delayed(direct, () => this.#fairDelay, venue.clock);
    this.#alarm.set(0);
  }

  get tick() {
    return this.#match?.authority.getInfo().tick ?? this.#gathering?.checkpoint?.tick ?? 0;
  }

  /** The other members that it has just heard. */
  get guests() {
    const since = this.#venue.clock() - HEARD_LATELY;
    return [...this.#guests].filter(([, { channel, heard }]) => channel && heard > since).map(([id]) => id);
  }

  /** The host's own player has the round trip of the median guest. @type {import("../online/route.js").Route["open"]} */
  open(listener, guest) {
    return this.#ownRoute.open(listener, guest);
  }

  /**
   * @param {string} from
   * @param {import("./protocol.js").Negotiation & {left?: true}} data a guest may send anything
   */
  hear(from, { call, left, ...step }) {
    if (left) return this.#release(from);
    if (step.description?.type === "offer") {
      if (!Number.isSafeInteger(call) || !isPlainOffer(step.description) || !this.#mayCall(from)) return;
      const channel = new Channel(this.#venue.createConnection, {
        signal: (data) => this.#venue.signal(from, { call, ...data }),
        open: () => this.#run(),
        receive: (bytes) => (this.#receive(guest, bytes), this.#isDue() && this.#run()),
        close: () => this.#remove(from, guest),
      });
      const guest = this.#add(from, channel, { channel, call });
    }
    const guest = this.#guests.get(from);
    if (guest?.call === call) guest?.channel?.negotiate(step);
  }

  /** Tells everyone who has which seat, which the next host will need. */
  publishSeats() {
    this.#venue.signal(undefined, { seats: this.seats });
  }

  /** @param {boolean} left whether its own player has given up the seat */
  destroy(left) {
    if (this.#over) return;
    this.#over = true;
    if (left) this.#list(this.#id, -1);
    this.#alarm.destroy();
    for (const [id, guest] of this.#guests) this.#remove(id, guest);
    this.#match?.destroy();
  }

  /** @param {string} id */
  #mayCall(id) {
    for (const [other, bucket] of this.#calls) if (bucket.isFull) this.#calls.delete(other);
    const bucket = this.#calls.get(id) ?? new TokenBucket(CALLS_A_SECOND, MOST_CALLS_AT_ONCE, this.#venue.clock);
    this.#calls.set(id, bucket);
    return bucket.take();
  }

  /** Frees the seat of a guest that has left. @param {string} id */
  #release(id) {
    const [guest, seat] = [this.#guests.get(id), this.seats.indexOf(id)];
    if (guest) this.#remove(id, guest);
    if (seat < 0) return;
    this.#list(id, -1);
    try {
      this.#match?.authority.keepSeat(seat, "");
    } catch {
      // It is free already, or another's: the farewell in its last packet came through.
    }
  }

  /** @param {import("../online/route.js").Listener} listener */
  #addOwnPlayer(listener) {
    const guest = this.#add(this.#id, { send: listener.receive, close: () => listener.close({ reached: true }) });
    return {
      send: (/** @type {Uint8Array} */ bytes) => this.#receive(guest, bytes),
      close: () => this.#remove(this.#id, guest),
    };
  }

  /** A member has one connection at a time. @type {(id: string, wire: HostWire, more?: Partial<Guest>) => Guest} */
  #add(id, wire, more) {
    const last = this.#guests.get(id);
    if (last) this.#remove(id, last);
    /** @type {Guest} */
    const guest = { wire, early: [], heard: -Infinity, ...more };
    this.#guests.set(id, guest);
    return guest;
  }

  /** @type {(id: string, guest: Guest) => void} */
  #remove(id, guest) {
    if (this.#guests.get(id) !== guest) return;
    this.#guests.delete(id);
    guest.link?.close();
    guest.wire.close();
  }

  /** @type {(guest: Guest, bytes: Uint8Array) => void} */
  #receive(guest, bytes) {
    guest.heard = this.#venue.clock();
    if (guest.link) guest.link.receive(bytes, guest.heard);
    else if (guest.early.length < MOST_EARLY_PACKETS) guest.early.push(bytes);
  }

  #nextTime() {
    return Math.min(this.#match?.nextTime ?? this.#gathering?.until ?? Infinity, this.#ownRoute.nextTime);
  }

  #isDue() {
    return !this.#over && this.#venue.clock() >= this.#nextTime();
  }

  #run() {
    try {
      if (!this.#over) this.#ownRoute.flush();
      if (!this.#over) this.#match ??= this.#begin();
      if (!this.#over && this.#match && this.#venue.clock() >= this.#match.nextTime) this.#advance(this.#match);
      if (!this.#over) this.#alarm.set(this.#nextTime() - this.#venue.clock());
    } catch (error) {
      this.#venue.fail(error);
    }
  }

  /** Returns the match, once the players of the last host have come or their time is up. */
  #begin() {
    const { hosted, room, clock } = this.#venue;
    const { checkpoint, electors = [], until = 0 } = this.#gathering ?? {};
    if (clock() < until && !electors.every((id) => this.#guests.get(id)?.channel?.isOpen)) return undefined;
    this.#gathering = undefined;
    const match = new Match(hosted, { room, now: clock(), checkpoint });
    match.authority.getPlayers().forEach(({ state }, seat) => {
      const id = this.seats[seat];
      if (id && state !== "empty" && state !== "left") match.authority.keepSeat(seat, id);
    });
    return match;
  }

  /** @param {Match} match */
  #advance(match) {
    const now = this.#venue.clock();
    for (const [id, guest] of this.#guests) {
      if (guest.link || !guest.early.length) continue;
      const { wire } = guest;
      const end = { send: wire.send.bind(wire), isBackedUp: wire.isBackedUp?.bind(wire) };
      const link = (guest.link = match.accept({ ...end, close: () => this.#remove(id, guest) }, "datagrams", now, id));
      for (const bytes of guest.early.splice(0)) link.receive(bytes, now);
    }
    match.advance(now);
    if (this.#over) return;
    for (const [id, guest] of this.#guests) {
      const info = guest.link && !guest.listed ? match.authority.getPeer(guest.link.peer) : undefined;
      if (info?.joined) ((guest.listed = true), this.#list(id, info.seat));
    }
    if (now >= this.#nextFairness) this.#measureFairDelay(match, now);
  }

  /** @type {(id: string, seat: number) => void} */
  #list(id, seat) {
    this.seats = Array.from(this.seats, (holder) => (holder === id ? null : holder));
    while (this.seats.length <= seat) this.seats.push(null);
    if (seat >= 0) this.seats[seat] = id;
    this.publishSeats();
  }

  /** @type {(match: Match, now: number) => void} */
  #measureFairDelay(match, now) {
    const trips = match.authority
      .getPlayers()
      .filter(({ state, roundTrip }, seat) => state === "playing" && roundTrip && this.seats[seat] !== this.#id)
      .map(({ roundTrip }) => roundTrip)
      .sort((a, b) => a - b);
    const median = ((trips[(trips.length - 1) >> 1] ?? 0) + (trips[trips.length >> 1] ?? 0)) / 2;
    // With no delay, the own player's packets still wait for a tick and for a frame, as the guests' measures include.
    this.#fairDelay = Math.min(median, MOST_FAIR_DELAY);
    this.#nextFairness = now + FAIRNESS_INTERVAL;
  }
}
