// What a client predicts and what it can be sure of: buttons, ids, views, the confirmed state, desyncs and their test.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Session } from "./link.js";
import { addCrate, near, refused, skua, space, v } from "./support.js";

const MISTAKE = new RangeError("the game's own");
const isMistake = (error) => error === MISTAKE;
const Input = skua.createLayout({ fire: "button" });
const State = skua.createLayout({ shots: "uint32", wasFiring: ["bool", 8] });
const still = () => Input.encode();

/** Each press fires a bullet that lasts half a second. */
function tick(world, tickInput) {
  const state = world.data(State);
  for (const { seat, input } of skua.readSeats(tickInput, Input.size)) {
    const { fire } = Input.decode(input);
    if (fire && !state.wasFiring[seat]) {
      state.shots++;
      world.createBody({ position: v(0, seat), velocity: v(9, 0), destroyAt: world.getStepCount() + 30 });
    }
    state.wasFiring[seat] = fire;
  }
  world.step();
}
const rules = { game: { name: "shots", tick, buttons: Input.buttons }, inputSize: Input.size };

test("every press of a named button arrives, even one that no tick falls in", () => {
  const session = new Session(rules, { delay: 0.05 });
  const { client } = session.join({}, still);
  session.run(2);
  for (let press = 0; press < 20; press++) {
    for (const fire of [true, false]) client.advance(Input.encode({ fire }), session.now);
    session.run(0.1);
  }
  session.run(1);
  assert.equal(session.world.data(State).shots, 20);
  const world = skua.createWorld();
  const create = (buttons) => () => world.createClient({ ...rules, game: { ...rules.game, buttons } }, 0);
  refused(create([0, 256]), "badArgument", /def.game.buttons\[1\] is 256/);
  refused(create(new Uint8Array(17)), "badArgument", /an array of up to 16 bytes/);
});

test("sprites that follow the changes are those of the bodies that exist, each on its own line", () => {
  const session = new Session(rules, { delay: 0.1 });
  const [{ client, world }] = [11, 13].map((period) =>
    session.join({}, (frame) => Input.encode({ fire: frame % period === 0 })),
  );
  const [lines, kinds] = [new Map(), new Set()];
  for (let frame = 0; frame < 600; frame++) {
    session.run(1 / 60);
    for (const { kind, id, body } of client.getChanges()) {
      kinds.add(kind);
      if (kind === "appeared") lines.set(id, client.getPose(body).position.y);
      else if (body === null) lines.delete(id);
    }
    assert.deepEqual(new Set(client.getIds().filter(Boolean)), new Set(lines.keys()));
    for (const body of world.getBodies()) near(client.getPose(body).position.y, lines.get(client.getId(body)));
  }
  for (const kind of ["appeared", "vanished", "renumbered"]) assert.ok(kinds.has(kind), kind);
});

test("readConfirmed gives what its function finds at the confirmed tick, and leaves the prediction", () => {
  const session = new Session(rules, { delay: 0.1 });
  const { client, world } = session.join({}, (frame) => Input.encode({ fire: frame === 119 }));
  refused(() => client.readConfirmed(() => 0), "badArgument", /no world yet/);
  session.run(2.05);
  const hash = world.hash();
  const read = (confirmed) => [confirmed.getStepCount(), confirmed.data(State).shots++];
  assert.deepEqual(client.readConfirmed(read), [client.getInfo().confirmedTick, 0]);
  assert.throws(() => client.readConfirmed(() => assert.fail(MISTAKE)), isMistake);
  refused(() => client.readConfirmed(() => client.advance(still(), 9)), "busy", /the client cannot be used/);
  refused(() => client.readConfirmed(async () => 0), "badArgument", /finished when it returns/);
  assert.deepEqual([world.data(State).shots, world.hash()], [1, hash]);
});

