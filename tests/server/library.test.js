// skua::server as a studio's own program uses it: see own_host.c.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { assertClosed, connect, greet, recordHello, withKey } from "./clients.js";
import { built, launch, run, startServer, until } from "./programs.js";

const HOST = built("own-host");
const start = (t, ...flags) => startServer(t, flags, [], HOST);

describe("the library", { concurrency: true }, () => {
  test("a game's functions get their world, context and state, and each build is followed by a close", async (t) => {
    const hello = await recordHello(t);
    const server = await start(t, "--motto=onward");
    const enter = (room) => connect(t, `${server.url}/?room=${room}`);
    const player = await greet(await enter("a"), hello);
    await assertClosed(await enter("broken"), 1011, /could not start/);
    await assertClosed(await greet(await enter("doomed"), hello), 1011, /has failed/);
    assert.equal(player.readyState, player.OPEN);
    assert.deepEqual(await (await fetch(`${server.address}hosting.json`)).json(), { games: ["dogfight"] });
    assert.equal((await fetch(server.address)).status, 404);
    await server.stop();
    for (const room of ["a", "broken", "doomed"])
      assert.equal(server.output.split(`build ${room}: onward, 30 Hz, 0 updates\n`).length, 2, server.output);
    assert.match(server.output, /close broken: 0 updates.*close doomed: [1-9].*close a: [1-9]/s);
    assert.match(server.errors, /own-host: room broken: cannot start: no such level\n.*room doomed: the host gave up/s);
  });

  test("a game turns a client away in its own words, or admits it under a key that it has verified", async (t) => {
    const hello = await recordHello(t);
    const server = await start(t);
    const join = async (key) => greet(await connect(t, server.url), withKey(hello, key));
    await assertClosed(await join("banned"), 1008, /^This match is private\.$/);
    const first = await join("ticket 1");
    await join("ticket 2");
    await assertClosed(first, 1000, /./);
    await join("other");
    await assertClosed(await join("third"), 1013, /full/);
    const metrics = await server.metrics();
    for (const cause of ["dismissed", "replaced", "full"])
      assert.equal(metrics[`skua_endings_total{cause="${cause}"}`], 1, cause);
  });

  test("a program's own options are checked and listed with the standard ones", async (t) => {
    assert.match((await run(t, [HOST, "--help"])).output, /^Usage: own-host .*--port N.*--motto TEXT .*default none/s);
    for (const [flags, words] of [
      [["--data", -1], /--data takes a whole number from 0 to 16777216, not '-1'/],
      [["--data", "1x"], /--data takes a whole number/],
      [["--motto"], /--motto needs a value/],
      [["--motto", "--port"], /--motto needs a value/],
      [["--airplanes", 1], /unknown option '--airplanes'/],
      [["-xy"], /unknown option '-xy'/],
      [["stray"], /unexpected argument 'stray'/],
    ]) {
      const { status, errors } = await run(t, [HOST, ...flags]);
      assert.match(errors, words);
      assert.equal(status, 2);
    }
  });

  test("on a thread it leaves signals and streams alone, and a bad definition is refused in words", async (t) => {
    const hello = await recordHello(t);
    const host = launch(t, [HOST, "thread"]);
    const [url] = await until("it starts", () => host.output.match(/^http\S+(?=\n)/));
    const player = await greet(await connect(t, url), hello);
    const caught = readFileSync(`/proc/${host.child.pid}/status`, "utf8").match(/^SigCgt:\s*(\w+)/m)[1];
    assert.equal(BigInt(`0x${caught}`) & 0x5002n, 0n); // SIGINT, SIGPIPE and SIGTERM
    host.child.kill("SIGUSR1");
    await assertClosed(player, 1001, /shutting down/);
    const { status, output, errors } = await host.ended;
    assert.deepEqual([status, errors], [0, ""]);
    assert.match(output, /^logged: room default: client \d+ "Bot 1" joined$/m);
    const refusals = [/has no games/, /needs `build`/, /input_size is 0/, /same name/, /--max-rooms .* not '-1'/];
    const lines = output.match(/^refused: .*/gm);
    refusals.forEach((words, i) => assert.match(lines[i], words));
  });
});
