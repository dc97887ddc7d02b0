// What the page's parts share about the rules and the session library.

/** @typedef {import("../shared/start.js").Engine} Engine */
/** @typedef {ReturnType<Engine["dogfight"]["getSeats"]>[number]} Seat */
/** @typedef {ReturnType<typeof readLand>} Land */

const ROOM_AIRPLANES = 4; // as in a room of skua-server

/**
 * What an authority and its clients must agree on.
 * @param {Engine} skua
 */
export const rulesOf = ({ dogfight }) => ({ game: dogfight.game(), inputSize: dogfight.INPUT_SIZE });

/**
 * The game as a JavaScript host runs it. It needs no page, so Node can host it too.
 * @param {Engine} skua
 * @param {number} airplanes the rules' own bots fly until there are this many
 * @returns {import("../../js/online/index.js").HostedGame}
 */
export const hostedDogfight = (skua, airplanes = ROOM_AIRPLANES) => ({
  ...rulesOf(skua),
  seats: skua.dogfight.SEATS,
  createWorld() {
    const world = skua.createWorld();
    skua.dogfight.start(world, { airplanes, seed: crypto.getRandomValues(new Uint32Array(1))[0] });
    return world;
  },
});

/** @param {Engine} skua */
export const readLand = ({ dogfight }) => ({
  ...dogfight.getMap(),
  outline: dogfight.getTerrain(),
  runways: dogfight.getRunways(),
});
