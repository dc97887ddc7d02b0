// Runs a WASI program as if it were native. It runs in a worker, so that this thread is free to hear signals.
import { constants } from "node:os";
import { Worker } from "node:worker_threads";
import { DraftSweeper } from "./drafts.js";

/** @type {NodeJS.Signals[]} */
const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"];
const SIGNALLED = 128; // a shell adds the signal's number to this for an exit status

/**
 * The program splits paths only at slashes, which Windows takes too. The start of \\server is kept.
 * @param {string} word
 */
const withSlashes = (word) => (process.platform === "win32" ? word.replace(/(?<=[^\\])\\/g, "/") : word);

/**
 * @param {URL} module
 * @param {string[]} args
 */
export function launch(module, args) {
  const sweeper = new DraftSweeper();
  const worker = new Worker(new URL("worker.js", import.meta.url), {
    workerData: { module: module.href, args: args.map(withSlashes), drafts: sweeper.link },
    transferList: [sweeper.link.port],
    // Otherwise Node opens process.stdout and process.stderr, which makes their pipes non-blocking.
    stdout: true,
    stderr: true,
  });
  for (const signal of STOP_SIGNALS) {
    // With its only listener gone, the signal has its usual effect, which tells a shell to stop its script too.
    process.once(signal, () => {
      sweeper.sweep();
      process.kill(process.pid, signal);
      process.exit(SIGNALLED + constants.signals[signal]); // a container's first process cannot kill itself
    });
  }
  worker.on("error", (error) => console.error(`skua: ${error}`));
  worker.on("exit", (status) => {
    sweeper.sweep();
    process.exitCode = status;
  });
}
