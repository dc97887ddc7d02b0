// The instruments, scores and messages that lie over the canvas. Names only ever go in as text.
import { element, make, setText } from "../shared/dom.js";
import { clamp } from "../shared/paint.js";
import { paintOf } from "../shared/seats.js";

/** @typedef {import("./view.js").Pilot} Pilot */

const FULL_SPEED = 25; // m/s, at the end of its bar
const LOW = { speed: 10, health: 0.35 }; // m/s near the stall, and a share
const UNSTALLED_SHARE = 0.6; // of the angle's scale, as the style sheet paints it
const FEED = { lines: 3, lasts: 6000 }; // and ms
const ROLLBACK_WINDOW = 1; // s

/** @type {(id: string, text: string, share: number, low?: boolean) => void} */
function showGauge(id, text, share, low = false) {
  setText(element(id), text);
  const bar = element(`${id}-bar`);
  bar.style.setProperty("--share", `${Math.round(100 * clamp(share, 0, 1))}%`);
  bar.classList.toggle("low", low);
}

/**
 * @param {Pilot | undefined} pilot the one that the camera follows
 * @param {number} stallAngle rad
 */
export function showGauges(pilot, stallAngle) {
  element("gauges").hidden = !pilot;
  element("stall").hidden = !pilot?.stalled;
  if (!pilot) return;
  const { speed, health, alive, onGround } = pilot;
  const angle = speed < 1 ? 0 : pilot.angleOfAttack; // an airplane that stands has no line of flight
  showGauge("speed", speed.toFixed(0), speed / FULL_SPEED, alive && !onGround && speed < LOW.speed);
  showGauge("aoa", `${Math.round((angle * 180) / Math.PI)}°`, 0.5 + (UNSTALLED_SHARE * angle) / (2 * stallAngle));
  showGauge("health", `${Math.ceil(health * 100)}%`, health, health < LOW.health);
}

/** @type {(tag: "td" | "span", pilot: {seat: number, name: string}) => HTMLElement} */
function nameOf(tag, { seat, name }) {
  const made = make(tag, { className: "pilot" }, make("bdi", {}, name));
  made.style.setProperty("--paint", paintOf(seat));
  return made;
}

let scoresShown = "";

/** @param {import("./view.js").View} view */
export function showScores({ pilots, mine }) {
  const rows = pilots
    .map(({ seat, name, score, kills, deaths, pilot }) => ({
      seat,
      name,
      score,
      title: `Shot down ${kills}, lost ${deaths}`,
      className: seat === mine?.seat ? "mine" : pilot,
    }))
    .sort((a, b) => b.score - a.score);
  const scores = JSON.stringify(rows);
  if (scores === scoresShown) return;
  scoresShown = scores;
  element("scores").replaceChildren(
    ...rows.map(({ title, className, score, ...pilot }) =>
      make("tr", { title, className }, nameOf("td", pilot), make("td", {}, String(score))),
    ),
  );
}

/**
 * @param {Pilot} victim
 * @param {Pilot} [victor]
 */
export function announceLoss(victim, victor) {
  const words = victor
    ? [nameOf("span", victor), " shot down ", nameOf("span", victim)]
    : [nameOf("span", victim), " crashed"];
  announce(...words);
}

/** Adds a line to the feed. @param {...(Node | string)} words */
export function announce(...words) {
  const [feed, line] = [element("feed"), make("p", { className: "floating" }, ...words)];
  feed.append(line);
  if (feed.children.length > FEED.lines) feed.firstElementChild?.remove();
  setTimeout(() => line.remove(), FEED.lasts);
}

/** @type {{at: number, ticks: number}[]} */
let rollbacks = [];

/**
 * Call it once a frame.
 * @param {number} ticks that the frame ran again
 * @param {number} now s
 * @param {number} lag s that the player adds to the round trip
 */
export function showNetwork(ticks, now, lag) {
  rollbacks = rollbacks.filter(({ at }) => at > now - ROLLBACK_WINDOW);
  if (ticks) rollbacks.push({ at: now, ticks });
  setText(element("rollback"), String(Math.max(0, ...rollbacks.map(({ ticks }) => ticks))));
  setText(element("added"), `+${Math.round(lag * 1000)} ms lag`);
}
