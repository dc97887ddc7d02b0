// Usage: node players.js ROOMS PLAYERS URL... Fills rooms with clients that only send input, and prints a line each
// time that all of them have come to be in play.
import { colyseus } from "../../js/colyseus/client.js";
import { connect } from "../../js/online/index.js";
import hosted, { skua } from "./dogfight.js";

const FRAME_MS = 1000 / 60;
const CHANGE_CHANCE = 0.1; // of an input in a frame: several times a second

const [rooms, perRoom] = process.argv.slice(2, 4).map(Number);
const url = process.argv.slice(4);
const { game, inputSize } = hosted;
const players = [];
let wereLive = false;

setInterval(() => {
  // One room joins at a time, so that the joins do not time out behind each other.
  const mayJoin = players.at(-1)?.connection.started ?? true;
  for (let i = 0; mayJoin && i < perRoom && players.length < rooms * perRoom; i++) {
    const route = colyseus({ url, game: game.name, room: `bots-${Math.floor(players.length / perRoom)}` });
    const connection = connect(skua.createWorld(), { game, inputSize, inputOnly: true }, route);
    players.push({ connection, input: new Uint8Array(inputSize) });
  }
  for (const { connection, input } of players) {
    if (Math.random() < CHANGE_CHANCE) crypto.getRandomValues(input);
    connection.advance(input);
    if (connection.failure || connection.newMatch) throw new Error(connection.failure?.message ?? "a match was lost");
  }
  const areLive = players.length === rooms * perRoom && players.every(({ connection }) => connection.live);
  if (areLive && !wereLive) console.log("all play");
  wereLive = areLive;
}, FRAME_MS);
