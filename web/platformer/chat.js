// The room's chat: the field to write in, and the latest lines. What players write only ever goes in as text.
import { button, element, find, make } from "../shared/dom.js";
import { tidyText } from "../shared/lobby.js";
import { makeName } from "./roster.js";

/** @typedef {import("./roster.js").Player} Player */

const MOST_LINES = 50;
const FRESH = 12_000; // ms for which a line shows while the field is closed

export class Chat {
  #form = find("#chat-form", HTMLFormElement);
  #field = find("#line", HTMLInputElement);
  #lines = element("lines");

  /**
   * @param {number} mostBytes in a line
   * @param {(line: string) => boolean} send returns false if it cannot now, and the line is then kept
   */
  constructor(mostBytes, send) {
    const field = this.#field;
    field.maxLength = mostBytes;
    button("talk").addEventListener("click", () => this.#setOpen(this.#form.hidden));
    this.#form.addEventListener("keydown", ({ key }) => key === "Escape" && this.#setOpen(false));
    element("field").addEventListener("pointerdown", () => this.#setOpen(false));
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      const line = tidyText(field.value, mostBytes);
      if (line && !send(line)) return;
      field.value = "";
      this.#setOpen(false);
    });
  }

  /** @param {boolean} allowed a spectator only reads */
  set allowed(allowed) {
    if (button("talk").disabled === allowed) button("talk").disabled = !allowed;
  }

  /** Shows what a player wrote. @type {(line: string, player: Player) => void} */
  quote(line, player) {
    this.#add("", makeName(player), ": ", make("bdi", {}, line));
  }

  /** Shows news, perhaps of a player. @type {(words: string, player?: Player) => void} */
  tell(words, player) {
    this.#add("news", ...(player ? [makeName(player), " "] : []), words);
  }

  clear() {
    this.#lines.replaceChildren();
    this.#setOpen(false);
  }

  /** @type {(kind: string, ...parts: (Node | string)[]) => void} */
  #add(kind, ...parts) {
    const line = make("p", { className: `floating ${kind}` }, ...parts);
    this.#lines.append(line);
    if (this.#lines.children.length > MOST_LINES) this.#lines.firstElementChild?.remove();
    this.#lines.scrollTop = this.#lines.scrollHeight;
    setTimeout(() => line.classList.add("old"), FRESH);
  }

  /** @param {boolean} open */
  #setOpen(open) {
    const focused = this.#form.querySelector(":focus");
    if (focused instanceof HTMLElement) focused.blur(); // or it would keep the keys from the game
    this.#form.hidden = !open;
    button("talk").ariaExpanded = String(open);
    this.#lines.scrollTop = this.#lines.scrollHeight;
    if (open) this.#field.focus();
  }
}
