// The room in which players find each other when one of them hosts. It passes on their WebRTC offers, and says who is
// the host. No byte of the match goes through it.
import { Room, ServerError } from "@colyseus/core";
import { createHash } from "node:crypto";
import { Arbiter } from "../peers/arbiter.js";
import { MOST_MEMBERS, SIGNALLING } from "../peers/protocol.js";
import { CLOSE } from "./protocol.js";

/** @typedef {import("@colyseus/core").Client} Client */

const BAD_REQUEST = 400;
const MOST_TEXT = 64; // characters of a key, or of a game's name
const ID_DIGITS = 32; // 128 bits

/** @type {(value: unknown) => value is string} */
const isText = (value) => typeof value === "string" && value.length > 0 && value.length <= MOST_TEXT;

export class SignallingRoom extends Room {
  maxClients = MOST_MEMBERS;
  /** @type {Map<string, Arbiter>} by game, since each has its own rooms */
  #arbiters = new Map();
  /** @type {Map<Client, {game: string, member: import("../peers/arbiter.js").Member}>} */
  #joined = new Map();
  #name = "";

  /** @param {{room: string}} options */
  onCreate({ room }) {
    this.#name = room;
    this.onMessage(SIGNALLING, (client, message) => {
      const joined = this.#joined.get(client);
      if (joined) this.#arbiters.get(joined.game)?.receive(joined.member, message);
    });
  }

  /**
   * Who a player is. Override it to use what your `onAuth` has verified.
   * @param {Client} client
   * @param {{key: string}} options the key of its connection
   */
  keyOf(client, { key }) {
    return key;
  }

  /** @type {(client: Client, options: {game?: unknown, key?: unknown}) => void} */
  onJoin(client, options) {
    const { game, key } = options;
    if (!isText(game) || !isText(key))
      throw new ServerError(BAD_REQUEST, `a game's name and a key, of 1 to ${MOST_TEXT} characters, are needed`);
    // Other players learn the id, and must not get the key from it, or know the player again in another room.
    const named = JSON.stringify([game, this.#name, this.keyOf(client, { ...options, key })]);
    const id = createHash("sha256").update(named).digest("hex").slice(0, ID_DIGITS);
    const arbiter = this.#arbiters.get(game) ?? new Arbiter();
    const member = { id, send: (/** @type {object} */ message) => client.send(SIGNALLING, message) };
    for (const [other, joined] of this.#joined)
      if (joined.member.id === id) other.leave(CLOSE.dismissed, "another connection took the seat");
    this.#arbiters.set(game, arbiter);
    this.#joined.set(client, { game, member });
    arbiter.join(member);
  }

  /** @param {Client} client */
  onLeave(client) {
    const joined = this.#joined.get(client);
    const arbiter = joined && this.#arbiters.get(joined.game);
    this.#joined.delete(client);
    if (!arbiter) return;
    arbiter.leave(joined.member);
    if (!arbiter.size) this.#arbiters.delete(joined.game);
  }
}
