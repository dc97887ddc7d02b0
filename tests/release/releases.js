// What the runners in js/test/ and tests/server/ need to find the releases' programs.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";

export const FOLDER = import.meta.dirname;

export const RELEASES = readdirSync(FOLDER).filter((name) => existsSync(join(FOLDER, name, "SHA256SUMS")));

/** The files of one kind in a release's subfolder, which need not exist. */
export function filesOf(release, subfolder, pattern) {
  const folder = join(FOLDER, release, subfolder);
  return existsSync(folder) ? readdirSync(folder).filter((name) => pattern.test(name)) : [];
}

/** Throws if the program's help has a flag that no release uses. */
export const checkFlags = (program) =>
  execFileSync(join(FOLDER, "check-coverage"), ["flags", program], { encoding: "utf8" });
