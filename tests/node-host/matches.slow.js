// One `skua host`, with nothing else: its kept seats, failed games, replays and stopping.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { Client } from "@colyseus/sdk";
import { colyseus } from "../../js/colyseus/client.js";
import { RoomFinder } from "../../js/colyseus/finder.js";
import { RESERVATION_SECONDS } from "../../js/colyseus/named-room.js";
import { BREAK_HOST, rules, skua } from "./game.js";
import { GAME, startHost, temporaryFolder, until } from "./hosts.js";
import { agree, ask, play, playOn } from "./players.js";

const shared = await startHost({ after }, [GAME]);

describe("a host", { concurrency: 2 }, () => {
  test("keeps a room for the seat of its only player, and closes it once that one leaves", async (t) => {
    const host = await startHost(t, [GAME]);
    const first = await play(t, host, "kept", { key: "secret" }).playing();
    const { match } = first.read();
    first.drop();
    await host.reaches("skua_connections", 0);
    const ticks = (await host.metrics()).skua_ticks_total;
    await until("2 s have passed", async () => (await host.metrics()).skua_ticks_total > ticks + 120);
    const again = await play(t, host, "kept", { key: "secret" }).playing();
    assert.deepEqual([again.read().match, again.connection.info.seat], [match, 0]);
    again.connection.leave();
    await host.reaches("skua_rooms", 0);
  });

  for (const [part, breakIt] of [
    ["tick", (player) => (player.input.crash = true)],
    ["host", (player) => player.connection.client.send(BREAK_HOST)],
  ]) {
    test(`ends only the room whose ${part} throws, and tells its players`, async (t) => {
      const [culprit, mate, other] = await Promise.all(
        [part, part, `beside-${part}`].map((room) => play(t, shared, room).playing()),
      );
      const { match } = culprit.read();
      const late = (await ask(shared, { room: part })).reservation; // which keeps the failed room in Colyseus
      breakIt(culprit);
      for (const player of [culprit, mate])
        assert.match((await player.failed()).message, /the game (failed|refused the tick)/);
      assert.notEqual((await ask(shared, { room: part })).reservation.roomId, late.roomId);
      await assert.rejects(new Client(shared.url).consumeSeatReservation(late), /the room is closing/);
      assert.notEqual((await play(t, shared, part).playing()).read().match, match);
      await agree([other], other.connection.info.tick);
      assert.match(shared.errors, new RegExp(`balls/${part}: the game failed.*has a bug`));
    });
  }

  test("refuses a room whose game has failed before anyone came", async () => {
    const { reservation } = await ask(shared, { room: "doomed" });
    await until("it has failed", () => shared.errors.includes("the first tick has a bug"));
    await assert.rejects(new Client(shared.url).consumeSeatReservation(reservation), /the game failed on the host/);
  });

  test("on SIGTERM refuses joins, plays on, and then tells its players and exits", async (t) => {
    const host = await startHost(t, [GAME, "--drain", 600]);
    const player = await play(t, host, "a").playing();
    host.child.kill("SIGTERM");
    await until("it is unhealthy", async () => (await fetch(`${host.url}healthz`)).status === 503);
    assert.deepEqual(await ask(host, { room: "b" }), { status: 503, message: "the host is shutting down" });
    await agree([player], player.connection.info.tick);
    await host.stop("SIGTERM");
    await until("the player knows", () => player.connection.state === "reconnecting");
  });

  test("does not wait for a client that has a seat reserved when it stops", async (t) => {
    const host = await startHost(t, [GAME]);
    // The seat is reserved after a player has connected and before it plays, which also leaves Colyseus a stale timer.
    const room = await new RoomFinder({ url: host.url, type: "balls", room: "a" }).join();
    const asked = performance.now();
    await ask(host, { room: "a" });
    await playOn(
      t,
      colyseus(async () => room),
    ).playing();
    await host.stop();
    assert.ok(performance.now() - asked < RESERVATION_SECONDS * 1000, "it waited until the reservation ran out");
  });

  test("records a match as a replay that verifies, and a short visit not at all", async (t) => {
    const folder = temporaryFolder(t);
    const host = await startHost(t, [GAME, "--record", folder]);
    const player = await play(t, host, "long").playing();
    (await play(t, host, "short").playing()).connection.leave();
    await until("there is a file", () => fs.readdirSync(folder).length);
    await host.stop();
    const [name, ...others] = fs.readdirSync(folder);
    assert.deepEqual([/^\d{8}T\d{6}Z-long-\w+\.replay$/.test(name), others], [true, []]);
    const replay = skua.openReplay(fs.readFileSync(join(folder, name)), { games: [rules.game] });
    const world = skua.createWorld();
    assert.equal(replay.verify(world), null);
    assert.ok(world.getStepCount() >= Math.max(...player.hashes.keys()));
  });
});
