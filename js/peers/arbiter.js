// Decides who hosts a room, on the signalling host. It remembers nothing that a poll of the members would not tell it
// again, so that host can restart in mid-match. It knows no sockets, and lasts until its last member leaves.
import { MOST_MEMBERS } from "./protocol.js";

/** @typedef {import("./protocol.js").Answer} Answer */
/** @typedef {import("./protocol.js").Reign} Reign */
/**
 * @typedef {object} Member
 * @property {string} id
 * @property {(message: import("./protocol.js").ToMember) => void} send
 * @property {Answer} [answer] to the running poll
 * @property {boolean} [absent] it missed a poll and has said nothing since, so none waits for it
 * @property {boolean} [far] its last answer took longer than a host is given, so as the host it gets a guest's time
 * @property {boolean} [returning] its first answer showed a match, so that began before this arbiter did
 */
/** @typedef {Answer & {id: string}} Vote */

// In ms. A guest asks only after the host has long been silent, so the host gets less time than the others, any of whom
// may hold the latest tick.
const HOST_DEADLINE = 400;
const GUEST_DEADLINE = 1000;
const POLL_GAP = 100; // however often members ask
const RECOVERY = 5000; // for all members to be back after a restart: see the longest wait in signals.js

/** @type {(value: unknown) => number} */
const count = (value) => (Number.isSafeInteger(value) && Number(value) > 0 ? Number(value) : 0);

/** A member may send anything. @type {(given: any) => Answer} */
const cleaned = ({ round, live, guests, term, tick, stranded, hidden }) => ({
  type: "answer",
  round,
  ...(typeof live?.host === "string" && { live: { host: live.host.slice(0, 64), term: count(live.term) } }),
  guests: Array.isArray(guests) ? guests.slice(0, MOST_MEMBERS) : [],
  term: count(term),
  tick: count(tick),
  stranded: stranded === true,
  hidden: hidden === true,
});

/** @param {Answer} answer */
const termOf = ({ term, live }) => Math.max(term, live?.term ?? 0);

/**
 * The first of those whose keys are highest, compared in order.
 * @type {<Item>(items: Item[], keys: (item: Item) => number[]) => Item | undefined}
 */
function best(items, keys) {
  /** @type {(a: number[], b: number[]) => number} */
  const compare = (a, b) => a.map((key, index) => (b[index] ?? 0) - key).find(Boolean) ?? 0;
  return items.toSorted((a, b) => compare(keys(a), keys(b)))[0];
}

/**
 * A match that is running goes on, and of two the one with more members, as after a restart of this host. If there is
 * none, or more members are cut off from it than are in it, whoever has the latest tick takes over.
 * @param {Vote[]} votes in the order of joining
 * @param {boolean} areAll whether every member has answered
 * @returns {Reign | {elected: string} | undefined}
 */
function decide(votes, areAll) {
  // A member that wakes from a stall takes old packets for new. So a host speaks only for the guests that have not
  // answered, and a guest does not speak for a host whose term is over.
  /** @param {Reign} reign */
  const size = ({ host, term }) => {
    const voters = votes.filter(({ live }) => live?.host === host && live.term === term);
    const silent = voters
      .find(({ id }) => id === host)
      ?.guests.filter((guest) => !votes.some(({ id }) => id === guest));
    return new Set([host, ...voters.map(({ id }) => id), ...(silent ?? [])]).size;
  };
  const lastTerm = Math.max(...votes.map(termOf));
  const running = best(
    votes.flatMap(({ id, live, tick }) =>
      live && (live.host === id || live.term === lastTerm) ? [{ ...live, tick }] : [],
    ),
    (reign) => [size(reign), reign.term, reign.tick],
  );
  const free = votes.filter(({ live }) => !live);
  const stranded = free.filter(({ stranded, term }) => stranded && term);
  if (running && stranded.length <= size(running)) return { host: running.host, term: running.term };
  const winner = best(running ? stranded : free, ({ term, tick, hidden }) => [term, tick, Number(!hidden)]);
  // A newcomer would start afresh, while a member that has only stalled may still have the match.
  return winner && (winner.term || areAll || winner.stranded) ? { elected: winner.id } : undefined;
}

