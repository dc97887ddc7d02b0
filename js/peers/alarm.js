// The timer of a match that a page hosts. A hidden page's own timers fire once a second, but a worker's keep time.

const warn = () => console.warn("Skua: alarm-worker.js did not load, so the match slows while this tab is hidden.");

export class Alarm {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {Worker | undefined} */
  #worker;
  #ring;

  /** @param {() => void} ring may also be called early, or twice */
  constructor(ring) {
    this.#ring = ring;
    if (!globalThis.document) return;
    try {
      // Bundlers know this form, and take the file along. One made from a blob would break a policy of 'self'.
      this.#worker = new Worker(new URL("./alarm-worker.js", import.meta.url), { type: "module" });
      this.#worker.onmessage = ring;
      this.#worker.onerror = warn;
    } catch {
      warn(); // a browser refuses a worker from another origin, such as a CDN
    }
  }

  /** Replaces any earlier setting. @param {number} seconds from now */
  set(seconds) {
    const ms = Math.max(0, Math.ceil(seconds * 1000));
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#ring, ms);
    this.#worker?.postMessage(ms);
  }

  destroy() {
    clearTimeout(this.#timer);
    this.#worker?.terminate();
  }
}
