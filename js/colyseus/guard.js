// Stands between a room and its clients' messages. Colyseus 0.18 lets an exception in decoding or handling one end
// the process, and its own limit on their rate drops a client whose stalled link delivers a backlog.
import { logger } from "@colyseus/core";
import { CLOSE } from "./protocol.js";
import { TokenBucket } from "./token-bucket.js";

export const BURST_SECONDS = 4; // of the allowed rate, which may come at once

/** @type {WeakSet<object>} */
const guarded = new WeakSet();

/**
 * Drops a client that sends too often, or whose message throws. Only the first call for a room counts.
 * @param {import("@colyseus/core").Room} room
 * @param {number} rate messages a second
 */
export function guardMessages(room, rate) {
  if (guarded.has(room)) return;
  guarded.add(room);
  /** @type {WeakMap<object, TokenBucket>} */
  const buckets = new WeakMap();
  const handle = room["_onMessage"].bind(room);
  room["_onMessage"] = (/** @type {import("@colyseus/core").Client} */ client, /** @type {Buffer} */ bytes) => {
    if (!buckets.has(client)) buckets.set(client, new TokenBucket(rate, rate * BURST_SECONDS));
    const drop = (/** @type {string} */ reason) => room.kickClient(client.sessionId, CLOSE.misbehaved, reason);
    if (!buckets.get(client)?.take()) return drop(`more than ${rate} messages a second`);
    try {
      handle(client, bytes);
    } catch (error) {
      logger.warn(`${room.roomName}: dropped a client whose message threw ${JSON.stringify(String(error))}`);
      drop("a malformed message");
    }
  };
}
