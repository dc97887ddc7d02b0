// Runs every release's frozen tests of skua-server and skua-bots. See docs/compatibility.md.
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { checkFlags, filesOf, FOLDER, RELEASES } from "../release/releases.js";
import { BOTS, COMMAND, SERVER } from "./programs.js";

Object.assign(process.env, { SKUA_SERVER: SERVER, SKUA_BOTS: BOTS, SKUA_COMMAND: COMMAND });

test("every flag of the server and the bots is used by some release", () => [SERVER, BOTS].forEach(checkFlags));

for (const release of RELEASES)
  for (const name of filesOf(release, "server", /^skua-.*\.js$/))
    await import(pathToFileURL(join(FOLDER, release, "server", name)));
