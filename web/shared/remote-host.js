// A room on the game server that served this page.

/** @typedef {import("./link.js").Bytes} Bytes */

export class RemoteHost {
  #address;

  /**
   * @param {string} game
   * @param {string} room
   */
  constructor(game, room) {
    this.#address = new URL(location.pathname, location.origin.replace(/^http/, "ws"));
    this.#address.search = `game=${game}&room=${encodeURIComponent(room)}`;
  }

  /** The time of the screen's refresh, which is steadier than that at which the page gets to run. */
  pass() {
    return Number(document.timeline.currentTime) / 1000;
  }

  /**
   * @param {import("./link.js").Receiver} receive
   * @returns {import("./link.js").Wire}
   */
  connect(receive) {
    const socket = new WebSocket(this.#address);
    /** @type {Bytes[]} */
    const waiting = [];
    let reached = false;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      reached = true;
      for (const bytes of waiting.splice(0)) socket.send(bytes);
    };
    socket.onmessage = ({ data, timeStamp }) => {
      if (data instanceof ArrayBuffer) receive(new Uint8Array(data), timeStamp / 1000);
    };
    socket.onclose = ({ reason, timeStamp }) => receive({ reached, reason }, timeStamp / 1000);
    return {
      send(bytes) {
        if (socket.readyState === WebSocket.CONNECTING) waiting.push(bytes);
        else if (socket.readyState === WebSocket.OPEN) socket.send(bytes);
      },
      close: () => socket.close(),
    };
  }
}
