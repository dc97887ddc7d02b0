// The list of a room's players, from the confirmed state. Names only ever go in as text.
import { element, make } from "../shared/dom.js";
import { paintOf } from "../shared/seats.js";
import { timeText } from "./levels.js";

/** @typedef {{seat: number, name: string}} Player */

/** A name in its player's colour. @param {Player} player */
export function makeName({ seat, name }) {
  const made = make("bdi", { className: "player" }, name);
  made.style.setProperty("--paint", paintOf(seat));
  return made;
}

/** @param {import("./match.js").Hero} hero */
const progressOf = ({ stance, away, seconds, fish }) =>
  stance === "home" ? timeText(seconds) : away ? "away" : `${fish} fish`;

export class Roster {
  /** @type {Player[] | undefined} */
  #present;
  #shown = "";
  #announce;

  /** @param {(player: Player, words: string) => void} announce is told who comes and goes */
  constructor(announce) {
    this.#announce = announce;
  }

  /**
   * @param {import("./room-match.js").RoomMatch} match
   * @param {number} mySeat
   */
  show({ runners, confirmed }, mySeat) {
    if (!confirmed.begun) return; // a new level has no heroes before its first tick
    const rows = confirmed.heroes.flatMap((hero, seat) => {
      const name = runners.find((runner) => runner.seat === seat)?.name;
      const className = seat === mySeat ? "mine" : hero.away ? "away" : "";
      return name === undefined || hero.stance === "absent"
        ? []
        : [{ seat, name, className, progress: progressOf(hero) }];
    });
    const shown = JSON.stringify(rows);
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.#compare(rows.filter(({ seat }) => seat !== mySeat));
    element("players").replaceChildren(
      ...rows.map(({ className, progress, ...player }) =>
        make("tr", { className }, make("td", {}, makeName(player)), make("td", {}, progress)),
      ),
    );
  }

  /** @param {Player[]} present */
  #compare(present) {
    const before = this.#present ?? present;
    /** @type {(players: Player[], others: Player[]) => Player[]} */
    const without = (players, others) => players.filter(({ seat }) => !others.some((other) => other.seat === seat));
    for (const player of without(present, before)) this.#announce(player, "joined");
    for (const player of without(before, present)) this.#announce(player, "left");
    this.#present = present;
  }
}
