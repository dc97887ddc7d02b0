// The entry skua2d/colyseus: a whole host in one call, and its parts for a Colyseus server of your own.
export { MatchRoom, matchRoom } from "./match-room.js";
export { NamedRooms } from "./named-rooms.js";
export { ReplayFolder } from "./replays.js";
export { serve } from "./serve.js";
export { SignallingRoom } from "./signalling.js";

/** @typedef {import("./match-room.js").MatchRoomOptions} MatchRoomOptions */
/** @typedef {import("./named-rooms.js").NamedRoomsOptions} NamedRoomsOptions */
/** @typedef {import("./serve.js").RunningHost} RunningHost */
/** @typedef {import("./serve.js").ServeOptions} ServeOptions */
