// The entry skua2d/online: a client's connection to a match, and the match that a JavaScript host runs.
// It is handed worlds and imports no engine, so it works with any build of the module.
export { connect, Connection } from "./connection.js";
export { Delay, delayed } from "./delay.js";
export { inProcess, Match } from "./match.js";
export { randomKey } from "./route.js";
export { webSocket } from "./web-socket.js";

/** @typedef {import("./route.js").Wire} Wire */
/** @typedef {import("./route.js").Closing} Closing */
/** @typedef {import("./route.js").Listener} Listener */
/** @typedef {import("./route.js").Route} Route */
/** @typedef {import("./connection.js").ConnectOptions} ConnectOptions */
/** @typedef {import("./retries.js").Failure} Failure */
/** @typedef {import("./match.js").HostedGame} HostedGame */
/** @typedef {import("./match.js").Host} Host */
/** @typedef {import("./match.js").Link} Link */
