// The platformer page: joins the player's hands to a game, alone or in a room, and draws it.
import { Camera } from "../shared/camera.js";
import { button, dropFocusAfterClicks, find, isTaken } from "../shared/dom.js";
import { Lobby } from "../shared/lobby.js";
import { Picker } from "../shared/picker.js";
import { findRooms } from "../shared/rooms.js";
import { Sound } from "../shared/sound.js";
import { startPage } from "../shared/start.js";
import { Surface, everyFrame } from "../shared/surface.js";
import { makeCard } from "./card.js";
import { Chat } from "./chat.js";
import { Controls } from "./controls.js";
import { Effects } from "./effects.js";
import { openLevels } from "./levels.js";
import { Room } from "./room.js";
import { Solo } from "./solo.js";
import { drawTags } from "./tags.js";
import { loadTileset } from "./tiles.js";

/** @typedef {import("./levels.js").Level} Level */
/**
 * What the page lends to the game being played.
 * @typedef {object} Kit
 * @property {import("./match.js").Engine} skua
 * @property {Level[]} levels
 * @property {import("../shared/rooms.js").Rooms} rooms
 * @property {Camera} camera
 * @property {Sound} sound
 * @property {Effects} effects
 * @property {Controls} controls
 * @property {Picker<Level>} picker
 * @property {Chat} chat
 */

/** @type {Record<string, string>} the button that each key presses */
const SHORTCUTS = { m: "mute", l: "levels" };
/** @type {Record<string, string>} in a room, one stray key must not restart everybody */
const SOLO_SHORTCUTS = { ...SHORTCUTS, r: "restart" };
/** @type {Record<string, string>} */
const ROOM_SHORTCUTS = { ...SHORTCUTS, enter: "talk" };

class Page {
  /** @type {Kit} */
  #kit;
  /** @type {Lobby<object>} */
  #lobby;
  /** @type {Solo | Room} */
  #game;

  /**
   * @param {import("./match.js").Engine} skua
   * @param {Level[]} levels
   * @param {Kit["rooms"]} rooms
   */
  constructor(skua, levels, rooms) {
    const sound = new Sound();
    this.#kit = {
      skua,
      levels,
      rooms,
      sound,
      camera: new Camera(new Surface(find("#field", HTMLCanvasElement), () => this.#draw())),
      effects: new Effects(sound),
      picker: new Picker(levels, (level) => makeCard(skua, level)),
      chat: new Chat(skua.platformer.MAX_CHAT, (line) => this.#game instanceof Room && this.#game.say(line)),
      controls: new Controls(
        () => this.#isInDialog,
        (action) => this.#game instanceof Solo && this.#game.press(action),
      ),
    };
    this.#lobby = new Lobby({
      role: "Puffin",
      mostBytes: skua.MAX_PLAYER_NAME,
      rooms,
      readMore: () => ({}),
      changed: ({ room, spectator }, before) => {
        if (room !== null || before.room !== null) this.#restart(room === before.room && !spectator);
      },
    });
    this.#game = this.#start();
    this.#listen();
    this.#frame(0);
    everyFrame((seconds) => this.#frame(seconds));
  }

  get #isInDialog() {
    return this.#kit.picker.isOpen || this.#lobby.isOpen;
  }

  #start() {
    const { room, name, spectator } = this.#lobby.plan;
    document.body.toggleAttribute("data-online", room !== null);
    button("restart").title = room === null ? "Restart (R)" : "Restart for everyone";
    return room === null ? new Solo(this.#kit) : new Room(this.#kit, room, { name, spectator });
  }

  /** @param {boolean} keepSeat */
  #restart(keepSeat) {
    this.#game.destroy(keepSeat);
    if (!keepSeat) this.#kit.chat.clear();
    this.#game = this.#start();
    this.#game.frame(0);
  }

  #listen() {
    const { sound, picker } = this.#kit;
    /** @type {Record<string, (level: Level) => unknown>} */
    const actions = {
      levels: (level) => picker.open(level),
      restart: (level) => this.#game.open(level),
      again: (level) => this.#game.open(level),
      next: () => this.#game.openNext(),
      mute: () => (sound.muted = !sound.muted),
      replay: () => this.#game instanceof Solo && this.#game.download(),
      sit: () => this.#restart(false),
    };
    for (const [id, action] of Object.entries(actions))
      button(id).addEventListener("click", () => action(this.#game.scene.match.level));
    dropFocusAfterClicks();
    addEventListener("keydown", (event) => {
      const shortcut = (this.#game instanceof Room ? ROOM_SHORTCUTS : SOLO_SHORTCUTS)[event.key.toLowerCase()];
      if (!shortcut || event.repeat || isTaken(event) || this.#isInDialog) return;
      event.preventDefault();
      button(shortcut).click();
    });
    addEventListener("hashchange", () => this.#game.openLinked());
  }

  /** @param {number} seconds */
  #frame(seconds) {
    if (this.#isInDialog && this.#game instanceof Solo) return this.#game.pause();
    this.#kit.controls.poll();
    this.#game.frame(seconds);
    this.#draw();
  }

  #draw() {
    const { camera, effects } = this.#kit;
    const { match, stage, director } = this.#game.scene;
    director.frame();
    effects.shake.around(camera, () => {
      stage.draw(camera);
      effects.particles.draw(camera);
      drawTags(camera, match.runners);
    });
  }
}

const rooms = findRooms("platformer"); // while the engine loads
void startPage(async (skua) => {
  const [levels] = await Promise.all([openLevels(), loadTileset()]);
  new Page(skua, levels, await rooms);
});