export class Arbiter {
  /** @type {Map<string, Member>} */
  #members = new Map();
  /** @type {Reign | undefined} */
  #reign;
  #lastTerm = 0;
  #round = 0;
  /** @type {"idle" | "polling" | "resting"} */
  #phase = "idle";
  #askedAgain = false;
  #hostIsLate = false;
  /** @type {ReturnType<typeof setTimeout>[]} */
  #timers = [];
  /** @type {"open" | "due" | "over"} the search for a match that began before this arbiter did */
  #recovery = "open";
  #recoveryTimer = setTimeout(() => {
    if (this.#recovery !== "open") return;
    this.#recovery = [...this.#members.values()].some(({ returning }) => returning) ? "due" : "over";
  }, RECOVERY);

  get size() {
    return this.#members.size;
  }

  /** It takes the place of any member with its id. @param {Member} member */
  join(member) {
    this.#members.delete(member.id);
    this.#members.set(member.id, member);
    if (this.#phase === "polling") member.send({ type: "poll", round: this.#round });
    else this.#poll();
  }

  /** @param {Member} member */
  leave(member) {
    if (this.#members.get(member.id) !== member) return;
    this.#members.delete(member.id);
    if (this.#members.size) return this.#closeIfComplete();
    this.#enter("idle");
    clearTimeout(this.#recoveryTimer);
  }

  /** @type {(member: Member, message: any) => void} */
  receive(member, message) {
    if (this.#members.get(member.id) !== member) return;
    member.absent = false;
    if (message?.type === "ask" && this.#phase !== "polling") this.#poll();
    if (message?.type === "signal") this.#relay(member, message.to, message.data);
    if (message?.type !== "answer") return;
    const isInTime = message.round === this.#round && this.#phase === "polling";
    member.far = !isInTime || this.#hostIsLate;
    if (!isInTime) return;
    member.answer = cleaned(message);
    member.returning ??= termOf(member.answer) > 0;
    this.#closeIfComplete();
  }

  /** Guests have no business with each other. @type {(from: Member, to: unknown, data: unknown) => void} */
  #relay(from, to, data) {
    const host = this.#reign?.host;
    for (const { id, send } of this.#members.values()) {
      const isWanted = from.id === host ? id === (to ?? id) : id === host && id === to;
      if (isWanted && id !== from.id) send({ type: "signal", from: from.id, data });
    }
  }

  /** @type {(phase: "idle" | "polling" | "resting", ...timers: [() => void, number][]) => void} */
  #enter(phase, ...timers) {
    this.#timers.forEach(clearTimeout);
    this.#phase = phase;
    this.#timers = timers.map(([action, ms]) => setTimeout(action, ms));
  }

  #poll() {
    this.#askedAgain = this.#phase === "resting";
    if (this.#askedAgain) return;
    this.#round++;
    this.#hostIsLate = false;
    const giveUpOnHost = () => ((this.#hostIsLate = true), this.#closeIfComplete());
    this.#enter("polling", [giveUpOnHost, HOST_DEADLINE], [() => this.#close(), GUEST_DEADLINE]);
    for (const member of this.#members.values()) member.answer = undefined;
    for (const { send } of this.#members.values()) send({ type: "poll", round: this.#round });
  }

  #closeIfComplete() {
    if (this.#phase !== "polling") return;
    /** @param {Member} member */
    const isAwaited = ({ id, answer, absent, far }) =>
      !answer && (id === this.#reign?.host ? far || !this.#hostIsLate : !absent);
    if (![...this.#members.values()].some(isAwaited)) this.#close();
  }

  /**
   * After a restart members come back in any order. Neither a newcomer's fresh match nor the first with a world may
   * take the place of the match that they had.
   * @param {Vote[]} votes
   */
  #decide(votes) {
    const areAll = votes.length === this.#members.size;
    const returning = this.#recovery === "over" ? [] : votes.filter(({ id }) => this.#members.get(id)?.returning);
    const outcome = decide(returning.length ? returning : votes, areAll);
    if (this.#recovery === "open" && !returning.length) return outcome;
    if (this.#recovery === "open" && (!outcome || "elected" in outcome)) return undefined;
    this.#recovery = "over";
    return outcome;
  }

  #close() {
    const rested = () => (this.#enter("idle"), this.#askedAgain && this.#poll());
    this.#enter("resting", [rested, POLL_GAP]);
    const members = [...this.#members.values()];
    for (const member of members) member.absent = !member.answer;
    const votes = members.flatMap(({ id, answer }) => (answer ? [{ ...answer, id }] : []));
    this.#lastTerm = Math.max(this.#lastTerm, ...votes.map(termOf));
    const outcome = this.#decide(votes);
    if (!outcome) return;
    const isNew = "elected" in outcome;
    const reign = (this.#reign = isNew ? { host: outcome.elected, term: ++this.#lastTerm } : outcome);
    const electors = votes.filter(({ id, term }) => term && id !== reign.host).map(({ id }) => id);
    for (const { id, send } of members) send({ type: "verdict", ...reign, you: id, ...(isNew && { electors }) });
  }
}
