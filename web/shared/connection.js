// Shows how a visit's connection is doing: its ping, who hosts the match, and the panel that says why it failed.
import { element, find, hashText, setText } from "./dom.js";

/** @typedef {import("./visit.js").Visit} Visit */

const NEW_MATCH = "The match was lost with its host, so this is a new one.";

export class ConnectionPanel {
  /** @type {number | undefined} the route's term when its host was last shown */
  #term;
  #visit;
  #announce;

  /**
   * @param {Visit} visit
   * @param {(news: string) => void} announce is told of a change of host or of match
   */
  constructor(visit, announce) {
    this.#visit = visit;
    this.#announce = announce;
  }

  /** Call it after each advance. */
  show() {
    const { connection, trouble } = this.#visit;
    const { info, live, newMatch } = connection;
    if (newMatch) this.#announce(NEW_MATCH);
    setText(element("ping"), live ? (info.roundTrip * 1000).toFixed(0) : "–");
    this.#showHost();
    if (trouble && element("trouble").hidden) find("#lobby", HTMLDialogElement).close(); // which would cover the panel
    element("trouble").hidden = !trouble;
    setText(element("trouble-title"), trouble?.title ?? "");
    setText(element("trouble-text"), trouble?.text ?? "");
    const { seat, tick, checkedTick, desyncs } = info;
    const checkedHash = hashText(info.checkedHash);
    Object.assign(element("network").dataset, { live, seat, tick, checkedTick, checkedHash, desyncs });
  }

  #showHost() {
    const { connection, route } = this.#visit;
    const { hosting, hostSeat, term } = route.inner ?? route;
    element("hosting").hidden = hostSeat === undefined;
    if (hostSeat === undefined) return;
    if (!connection.live) return setText(element("host"), "–");
    const name = hostSeat < 0 ? "a spectator" : connection.client.getPlayers()[hostSeat]?.name;
    if (!hosting && !name) return; // it is still on its way
    setText(element("host"), hosting ? "you" : `${name}`);
    if (this.#term !== undefined && this.#term !== term)
      this.#announce(hosting ? "You host the match now." : `The host is now ${name}.`);
    this.#term = term;
  }
}
