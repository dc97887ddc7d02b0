#!/usr/bin/env node
// The package's command: apps/cli, built for WASI, and `skua host`, which is JavaScript.
import { launch } from "../wasi/launch.js";

const words = process.argv.slice(2);
const asksAboutHost = ["help", "--help", "-h"].includes(words[0] ?? "") && words[1] === "host";

if (words[0] === "host" || asksAboutHost)
  await (await import("./host.js")).host(asksAboutHost ? ["-h"] : words.slice(1));
else launch(new URL("../dist/command.wasm", import.meta.url), words);
