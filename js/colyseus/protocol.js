// What the two ends of a Colyseus connection agree on. It imports nothing, so browsers and hosts share it.

/** A client posts a JoinRequest here. It gets a JoinAnswer, or an error status with `{ message }`. */
export const JOIN_PATH = "/skua/join";

/**
 * @typedef {object} JoinRequest
 * @property {string} type the kind of room, such as a game's name
 * @property {string} room
 * @property {object} [options] for the room's onAuth and onJoin
 * @property {string} [missed] the address of a host that the client has just lost, or could not reach
 */
/** @typedef {{name: string, sessionId: string, roomId: string, publicAddress?: string}} Reservation Colyseus's */
/** @typedef {{reservation: Reservation} | {elsewhere: string}} JoinAnswer */

/** The type of the Colyseus messages that carry a session's bytes. */
export const SESSION_MESSAGE = "$";

/** WebSocket close codes: the first three from RFC 6455 and the IANA registry, and then Colyseus's own. */
export const CLOSE = /** @type {const} */ ({
  ended: 1000,
  failed: 1011,
  moved: 1012,
  dismissed: 4000,
  shutdown: 4001,
  misbehaved: 4002,
});

export const NAME_RULE = "1 to 64 ASCII letters, digits, hyphens and underscores";

/** @type {(name: unknown) => name is string} */
export const isRoomName = (name) => typeof name === "string" && /^[\w-]{1,64}$/.test(name);
