// Members of a room on a simulated internet, in simulated time: a signalling host with the real arbiter, WebRTC that
// takes the real thing's round trips, and machines that can crash, freeze or lose their connections.
import assert from "node:assert/strict";
import { setImmediate as settle } from "node:timers/promises";
import { connect } from "../../online/index.js";
import { Arbiter } from "../../peers/arbiter.js";
import { Member } from "../../peers/member.js";
import { hosted, rules, skua } from "../online/simulation.js";

const FRAME = 1 / 60;
// After the answer has come: one for ICE, two for DTLS and two for SCTP.
const HANDSHAKE_TRIPS = 5;

const REAL_TIMERS = { setTimeout, setInterval, clearTimeout, clearInterval };
const realRandom = Math.random;

/** Park and Miller's generator. */
const seeded = (seed) => () => (seed = (seed * 48271) % 2147483647) / 2147483647;

const isOver = ({ state }) => state === "closed" || state === "failed";

export class Internet {
  now = 0;
  players = [];
  /** Each tick's hash, as the first to confirm it had it. */
  hashes = new Map();
  /** The times that a player confirmed a tick with another. */
  contradictions = [];
  canReach = () => true;
  #events = [];
  #running;
  #unsettled = false;
  #connections = [];
  #arbiter;
  #lines = new Set();

