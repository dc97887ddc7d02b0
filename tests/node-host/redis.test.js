// Hosts that share a Redis: one name is one match, which outlives its process.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { RECORD_MS } from "../../js/colyseus/redis-scripts.js";
import { goesOn, startCluster, startMatch } from "./cluster.js";
import { rules, skua } from "./game.js";
import { temporaryFolder, until } from "./hosts.js";
import { ask, play } from "./players.js";

describe("with Redis", { concurrency: 2 }, () => {
  test("a killed host's match goes on in another, with its seats, scores and hashes", async (t) => {
    const folder = temporaryFolder(t);
    const match = await startMatch(t, await startCluster(t, Array(2).fill(["--record", folder])));
    match.owner.child.kill("SIGKILL");
    const tick = await goesOn(t, match, match.other);

    // The new authority's own record of the match has the hashes that the players confirmed.
    const open = (bytes) => (bytes.length ? skua.openReplay(bytes, { games: [rules.game] }) : []);
    const resumed = () =>
      fs
        .readdirSync(folder)
        .flatMap((name) => open(fs.readFileSync(join(folder, name))))
        .find((replay) => replay.getInfo().firstTick === tick);
    await until("it is recorded", resumed);
    await match.other.stop();
    const [replay, world] = [resumed(), skua.createWorld()];
    for (const [checked, hash] of match.players[0].hashes) {
      replay.seek(world, checked + replay.getChanges().length); // resuming takes a tick of the replay's
      assert.deepEqual([world.getStepCount(), world.hash()], [checked, hash]);
    }
  });

  test("a drained host's match goes on in another, and loses no tick", async (t) => {
    const match = await startMatch(t, await startCluster(t));
    const since = performance.now();
    const stopped = match.owner.stop("SIGTERM");
    const { confirmedTick } = match.players[0].connection.info;
    assert.ok((await goesOn(t, match, match.other, since)) >= confirmedTick);
    for (const { connection } of match.players) assert.equal(connection.info.eventGaps, 0);
    await stopped;
  });

  test("first joins that come to every host at once meet in one match, and a full one is not doubled", async (t) => {
    const { hosts, add, inspector } = await startCluster(t);
    const names = Array.from({ length: 12 }, (_, index) => `room-${index}`);
    const owners = async (room) => {
      const answers = await Promise.all([...hosts, ...hosts].map((host) => ask(host, { room })));
      const ids = answers.flatMap(({ reservation }) => reservation?.roomId ?? []);
      const addresses = answers.map(({ reservation, elsewhere }) => elsewhere ?? reservation.publicAddress);
      return [new Set(ids).size, new Set(addresses).size];
    };
    assert.deepEqual(await Promise.all(names.map(owners)), Array(names.length).fill([1, 1]));

    const players = await Promise.all([...hosts, ...hosts].map((host) => play(t, host, "a").playing()));
    assert.equal(new Set(players.map((player) => player.read().match)).size, 1);
    const added = await add();
    for (const host of [...hosts, added]) assert.equal((await play(t, host, "a").failed()).cause, "full");
    assert.equal((await play(t, added, "a", { spectator: true }).playing()).read().match, players[0].read().match);

    for (const key of await inspector.keys("*")) {
      const life = await inspector.pttl(key);
      assert.ok(life > 0 && life <= RECORD_MS, `${key} expires`);
    }
    for (const player of players) player.connection.leave();
  });
});
