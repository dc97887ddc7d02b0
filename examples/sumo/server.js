// Usage: node examples/sumo/server.js [PORT]. Builds the page, and hosts it with the game on loopback.
import { join } from "node:path";
import { build } from "vite";
import { serve } from "../../js/colyseus/index.js";
import sumo from "./game.js";

const web = join(import.meta.dirname, "../../build/sumo");
await build({ root: import.meta.dirname, build: { outDir: web, emptyOutDir: true }, logLevel: "warn" });
const { url } = await serve({ games: [sumo], web, port: Number(process.argv[2] ?? 8081) });
console.log(`Open ${url} in two windows.`);
