// The rest of docs/node-host.md, and the change that docs/peers.md makes to it.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { launchChromium, ON_LOOPBACK } from "../browser/chromium.js";
import { sample } from "../docs/sample.js";
import { freePort } from "../server/clients.js";
import { launch } from "../server/programs.js";
import { commandOf, FILES, inProject, install, project, SKUA, TYPE_CHECK } from "./guide.js";
import { NODE, startProgram, startRedis, until } from "./hosts.js";
import { ask } from "./players.js";

install(sample("docs/node-host.md", "npm install"));
install("ioredis@5");

test("a mistake on the command line is named", async (t) => {
  const mistakes = [
    [["--prot", "1"], 2, /Unknown option '--prot'/],
    [["--max-rooms", "1e9"], 2, /--max-rooms must be a whole number from 1 to 100000, not 1e9/],
    [["missing.ts"], 1, /there is no file missing.ts/],
    [["rules.ts"], 1, /cannot load rules.ts.*its default export must be a HostedGame/],
    [["--web", "nowhere"], 1, /there is no folder nowhere/],
    [["--redis", project.path("no-socket")], 1, /cannot use Redis: connect ENOENT/],
  ];
  for (const [words, status, message] of mistakes) {
    const ended = await launch(t, [...inProject, NODE, SKUA, "host", "--port", 0, ...words]).ended;
    assert.equal(ended.status, status);
    assert.match(ended.errors, message);
  }
});

test("with the changes of docs/peers.md it plays with no game server, and outlasts its first host", async (t) => {
  const route = sample("docs/peers.md", "import { peers }");
  const page = FILES["page.ts"].replace(/^import \{ colyseus.*\n/m, "").replace(/^const route.*\n/m, route + "\n");
  fs.mkdirSync(project.path("friends"));
  project.write("friends/page.ts", page + "onpagehide = () => connection.leave();");
  project.write("friends/rules.ts", FILES["rules.ts"].replace("init()", "init({ handover: true })"));
  for (const name of ["host.ts", "index.html"]) project.write(`friends/${name}`, FILES[name]);
  assert.deepEqual(project.compile(["friends/page.ts"], TYPE_CHECK), []);
  project.run(NODE, "node_modules/vite/bin/vite.js", "build", "friends");
  const hosting = commandOf("npx --no skua host --web friends/dist", "--port", 0);
  const [host, browser] = await Promise.all([startProgram(t, hosting), launchChromium(ON_LOOPBACK)]);
  t.after(() => browser.close());
  const [pages, complaints] = [[], []];
  for (const places of ["0.0", "0.0 1.0", "0.0 1.0 2.0"]) {
    const page = await browser.newPage();
    page.on("console", (line) => line.text().includes("Skua") && complaints.push(line.text()));
    page.on("pageerror", ({ message }) => complaints.push(message));
    await page.goto(`${host.url}#friends`);
    await page.getByText(places, { exact: true }).waitFor();
    pages.push(page);
  }
  for (const [seat, places] of ["1.0 2.0", "2.0"].entries()) {
    await pages[seat].evaluate("onpagehide()");
    await pages[2].getByText(places, { exact: true }).waitFor();
  }
  assert.deepEqual(complaints, []);
});

test("its command for Redis gives out the public address", async (t) => {
  fs.mkdirSync(project.path("dist"));
  const line = sample("docs/node-host.md", "npx --no skua host");
  const host = await startProgram(t, commandOf(line, "--port", 0, "--redis", (await startRedis(t)).url));
  const { reservation } = await ask(host, { room: "a" }, { origin: "https://your.domain" });
  assert.equal(reservation.publicAddress, "YOUR.DOMAIN/hosts/1");
});

test("its own Colyseus server lets in only those with an account", async (t) => {
  const port = await freePort();
  launch(t, [...inProject, `PORT=${port}`, NODE, "server.ts"]);
  const join = (token) => ask({ url: `http://127.0.0.1:${port}` }, { room: "a" }, { authorization: `Bearer ${token}` });
  assert.equal((await until("it listens", () => join("bad").catch(() => {}))).status, 401);
  assert.equal((await join("good")).status, 200);
});
