// Players of the tests' game, and bare requests to a host.
import assert from "node:assert/strict";
import { colyseus } from "../../js/colyseus/client.js";
import { JOIN_PATH } from "../../js/colyseus/protocol.js";
import { connect } from "../../js/online/index.js";
import { Input, rules, skua, State } from "./game.js";
import { ONE_USE, until } from "./hosts.js";

const FRAME_MS = 25;

/** Plays on a route until the test ends. `hashes` has each of its own that it checked with the authority's, by tick. */
export function playOn(test, route, options = {}) {
  const world = skua.createWorld();
  const connection = connect(world, { ...rules, ...options }, route);
  const player = {
    connection,
    input: {},
    hashes: new Map(),
    /** The confirmed game data. */
    read: () => connection.client.readConfirmed((confirmed) => State.decode(confirmed.getData())),
    playing: () => until("it plays", () => assert.equal(connection.failure, undefined) ?? (connection.live && player)),
    failed: () => until("it fails", () => connection.failure),
    drop: () => (clearInterval(timer), connection.destroy()),
  };
  let checks = 0;
  const timer = setInterval(() => {
    const input = Input.encode({ push: Math.round(Math.random() * 2 - 1), ...player.input });
    const { hashesChecked, checkedTick, checkedHash } = connection.advance(input);
    if (hashesChecked > checks) player.hashes.set(checkedTick, checkedHash);
    checks = hashesChecked;
  }, FRAME_MS);
  test.after(() => (player.drop(), world.destroy()));
  return player;
}

/** `hosts` is one or several. */
export function play(test, hosts, room, { token, ...options } = {}) {
  const url = [hosts].flat().map((host) => host.url);
  return playOn(test, colyseus({ url, game: "balls", room, token }), options);
}

/** Waits until all have checked the same two ticks after `since` with their authority, and found the same hashes. */
export async function agree(players, since = 0) {
  const [first] = players;
  const shared = () =>
    [...first.hashes.keys()].filter((tick) => tick > since && players.every((p) => p.hashes.has(tick)));
  await until("all have checked the same ticks", () => shared().length >= 2);
  for (const { hashes, connection } of players) {
    for (const tick of shared()) assert.equal(hashes.get(tick), first.hashes.get(tick));
    assert.equal(connection.info.desyncs, 0);
  }
}

/** Asks for a seat, and does not take it. */
export async function ask(host, body, headers = {}) {
  const response = await fetch(new URL(JOIN_PATH, host.url), {
    method: "POST",
    headers: { "content-type": "application/json", ...ONE_USE, ...headers },
    body: typeof body === "string" ? body : JSON.stringify({ type: "balls", ...body }),
  });
  return { status: response.status, ...(await response.json()) };
}

export const from = (address) => ({ "x-forwarded-for": address }); // as a proxy on this machine would say
