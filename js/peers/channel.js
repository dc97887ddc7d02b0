// One WebRTC connection with one data channel, which loses and reorders packets as UDP does. The guest makes the offer.

/** @typedef {import("../online/route.js").Packet} Packet */
/** @typedef {Omit<import("./protocol.js").Negotiation, "call">} Step */
/**
 * None is called from within a call on the channel, or after it is closed.
 * @typedef {object} ChannelEvents
 * @property {(step: Step) => void} signal is to be passed to the other end's `negotiate`
 * @property {() => void} open
 * @property {(bytes: Uint8Array) => void} receive
 * @property {() => void} close
 */

// Both ends make the channel, which saves the round trip of announcing it.
const UNRELIABLE = { negotiated: true, id: 0, ordered: false, maxRetransmits: 0 };
const MOST_BUFFERED = 16384; // bytes: beyond this, SCTP's congestion control is holding packets back
const MOST_STEPS = 100; // a description, and far more candidates than any machine has
const MOST_OFFER = 4096; // characters; a browser's has about 500
const MOST_PACKET = 1200; // bytes, as in a session. WebRTC lets a message have 256 KiB

/**
 * Whether a description offers one data channel and nothing else. An answer grows with its offer, and the signalling
 * host drops a member whose message is too large.
 * @param {any} description
 */
export const isPlainOffer = ({ sdp }) =>
  typeof sdp === "string" && sdp.length <= MOST_OFFER && sdp.match(/^m=\w*/gm)?.join() === "m=application";

export class Channel {
  /** @type {RTCDataChannel | undefined} */
  #data;
  /** Negotiation is asynchronous, and its steps must keep their order in both directions. */
  #steps = Promise.resolve();
  #stepsLeft = MOST_STEPS;
  /** @type {RTCIceCandidateInit[] | undefined} until the other end's description is set */
  #untold = [];
  #closed = false;
  /** @type {RTCPeerConnection | undefined} */
  #connection;
  #events;

  /**
   * @param {() => RTCPeerConnection} createConnection
   * @param {ChannelEvents} events
   */
  constructor(createConnection, events) {
    this.#events = events;
    try {
      const connection = (this.#connection = createConnection());
      connection.onicecandidate = ({ candidate }) => {
        if (candidate?.candidate) this.#then(() => this.#tell(candidate.toJSON()));
      };
      connection.onconnectionstatechange = () => {
        if (!this.#closed && ["failed", "closed"].includes(connection.connectionState)) this.#lose();
      };
    } catch (error) {
      // A browser allows a page only so many, and the game's function for ICE servers may throw.
      console.error(error); // and the first step closes the channel
    }
  }

  get isOpen() {
    return !this.#closed && this.#data?.readyState === "open";
  }

  isBackedUp() {
    return !this.isOpen || (this.#data?.bufferedAmount ?? 0) > MOST_BUFFERED;
  }

  offer() {
    this.#then(async (connection) => {
      this.#createData(connection);
      await this.#describe(connection, await connection.createOffer());
    });
  }

  /** @param {Step} step from the other end, which may send anything */
  negotiate({ description, candidate }) {
    if (this.#stepsLeft-- <= 0) return;
    this.#then(async (connection) => {
      // One candidate that this end cannot use, such as one of another family, leaves the others.
      if (!description) return connection.addIceCandidate(candidate).catch(() => {});
      await connection.setRemoteDescription(description);
      const untold = this.#untold ?? [];
      this.#untold = undefined;
      for (const own of untold) this.#then(() => this.#tell(own));
      if (description.type !== "offer" || this.#data) return;
      this.#createData(connection);
      await this.#describe(connection, await connection.createAnswer());
    });
  }

  /** @param {Packet} bytes are dropped if they would have to wait */
  send(bytes) {
    if (this.isBackedUp()) return;
    try {
      this.#data?.send(bytes);
    } catch {
      this.#then(() => this.#lose()); // its state lags behind the transport's
    }
  }

  close() {
    if (this.#closed) return;
    this.#closed = true;
    this.#connection?.close();
  }

  /** @param {(connection: RTCPeerConnection) => void | Promise<void>} step */
  #then(step) {
    const take = () => (this.#connection && !this.#closed ? step(this.#connection) : this.#lose());
    this.#steps = this.#steps.then(take).catch(() => this.#lose());
  }

  /** @type {(connection: RTCPeerConnection, description: RTCSessionDescriptionInit) => Promise<void>} */
  async #describe(connection, { type, sdp }) {
    await connection.setLocalDescription({ type, sdp });
    if (!this.#closed) this.#events.signal({ description: { type, sdp } });
  }

  /**
   * Given a candidate sooner, the host could start DTLS before this end is ready, and would try again only after 1 s.
   * @param {RTCIceCandidateInit} candidate
   */
  #tell(candidate) {
    if (this.#untold) this.#untold.push(candidate);
    else this.#events.signal({ candidate });
  }

  /** @param {RTCPeerConnection} connection */
  #createData(connection) {
    const data = (this.#data = connection.createDataChannel("skua", UNRELIABLE));
    data.binaryType = "arraybuffer";
    data.onopen = () => this.#closed || this.#events.open();
    data.onclose = () => this.#lose();
    data.onmessage = ({ data }) => {
      if (!this.#closed && data.byteLength <= MOST_PACKET) this.#events.receive(new Uint8Array(data));
    };
  }

  #lose() {
    if (this.#closed) return;
    this.close();
    this.#events.close();
  }
}
