// Who hosts a room of peers, through crashes, stalls and outages, on a simulated network and in simulated time.
import assert from "node:assert/strict";
import { test } from "node:test";
import { peers } from "../peers/index.js";
import { hosted } from "./online/simulation.js";
import { allLive, assertOneMatch, gather, scoresAt, takeover } from "./peers/steps.js";

const ENDS = {
  leaves: (net, { connection }) => connection.leave(),
  crashes: (net, host) => net.crash(host),
  vanishes: (net, host) => net.crash(host, { vanishes: true }),
};

for (const [how, end] of Object.entries(ENDS)) {
  test(`when the host ${how}, another has taken over within 3 s at 100 ms and 5% loss, and nothing is lost`, async (t) => {
    const times = [];
    for (let seed = 1; seed <= 6; seed++) {
      const net = await gather(t, { seed, loss: 0.05 }, ["ann", "bo", "cy", "di"]);
      for (let round = 0; round < 2; round++) {
        const { term } = net.host.route;
        end(net, net.host);
        times.push(await takeover(net, term));
        await net.run(1 + net.random());
      }
      await assertOneMatch(net);
      const { state } = net.host.connection.client.getPlayers()[0];
      assert.equal(state, how === "leaves" ? "empty" : "away");
      net.restore();
    }
    t.diagnostic(`${Math.min(...times).toFixed(2)} to ${Math.max(...times).toFixed(2)} s`);
    assert.ok(Math.max(...times) < 3);
  });
}

test("the hosting player has the guests' round trip, and none when alone", async (t) => {
  const net = await gather(t, { roundTrip: 0.16 });
  await net.run(5);
  const [ann, bo, cy] = net.players;
  const lead = ({ connection: { info } }) => info.tick - info.confirmedTick;
  assert.ok(Math.abs(ann.connection.info.roundTrip - bo.connection.info.roundTrip) < 0.02);
  assert.ok(Math.abs(lead(ann) - lead(bo)) <= 3, `${lead(ann)} and ${lead(bo)} ticks`);
  for (const { connection } of [bo, cy]) connection.leave();
  await net.run(5);
  assert.ok(ann.connection.info.roundTrip < 0.02);
});

test("the member with the latest tick takes over, even from a hidden page", async (t) => {
  const net = await gather(t);
  const [ann, bo, cy] = net.players;
  cy.hidden = true;
  await net.run(3);
  net.canReach = (from, to) => !(from === ann && to === bo);
  await net.run(0.3);
  net.crash(ann);
  await net.run(5, () => net.host);
  assert.equal(net.host, cy);
  cy.hidden = false;
  await assertOneMatch(net);
});

test("a host that froze and was replaced comes back as a guest, in its own seat", async (t) => {
  const net = await gather(t);
  const [ann, bo, cy] = net.players;
  net.freeze(ann);
  assert.ok((await takeover(net, 1)) < 3);
  await net.run(5);
  net.thaw(ann);
  await net.run(3);
  await assertOneMatch(net, { whole: [bo, cy] });
  assert.notEqual(net.host, ann);
});

test("a newcomer waits for a lone host that has stalled, but not for ever", async (t) => {
  const net = await gather(t, {}, ["ann"]);
  const [ann] = net.players;
  net.freeze(ann);
  const bo = net.join("bo");
  await net.run(4);
  net.thaw(ann);
  await assertOneMatch(net, { whole: [ann] });
  assert.equal(net.host, ann);
  bo.connection.leave();
  net.crash(ann, { vanishes: true });
  const cy = net.join("cy");
  assert.ok((await net.run(20, () => cy.connection.live)) < 12);
});

test("a host that reloads its page gets its seat back in the same match", async (t) => {
  const net = await gather(t);
  const [ann, bo, cy] = net.players;
  net.crash(ann);
  const again = net.join("ann");
  await takeover(net, 1);
  await assertOneMatch(net, { whole: [bo, cy] });
  assert.ok(scoresAt(again)[0] > 0);
});

