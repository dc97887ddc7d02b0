// A match and its players in simulated time, with a network that can be cut and timers that can be throttled.
import assert from "node:assert/strict";
import { init } from "../../dist/index.js";
import { connect, inProcess, Match } from "../../online/index.js";

export const skua = await init({ handover: true });
export const CHAT = 1; // a kind of message
const BEEP = 7; // a kind of event
const [STEP, SEATS] = [1 / 60, 4];

/** A player is a body, and scores and beeps on each press. The game data has each seat's button, then its score. */
function tick(world, tickInput) {
  const data = world.getData();
  for (const { seat, state, input } of skua.readSeats(tickInput, 1)) {
    if (state === "joined" && !world.findBody(`${seat}`)) world.createBody({ name: `${seat}` });
    if (state === "left") world.destroyBody(world.findBody(`${seat}`));
    if (input[0] && !data[seat]) {
      world.emit({ kind: BEEP, subject: seat });
      world.setData(Uint8Array.of(data[SEATS + seat] + 1), SEATS + seat);
    }
    world.setData(input, seat);
  }
  world.step();
}

export const rules = { game: { name: "beeps", buttons: [1], tick }, inputSize: 1 };
export const scoresOf = (world) => [...world.getData().subarray(SEATS)];

export const hosted = {
  ...rules,
  seats: SEATS,
  createWorld() {
    const world = skua.createWorld();
    world.resizeData(2 * SEATS);
    return world;
  },
  host: (authority) => () => {
    for (const { seat, kind, data } of authority.getMessages()) authority.broadcast(seat, kind, data);
  },
};

export const tapping = (now) => Math.floor(now * 2) % 2;

/** Each of a seat's presses was confirmed once, and each notice was settled once. */
export function assertExactlyOnce({ notices }, seat, presses) {
  const serials = (wanted) => notices.filter(wanted).map(({ serial }) => serial);
  const predicted = serials(({ verdict }) => verdict === "predicted");
  assert.equal(new Set(predicted).size, predicted.length);
  assert.deepEqual(serials(({ verdict }) => verdict !== "predicted").sort(), predicted.sort());
  assert.ok(presses > 0);
  assert.equal(serials(({ verdict, event }) => verdict === "confirmed" && event.subject === seat).length, presses);
}

/** One player's network. `answer` stands in for the host: it returns a Closing, or "hang", or nothing to connect. */
class Network {
  transport = "stream";
  /** When each attempt began. */
  attempts = [];
  /** The arguments of `destroy`. */
  destroyed = [];
  answer = () => undefined;
  #simulation;

  constructor(simulation) {
    this.#simulation = simulation;
  }

  open(listener) {
    const simulation = this.#simulation;
    this.attempts.push(simulation.now);
    const answer = this.answer();
    if (answer?.reached !== undefined) simulation.soon(() => listener.close(answer));
    if (answer) return { send() {}, close() {} };
    const line = (this.line = { dead: false, listener, receive: listener.receive });
    const wire = inProcess(simulation.match, simulation.clock).open({
      receive: (bytes) => line.dead || line.receive(bytes),
      close: (closing) => line.dead || listener.close(closing),
    });
    return { send: (bytes) => line.dead || wire.send(bytes), close: () => line.dead || wire.close() };
  }

  /** Kills the present wire. Without a `closing`, the client is not told. */
  cut(closing) {
    const { line } = this;
    line.dead = true;
    if (closing) line.listener.close(closing);
  }

  destroy(left) {
    this.destroyed.push(left);
  }
}

export class Simulation {
  now = 0;
  clock = () => this.now;
  /** Timers fire only at multiples of this many seconds. */
  timerPeriod = 0;
  players = [];
  timers = new Map();
  #soon = [];

  constructor(t, game = hosted) {
    t.mock.method(globalThis, "setTimeout", (run, ms) => {
      const id = {};
      const [due, period] = [this.now + ms / 1000, this.timerPeriod];
      this.timers.set(id, { run, due: period ? Math.ceil(due / period) * period : due });
      return id;
    });
    t.mock.method(globalThis, "clearTimeout", (id) => this.timers.delete(id));
    this.match = new Match(game, { room: "a", now: 0 });
  }

  soon(action) {
    this.#soon.push(action);
  }

  /** `prepare` is given the network first, and may return another route. */
  join(options = {}, prepare = () => {}) {
    const [world, network] = [skua.createWorld(), new Network(this)];
    const connection = connect(world, { ...rules, clock: this.clock, ...options }, prepare(network) ?? network);
    const seen = { notices: [], changes: [], messages: [], statuses: new Set([connection.status]), newMatches: 0 };
    const player = { world, network, connection, hidden: false, play: () => 0, ...seen };
    this.players.push(player);
    return player;
  }

  run(seconds, until = () => false) {
    const start = this.now;
    while (this.now < start + seconds && !until()) {
      this.now += STEP;
      if (!this.match.destroyed) this.match.advance(this.now);
      for (const action of this.#soon.splice(0)) action();
      for (const [id, { run, due }] of [...this.timers]) if (due <= this.now && this.timers.delete(id)) run();
      for (const player of this.players) if (!player.hidden) this.#frame(player);
    }
    return this.now - start;
  }

  #frame(player) {
    const { connection } = player;
    const { client } = connection;
    connection.advance(Uint8Array.of(player.play(this.now)));
    player.notices.push(...client.getNotices());
    player.changes.push(...client.getChanges());
    player.messages.push(...client.getMessages().map(({ data }) => skua.readText(data)));
    player.statuses.add(connection.status);
    player.newMatches += Number(connection.newMatch);
  }
}
