// The timer of a match that a page hosts. A hidden page's own timers fire once a second, but a worker's keep time.

const WORKER = "onmessage = ({ data }) => { clearTimeout(self.timer); self.timer = setTimeout(postMessage, data, 0); }";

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
    // Made from text, it needs nothing of a bundler.
    const url = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));
    this.#worker = new Worker(url);
    this.#worker.onmessage = ring;
    URL.revokeObjectURL(url);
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
