// The manual's samples, for the JavaScript tests that run them.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const SCRIPT = fileURLToPath(new URL("sample", import.meta.url));

/** Returns the page's block that begins with `start`. */
export const sample = (page, start) => execFileSync(SCRIPT, [page, start], { encoding: "utf8" }).trimEnd();
