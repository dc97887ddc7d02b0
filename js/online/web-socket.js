// The route to a server that speaks Skua's protocol over a plain WebSocket, as skua-server does.

// From the IANA registry of WebSocket close codes.
const POLICY_VIOLATION = 1008;
const TOO_BIG = 1009;
const SERVICE_RESTART = 1012;

/** @typedef {new (url: string) => any} SocketClass the standard WebSocket, or one like it, such as that of `ws` */

/** @param {string | URL} url */
function addressOf(url) {
  const base = globalThis.location?.href;
  let address;
  try {
    address = new URL(url, base);
  } catch (cause) {
    throw new TypeError(`"${url}" is not a URL`, { cause });
  }
  address.protocol = address.protocol.replace(/^http/, "ws");
  address.hash = "";
  if (!/^wss?:$/.test(address.protocol))
    throw new TypeError(`"${url}" must start with ws://, wss://, http:// or https://`);
  return address.href;
}

/**
 * @param {string | URL} url such as "wss://example.com/?game=sumo&room=a"; in a page it may be relative
 * @param {{WebSocket?: SocketClass}} [options] Node before 22 has no WebSocket of its own
 * @returns {import("./route.js").Route}
 */
export function webSocket(url, { WebSocket: Socket = globalThis.WebSocket } = {}) {
  if (!Socket) throw new TypeError('There is no WebSocket here: give webSocket the option { WebSocket }, as from "ws"');
  const address = addressOf(url);
  return { transport: "stream", open: (listener) => wireOf(new Socket(address), listener) };
}

/**
 * @param {WebSocket} socket
 * @param {import("./route.js").Listener} listener
 * @returns {import("./route.js").Wire}
 */
function wireOf(socket, listener) {
  /** @type {import("./route.js").Packet[]} */
  const waiting = [];
  let [reached, heard] = [false, false];
  socket.binaryType = "arraybuffer";
  socket.onopen = () => {
    reached = true;
    for (const bytes of waiting.splice(0)) socket.send(bytes);
  };
  socket.onmessage = ({ data }) => {
    if (typeof data === "string") return;
    heard = true;
    listener.receive(new Uint8Array(data));
  };
  // Node 22's own WebSocket gives no close after a failure to connect, and `ws` throws an error that has no handler.
  socket.onerror = () => reached || listener.close({ reached });
  socket.onclose = ({ code, reason }) => {
    // Once the session has spoken, its own farewell says whether to come back: a slow link breaks a policy too.
    const final = code === TOO_BIG || (code === POLICY_VIOLATION && !heard);
    listener.close({ reached, reason, final, moved: code === SERVICE_RESTART });
  };
  return {
    send(bytes) {
      if (socket.readyState === socket.CONNECTING) waiting.push(bytes);
      else if (socket.readyState === socket.OPEN) socket.send(bytes);
    },
    close() {
      socket.onerror = () => {}; // closing a socket that is not yet open is an error too
      socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}
