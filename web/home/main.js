// The home page: a simulation to play with, and a card for each other page.
import { Camera } from "../shared/camera.js";
import { find, hashText, make, setText } from "../shared/dom.js";
import { calm } from "../shared/palette.js";
import { startPage } from "../shared/start.js";
import { Surface, everyFrame } from "../shared/surface.js";
import {
  CARD_VIEW,
  drawCalculatorCard,
  drawDogfightCard,
  drawPlatformerCard,
  drawSandboxCard,
  drawSlingshotCard,
} from "./card-art.js";
import { Toy } from "./toy.js";
import { ToyView } from "./toy-view.js";

const CARDS = [
  {
    href: "sandbox.html",
    title: "Sandbox",
    text: "Drag bodies, see their forces, scrub back in time, and edit the scene as it runs.",
    draw: drawSandboxCard,
  },
  {
    href: "calculator.html",
    title: "Physics calculator",
    text: "Find an airplane's lift, drag and stall, and slow a real bullet to game speed.",
    draw: drawCalculatorCard,
  },
  {
    href: "slingshot.html",
    title: "Slingshot",
    text: "Bring down towers of wood, glass and stone. Rewind a miss, or ask for a hint.",
    draw: drawSlingshotCard,
  },
  {
    href: "platformer.html",
    title: "Platformer",
    text: "Run, jump and swing through three Tiled maps, with friends or with a key that turns back time.",
    draw: drawPlatformerCard,
  },
  {
    href: "dogfight.html",
    title: "Dogfight",
    text: "Take off and fight bots, or friends by a link. Add latency, and watch rollback hide it.",
    draw: drawDogfightCard,
  },
];

/** @param {(typeof CARDS)[number]} card */
function addCard({ href, title, text, draw }) {
  const canvas = make("canvas", { ariaHidden: "true" });
  const words = [make("h2", {}, title), make("p", { className: "muted" }, text)];
  find("#cards", HTMLElement).append(make("li", {}, make("a", { href, className: "panel" }, canvas, ...words)));
  const camera = new Camera(
    new Surface(canvas, () => {
      camera.show(camera.viewOf(CARD_VIEW));
      draw(camera);
    }),
  );
}

/**
 * A pointer that goes down on a body drags it. Anywhere else it scrolls the page, or if it is a tap, sets off a blast.
 * @param {Toy} toy
 * @param {ToyView} view
 */
function listenToPointers(toy, view) {
  const { camera } = view;
  const { canvas } = camera.surface;
  /** @param {MouseEvent} event */
  const pointOf = (event) => camera.toWorld(camera.surface.locate(event));
  let grabbed = false;
  canvas.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    grabbed = toy.grab(pointOf(event));
    if (grabbed) canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("touchstart", (event) => grabbed && event.preventDefault(), { passive: false });
  canvas.addEventListener("pointermove", (event) => {
    if (!event.isPrimary) return;
    toy.drag(pointOf(event));
    canvas.style.cursor = toy.hand ? "grabbing" : toy.bodyAt(pointOf(event)) === null ? "crosshair" : "grab";
  });
  canvas.addEventListener("lostpointercapture", (event) => event.isPrimary && toy.release());
  canvas.addEventListener("click", (event) => grabbed || toy.blast(pointOf(event)));
}

// The cards need no engine, so they work while it loads.
CARDS.forEach(addCard);

startPage((skua) => {
  const toy = new Toy(skua, (point) => view.showBlast(point));
  const view = new ToyView(find(".toy canvas", HTMLCanvasElement), toy);
  const panel = find(".toy", HTMLElement);
  const [step, hash] = [find("#step", HTMLElement), find("#hash", HTMLElement)];
  listenToPointers(toy, view);
  find("#blast", HTMLButtonElement).addEventListener("click", () => toy.blast());
  find("#rewind", HTMLButtonElement).addEventListener("click", () => toy.rewind());
  everyFrame((seconds) => {
    toy.advance(seconds);
    view.advance(seconds, !calm.matches);
    view.draw();
    panel.dataset.state = toy.state;
    setText(step, String(toy.world.getStepCount()));
    setText(hash, hashText(toy.world.hash()));
  });
});
