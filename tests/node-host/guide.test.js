// docs/node-host.md, followed in a project outside the checkout with the packed package and no network.
import assert from "node:assert/strict";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { format } from "prettier";
import { nodeProblem } from "../../js/colyseus/node-version.js";
import { Project, REPOSITORY } from "../../js/test/project.js";
import { launchChromium, ON_LOOPBACK } from "../browser/chromium.js";
import { sample } from "../docs/sample.js";
import { freePort } from "../server/clients.js";
import { launch } from "../server/programs.js";
import { NODE, startProgram, startRedis, until } from "./hosts.js";
import { ask } from "./players.js";

const FILES = {
  "rules.ts": sample("docs/node-host.md", "// rules.ts"),
  "host.ts": sample("docs/node-host.md", "// host.ts"),
  "page.ts": sample("docs/node-host.md", "// page.ts"),
  "index.html": sample("docs/node-host.md", "<!doctype"),
  "server.ts": sample("docs/node-host.md", "// server.ts"),
  "accounts.ts": 'export const findAccount = (token: string) => (token === "good" ? { id: 1 } : undefined);',
};
const TYPE_CHECK = {
  ...{ module: "nodenext", noEmit: true, allowImportingTsExtensions: true, skipLibCheck: true },
  ...{ lib: ["es2022", "dom"], types: ["node"], typeRoots: [join(REPOSITORY, "node_modules/@types")] },
};
const project = new Project().install();
for (const [name, text] of Object.entries(FILES)) project.write(name, text);
const SKUA = project.path("node_modules/.bin/skua");
const skuaHost = (...words) => project.attempt(NODE, SKUA, "host", ...words);
const inProject = ["env", "--chdir", project.folder];

/** Does what `npm install NAME@SERIES...` would, with the repository's copies. */
function install(command) {
  for (const word of command.replace("npm install ", "").split(" ")) {
    const [, name, series = ""] = /^(.[^@]*)(?:@(.*))?$/.exec(word);
    const [source, target] = [join(REPOSITORY, "node_modules", name), project.path(`node_modules/${name}`)];
    assert.ok(JSON.parse(fs.readFileSync(join(source, "package.json"))).version.startsWith(series), word);
    fs.mkdirSync(dirname(target), { recursive: true });
    if (!fs.existsSync(target)) fs.symlinkSync(source, target);
  }
}

/** The command of a line that starts with `npx --no skua`. A later option replaces an earlier one. */
const commandOf = (line, ...more) => [...inProject, NODE, SKUA, ...line.split(" ").slice(3), ...more];

test("without Colyseus or a new enough Node, the command says what to install", () => {
  assert.match(skuaHost("--help").stdout, /--max-address-rooms N +rooms that one address has opened \(default 48\)/);
  const old = 'data:text/javascript,Object.defineProperty(process.versions, "node", { value: "22.20.0" })';
  const { status, stderr } = project.attempt(NODE, "--import", old, SKUA, "host", "host.ts");
  assert.equal(status, 1);
  assert.match(stderr, /needs Node.js 22.21 .* this is 22.20.0/);
  const versions = ["20.21.0", "22.9.0", "22.21.0", "23.11.0", "24.8.0", "24.9.0", "25.0.0"];
  assert.deepEqual(
    versions.filter((version) => !nodeProblem(version)),
    ["22.21.0", "24.9.0", "25.0.0"],
  );
  assert.match(stderr, /^ {2}npm install @colyseus\/core@0.18 @colyseus\/ws-transport@0.18 express@5$/m);
  install(sample("docs/node-host.md", "npm install"));
  assert.match(
    skuaHost("--redis", "redis://127.0.0.1", "--metrics-port", "0").stderr,
    /install ioredis@5 prom-client@15$/m,
  );
  install("ioredis@5");
});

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

test("beyond its rules, the game is under 30 lines as Prettier writes them, and its types are right", async (t) => {
  const names = ["host.ts", "page.ts", "index.html"];
  const texts = await Promise.all(names.map((filepath) => format(FILES[filepath], { filepath })));
  const lines = texts
    .join("")
    .replace(/^\/\/ .*\n/gm, "")
    .match(/\n/g).length;
  t.diagnostic(`${lines} lines, with the blank ones`);
  assert.ok(lines < 30);

  project.write(
    "wrong.ts",
    'import { colyseus } from "skua2d/colyseus/client";\ncolyseus({ game: "balls", room: 1 });',
  );
  const found = project.compile(["host.ts", "page.ts", "server.ts", "wrong.ts"], TYPE_CHECK);
  assert.deepEqual(found, [{ line: 2, code: "TS2322", message: "Type 'number' is not assignable to type 'string'." }]);
});

test("it plays in two windows of Chromium", async (t) => {
  const [building, hosting] = sample("docs/node-host.md", "npx --no vite build").split(" && ");
  project.run(NODE, "node_modules/vite/bin/vite.js", ...building.split(" ").slice(3));
  const [host, browser] = await Promise.all([startProgram(t, commandOf(hosting, "--port", 0)), launchChromium()]);
  t.after(() => browser.close());
  const pages = [await browser.newPage(), await browser.newPage()];
  for (const [seat, page] of pages.entries()) {
    await page.goto(`${host.url}#friends`);
    await page.getByText(["0.0", "0.0 1.0"][seat], { exact: true }).waitFor();
  }
  await pages[0].keyboard.down("ArrowLeft");
  await pages[1].getByText(/^-[1-9]\.\d 1\.0$/).waitFor();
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
