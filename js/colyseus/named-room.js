// Makes any Colyseus room one that is found by its name: only NamedRooms can open it, and it follows its lease.
import { logger, ServerError } from "@colyseus/core";
import { guardMessages } from "./guard.js";
import { CLOSE } from "./protocol.js";

/** @typedef {import("@colyseus/core").Room} Room */
/** @typedef {(new () => Room) & Pick<typeof import("@colyseus/core").Room, "onAuth">} RoomClass */

export const RESERVATION_SECONDS = 10; // from the answer to a join until its WebSocket must have come
const FORBIDDEN = 403;

/** The right to open a room. A client's options are JSON, so they can never hold one. */
export class Permit {
  /** @param {import("./lease.js").Lease | undefined} lease */
  constructor(lease) {
    this.lease = lease;
  }
}

/**
 * @param {RoomClass} Base
 * @param {number} rate a client's messages a second
 * @returns {RoomClass}
 */
export function named(Base, rate) {
  return class extends Base {
    /** @type {import("./lease.js").Lease | undefined} */
    #lease;
    #name = "";

    /** @param {{room: string, permit?: unknown}} options */
    async onCreate(options) {
      if (!(options.permit instanceof Permit)) throw new ServerError(FORBIDDEN, "this room is joined by its name");
      this.#lease = options.permit.lease;
      this.#name = `${this.roomName}/${options.room}`;
      this.seatReservationTimeout = RESERVATION_SECONDS;
      guardMessages(this, rate);
      await this.setPrivate(); // which hides it from Colyseus's own matchmaking
      await super.onCreate?.(options);
    }

    async onBeforeShutdown() {
      if (!this.#lease) return super.onBeforeShutdown();
      if (!(await this.#lease.handOver())) logger.error(`${this.#name}: Redis did not take the last checkpoint`);
      await this.disconnect(CLOSE.moved);
    }
  };
}