test("a view delays input, and a cast as a seat saw it meets a remote body where that was drawn", () => {
  const hits = [];
  const aim = (world, tickInput) => {
    if (!Input.decode(skua.readSeats(tickInput, Input.size)[0].input).fire) return world.step();
    const [from, move] = [v(-5, 0), v(1000, 0)];
    const swept = world.castShapeAsSeen(0, { position: from, radius: 0.1 }, move);
    if (world === session.world) hits.push(world.castRayAsSeen(0, from, move), swept, world.castRay(from, move));
    world.step();
  };
  let body;
  const session = new Session({ ...rules, game: { ...rules.game, tick: aim } }, { delay: 0.1 }, (world) => {
    world.setSettings({ rewindLimit: 1 });
    ({ body } = addCrate(world, { velocity: v(10, 0) }));
    world.setOwner(body, skua.HOST);
  });
  const { client, world } = session.join({}, (frame) => Input.encode({ fire: frame === 300 }));
  client.setView({ inputDelay: 0.05, confirmedOthers: true });
  session.run(301 / 60);
  const drawn = client.getPose(body).position.x;
  session.run(1);
  near(
    [world.getOwner(body), world.getSettings().rewindLimit, client.getInfo().inputDelay],
    [skua.HOST, 1, 0.05],
    0.02,
  );
  near(hits.slice(0, 2), [{ point: v(drawn - 0.5, 0) }, { point: { x: drawn - 0.5 } }], 0.2);
  assert.ok(hits[2].point.x > drawn + 1);
});

test("each desync is one warning on the console, or one call of onDesync", (t) => {
  const warn = t.mock.method(console, "warn", () => {});
  const session = new Session(rules, { delay: 0.05 }, (world) => void addCrate(world, { name: "crate" }));
  const told = [];
  const ends = [session.join({}, still), session.join({ onDesync: (desync) => told.push(desync) }, still)];
  session.run(2);
  assert.equal(ends[0].client.getDesync(), null);
  for (let round = 0; round < 2; round++) {
    session.world.setVelocity(session.world.findBody("crate"), v(round + 1, 0)); // behind the rules' back
    session.run(4);
  }
  assert.deepEqual([warn.mock.callCount(), told.length, ends[0].client.getInfo().desyncs], [2, 2, 2]);
  assert.match(warn.mock.calls[0].arguments[0], /^Skua: desync at tick \d+: in .*crate/);
  assert.deepEqual([told[1], told[1].located], [ends[1].client.getDesync(), true]);
  refused(() => session.join({ onDesync: 1 }), "badArgument", /def.onDesync is 1; it must be a function/);
});

test("testSession passes sound rules, and names the desync of rules that remember in a variable", () => {
  const { world, body } = space({ name: "crate" });
  const hash = world.hash();
  world.testSession({ ...rules, seconds: 3 });
  let count = 0;
  const forgetful = (given) => (given.setVelocity(body, v(count++ % 7, 0)), given.step());
  const game = { name: "forgetful", tick: forgetful };
  refused(() => world.testSession({ game, inputSize: 1 }), "desync", /desync at tick \d+: in .*crate/);
  assert.equal(world.hash(), hash);
});

test("testSession's callbacks drive it, and what they are lent is refused afterwards", () => {
  const { world } = space();
  const [lent, seats] = [{}, new Set()];
  world.testSession({
    ...rules,
    game: { ...rules.game, tick: (given, input) => tick((lent.ticked = given), input) },
    seconds: 3,
    input: (seat, tick) => (seats.add(seat), Input.encode({ fire: tick % 10 === 0 })),
    host(authority, hosted) {
      Object.assign(lent, { authority, data: hosted.data(State), changes: authority.getInfo().worldChanges });
      if (lent.data.shots > 10 && !lent.changes) authority.changeWorld(world);
      refused(() => authority.command(99, 1), "badArgument", /seat/);
    },
  });
  assert.deepEqual([seats, lent.changes], [new Set([0, 1, 2]), 1]);
  for (const call of [() => lent.ticked.step(), () => lent.authority.getInfo(), () => lent.data.shots])
    refused(call, "destroyed", /has been destroyed/);
  assert.throws(() => world.testSession({ ...rules, host: () => assert.fail(MISTAKE) }), isMistake);
  refused(() => world.testSession({ ...rules, input: () => "ab" }), "badArgument", /input\(\).length is 2/);
  refused(() => world.testSession({ ...rules, loss: 0.9 }), "badArgument", /loss/);
});
