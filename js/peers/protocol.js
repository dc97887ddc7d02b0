// What the members of a room and their signalling host say to each other. docs/peers.md tells the story.

/** The signalling room's type in Colyseus, and that of its messages. */
export const SIGNALLING = "skua-signalling";

/** The most seats of a session, and its usual spectators. */
export const MOST_MEMBERS = 80;

/**
 * Who hosts. A term is one member's time as the host, and each election starts a later one.
 * @typedef {{term: number, host: string}} Reign
 */

/**
 * A member's answer to a poll.
 * @typedef {object} Answer
 * @property {"answer"} type
 * @property {number} round the poll's
 * @property {Reign} [live] if it hosts, or has just heard its host
 * @property {string[]} guests that it has just heard, if it hosts
 * @property {number} term that its world is from, or 0 if it has none
 * @property {number} tick the last that it has. Unless it is live, it takes no more until the verdict
 * @property {boolean} stranded it has long failed to reach the host
 * @property {boolean} hidden its page is
 */

/**
 * What two members exchange through the host. A `call` numbers the guest's attempts to connect.
 * @typedef {{call: number, description?: RTCSessionDescriptionInit, candidate?: RTCIceCandidateInit}} Negotiation
 * @typedef {{seats: (string | null)[]}} Roster the id of the member that last held each seat
 * @typedef {{left: true}} Farewell a guest gives up its seat. Closing a connection drops the packet that says so
 */

/**
 * A signal without `to` is the host's, for everyone.
 * @typedef {Negotiation | Roster | Farewell} Signal
 * @typedef {{type: "ask"} | Answer | {type: "signal", to?: string, data: Signal}} FromMember
 */

/**
 * If a host is newly elected, `electors` has the members that are about to call it.
 * @typedef {Reign & {type: "verdict", you: string, electors?: string[]}} Verdict
 * @typedef {{type: "poll", round: number} | Verdict | {type: "signal", from: string, data: any}} ToMember
 */
