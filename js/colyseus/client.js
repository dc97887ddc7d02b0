// The entry skua2d/colyseus/client: the route to a match in a Colyseus room, for browsers and Node.
import { closingOf, JoinError, RoomFinder } from "./finder.js";
import { SESSION_MESSAGE } from "./protocol.js";

/** @typedef {import("@colyseus/sdk").Room} Room */
/** @typedef {import("./finder.js").Whereabouts & {game: string}} ColyseusOptions `game` is the room's type */

/**
 * The route to a room of `skua host`, or of your own Colyseus server.
 * @param {ColyseusOptions | (() => Promise<Room>)} where a room by its name; or your own matchmaking, which is called
 *   for each connection and reconnection
 * @returns {import("../online/route.js").Route}
 */
export function colyseus(where) {
  if (typeof where === "function") return { transport: "stream", open: (listener) => wireOf(where, listener) };
  if (typeof where?.game !== "string") throw new TypeError("game must be the game's name");
  const finder = new RoomFinder({ ...where, type: where.game });
  return { transport: "stream", open: (listener) => wireOf((signal) => finder.join(signal), listener) };
}

/**
 * @param {(signal: AbortSignal) => Promise<Room>} join
 * @param {import("../online/route.js").Listener} listener
 * @returns {import("../online/route.js").Wire}
 */
function wireOf(join, listener) {
  const closed = new AbortController();
  /** @type {Uint8Array[]} */
  const waiting = [];
  /** @type {Room | undefined} */
  let room;
  const hangUp = () => room?.connection.close();

  /** @param {Room} joined */
  function use(joined) {
    room = joined;
    room.reconnection.enabled = false; // a session starts afresh on each connection
    if (closed.signal.aborted) return hangUp();
    room.onMessage(SESSION_MESSAGE, listener.receive);
    room.onLeave((code, reason) => listener.close(closingOf(code, reason)));
    for (const bytes of waiting.splice(0)) room.sendBytes(SESSION_MESSAGE, bytes);
  }

  Promise.resolve(closed.signal)
    .then(join)
    .then(use, (error) => listener.close((error instanceof JoinError ? error : new JoinError(error)).closing));
  return {
    send(bytes) {
      if (!room) waiting.push(bytes);
      else if (room.connection.isOpen) room.sendBytes(SESSION_MESSAGE, bytes);
    },
    close() {
      closed.abort();
      hangUp();
    },
  };
}
