// Usage: node peer.js URL ROOM KEY. One player of a room of peers, in a process of its own so that it can be killed. It
// scores all the time, and prints a line of JSON for each hash that it has checked.
import { RTCPeerConnection } from "node-datachannel/polyfill";
import { init } from "../../js/dist/index.js";
import { connect } from "../../js/online/index.js";
import { peers } from "../../js/peers/index.js";

await init({ handover: true }); // before the game asks for the default engine
const { default: hosted, Input, rules, skua, State } = await import("./game.js");

const [url, room, key] = process.argv.slice(2);
const route = peers({ url, room, hosted, RTCPeerConnection });
const connection = connect(skua.createWorld(), { ...rules, key }, route);
let printed;

const timer = setInterval(() => {
  const {
    checkedTick: tick,
    checkedHash,
    seat,
    desyncs,
    eventGaps,
  } = connection.advance(Input.encode({ score: true }));
  if (connection.failure) (console.log(JSON.stringify({ failure: connection.failure })), clearInterval(timer));
  if (!connection.live || `${route.term} ${tick}` === printed) return;
  printed = `${route.term} ${tick}`;
  const { match, seats } = connection.client.readConfirmed((world) => State.decode(world.getData()));
  const [hash, scores] = [String(checkedHash), seats.map(({ score }) => score)];
  const { hosting, hostSeat, term } = route;
  console.log(JSON.stringify({ tick, hash, seat, desyncs, eventGaps, match, scores, hosting, hostSeat, term }));
}, 20);

process.once("SIGTERM", () => (clearInterval(timer), connection.leave()));
