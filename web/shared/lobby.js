// The dialog in which the player chooses a name, and bots or a room. The room is kept in the page's address.
import { find, make, setText } from "../shared/dom.js";
import { clamp } from "../shared/paint.js";
import { recall, remember } from "../shared/storage.js";
import { MOST_BOTS } from "./local-host.js";

/** @typedef {{room: string | null, name: string, bots: number, spectator: boolean}} Plan */

const DEFAULT_BOTS = 3;
const [ROOM_BYTES, KEY_BYTES] = [5, 16]; // random ones
const KEY_ITEM = "skua.dogfight.key";

const dialog = find("#lobby", HTMLDialogElement);
const nameField = find("#name", HTMLInputElement);
const botsField = find("#bots", HTMLSelectElement);
const watchField = find("#watch", HTMLInputElement);
const linkField = find("#link", HTMLInputElement);
const copyButton = find("#copy", HTMLButtonElement);

/** @param {number} bytes */
const randomWord = (bytes) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** The secret that wins a seat back. Each tab has its own, which outlasts a reload. */
export function keyOfTab() {
  const fresh = randomWord(KEY_BYTES);
  try {
    const key = sessionStorage.getItem(KEY_ITEM) ?? fresh;
    sessionStorage.setItem(KEY_ITEM, key);
    return key;
  } catch {
    return fresh; // storage is forbidden
  }
}

/**
 * Makes of any text a name that a session accepts.
 * @param {string} text
 * @param {number} mostBytes of UTF-8
 */
function tidyName(text, mostBytes) {
  const plain = text.replace(/[\p{Cc}\p{Cs}]/gu, " ").trim();
  const { read } = new TextEncoder().encodeInto(plain, new Uint8Array(mostBytes));
  return plain.slice(0, read) || `Pilot ${10 + Math.floor(Math.random() * 90)}`;
}

export class Lobby {
  #mostBytes;
  #changed;

  /**
   * @param {number} mostBytes in a name
   * @param {(plan: Plan, before: Plan) => void} changed
   */
  constructor(mostBytes, changed) {
    this.#mostBytes = mostBytes;
    this.#changed = changed;
    const address = new URLSearchParams(location.search);
    const [name, bots] = [recall("pilot"), recall("bots")];
    /** @type {Plan} */
    this.plan = {
      room: address.get("room") || null,
      name: tidyName(typeof name === "string" ? name : "", mostBytes),
      bots: typeof bots === "number" ? clamp(Math.round(bots), 0, MOST_BOTS) : DEFAULT_BOTS,
      spectator: address.has("watch"),
    };
    nameField.maxLength = mostBytes;
    for (let count = 0; count <= MOST_BOTS; count++) botsField.append(make("option", {}, String(count)));
    this.#show();
    dialog.addEventListener("close", () => this.enter(this.plan.room));
    find("#menu", HTMLButtonElement).addEventListener("click", () => dialog.showModal());
    find("#leave", HTMLButtonElement).addEventListener("click", () => this.enter(null));
    find("#make", HTMLButtonElement).addEventListener("click", () => {
      this.enter(randomWord(ROOM_BYTES));
      void this.#copy();
    });
    copyButton.addEventListener("click", () => void this.#copy());
  }

  get isOpen() {
    return dialog.open;
  }

  close() {
    dialog.close();
  }

  /**
   * Applies the fields.
   * @param {string | null} room null for a match against bots
   */
  enter(room) {
    const before = this.plan;
    const name = tidyName(nameField.value, this.#mostBytes);
    this.plan = { room, name, bots: botsField.selectedIndex, spectator: watchField.checked };
    this.#show();
    if (JSON.stringify(this.plan) !== JSON.stringify(before)) this.#changed(this.plan, before);
  }

  #show() {
    const { room, name, bots, spectator } = this.plan;
    remember("pilot", name);
    remember("bots", bots);
    const address = new URL(location.pathname, location.origin);
    if (room) address.searchParams.set("room", room);
    linkField.value = address.href;
    if (spectator) address.searchParams.set("watch", "1");
    history.replaceState(null, "", address);
    nameField.value = name;
    botsField.selectedIndex = bots;
    watchField.checked = spectator;
    for (const id of ["invite", "bots-field"]) find(`#${id}`, HTMLElement).hidden = room !== null;
    find("#share", HTMLElement).hidden = room === null;
    setText(copyButton, "Copy");
    setText(find("#place", HTMLElement), room ? `Room ${room}` : "Play with friends");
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