  constructor(t, { roundTrip = 0.1, loss = 0, seed = 1, game = hosted } = {}) {
    Object.assign(this, { roundTrip, loss, game, random: seeded(seed * 7919) });
    const later = (repeats) => (run, ms) => {
      const timer = { machine: this.#running };
      const ring = () => timer.cleared || (repeats && this.at(timer.machine, ms / 1000, ring), run());
      return (this.at(timer.machine, ms / 1000, ring), timer);
    };
    const clear = (timer) => timer && (timer.cleared = true);
    const clock = { setTimeout: later(false), setInterval: later(true), clearTimeout: clear, clearInterval: clear };
    Object.assign(globalThis, clock);
    Math.random = this.random;
    this.restore = () => (Object.assign(globalThis, REAL_TIMERS), (Math.random = realRandom));
    t.after(this.restore);
  }

  at(machine, delay, action) {
    const event = { machine, due: this.now + delay, action };
    this.#events.splice(this.#events.findLastIndex(({ due }) => due <= event.due) + 1, 0, event);
  }

  /** Returns how long it took. */
  async run(seconds, until = () => false) {
    const start = this.now;
    while (!until() && this.#events[0]?.due <= start + seconds) {
      const { machine, due, action } = this.#events.shift();
      this.now = due;
      if (machine?.dead) continue;
      if (machine?.backlog) machine.backlog.push(action);
      else ((this.#running = machine), action());
      if (this.#unsettled) await settle();
      this.#unsettled = false;
    }
    return this.now - start;
  }

  join(key, { signallingRoundTrip, ...options } = {}) {
    const player = {
      key,
      signallingRoundTrip,
      world: skua.createWorld(),
      notices: [],
      signalled: [],
      newMatches: 0,
      play: () => 0,
    };
    const createConnection = () => this.#createConnection(player);
    const venue = { hosted: this.game, room: "a", clock: () => this.now, createConnection };
    player.route = new Member(venue, (_, events) => this.#openLine(player, events));
    this.#running = player;
    player.connection = connect(
      player.world,
      { ...rules, key, name: key, clock: venue.clock, ...options },
      player.route,
    );
    this.at(player, FRAME * this.random(), () => this.#frame(player));
    this.players.push(player);
    return player;
  }

  /** Runs an action on a player's machine, which then owns the timers that it sets. */
  as(player, action) {
    this.#running = player;
    action();
  }

  /** Ends every player. No timer and no connection may outlast them. */
  async assertNothingLeft() {
    for (const player of this.players) {
      if (player.dead) player.line.drop();
      else this.as(player, () => player.connection.destroy());
    }
    await this.run(10);
    assert.equal(this.#events.length, 0);
    assert.equal(
      this.#connections.filter(({ machine, data }) => !machine.dead && data.readyState !== "closed").length,
      0,
    );
    for (const { world } of this.players) world.destroy();
  }

  /** Its sockets close, as when a process is killed, unless the machine `vanishes`. */
  crash(player, { vanishes = false } = {}) {
    player.dead = true;
    if (!vanishes) player.line.drop();
  }

  freeze(player) {
    player.backlog = [];
  }

  thaw(player) {
    for (const action of player.backlog) this.at(player, 0, action);
    player.backlog = undefined;
  }

  /** The signalling host forgets everything, and is away for a while. */
  restartSignalling(seconds) {
    this.downUntil = this.now + seconds;
    this.#arbiter = undefined;
    for (const line of [...this.#lines]) line.cut(seconds + this.random());
  }

  get living() {
    return this.players.filter(({ dead, backlog, connection }) => !dead && !backlog && !isOver(connection));
  }

  get host() {
    return this.living.find(({ route }) => route.hosting);
  }

  #frame(player) {
    const { connection } = player;
    if (connection.client.destroyed) return;
    this.at(player, FRAME, () => this.#frame(player));
    if (player.hidden) return;
    const { checkedTick, checkedHash } = connection.advance(
      player.spectator ? null : Uint8Array.of(player.play(this.now)),
    );
    player.notices.push(...connection.client.getNotices());
    player.newMatches += Number(connection.newMatch);
    if (checkedTick === player.checkedTick) return;
    player.checkedTick = checkedTick;
    if (!this.hashes.has(checkedTick)) this.hashes.set(checkedTick, checkedHash);
    if (this.hashes.get(checkedTick) !== checkedHash) this.contradictions.push([player.key, checkedTick]);
  }

  #openLine(player, events) {
    const trip = (player.signallingRoundTrip ?? this.roundTrip) / 2;
    let session;
    const hangUp = () => {
      const last = session;
      session = undefined;
      this.at(undefined, trip, () => last?.arbiter?.leave(last.member));
    };
    const dial = () => {
      if (!this.#lines.has(line) || session) return;
      if (this.now < this.downUntil) return this.at(player, 0.3, dial);
      const receive = (message) => {
        this.#unsettled = true;
        if (session === own) events.receive(structuredClone(message));
      };
      const send = (message) => this.at(player, trip, () => receive(message));
      const own = (session = { member: { id: `id${player.key}`, send } });
      this.at(undefined, trip, () => {
        if (session !== own) return;
        if (!this.#arbiter?.size) this.#arbiter = new Arbiter(); // an empty room closes
        (own.arbiter = this.#arbiter).join(own.member);
      });
    };
    const line = (player.line = {
      drop: () => (this.#lines.delete(line), hangUp()),
      cut: (seconds) => (
        hangUp(),
        this.at(player, trip, () => events.lose({ reached: true })),
        this.at(player, seconds, dial)
      ),
    });
    this.#lines.add(line);
    this.at(player, 3 * this.roundTrip, dial);
    const send = (message) => {
      const [own, copy] = [session, structuredClone(message)];
      player.signalled.push(copy);
      this.at(undefined, trip, () => own?.arbiter?.receive(own.member, copy));
    };
    Object.assign(line, { send, events });
    return { send, close: line.drop, renew: () => session && line.cut(0.2) };
  }

  #createConnection(machine) {
    this.#unsettled = true;
    if (machine.isOutOfConnections) throw new Error("Cannot create so many PeerConnections");
    const sdp = `v=0\r\nm=application ${this.#connections.length}`;
    const data = { readyState: "connecting", bufferedAmount: 0 };
    const own = { machine, data };
    const toOther = (delay, action) => {
      const { other } = own;
      if (other && this.canReach(machine, other.machine) && this.canReach(other.machine, machine))
        this.at(other.machine, delay, () => other.data.readyState === "closed" || action(other.data));
    };
    const open = (end) => ((end.readyState = "open"), end.onopen());
    this.#connections.push(own);
    data.send = (bytes) => {
      const delay = (this.roundTrip / 2) * (0.9 + 0.2 * this.random());
      if (this.random() >= this.loss) toOther(delay, (end) => end.onmessage({ data: bytes.slice().buffer }));
    };
    const link = (other) => {
      if (other.machine.dead || !this.canReach(machine, other.machine) || !this.canReach(other.machine, machine))
        return;
      [own.other, other.other] = [other, own];
      toOther((HANDSHAKE_TRIPS - 0.5) * this.roundTrip, open);
      this.at(machine, HANDSHAKE_TRIPS * this.roundTrip, () => data.readyState === "closed" || open(data));
    };
    const unsettle = () => (this.#unsettled = true);
    return {
      createDataChannel: () => data,
      createOffer: async () => ({ type: "offer", sdp }),
      createAnswer: async () => ({ type: "answer", sdp }),
      setLocalDescription: async () => {},
      setRemoteDescription: async ({ type, sdp }) => type === "answer" && link(this.#connections[sdp.split(" ")[1]]),
      close: () => ((data.readyState = "closed"), unsettle(), toOther(this.roundTrip / 2, (end) => end.onclose?.())),
    };
  }
}
