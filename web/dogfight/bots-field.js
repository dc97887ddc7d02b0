// The lobby's choice of how many bots to fly against offline.
import { find, make } from "../shared/dom.js";
import { clamp } from "../shared/paint.js";
import { recall, remember } from "../shared/storage.js";
import { MOST_BOTS } from "./practice.js";

const DEFAULT_BOTS = 3;

/** Fills the field, and returns a function that reads and remembers the choice. */
export function offerBots() {
  const [field, kept] = [find("#bots", HTMLSelectElement), recall("bots")];
  for (let count = 0; count <= MOST_BOTS; count++) field.append(make("option", {}, String(count)));
  field.selectedIndex = typeof kept === "number" ? clamp(Math.round(kept), 0, MOST_BOTS) : DEFAULT_BOTS;
  return () => {
    remember("bots", field.selectedIndex);
    return { bots: field.selectedIndex };
  };
}
