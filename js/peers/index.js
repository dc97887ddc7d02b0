// The entry skua2d/peers: a match that one of its players hosts, over WebRTC. See docs/peers.md.
import { monotonicClock } from "../online/route.js";
import { Member } from "./member.js";
import { colyseusSignals } from "./signals.js";

/**
 * @typedef {object} PeerSettings
 * @property {import("../online/match.js").HostedGame} hosted for when this player hosts
 * @property {RTCIceServer[] | (() => RTCIceServer[])} [iceServers] STUN and TURN servers; a function is asked for each
 *   connection. With none, players reach each other only within one network
 * @property {RTCIceTransportPolicy} [iceTransportPolicy] "relay" hides the players' addresses from each other
 * @property {new (configuration?: any) => any} [RTCPeerConnection] in Node, that of `node-datachannel/polyfill`
 */
/** @typedef {import("../colyseus/finder.js").Whereabouts & PeerSettings} PeerOptions `url` is the signalling host's */
/**
 * @typedef {object} PeerStatus
 * @property {boolean} hosting whether the match runs in this page or process
 * @property {number} hostSeat the hosting player's seat, or -1 if that is a spectator or is not yet known
 * @property {number} term changes with each new host; 0 until there is one
 */
/** @typedef {import("../online/route.js").Route & Readonly<PeerStatus>} PeerRoute */

/**
 * The route to a room with no game server. The first to come hosts it, and when that player goes another takes over.
 * The engine must come from `init({ handover: true })`.
 * @param {PeerOptions} options
 * @returns {PeerRoute} for one `connect`
 */
export function peers(options) {
  const { hosted, iceServers = [], iceTransportPolicy = "all", RTCPeerConnection: given, ...where } = options;
  const Connection = given ?? globalThis.RTCPeerConnection;
  if (typeof hosted?.createWorld !== "function" || typeof hosted.game?.name !== "string")
    throw new TypeError("hosted must be a HostedGame, with a game and a function createWorld");
  if (!Connection)
    throw new TypeError(
      'There is no WebRTC here: give peers { RTCPeerConnection }, as from "node-datachannel/polyfill"',
    );
  const createConnection = () =>
    new Connection({ iceServers: typeof iceServers === "function" ? iceServers() : iceServers, iceTransportPolicy });
  createConnection().close(); // so that a bad ICE server is refused now, and not when the first guest calls
  const venue = { hosted, room: where.room, clock: monotonicClock, createConnection };
  return new Member(venue, colyseusSignals(where, hosted.game.name));
}
