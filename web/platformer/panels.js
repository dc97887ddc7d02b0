// The words and buttons over the field, and the panel that ends a level.
import { button, element, find, setText } from "../shared/dom.js";
import { MOST_STARS, makeStars } from "../shared/stars.js";
import { starsOf, timeText } from "./levels.js";

/** @typedef {import("./match.js").Match} Match */
/** @typedef {import("./levels.js").Result} Result */

export const RESULT_DELAY = 1.2; // s in which to see the welcome, before the panel covers it

/** @type {(match: Match) => Result} */
export const resultOf = ({ hero, state }) => ({ seconds: hero.seconds, allFish: state.fishTaken === state.fish });

/**
 * Brings everything up to date; it is called in every frame.
 * @param {{match: import("./match.js").MatchView, tip: string}} stage
 * @param {{device: string, rewinding: boolean}} controls
 * @param {boolean} muted
 */
export function showStatus({ match, tip }, { device, rewinding }, muted) {
  const { hero, state, level, title } = match;
  const { dataset } = find("main", HTMLElement);
  for (const [name, value] of Object.entries({ device, stance: hero.stance, rewinding: String(rewinding) }))
    if (dataset[name] !== value) dataset[name] = value;
  setText(element("title"), `${level.number}. ${title}`);
  setText(element("score"), timeText(hero.seconds));
  setText(element("fish"), `${state.fishTaken} of ${state.fish} fish`);
  setText(element("tip"), tip);
  element("tip").hidden = !tip;
  button("mute").ariaPressed = String(muted);
}

/** @type {(match: Match, best: Result | undefined) => string} */
function noteOf(match, best) {
  const { seconds, allFish } = resultOf(match);
  const { fish, fishTaken } = match.state;
  return [
    best && best.seconds <= seconds ? `Your best is ${timeText(best.seconds)}.` : "A new best!",
    allFish ? `All ${fish} fish.` : `${fishTaken} of ${fish} fish; all of them earn a star.`,
    seconds <= match.par ? "" : `A time within ${timeText(match.par)} earns a star.`,
  ].join(" ");
}

/**
 * @param {Match} match which is finished
 * @param {Result | undefined} best before this attempt
 * @param {boolean} isLast
 */
export function showResult(match, best, isLast) {
  const stars = starsOf(resultOf(match), match.par);
  const time = timeText(match.hero.seconds);
  setText(element("result-score"), time);
  setText(element("result-note"), noteOf(match, best));
  setText(element("next"), isLast ? "All levels" : "Next level");
  setText(element("news"), `Home in ${time}, with ${stars} of ${MOST_STARS} stars`);
  setText(element("verdict"), "Home at last!");
  element("result-stars").replaceChildren(makeStars(stars));
  element("result").hidden = false;
  element("next").focus();
}

/**
 * A room's time is that of its slowest hero. No button takes the focus, since a stray jump would press it for everyone.
 * @param {import("./room-match.js").RoomMatch} match whose confirmed state is finished
 */
export function showRoomResult({ confirmed: { state, heroes }, par }) {
  const seconds = Math.max(...heroes.map((hero) => (hero.stance === "home" ? hero.seconds : 0)));
  const stars = starsOf({ seconds, allFish: state.fishTaken === state.fish }, par);
  setText(element("verdict"), "Everyone is home!");
  setText(element("result-score"), timeText(seconds));
  setText(element("result-note"), `${state.fishTaken} of ${state.fish} fish. The next level starts in a moment.`);
  setText(element("next"), "Next level");
  setText(element("news"), `Everyone is home in ${timeText(seconds)}, with ${stars} of ${MOST_STARS} stars`);
  element("result-stars").replaceChildren(makeStars(stars));
  element("result").hidden = false;
}
