// The dialog in which the player chooses a name and a room. The room is kept in the page's address.
import { randomKey } from "../../js/online/index.js";
import { element, find, setText } from "./dom.js";
import { recall, remember } from "./storage.js";

/** @typedef {{room: string | null, name: string, spectator: boolean}} Plan */

const ROOM_DIGITS = 10; // random hexadecimal ones
const KEY_ITEM = "skua.key";

const dialog = find("#lobby", HTMLDialogElement);
const nameField = find("#name", HTMLInputElement);
const watchField = find("#watch", HTMLInputElement);
const linkField = find("#link", HTMLInputElement);
const copyButton = find("#copy", HTMLButtonElement);

/** The secret that wins a seat back. Each tab has its own, which outlasts a reload. */
export function keyOfTab() {
  const fresh = randomKey();
  try {
    const key = sessionStorage.getItem(KEY_ITEM) ?? fresh;
    sessionStorage.setItem(KEY_ITEM, key);
    return key;
  } catch {
    return fresh; // storage is forbidden
  }
}

/**
 * Makes of any text a line that a session accepts, as a name or as chat.
 * @param {string} text
 * @param {number} mostBytes of UTF-8
 */
export function tidyText(text, mostBytes) {
  const plain = text.replace(/[\p{Cc}\p{Cs}]/gu, " ").trim();
  const { read } = new TextEncoder().encodeInto(plain, new Uint8Array(mostBytes));
  return plain.slice(0, read);
}

/** @template {object} More what a game's own fields add to the plan */
export class Lobby {
  #options;
  /** @type {Plan} the one that the page was last told of */
  #applied;

  /**
   * @param {object} options
   * @param {string} options.role what a player is called who gives no name, such as "Pilot"
   * @param {number} options.mostBytes in a name
   * @param {import("./rooms.js").Rooms} options.rooms
   * @param {() => More} options.readMore
   * @param {(plan: Plan, before: Plan) => void} options.changed is called once a room's route is ready, and on a retry
   */
  constructor(options) {
    this.#options = options;
    const address = new URLSearchParams(location.search);
    const name = recall(options.role.toLowerCase());
    nameField.maxLength = options.mostBytes;
    nameField.value = typeof name === "string" ? name : "";
    watchField.checked = address.has("watch");
    /** @type {Plan & More} */
    this.plan = this.#read(address.get("room") || null);
    this.#applied = this.plan;
    this.#show();
    dialog.addEventListener("close", () => this.enter(this.plan.room));
    find("#menu", HTMLButtonElement).addEventListener("click", () => dialog.showModal());
    find("#leave", HTMLButtonElement).addEventListener("click", () => this.enter(null));
    find("#make", HTMLButtonElement).addEventListener("click", () => {
      this.enter(randomKey().slice(0, ROOM_DIGITS));
      void this.#copy();
    });
    element("give-up").addEventListener("click", () => this.enter(null));
    element("retry").addEventListener("click", () => void this.#apply());
    copyButton.addEventListener("click", () => void this.#copy());
  }

  get isOpen() {
    return dialog.open;
  }

  /**
   * Applies the fields.
   * @param {string | null} room null to play offline
   */
  enter(room) {
    const before = this.plan;
    this.plan = this.#read(room);
    this.#show();
    if (JSON.stringify(this.plan) !== JSON.stringify(before)) void this.#apply();
  }

  async #apply() {
    const { plan } = this;
    if (plan.room !== null) await this.#options.rooms.prepare();
    if (JSON.stringify(plan) !== JSON.stringify(this.plan)) return; // the player has chosen again meanwhile
    const before = this.#applied;
    this.#applied = plan;
    this.#options.changed(plan, before);
  }

  /** @param {string | null} room */
  #read(room) {
    const { role, mostBytes, readMore } = this.#options;
    const name = tidyText(nameField.value, mostBytes) || `${role} ${10 + Math.floor(Math.random() * 90)}`;
    return { room, name, spectator: watchField.checked, ...readMore() };
  }

  #show() {
    const { room, name, spectator } = this.plan;
    remember(this.#options.role.toLowerCase(), name);
    const address = new URL(location.pathname, location.origin);
    if (room) address.searchParams.set("room", room);
    linkField.value = address.href;
    if (spectator) address.searchParams.set("watch", "1");
    if (!room) address.hash = location.hash;
    history.replaceState(null, "", address);
    nameField.value = name;
    for (const part of dialog.querySelectorAll(".offline")) part.toggleAttribute("hidden", room !== null);
    const { kind } = this.#options.rooms;
    element("invite").hidden = room !== null || kind === "none";
    element("share").hidden = room === null;
    element("about-peers").hidden = kind !== "peers";
    element("about-none").hidden = kind !== "none";
    setText(copyButton, "Copy");
    setText(element("place"), room ? `Room ${room}` : kind === "none" ? "Menu" : "Play with friends");
  }

  async #copy() {
    linkField.focus();
    linkField.select();
    try {
      await navigator.clipboard.writeText(linkField.value);
      setText(copyButton, "Copied");
    } catch {
      setText(copyButton, "Copy it by hand"); // a page served without TLS has no clipboard
    }
  }
}
