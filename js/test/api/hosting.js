// What a host does: admission, commands, messages and changes of world, and the replay of them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Session } from "./link.js";
import { near, refused, skua, space } from "./support.js";

const [ADD, CHAT] = [1, 2]; // kinds
const LOSSY = { transport: "datagrams", delay: 0.05, jitter: 0.02, loss: 0.1 };
const Amount = skua.createLayout({ amount: "int32" });
const State = skua.createLayout({ total: "int32", lastSeat: "int8" });
const still = () => Uint8Array.of(0);

function tick(world) {
  for (const { seat, data } of world.getCommands()) {
    world.data(State).total += Amount.decode(data).amount;
    world.data(State).lastSeat = seat;
  }
  world.step();
}
const rules = { game: { name: "sums", tick }, inputSize: 1 };

/** Runs a session, and returns the messages that each of `ends` gets. */
function listen(session, seconds, ...ends) {
  const heard = ends.map(() => []);
  for (let i = 0; i < 60 * seconds; i++) {
    session.run(1 / 60);
    ends.forEach((end, index) => heard[index].push(...end.getMessages()));
  }
  return heard;
}

test("without a session, a queued command reaches the next tick once, and its data may be text or nothing", () => {
  const [world, seen] = [skua.createWorld(), []];
  const game = { name: "notes", tick: (given) => void seen.push(...given.getCommands()) };
  world.queueCommand(skua.HOST, 5, "é");
  world.queueCommand(3, 6);
  for (let i = 0; i < 2; i++) world.tick(game);
  assert.deepEqual(seen, [
    { seat: -2, kind: 5, data: Uint8Array.of(0xc3, 0xa9) },
    { seat: 3, kind: 6, data: new Uint8Array() },
  ]);
  refused(() => world.getCommands(), "badArgument", /tick/);
  assert.throws(() => world.queueCommand(0, 1, "x".repeat(skua.MAX_COMMAND + 1)), /400/);
});

test("a host admits players to the seat of its choice, or to the first that is free", () => {
  const session = new Session({ ...rules, hostAdmits: true }, LOSSY);
  const ends = ["red", "blue"].map((name) => session.join({ name, key: `${name}'s key` }, still));
  session.run(1);
  near(session.authority.getPeer(ends[0].peer), { waiting: true, key: "red's key", seat: skua.NO_SEAT }, 0);
  session.authority.admit(ends[0].peer, 5);
  session.authority.admit(ends[1].peer);
  session.run(2);
  assert.deepEqual(
    ends.map(({ client }) => client.getInfo().seat),
    [5, 0],
  );
});

test("messages arrive once and in order, and a request becomes a command only with the host's consent", () => {
  const session = new Session(rules, LOSSY);
  const { authority } = session;
  const [red, blue] = [session.join({}, still), session.join({}, still)];
  red.client.send(CHAT, "¡hola!");
  red.client.request(ADD, Amount.encode({ amount: 7 }));
  const [[chat, request, ...more]] = listen(session, 2, authority);
  const { seat } = red.client.getInfo();
  near([chat, request, more], [{ peer: red.peer, seat, request: false }, { kind: ADD, request: true }, []], 0);
  assert.equal(session.world.data(State).total, 0);
  authority.command(seat, request.kind, request.data);
  authority.broadcast(seat, CHAT, chat.data);
  authority.send(blue.peer, skua.HOST, CHAT, "psst");
  const heard = listen(session, 2, red.client, blue.client);
  assert.deepEqual(
    heard.map((messages) => messages.map(({ peer, seat, data }) => `${peer} ${seat} ${skua.readText(data)}`)),
    [[`null ${seat} ¡hola!`], [`null ${seat} ¡hola!`, "null -2 psst"]],
  );
  assert.deepEqual({ ...blue.world.data(State) }, { total: 7, lastSeat: seat });
});

test("a change of world keeps the seats, and a replay has it and the commands", () => {
  const session = new Session(rules, LOSSY, (world) => ({ recorder: world.createRecorder({ game: rules.game }) }));
  const { authority } = session;
  const { world: level } = space({ name: "crate" });
  const { client, world } = session.join({}, still);
  const data = world.data(State);
  client.addLevel(level);
  session.run(1);
  authority.changeWorld(level);
  const changed = authority.getInfo().tick;
  authority.command(skua.HOST, ADD, Amount.encode({ amount: 4 }));
  session.run(2);
  near(client.getInfo(), { phase: "inSession", seat: 0, worldChanges: 1, desyncs: 0 }, 0);
  assert.deepEqual([world.findBody("crate"), data.total], [level.findBody("crate"), 4]);
  const [replay, copy] = [skua.openReplay(session.def.recorder.take(), { games: [rules.game] }), skua.createWorld()];
  assert.deepEqual([replay.verify(copy), replay.getChanges()], [null, [changed]]);
  near(replay.getCommands(changed + 1), [{ seat: skua.HOST, kind: ADD }], 0);
  replay.runTick(copy, changed + 1);
  assert.equal(copy.data(State).total, 8);
});

test("a recorder of one's own is told of a change of world", () => {
  const [world, { world: level }] = [skua.createWorld(), space()];
  const recorder = world.createRecorder();
  world.copyFrom(level);
  recorder.addChange();
  assert.deepEqual(skua.openReplay(recorder.take()).getChanges(), [1]);
});

test("a session goes on from its authority's checkpoint or a client's, with keys that the host has verified", () => {
  const session = new Session({ ...rules, hostAdmits: true }, LOSSY);
  const end = session.join({ standby: true }, still);
  const comeIn = () => (session.run(1), session.authority.admitAs(end.peer, "account 7"), session.run(1));
  comeIn();
  for (const [index, source] of [session.authority, end.client].entries()) {
    session.authority.command(skua.HOST, ADD, Amount.encode({ amount: 5 }));
    session.run(1);
    const { tick, level, state } = source.getCheckpoint();
    session.world = skua.createWorld();
    refused(
      () => session.world.resumeAuthority(session.def, { level, state: state.slice(1) }, 0),
      "badFile",
      /damaged/,
    );
    session.authority = session.world.resumeAuthority(session.def, { level, state }, session.now);
    if (source === end.client) session.authority.keepSeat(0, "account 7");
    assert.deepEqual([session.authority.getInfo().tick, session.world.data(State).total], [tick, 5 * (index + 1)]);
    session.connect(end);
    end.client.reconnect(session.now);
    comeIn();
    near(end.client.getInfo(), { phase: "inSession", seat: 0, desyncs: 0, eventGaps: 0 }, 0);
  }
});
