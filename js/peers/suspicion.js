// What a member makes of its host's silence, and of the signalling host's: when to ask for a poll, and what to say in it.

// In seconds. A host sends at every tick, and answers ten pings a second.
const SUSPICIOUS_SILENCE = 0.7;
const HEARD_LATELY = 0.4; // less than that by a trip to the signalling host, so that a dead host has no witness left
const ASK_INTERVAL = 0.3;
const STRANDED_AFTER = 10; // a connection's longest wait between attempts, and then a slow attempt
const LONGEST_POLL_GAP = 2.5; // while it asks: a hidden page does so once a second, and a poll may take another
const VERDICT_DEADLINE = 3; // a poll takes a second at most

export class Suspicion {
  #heard = -Infinity;
  /** Since when it has followed this host, awake and with signalling. */
  #since = 0;
  #polled = -Infinity;
  #nextAsk = 0;
  #verdictDue = Infinity;
  #clock;

  /** @param {import("../online/route.js").Clock} clock */
  constructor(clock) {
    this.#clock = clock;
  }

  noteNewHost() {
    [this.#heard, this.#since] = [-Infinity, this.#clock()];
    this.#nextAsk = this.#since + SUSPICIOUS_SILENCE;
  }

  notePacket() {
    this.#heard = this.#clock();
  }

  noteHangUp() {
    this.#heard = Math.min(this.#heard, this.#clock() - SUSPICIOUS_SILENCE);
  }

  /** Returns what it knows of the host. */
  notePoll() {
    const now = this.#clock();
    if (now - this.#polled > LONGEST_POLL_GAP) this.#since = now; // the silence was its own
    this.#polled = now;
    this.#verdictDue = now + VERDICT_DEADLINE;
    const stranded = now - Math.max(this.#heard, this.#since) > STRANDED_AFTER;
    return { isHeard: now - this.#heard < HEARD_LATELY, stranded };
  }

  /** A verdict has come, or the line has dropped. */
  stopWaiting() {
    this.#verdictDue = Infinity;
  }

  /**
   * @param {boolean} isHost
   * @returns {"ask" | "renew" | undefined} what is due: a poll, or another line to a signalling host that is silent
   */
  next(isHost) {
    const now = this.#clock();
    if (now > this.#verdictDue) return (this.stopWaiting(), "renew");
    if (isHost || now - this.#heard < SUSPICIOUS_SILENCE || now < this.#nextAsk) return undefined;
    this.#nextAsk = now + ASK_INTERVAL;
    this.#verdictDue = Math.min(this.#verdictDue, now + VERDICT_DEADLINE);
    return "ask";
  }
}
