// A random story of one room on the simulated internet, and what must be true at its end.
import assert from "node:assert/strict";
import { hosted, scoresOf, tapping } from "../online/simulation.js";
import { Internet } from "./internet.js";

const MISHAPS = 8;
const MOST_MEMBERS = 6; // more than the seats, so that some are refused

/** Changes to another level every few seconds, and takes the scores along. */
function changingLevels(bodies) {
  const furnish = (world) => {
    for (let x = 0; x < bodies; x++) world.createBody({ type: "static", position: { x, y: Math.sin(x) } });
    return world;
  };
  const host = (authority, world) => {
    let due = authority.getInfo().tick + 200;
    return () => {
      if (authority.getInfo().tick < due) return;
      due += 200;
      const level = furnish(hosted.createWorld());
      level.setData(world.getData(), 0);
      authority.changeWorld(level);
      level.destroy();
    };
  };
  return { ...hosted, createWorld: () => furnish(hosted.createWorld()), host };
}

class Story {
  /** What happened, for the message of a failure. */
  log = [];
  #joined = 0;

  constructor(t, seed) {
    const roundTrip = [0.02, 0.1, 0.25, 0.45][seed % 4];
    const game = seed % 3 ? hosted : changingLevels(seed % 2 ? 0 : 300);
    this.net = new Internet(t, { seed, roundTrip, loss: seed % 5 ? 0.03 : 0, game });
  }

  pick(items) {
    return items[Math.floor(this.net.random() * items.length)];
  }

  join(key = `p${this.#joined++}`, spectator = false) {
    return Object.assign(this.net.join(key, { spectator }), { spectator, play: tapping });
  }

  /** Does one thing to one member, and sets the time of its undoing. */
  mishap() {
    const { net } = this;
    const player = (net.random() < 0.5 && net.host) || this.pick(net.living);
    const seconds = this.pick([0.3, 1, 3, 8, 15]);
    const later = (undo) => net.at(undefined, seconds, undo);
    const canJoin = net.living.length < MOST_MEMBERS;
    // The match ends with the last who has it.
    const canGo = net.living.some((other) => other !== player && other.seen && !other.hidden);
    const [name, act] = this.pick(
      Object.entries({
        joins: canJoin && (() => this.join()),
        watches: canJoin && (() => this.join(undefined, true)),
        leaves: canGo && (() => net.as(player, () => player.connection.leave())),
        crashes: canGo && (() => net.crash(player)),
        vanishes: canGo && (() => net.crash(player, { vanishes: true })),
        reloads: canGo && (() => (net.crash(player), this.join(player.key, player.spectator))),
        hides: () => ((player.hidden = true), later(() => (player.hidden = false))),
        freezes: () => (net.freeze(player), later(() => net.thaw(player))),
        "loses WebRTC": () => ((player.walled = true), later(() => (player.walled = false))),
        "loses signalling": () => player.line.cut(seconds),
        "sees signalling restart": () => net.restartSignalling(seconds),
      }).filter(([, act]) => act),
    );
    this.log.push(`${net.now.toFixed(2)} ${player.key}${player.route.hosting ? " (host)" : ""} ${name}, ${seconds} s`);
    act();
    return seconds;
  }
}

/** One hosts, all who were let in play in its match, and all have the same scores. */
function assertConverged(net) {
  for (const { connection, dead } of net.players)
    // A newcomer gives up sooner on a host that it cannot reach.
    if (!dead && connection.failure && (connection.started || connection.failure.cause !== "unreachable"))
      assert.equal(connection.failure.cause, "full", connection.failure.message);
  assert.equal(net.living.filter(({ route }) => route.hosting).length, 1);
  const scoresAt = ({ connection }) => connection.client.readConfirmed(scoresOf);
  for (const player of net.living) {
    assert.deepEqual([player.key, player.connection.status, player.connection.info.desyncs], [player.key, "", 0]);
    assert.deepEqual(scoresAt(player), scoresAt(net.host));
    const settled = player.notices.filter(({ verdict }) => verdict !== "predicted").map(({ serial }) => serial);
    assert.equal(new Set(settled).size, settled.length);
  }
}

/**
 * Unless mishaps `overlap`, each is over before the next. Then all stay in the first match and keep their seats, and
 * no event is missed unless a host was cut off.
 */
export async function soak(t, seed, { overlap }) {
  const story = new Story(t, seed);
  const { net } = story;
  net.canReach = (from) => !from.walled;
  const isSettled = () => net.living.every(({ connection }) => connection.live);
  let wasCutOff = false;
  try {
    for (let count = 0; count < 3; count++) (story.join(), await net.run(15, isSettled));
    for (let count = 0; count < MISHAPS; count++) {
      for (const player of net.living) player.seen ??= player.connection.live ? player.connection.info : undefined;
      const host = net.host;
      const seconds = net.living.length ? story.mishap() : 0;
      if (host && (host.backlog || host.walled)) wasCutOff = true;
      await net.run(overlap ? 3 * net.random() ** 2 : seconds + 5);
      if (!overlap) await net.run(30, isSettled);
    }
    for (const player of net.players) player.play = () => 0;
    if (overlap) await net.run(20);
    await net.run(30, isSettled);
    await net.run(3);
    await net.run(5, isSettled);
    assertConverged(net);
    for (const { key, connection, seen, newMatches, spectator } of overlap ? [] : net.living) {
      assert.deepEqual([key, newMatches, connection.info.seat], [key, 0, (seen ?? connection.info).seat]);
      // Events are kept for seats, so a spectator who has timed out may miss some.
      if (!wasCutOff && !spectator) assert.deepEqual([key, connection.info.eventGaps], [key, 0]);
    }
    await net.assertNothingLeft();
  } catch (error) {
    throw new Error(`seed ${seed}:\n${story.log.join("\n")}`, { cause: error });
  } finally {
    net.restore();
  }
}
