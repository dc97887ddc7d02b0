// One `skua host`, with nothing else: its matches, and the bound on their replays.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { RoomFinder } from "../../js/colyseus/finder.js";
import { GAME, startHost, temporaryFolder, until } from "./hosts.js";
import { agree, play } from "./players.js";

const folder = temporaryFolder({ after });
fs.writeFileSync(join(folder, "old.replay"), new Uint8Array(95_000));
const shared = await startHost({ after }, [GAME, "--record", folder, "--max-recorded", 100_000]);

describe("a host", () => {
  test("puts those with one name in one match, and others in another", async (t) => {
    const [a, b, other] = await Promise.all(["a", "a", "b"].map((room) => play(t, shared, room).playing()));
    await agree([a, b]);
    assert.deepEqual([a, b].map(({ connection }) => connection.info.seat).sort(), [0, 1]);
    assert.equal(a.read().match, b.read().match);
    assert.notEqual(a.read().match, other.read().match);
  });

  test("refuses a room that cannot be built, and keeps the error for its log", async (t) => {
    const { message } = await play(t, shared, "broken").failed();
    assert.equal(message, "The host refused the connection: the game failed on the host");
    await until("it is logged", () => shared.errors.includes("the level is missing"));
  });

  test("plays on unrecorded once the folder of replays is full, and deletes nothing", async (t) => {
    const player = await play(t, shared, "long").playing();
    await until("it is logged", () => /-long-.*goes on unrecorded/.test(shared.errors));
    assert.ok((await shared.metrics()).skua_recording_failures_total > 0);
    await agree([player], player.connection.info.tick);
    await shared.stop();
    assert.deepEqual(fs.readdirSync(folder), ["old.replay"]);
  });
});

test("a proxy's timeout, or a host that has sent the client on, shows that there is a host", async (t) => {
  let status;
  const server = createServer((request, response) => {
    response.writeHead(request.url.startsWith("/owner") ? 502 : status, { "content-type": "application/json" });
    response.end(JSON.stringify({ elsewhere: `${request.headers.host}/owner` }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  const [url, reached] = [`http://127.0.0.1:${server.address().port}`, {}];
  for (status of [502, 504, 200])
    reached[status] = await new RoomFinder({ url, type: "balls", room: "a" }).join().catch((e) => e.closing.reached);
  assert.deepEqual(reached, { 502: false, 504: true, 200: true });
});
