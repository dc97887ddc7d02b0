// An authority in this page. Its bots join it as players do, so the page's client has to predict them, and mend its
// mistakes, just as it does online.
import { sendAll } from "../shared/link.js";
import { rulesOf } from "./rules.js";

/** @typedef {import("./rules.js").Engine} Engine */
/** @typedef {import("../shared/link.js").Receiver} Receiver */

const BOT_NAMES = ["Tern", "Petrel", "Gannet", "Fulmar", "Puffin", "Auk", "Kittiwake"];
const LONGEST_FRAME = 0.25; // s; for the rest of a longer gap, as in a hidden tab, the match stands still
const AIRBORNE = 8; // m: the bots hold their fire until the player has once been this high

export const MOST_BOTS = BOT_NAMES.length;

export class LocalHost {
  /** The page's time, and that of the authority, which follows it a tick at a time. */
  #now = 0;
  #time = 0;
  /** @type {Map<import("../engine/index.js").Peer, Receiver>} */
  #peers = new Map();
  #truce = true;
  #skua;
  #world;
  #authority;
  #bots;

  /**
   * @param {Engine} skua
   * @param {number} bots
   */
  constructor(skua, bots) {
    this.#skua = skua;
    this.#world = skua.createWorld();
    skua.dogfight.start(this.#world, { seed: crypto.getRandomValues(new Uint32Array(1))[0] });
    this.#authority = this.#world.createAuthority({ ...rulesOf(skua), seats: skua.dogfight.SEATS }, 0);
    this.#bots = BOT_NAMES.slice(0, bots).map((name) => {
      const world = skua.createWorld();
      const client = world.createClient({ ...rulesOf(skua), name, inputOnly: true }, 0);
      return { world, client, wire: this.connect((parcel, now) => "reason" in parcel || client.receive(parcel, now)) };
    });
  }

  /** @param {number} seconds */
  pass(seconds) {
    return (this.#now += Math.min(seconds, LONGEST_FRAME));
  }

  /**
   * @param {Receiver} receive
   * @returns {import("../shared/link.js").Wire}
   */
  connect(receive) {
    const peer = this.#authority.connect("stream", this.#time);
    this.#peers.set(peer, receive);
    return {
      send: (bytes) => this.#authority.receive(peer, bytes, this.#time),
      close: () => this.#peers.delete(peer) && this.#authority.disconnect(peer),
    };
  }

  /**
   * Goes a tick at a time, so that the bots fly as well at any frame rate.
   * @param {number} now
   * @param {(time: number) => void} before is called before each tick, for what is due on the wire by then
   */
  run(now, before) {
    for (let due; (due = this.#authority.getInfo().nextTime) <= now;) {
      this.#time = Math.max(this.#time, due);
      before(this.#time);
      this.#flyBots();
      this.#authority.advance(this.#time);
      for (const [peer, receive] of this.#peers)
        sendAll(
          () => this.#authority.take(peer),
          (bytes) => receive(bytes, this.#time),
        );
    }
  }

  #flyBots() {
    const rules = this.#skua.dogfight;
    this.#truce &&= !this.#isPlayerReady();
    for (const { client, wire } of this.#bots) {
      const { seat } = client.getInfo();
      const input = seat < 0 ? {} : rules.botInput(this.#world, seat);
      client.advance(rules.encodeInput(this.#truce ? { ...input, fire: false } : input), this.#time);
      sendAll(() => client.take(), wire.send);
    }
  }

  /** Says whether the player, who connects after the bots, has taken off or only watches. */
  #isPlayerReady() {
    const peer = [...this.#peers.keys()][this.#bots.length];
    if (peer === undefined) return false;
    const { joined, seat } = this.#authority.getPeer(peer);
    return joined && (this.#skua.dogfight.getSeats(this.#world)[seat]?.altitude ?? Infinity) > AIRBORNE;
  }

  destroy() {
    for (const { client, world } of this.#bots) for (const part of [client, world]) part.destroy();
    this.#authority.destroy();
    this.#world.destroy();
  }
}
