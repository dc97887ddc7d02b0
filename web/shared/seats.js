// The colour by which each player is known.
import { cycle } from "./paint.js";

const PAINTS = ["#e5533d", "#f2c14e", "#9b6ff0", "#2fb873", "#f58fc6", "#2f6fe0", "#f58a2e", "#3fd0d4"];

/** @param {number} seat */
export const paintOf = (seat) => cycle(PAINTS, seat);
