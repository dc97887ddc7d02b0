// Makes any Colyseus room one that is found by its name: only NamedRooms can open it, and it follows its lease.
import { logger, ServerError } from "@colyseus/core";
import { guardMessages } from "./guard.js";
import { CLOSE } from "./protocol.js";
import { Refusal } from "./refusal.js";

/** @typedef {import("@colyseus/core").Room} Room */
/** @typedef {(new () => Room) & Pick<typeof import("@colyseus/core").Room, "onAuth">} RoomClass */

export const RESERVATION_SECONDS = 10; // from the answer to a join until its WebSocket must have come
const [FORBIDDEN, UNAVAILABLE] = [403, 503];

/** The right to open a room. A client's options are JSON, so they can never hold one. */
export class Permit {
  /**
   * @param {import("./lease.js").Lease | undefined} lease
   * @param {(roomId: string) => void} onClosing
   */
  constructor(lease, onClosing) {
    this.lease = lease;
    this.onClosing = onClosing;
  }
}

/**
 * @param {RoomClass} Base
 * @param {number} rate a client's messages a second
 * @returns {RoomClass}
 */
export function named(Base, rate) {
  return class extends Base {
    /** @type {Permit | undefined} until the room closes */
    #permit;
    #name = "";

    /** @param {{room: string, permit?: unknown}} options */
    async onCreate(options) {
      if (!(options.permit instanceof Permit)) throw new ServerError(FORBIDDEN, "this room is joined by its name");
      this.#permit = options.permit;
      this.#name = `${this.roomName}/${options.room}`;
      this.seatReservationTimeout = RESERVATION_SECONDS;
      guardMessages(this, rate);
      await this.setPrivate(); // which hides it from Colyseus's own matchmaking
      await super.onCreate?.(options);
    }

    /** @type {NonNullable<Room["onJoin"]>} */
    onJoin(client, options, auth) {
      if (!this.#permit) throw new ServerError(UNAVAILABLE, "the room is closing");
      return super.onJoin?.(client, options, auth);
    }

    /**
     * Colyseus keeps a disconnected room, and lets clients in, while any seat is reserved. Its name is free at once.
     * @param {number} [code]
     */
    disconnect(code) {
      this.#permit?.onClosing(this.roomId);
      this.#permit = undefined;
      // Colyseus disposes of no room that has this timer, and leaves a cancelled one in place when autoDispose goes off.
      clearTimeout(this["_autoDisposeTimeout"]);
      this["_autoDisposeTimeout"] = undefined;
      return super.disconnect(code);
    }

    async onBeforeShutdown() {
      const lease = this.#permit?.lease;
      if (lease && !(await lease.handOver())) logger.error(`${this.#name}: Redis did not take the last checkpoint`);
      this.#dropReservations();
      await (lease ? this.disconnect(CLOSE.moved) : super.onBeforeShutdown());
    }

    /** A shutdown would wait until each had run out, for a client that may never come. Colyseus has no call for this. */
    #dropReservations() {
      for (const [sessionId, timer] of Object.entries(this["_reservedSeatTimeouts"])) {
        const [, , , awaitsReconnection] = this["_reservedSeats"][sessionId] ?? [];
        if (awaitsReconnection) continue;
        clearTimeout(timer);
        delete this["_reservedSeats"][sessionId];
      }
    }
  };
}

/**
 * Runs the room's static onAuth as Colyseus would, before any room opens, and returns what becomes `client.auth`.
 * @type {(Room: RoomClass, options: object, context: import("@colyseus/core").AuthContext) => Promise<unknown>}
 */
export async function authenticate(Room, options, context) {
  let result;
  try {
    result = await Room.onAuth(/** @type {string} */ (context.token), options, context);
  } catch (error) {
    throw new Refusal("auth", error instanceof Error ? error.message : "not signed in");
  }
  if (!result) throw new Refusal("auth", "not signed in");
  return result === true ? undefined : result;
}
