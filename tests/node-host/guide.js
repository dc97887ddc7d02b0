// The project of docs/node-host.md, outside the checkout, with the packed package and no network.
import assert from "node:assert/strict";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { Project, REPOSITORY } from "../../js/test/project.js";
import { sample } from "../docs/sample.js";
import { NODE } from "./hosts.js";

export const FILES = {
  "rules.ts": sample("docs/node-host.md", "// rules.ts"),
  "host.ts": sample("docs/node-host.md", "// host.ts"),
  "page.ts": sample("docs/node-host.md", "// page.ts"),
  "index.html": sample("docs/node-host.md", "<!doctype"),
  "server.ts": sample("docs/node-host.md", "// server.ts"),
  "accounts.ts": 'export const findAccount = (token: string) => (token === "good" ? { id: 1 } : undefined);',
};
export const TYPE_CHECK = {
  ...{ module: "nodenext", noEmit: true, allowImportingTsExtensions: true, skipLibCheck: true },
  ...{ lib: ["es2022", "dom"], types: ["node"], typeRoots: [join(REPOSITORY, "node_modules/@types")] },
};
export const project = new Project().install();
for (const [name, text] of Object.entries(FILES)) project.write(name, text);
export const SKUA = project.path("node_modules/.bin/skua");
export const skuaHost = (...words) => project.attempt(NODE, SKUA, "host", ...words);
export const inProject = ["env", "--chdir", project.folder];

/** Does what `npm install NAME@SERIES...` would, with the repository's copies. */
export function install(command) {
  for (const word of command.replace("npm install ", "").split(" ")) {
    const [, name, series = ""] = /^(.[^@]*)(?:@(.*))?$/.exec(word);
    const [source, target] = [join(REPOSITORY, "node_modules", name), project.path(`node_modules/${name}`)];
    assert.ok(JSON.parse(fs.readFileSync(join(source, "package.json"))).version.startsWith(series), word);
    fs.mkdirSync(dirname(target), { recursive: true });
    if (!fs.existsSync(target)) fs.symlinkSync(source, target);
  }
}

/** The command of a line that starts with `npx --no skua`. A later option replaces an earlier one. */
export const commandOf = (line, ...more) => [...inProject, NODE, SKUA, ...line.split(" ").slice(3), ...more];
