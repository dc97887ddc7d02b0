// The platformer as a JavaScript host runs it. The decisions are those of games/platformer/host.c, as on the server.
import { cycle } from "../shared/paint.js";
import { startLevel } from "./level.js";

/** @typedef {import("../shared/start.js").Engine} Engine */

/**
 * What an authority and its clients must agree on.
 * @param {Engine} skua
 */
export const rulesOf = ({ platformer }) => ({ game: platformer.game(), inputSize: platformer.INPUT_SIZE });

/**
 * @param {Engine} skua
 * @param {import("./levels.js").Level[]} levels
 * @returns {import("../../js/online/index.js").HostedGame}
 */
export function hostedPlatformer(skua, levels) {
  const seats = skua.platformer.ROOM_SEATS;
  /** @param {number} number */
  const build = (number) => startLevel(skua, cycle(levels, number - 1), seats).world;
  return {
    ...rulesOf(skua),
    seats,
    createWorld: () => build(1),
    host(authority) {
      const moderator = skua.createPlatformerModerator({ levelCount: levels.length });
      return () => {
        const { nextLevel } = moderator.update(authority);
        if (!nextLevel) return;
        const level = build(nextLevel);
        try {
          authority.changeWorld(level);
        } finally {
          level.destroy();
        }
      };
    },
  };
}
