// What the page's parts share about the rules and the session library.

/** @typedef {import("../shared/start.js").Engine} Engine */
/** @typedef {ReturnType<Engine["dogfight"]["getSeats"]>[number]} Seat */
/** @typedef {ReturnType<typeof readLand>} Land */

/**
 * What an authority and its clients must agree on.
 * @param {Engine} skua
 */
export const rulesOf = ({ dogfight }) => ({ game: dogfight.game(), inputSize: dogfight.INPUT_SIZE });

/** @param {Engine} skua */
export const readLand = ({ dogfight }) => ({
  ...dogfight.getMap(),
  outline: dogfight.getTerrain(),
  runways: dogfight.getRunways(),
});
