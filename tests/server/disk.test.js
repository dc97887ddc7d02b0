// A disk that stalls or fills, and a log that nobody reads, cost replays and lines but no ticks.
import assert from "node:assert/strict";
import { readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { connect, greet, recordHello, withKey } from "./clients.js";
import { built, COMMAND, run, SERVER, startServer, temporaryFolder, until } from "./programs.js";

const FAILURES = "skua_recording_failures_total";

async function startStalled(t, flags, program = SERVER) {
  const flag = join(temporaryFolder(t), "stalled");
  writeFileSync(flag, "");
  // A sanitizer would object to a library that is loaded before its own.
  const sanitizer = `ASAN_OPTIONS=verify_asan_link_order=0:${process.env.ASAN_OPTIONS ?? ""}`;
  const preload = [`LD_PRELOAD=${built("libstalled-disk.so")}`, sanitizer];
  const server = await startServer(t, ["--timeout", 60, ...flags], ["env", ...preload, `STALL_FLAG=${flag}`], program);
  return Object.assign(server, { recover: () => rmSync(flag) });
}

describe("the disk", { concurrency: true }, () => {
  test("while it stalls, ticks and joins go on and files get 503; afterwards the replay is whole", async (t) => {
    const [hello, web, replays] = [await recordHello(t), temporaryFolder(t), temporaryFolder(t)];
    writeFileSync(join(web, "index.html"), "home");
    const server = await startStalled(t, ["--web", web, "--record", replays, "--hello-timeout", 2]);
    await greet(await connect(t, server.url), hello);
    const page = fetch(server.address);
    await until("a write has stalled", () => readdirSync(replays).length);
    await server.ticks(30);
    await greet(await connect(t, server.url), withKey(hello, "other"));
    assert.equal((await server.metrics()).skua_players, 2);
    assert.equal((await page).status, 503);

    server.recover();
    assert.equal(await (await fetch(server.address)).text(), "home");
    await server.stop();
    const { status, errors } = await run(t, [COMMAND, "replay", join(replays, readdirSync(replays)[0])]);
    assert.deepEqual([status, errors], [0, ""]);
  });

  test("what waits for it is bounded, and it cannot keep the server from stopping", async (t) => {
    const hello = await recordHello(t);
    const server = await startStalled(t, ["--record", temporaryFolder(t), "--data", 16 << 20], built("own-host"));
    for (const room of "abc") await greet(await connect(t, `${server.url}/?room=${room}`), hello);
    await until("a recording is given up", async () => (await server.metrics())[FAILURES] > 0);
    await server.stop();
    assert.match(server.errors, /cannot record .*: the disk is not keeping up/);
  });

  test("recording stops at --max-record, which counts the replays that were there, and deletes none", async (t) => {
    const [hello, folder] = [await recordHello(t), temporaryFolder(t)];
    writeFileSync(join(folder, "old.replay"), Buffer.alloc(500_000));
    const server = await startServer(
      t,
      ["--record", folder, "--max-record", 1, "--data", 400_000],
      [],
      built("own-host"),
    );
    for (const room of "abc") await greet(await connect(t, `${server.url}/?room=${room}`), hello);
    await server.reaches(FAILURES, 2);
    await server.stop();
    assert.match(server.errors, /cannot record .*: the folder's replays have reached --max-record/);
    const sizes = readdirSync(folder).map((name) => statSync(join(folder, name)).size);
    assert.ok(sizes.length === 2 && sizes.includes(500_000) && sizes[0] + sizes[1] <= 1 << 20, String(sizes));
  });

  test("joining and leaving over and over leaves few replays", async (t) => {
    const [hello, folder] = [await recordHello(t), temporaryFolder(t)];
    const server = await startServer(t, ["--record", folder, "--linger", 0]);
    for (let room = 0; room < 60; room++)
      (await greet(await connect(t, `${server.url}/?room=r${room}`), hello)).close();
    await server.reaches("skua_rooms", 0);
    const dropped = (await server.metrics()).skua_brief_matches_total;
    await server.stop();
    assert.ok(dropped >= 43, `${dropped} were dropped`);
    assert.equal(readdirSync(folder).length, 60 - dropped);
  });

  test("a log that is not read loses lines, and holds nothing up", async (t) => {
    const hello = await recordHello(t);
    const server = await startServer(t, ["--timeout", 60]);
    await greet(await connect(t, server.url), hello);
    server.child.stderr.pause();
    const refused = () => assert.rejects(connect(t, server.url, { origin: `https://${"a".repeat(240)}` }), /403/);
    await until("lines are lost", async () => {
      await Promise.all(Array.from({ length: 200 }, refused));
      return (await server.metrics()).skua_lost_log_lines_total > 0;
    });
    await server.ticks(30);
  });
});
