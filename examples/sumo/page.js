// Predicts the game, so that the keys act at once however far away the server is, and draws it.
import { colyseus } from "../../js/colyseus/client.js";
import { connect } from "../../js/online/index.js";
import { game, Input, inputSize, RING, skua, State, WRESTLER } from "./game.js";

const world = skua.createWorld();
const room = new URLSearchParams(location.search).get("room") ?? "default";
const connection = connect(world, { game, inputSize }, colyseus({ game: game.name, room }));
const { client } = connection;
onpagehide = ({ persisted }) => persisted || connection.leave(); // or the wrestler would stand there for half a minute

const keys = new Set();
onkeydown = ({ key }) => keys.add(key);
onkeyup = ({ key }) => keys.delete(key);
onblur = () => keys.clear();
const axis = (/** @type {string} */ less, /** @type {string} */ more) => +keys.has(more) - +keys.has(less);

const status = /** @type {HTMLElement} */ (document.querySelector("output"));
const pen = /** @type {CanvasRenderingContext2D} */ (document.querySelector("canvas")?.getContext("2d"));
const half = pen.canvas.width / 2;
pen.setTransform(half / RING, 0, 0, -half / RING, half, half);
let news = "";

/** @type {(centre: {x: number, y: number}, radius: number, color: string) => void} */
function disc({ x, y }, radius, color) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

function frame() {
  const [x, y] = [axis("ArrowLeft", "ArrowRight"), axis("ArrowDown", "ArrowUp")];
  const { seat } = connection.advance(Input.encode({ x, y, shove: keys.has(" ") }));
  for (const { verdict, event } of client.getNotices()) {
    if (verdict !== "confirmed") continue;
    const falls = client.readConfirmed((confirmed) => confirmed.data(State).wrestlers[event.subject]?.falls);
    news = `Player ${event.subject + 1} fell out. Falls: ${falls}.`;
  }
  status.textContent = connection.status || `You are player ${seat + 1}, in red. ${news}`;
  pen.clearRect(-RING, -RING, 2 * RING, 2 * RING);
  disc({ x: 0, y: 0 }, RING, "wheat");
  const mine = world.data(State).wrestlers[seat]?.body;
  for (const body of world.getBodies())
    disc(client.getPose(body).position, WRESTLER, body === mine ? "crimson" : "steelblue");
  requestAnimationFrame(frame);
}
frame();
