// A client with its way to the match: it sends and receives, notices a dead link, and connects again.
// Only the game's own call advances the client, so each notice, change and message is in exactly one frame's lists.
import { Retries } from "./retries.js";
import { monotonicClock, randomKey } from "./route.js";

/** @typedef {import("./route.js").Route} Route */
/** @typedef {import("./route.js").Closing} Closing */
/**
 * @typedef {object} ConnectSettings
 * @property {readonly import("../dist/index.js").World[]} [levels] for `client.addLevel`
 * @property {number} [retryFor] s for which a lost connection is tried again; default 40, since by default an authority
 *   notices a loss within 10 s and then keeps the seat for 30
 * @property {import("./route.js").Clock} [clock] in place of `performance.now`, for a simulated time
 */
/** @typedef {Omit<import("../dist/index.js").ClientDef, "transport" | "standby"> & ConnectSettings} ConnectOptions */
/** @typedef {{wire: import("./route.js").Wire, opened: number, firstHeard?: number, lastHeard?: number}} Attempt */

// In seconds.
const DEFAULT_RETRY_SPAN = 40;
const DEFAULT_TIMEOUT = 10; // the client's own
const DEFAULT_OPEN_TIMEOUT = 4;
const LONGEST_SILENCE = 3; // in play, where ticks and pongs come many times a second
const POLL_INTERVAL = 0.1; // without a frame or a packet for this long, a timer stands in; also the client's ping rate
const LONGEST_COUNTED_GAP = 1.25; // between polls; a hidden tab's timers fire once a second

export class Connection {
  /** @readonly @type {import("../dist/index.js").Client} read it and send with it, but leave its advance and its bytes alone */
  client;
  /** @readonly @type {string} the secret that wins the seat back */
  key;
  /** @type {import("../dist/index.js").ClientInfo} as of the last advance */
  info;
  /** @type {import("./retries.js").Failure | undefined} why it has stopped for good */
  failure;
  /** Whether the world has ever been the match's. */
  started = false;
  /** Whether the last advance brought another match than the one before: the host had lost that one. */
  newMatch = false;

  /** @type {Attempt | undefined} */
  #attempt;
  /** @type {Attempt | undefined} the one that brought the world */
  #joinedBy;
  /** @type {Closing | undefined} the last attempt's */
  #closing;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** The clock's time, which never goes back. */
  #now;
  /** Time without this program's own stalls and sleeps, during which it could not have heard anything. */
  #awake = 0;
  #lastFrame = -Infinity;
  #retryAt = 0;
  #over = false;
  #route;
  #clock;
  #timeout;
  #retries;

