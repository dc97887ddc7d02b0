// All that one frame shows of a match, read once from the client. Poses are the smoothed ones.

/** @typedef {ReturnType<typeof readView>} View */
/** @typedef {View["pilots"][number]} Pilot */
/** @typedef {ReturnType<typeof readHappening>} Happening */

/**
 * @param {import("./rules.js").Engine} skua
 * @param {import("../shared/visit.js").Visit} visit
 */
export function readView({ dogfight }, { world, connection: { client, info, started } }) {
  const players = client.getPlayers();
  /** @param {import("../engine/index.js").Body | null} body */
  const poseOf = (body) => (body === null ? undefined : client.getPose(body));
  const pilots = (started ? dogfight.getSeats(world) : [])
    .map((state, seat) => ({
      ...state,
      seat,
      name: state.pilot === "bot" ? `Bot ${seat + 1}` : players[seat]?.name || `Pilot ${seat + 1}`,
      pose: poseOf(state.body),
      spin: state.body === null ? 0 : world.getBodyState(state.body).angularVelocity,
      wheelAngle: poseOf(state.frontWheel)?.angle ?? 0,
    }))
    .filter(({ pilot }) => pilot !== "nobody");
  return {
    pilots,
    mine: pilots.find(({ seat }) => seat === info.seat),
    bullets: (started ? dogfight.getBullets(world) : []).map(({ body, velocity }) => ({ ...poseOf(body), velocity })),
    crates: (started ? dogfight.getCrates(world) : []).flatMap((body) => poseOf(body) ?? []),
  };
}

/**
 * Gives a game event's kind its name.
 * @param {import("./rules.js").Engine} skua
 * @param {import("../engine/index.js").GameEvent} event
 */
export const readHappening = ({ dogfight }, event) => ({ ...event, kind: dogfight.EVENT_KINDS[event.kind] });
