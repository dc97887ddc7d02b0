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

export class Channel {
  /** @type {RTCDataChannel | undefined} */
  #data;
  /** Negotiation is asynchronous, and its steps must keep their order in both directions. */
  #steps = Promise.resolve();
  #stepsLeft = MOST_STEPS;
  #closed = false;
  #connection;
  #events;

  /**
   * @param {RTCPeerConnection} connection a new one, which this then owns
   * @param {ChannelEvents} events
   */
  constructor(connection, events) {
    this.#connection = connection;
    this.#events = events;
    connection.onicecandidate = ({ candidate }) => {
      if (candidate?.candidate) this.#then(() => events.signal({ candidate: candidate.toJSON() }));
    };
    connection.onconnectionstatechange = () => {
      if (!this.#closed && ["failed", "closed"].includes(connection.connectionState)) this.#lose();
    };
  }

  get isOpen() {
    return !this.#closed && this.#data?.readyState === "open";
  }

  isBackedUp() {
    return !this.isOpen || (this.#data?.bufferedAmount ?? 0) > MOST_BUFFERED;
  }

  offer() {
    this.#then(async () => {
      this.#createData();
      await this.#describe(await this.#connection.createOffer());
    });
  }

  /** @param {Step} step from the other end, which may send anything */
  negotiate({ description, candidate }) {
    if (this.#stepsLeft-- <= 0) return;
    this.#then(async () => {
      // One candidate that this end cannot use, such as one of another family, leaves the others.
      if (!description) return this.#connection.addIceCandidate(candidate).catch(() => {});
      await this.#connection.setRemoteDescription(description);
      if (description.type !== "offer" || this.#data) return;
      this.#createData();
      await this.#describe(await this.#connection.createAnswer());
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
    this.#connection.close();
  }

  /** @param {() => void | Promise<void>} step */
  #then(step) {
    this.#steps = this.#steps.then(() => (this.#closed ? undefined : step())).catch(() => this.#lose());
  }

  /** @param {RTCSessionDescriptionInit} description */
  async #describe({ type, sdp }) {
    await this.#connection.setLocalDescription({ type, sdp });
    if (!this.#closed) this.#events.signal({ description: { type, sdp } });
  }

  #createData() {
    const data = (this.#data = this.#connection.createDataChannel("skua", UNRELIABLE));
    data.binaryType = "arraybuffer";
    data.onopen = () => this.#closed || this.#events.open();
    data.onclose = () => this.#lose();
    data.onmessage = ({ data }) => {
      if (!this.#closed && typeof data !== "string") this.#events.receive(new Uint8Array(data));
    };
  }

  #lose() {
    if (this.#closed) return;
    this.close();
    this.#events.close();
  }
}