  /**
   * @param {import("../dist/index.js").World} world
   * @param {ConnectOptions} options
   * @param {Route} route
   */
  constructor(world, options, route) {
    if (typeof route?.open !== "function") throw new TypeError("route must be a Route, such as webSocket(url)");
    const { levels = [], retryFor = DEFAULT_RETRY_SPAN, clock = monotonicClock, ...def } = options;
    if (!(retryFor >= 0)) throw new RangeError(`retryFor must be a number of seconds from 0 up, but is ${retryFor}`);
    this.#route = route;
    this.#clock = clock;
    this.#now = clock();
    this.#timeout = def.timeout || DEFAULT_TIMEOUT;
    this.#retries = new Retries(retryFor);
    this.key = def.key || randomKey();
    const fromRoute = { transport: route.transport, ...(route.standby && { standby: true }) };
    this.client = world.createClient({ ...def, ...fromRoute, key: route.hidesKey ? "" : this.key }, this.#now);
    try {
      for (const level of levels) this.client.addLevel(level);
      this.info = this.client.getInfo();
      this.#poll();
    } catch (error) {
      this.destroy();
      throw error;
    }
  }

  /** @returns {"connecting" | "playing" | "catchingUp" | "reconnecting" | "failed" | "closed"} */
  get state() {
    if (this.#over) return this.failure ? "failed" : "closed";
    if (!this.started) return "connecting";
    if (!this.#attempt || this.#attempt !== this.#joinedBy) return "reconnecting";
    return this.info.phase === "inSession" ? "playing" : "catchingUp";
  }

  /** Whether the match is running here. */
  get live() {
    return this.state === "playing";
  }

  /** What it waits for or why it has failed, in words for the player. It is "" in play. */
  get status() {
    const why = this.#closing?.reason ? ` (${this.#closing.reason})` : "";
    return {
      connecting: `Connecting…${why}`,
      playing: "",
      catchingUp: "Catching up…",
      reconnecting: `Reconnecting…${why}`,
      failed: this.failure?.message ?? "",
      closed: "Disconnected",
    }[this.state];
  }

  /**
   * Call it once a frame, whatever the state, and then read the client's notices, changes and messages.
   * @param {import("../dist/index.js").Bytes | null} input null for a spectator
   * @param {number} [now] s on the connection's clock: a frame's timestamp / 1000 is steadier than the default
   */
  advance(input, now) {
    this.#setTime(now);
    this.#lastFrame = this.#now;
    try {
      this.client.advance(input, this.#now);
    } finally {
      this.#readInfo();
      this.#poll();
    }
    return this.info;
  }

  /** Gives up the seat at once, and disconnects. The client and its world can still be read. */
  leave() {
    if (this.#over) return;
    this.client.leave();
    this.#send();
    this.#stop(true);
  }

  /** Disconnects, and destroys the client. Unless `leave` came first, the seat waits for the same key. */
  destroy() {
    this.#stop(false);
    if (!this.client.destroyed) this.client.destroy();
  }

  #setTime(time = this.#clock()) {
    if (!Number.isFinite(time)) throw new RangeError(`the time must be a finite number of seconds, but is ${time}`);
    if (time <= this.#now) return;
    this.#awake += Math.min(time - this.#now, LONGEST_COUNTED_GAP);
    this.#now = time;
  }

  #readInfo() {
    this.info = this.client.getInfo();
    this.newMatch = this.started && this.info.newSession;
    if (this.info.phase !== "inSession" || !this.#attempt) return;
    this.started = true;
    this.#joinedBy = this.#attempt;
    this.#closing = undefined;
  }

  /** Does all that is due. Frames, packets and a timer all lead here, so any one of them keeps the seat. */
  #poll() {
    if (this.#over) return;
    if (this.client.destroyed) return this.#stop(false); // with its world
    if (this.#attempt) this.#watch(this.#attempt);
    if (!this.#over && !this.#attempt && this.#awake >= this.#retryAt) this.#open();
    this.#send();
    // Chromium slows a long chain of timers in a hidden tab to one a minute. One that a packet sets starts a new chain.
    clearTimeout(this.#timer);
    if (!this.#over) this.#timer = setTimeout(() => (this.#setTime(), this.#poll()), POLL_INTERVAL * 1000);
  }

  #send() {
    for (let bytes; this.#attempt && (bytes = this.client.take());) this.#attempt.wire.send(bytes);
  }

  #open() {
    /** @type {Attempt | undefined} */
    let attempt = undefined;
    /** @type {(act: (attempt: Attempt) => boolean) => void} */
    const ifCurrent = (act) => {
      if (!attempt || attempt !== this.#attempt) return;
      this.#setTime();
      if (this.client.destroyed || act(attempt)) this.#poll();
    };
    /** @type {import("./route.js").Listener} */
    const listener = {
      receive: (bytes) => ifCurrent((current) => this.#receive(current, bytes)),
      close: (closing) => ifCurrent((current) => (this.#end(current, closing, false), true)),
    };
    const wire = this.#route.open(listener, { client: this.client, key: this.key });
    this.#attempt = attempt = { wire, opened: this.#awake };
    this.client.reconnect(this.#now);
  }

  /**
   * @param {Attempt} attempt
   * @param {Uint8Array} bytes
   * @returns whether to answer now, since no frame is about to
   */
  #receive(attempt, bytes) {
    attempt.firstHeard ??= this.#awake;
    attempt.lastHeard = this.#awake;
    this.client.receive(bytes, this.#now);
    return this.#now - this.#lastFrame > POLL_INTERVAL;
  }

  /** Ends an attempt that the session has ended, or that has gone quiet. @param {Attempt} attempt */
  #watch(attempt) {
    const { phase, ending } = this.client.getInfo();
    const answered = attempt.lastHeard !== undefined;
    const openTimeout = this.#retries.openTimeout(this.#route.openTimeout ?? DEFAULT_OPEN_TIMEOUT);
    // A transport may deliver a saved world in large pieces, with long gaps on a slow link.
    const limit = !answered ? openTimeout : phase === "inSession" ? LONGEST_SILENCE : Infinity;
    const isQuiet = this.#awake - (attempt.lastHeard ?? attempt.opened) > Math.min(limit, this.#timeout);
    if (phase !== "ended" && !isQuiet) return;
    this.#send(); // the client's farewell, if it has one
    const reason = answered ? undefined : this.#route.obstacle?.();
    this.#end(attempt, { reached: answered, reason }, isQuiet || ending === "silent");
  }

  /**
   * @param {Attempt} attempt
   * @param {Closing} closing
   * @param {boolean} timedOut
   */
  #end({ wire, firstHeard, lastHeard = 0 }, closing, timedOut) {
    this.#attempt = undefined;
    this.#closing = closing;
    wire.close();
    const heardFor = firstHeard === undefined ? undefined : lastHeard - firstHeard;
    const info = this.client.getInfo();
    const verdict = this.#retries.after({ closing, info, heardFor, timedOut, started: this.started }, this.#awake);
    if (typeof verdict === "number") return void (this.#retryAt = this.#awake + verdict);
    this.failure = verdict;
    this.client.leave(); // so that the next advance cancels what was only predicted
    this.#stop(false);
  }

  /** @param {boolean} left */
  #stop(left) {
    if (this.#over) return;
    const attempt = this.#attempt;
    this.#over = true;
    this.#attempt = undefined;
    clearTimeout(this.#timer);
    attempt?.wire.close();
    this.#route.destroy?.(left);
  }
}

/**
 * Joins a match. `world` is replaced by the match's, and must outlast the connection.
 * @param {import("../dist/index.js").World} world
 * @param {ConnectOptions} options as for `createClient`; without a `key`, one is made up
 * @param {Route} route
 */
export function connect(world, options, route) {
  return new Connection(world, options, route);
}
