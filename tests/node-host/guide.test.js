// docs/node-host.md, followed in a project outside the checkout with the packed package and no network.
import assert from "node:assert/strict";
import { test } from "node:test";
import { format } from "prettier";
import { nodeProblem } from "../../js/colyseus/node-version.js";
import { launchChromium } from "../browser/chromium.js";
import { sample } from "../docs/sample.js";
import { commandOf, FILES, install, project, SKUA, skuaHost, TYPE_CHECK } from "./guide.js";
import { NODE, startProgram } from "./hosts.js";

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