test("a short stall, a guest's bad link and the host's lost signalling each leave the host in place", async (t) => {
  const net = await gather(t);
  const [ann, bo] = net.players;
  net.freeze(ann);
  await net.run(0.6);
  net.thaw(ann);
  await net.run(2);
  net.canReach = (from) => from !== bo;
  await net.run(1);
  ann.line.cut(4);
  await net.run(8);
  net.canReach = () => true;
  await net.run(15, allLive(net));
  await assertOneMatch(net);
  assert.deepEqual([net.host, bo.route.term], [ann, 1]);
});

test("the match goes on while signalling restarts, and a newcomer who gets there first ends up in it", async (t) => {
  for (let seed = 1; seed <= 5; seed++) {
    const net = await gather(t, { seed });
    const before = [...net.players];
    net.restartSignalling(2);
    await net.run(1.4);
    assert.ok(allLive(net)());
    const di = net.join("di");
    await net.run(6);
    assert.equal(net.host, before[0]);
    di.newMatches = 0; // it may have begun one of its own
    await assertOneMatch(net, { whole: before });
    net.crash(net.host);
    await takeover(net, 1);
    await assertOneMatch(net, { whole: before.slice(1) });
    net.restore();
  }
});

test("a host that dies while signalling is away is replaced once that is back", async (t) => {
  const net = await gather(t);
  net.restartSignalling(6);
  await net.run(1);
  net.crash(net.host, { vanishes: true });
  await takeover(net, 1);
  await assertOneMatch(net);
});

test("a new host that the others cannot reach gives way to one of them", async (t) => {
  const net = await gather(t, {}, ["ann", "bo", "cy", "di"]);
  net.crash(net.host);
  await net.run(5, () => net.host);
  const walled = net.host;
  net.canReach = (from) => from !== walled;
  const others = net.living.filter((player) => player !== walled);
  await net.run(15, () => others.every(({ route, connection }) => route.term > 2 && connection.live));
  net.crash(walled);
  net.contradictions.length = 0; // what it confirmed alone is lost
  net.hashes.clear();
  await assertOneMatch(net);
});

test("a game that throws in one host ends that member in words, and the next takes over", async (t) => {
  t.mock.method(console, "error", () => {});
  let isBroken = false;
  const host = () => () => {
    if (isBroken && !(isBroken = false)) throw new Error("no such level");
  };
  const net = await gather(t, { game: { ...hosted, host } });
  const [ann] = net.players;
  isBroken = true;
  await net.run(1);
  assert.match(ann.connection.status, /could not host: no such level/);
  ann.dead = true;
  await takeover(net, 1);
  await assertOneMatch(net);
});

test("the hosting player is never told a guest's key", async (t) => {
  const keys = [];
  let authority;
  const host = (given) => ((authority = given), { update() {}, refuse: ({ key }) => void keys.push(key) });
  const net = await gather(t, { game: { ...hosted, host } }, ["ann", "secret"]);
  const admitAs = t.mock.method(authority, "admitAs", (peer) => void keys.push(authority.getPeer(peer).key));
  net.join("another");
  await net.run(5, () => admitAs.mock.callCount());
  assert.deepEqual(keys, ["idann", "idsecret", "idanother", ""]);
});

test("bad options are refused at once", () => {
  class RTCPeerConnection {
    constructor({ iceServers }) {
      if (iceServers.length) throw new SyntaxError("bad ICE server");
    }
    close() {}
  }
  const good = { url: "http://127.0.0.1:1", room: "a", hosted, RTCPeerConnection };
  assert.throws(() => peers({ ...good, hosted: undefined }), /HostedGame/);
  assert.throws(() => peers({ ...good, RTCPeerConnection: undefined }), /node-datachannel/);
  assert.throws(() => peers({ ...good, iceServers: [{ urls: "x" }] }), /bad ICE server/);
  assert.throws(() => peers({ ...good, room: "a b" }), /a room's name/);
});
