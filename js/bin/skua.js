#!/usr/bin/env node
// The package's command: apps/cli, built for WASI.
import { launch } from "../wasi/launch.js";

launch(new URL("../dist/command.wasm", import.meta.url), process.argv.slice(2));
