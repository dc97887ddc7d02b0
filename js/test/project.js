// A user's project in a temporary folder, with the package installed from what `npm pack` makes.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import ts from "typescript";

export const REPOSITORY = resolve(import.meta.dirname, "../..");
export const SCENE = join(REPOSITORY, "scenes/wrecking-ball.json");

/** The scene's hash after some steps, from the native command. */
export function nativeHash(steps) {
  const command = resolve(process.env.SKUA_COMMAND ?? "build/skua");
  return JSON.parse(execFileSync(command, ["run", SCENE, "--steps", `${steps}`, "--json"])).hash;
}

/** An empty project that lasts for one file of tests. The repository is beside it, as ../skua. */
export class Project {
  constructor() {
    const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "skua-project-")));
    after(() => fs.rmSync(root, { recursive: true }));
    this.folder = join(root, "game");
    fs.mkdirSync(this.folder);
    fs.symlinkSync(REPOSITORY, join(root, "skua"));
    this.write("package.json", '{"private": true, "type": "module"}');
    this.env = {
      ...process.env,
      npm_config_cache: join(root, "cache"),
      npm_config_offline: "true",
      npm_config_audit: "false",
      npm_config_update_notifier: "false",
    };
  }

  path(name) {
    return join(this.folder, name);
  }

  write(name, contents) {
    fs.writeFileSync(this.path(name), contents);
  }

  attempt(program, ...words) {
    return spawnSync(program, words, { cwd: this.folder, env: this.env, encoding: "utf8" });
  }

  /** Returns what a program prints; it must succeed. */
  run(program, ...words) {
    const { status, error, stdout, stderr } = this.attempt(program, ...words);
    assert.equal(status, 0, `${[program, ...words].join(" ")} failed:\n${error ?? stdout + stderr}`);
    return stdout;
  }

  /** Returns what strict TypeScript finds. There are no types of Node or the DOM, so the package's must stand alone. */
  compile(names, settings) {
    const strict = { strict: true, exactOptionalPropertyTypes: true, noUncheckedIndexedAccess: true };
    const given = { ...strict, target: "es2022", lib: ["es2022"], types: [], skipDefaultLibCheck: true, ...settings };
    const { options, errors } = ts.convertCompilerOptionsFromJson(given, this.folder);
    const program = ts.createProgram(
      names.map((name) => this.path(name)),
      options,
    );
    program.emit();
    return [...errors, ...ts.getPreEmitDiagnostics(program)].map(({ file, start, code, messageText }) => ({
      line: file && file.getLineAndCharacterOfPosition(start).line + 1,
      code: `TS${code}`,
      message: ts.flattenDiagnosticMessageText(messageText, " "),
    }));
  }

  /** Installs the package, and adds the programs of consumer/ with their scene. */
  install() {
    const tarball = this.run("npm", "pack", "--silent", "../skua/js").trim();
    this.run("npm", "install", `./${tarball}`);
    fs.rmSync(this.path(tarball));
    fs.cpSync(join(import.meta.dirname, "consumer"), this.folder, { recursive: true });
    fs.copyFileSync(SCENE, this.path("scene.json"));
    return this;
  }
}
