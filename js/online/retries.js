// Decides whether and when a connection tries again, and how long it waits for an answer. Times are in seconds.

/** @typedef {import("./route.js").Closing} Closing */
/**
 * Why a connection has stopped for good.
 * @typedef {object} Failure
 * @property {"unreachable" | "refused" | "lost" | import("../dist/index.js").Ending} cause no host ever answered; the host turned
 *   the connection down; it did not come back in time; or how the session ended, such as "full" or "dismissed"
 * @property {string} message a sentence for the player
 */

/** @type {import("../dist/index.js").Ending[]} the link was at fault, so another may do better */
const PASSING_ENDINGS = ["left", "silent", "slow"];

const QUICK_SPAN = 6; // a killed host's match goes on elsewhere within 5 s
const QUICK_WAIT = 0.3;
const LATER_SHARE = 0.15; // of the outage so far, which makes the back-off exponential
const LONGEST_WAIT = 3;
const ABSENT_SPAN = 5; // where every attempt is turned down, a host is more likely absent than restarting
const STEADY_SPAN = 2; // a wire that carried data for less did not end the outage

export class Retries {
  /** @type {number | undefined} when the outage began */
  #since;
  #reached = false;
  /** Whether an attempt has met a silence that its route cannot explain, as from a host that is too busy to answer. */
  #mayBeBusy = false;
  #hurried = false;
  #unanswered = 0;
  #span;

  /** @param {number} span for which to try */
  constructor(span) {
    this.#span = span;
  }

  /**
   * How long the next attempt may go unanswered. It doubles, so that a slow network gets through in the end.
   * @param {number} first
   */
  openTimeout(first) {
    return first * 2 ** this.#unanswered;
  }

  /**
   * Judges an attempt that is over.
   * @param {object} attempt
   * @param {Closing} attempt.closing
   * @param {import("../dist/index.js").ClientInfo} attempt.info the client's
   * @param {number | undefined} attempt.heardFor the span from its first bytes to its last, if it had any
   * @param {boolean} attempt.timedOut
   * @param {boolean} attempt.started whether the client has ever had the match's world
   * @param {number} now
   * @returns {number | Failure} the wait before the next, or why there is none
   */
  after({ closing, info, heardFor, timedOut, started }, now) {
    const ended = info.phase === "ended";
    // A link that is too slow for the level would be as slow again.
    if (ended && (!PASSING_ENDINGS.includes(info.ending) || (info.ending === "slow" && !started)))
      return { cause: info.ending, message: `${started ? "The session ended" : "Could not join"}: ${info.reason}` };
    if (closing.final && !closing.reached)
      return { cause: "unreachable", message: `Could not connect${suffix(closing.reason)}` };
    if (closing.final) return { cause: "refused", message: `The host refused the connection${suffix(closing.reason)}` };

    const answered = heardFor !== undefined;
    if (answered && heardFor >= STEADY_SPAN) this.#since = undefined;
    const isFirst = this.#since === undefined;
    const outage = now - (this.#since ??= now);
    this.#reached ||= closing.reached || answered;
    this.#mayBeBusy ||= timedOut && !closing.reason;
    this.#unanswered = answered ? 0 : this.#unanswered + Number(timedOut);
    if (!this.#reached && outage >= Math.min(this.#mayBeBusy ? Infinity : ABSENT_SPAN, this.#span))
      return { cause: "unreachable", message: `No host answers${suffix(closing.reason)}` };
    if (outage >= this.#span)
      return started
        ? { cause: "lost", message: `The connection is lost${suffix(closing.reason)}` }
        : { cause: "refused", message: `Could not join${suffix(closing.reason)}` };

    // Two hosts that each point to the other must not make a tight loop.
    this.#hurried = isFirst || (Boolean(closing.moved) && (answered || !this.#hurried));
    if (this.#hurried) return 0;
    const wait = outage < QUICK_SPAN ? QUICK_WAIT : Math.min(outage * LATER_SHARE, LONGEST_WAIT);
    return wait * (0.5 + Math.random()); // so that a dead host's players do not all come at once
  }
}

/** @param {string | undefined} reason */
const suffix = (reason) => (reason ? `: ${reason}` : "");
