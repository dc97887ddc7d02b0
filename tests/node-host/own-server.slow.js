// The room in a Colyseus server that is not ours.
import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, test } from "node:test";
import { Client } from "@colyseus/sdk";
import { colyseus } from "../../js/colyseus/client.js";
import { freePort } from "../server/clients.js";
import { NODE, startProgram, startRedis, until } from "./hosts.js";
import { agree, play, playOn } from "./players.js";

const start = async (t, ...words) =>
  startProgram(t, [NODE, join(import.meta.dirname, "own-server.js"), await freePort(), ...words]);

describe("a studio's server", { concurrency: true }, () => {
  test("gives a seat to the identity from onAuth, which no guest can claim", async (t) => {
    const server = await start(t);
    assert.match((await play(t, server, "a").failed()).message, /refused the connection: please sign in/);
    const phone = await play(t, server, "a", { token: "signed:ada" }).playing();
    const guest = await play(t, server, "a", { token: "guest", key: "ada" }).playing();
    assert.deepEqual([phone.connection.info.seat, guest.connection.info.seat], [0, 1]);
    const laptop = await play(t, server, "a", { token: async () => "signed:ada" }).playing();
    assert.deepEqual([laptop.connection.info.seat, (await phone.failed()).cause], [0, "replaced"]);
  });

  test("runs the room under Colyseus's own matchmaking, which cannot open a named one", async (t) => {
    const client = new Client((await start(t)).url);
    const quick = () =>
      playOn(
        t,
        colyseus(() => client.joinOrCreate("quick")),
      ).playing();
    await agree([await quick(), await quick()]);
    client.auth.token = "guest";
    await assert.rejects(client.create("balls", { room: "a", permit: {} }), /joined by its name/);
  });

  test("moves a match when drained and when killed, beside Colyseus's Redis presence and driver", async (t) => {
    const { url } = await startRedis(t);
    const servers = await Promise.all([start(t, url), start(t, url)]);
    const [other, ada] = [await play(t, servers, "a", { token: "guest" }).playing(), { token: "signed:ada" }];
    const first = await play(t, servers, "a", ada).playing();
    await agree([other, first]);
    const { match } = first.read();
    first.drop();

    await servers[0].stop("SIGTERM");
    const restarted = await startProgram(t, servers[0].child.spawnargs);
    await agree([await other.playing()], other.connection.info.tick);
    servers[1].child.kill("SIGKILL");
    await until("it is resumed", () => restarted.errors.includes("goes on from tick"));
    const again = await play(t, servers, "a", ada).playing();
    assert.deepEqual([again.read().match, again.connection.info.seat], [match, 1]);
  });
});
