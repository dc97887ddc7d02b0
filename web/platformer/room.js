// Playing in a room, whose host (games/platformer/host.h) changes levels and relays chat.
import { ConnectionPanel } from "../shared/connection.js";
import { element } from "../shared/dom.js";
import { hideResult, namedLevel } from "../shared/levels.js";
import { keyOfTab } from "../shared/lobby.js";
import { cycle } from "../shared/paint.js";
import { frameTime, Visit } from "../shared/visit.js";
import { Director } from "./director.js";
import { hostedPlatformer, rulesOf } from "./hosted.js";
import { startLevel, termsOf } from "./level.js";
import { happeningOf } from "./match.js";
import { RESULT_DELAY, showRoomResult, showStatus } from "./panels.js";
import { RoomMatch, nameOf } from "./room-match.js";
import { Roster } from "./roster.js";
import { Stage } from "./stage.js";

/** @typedef {import("./levels.js").Level} Level */

const KEY = keyOfTab();
const STALE_TICKS = 30; // an event that is confirmed for longer happened while the tab was hidden, and is not played
const LONGEST_FRAME = 0.15; // s, for the camera and the effects

const UNKNOWN_LEVEL = { title: "The room is in a level that this page lacks", text: "Reload the page to get it." };

export class Room {
  /** Whether the session was last given the jump button as down. */
  #jumping = false;
  /** Seconds for which the confirmed state has been finished. */
  #finishedFor = 0;
  #kit;
  #name;
  #maps;
  #visit;
  #panel;
  #roster;

  /**
   * @param {import("./main.js").Kit} kit
   * @param {string} name the room's
   * @param {{name: string, spectator: boolean}} guest
   */
  constructor(kit, name, guest) {
    const { skua, levels, rooms, chat } = kit;
    this.#kit = kit;
    this.#name = name;
    this.#maps = levels.map((level) => startLevel(skua, level, skua.platformer.ROOM_SEATS));
    const worlds = this.#maps.map(({ world }) => world);
    const options = { ...guest, ...rulesOf(skua), key: KEY, view: { confirmedOthers: true }, levels: worlds };
    this.#visit = new Visit(skua, options, () => rooms.route(name, hostedPlatformer(skua, levels)));
    this.#panel = new ConnectionPanel(this.#visit, (news) => chat.tell(news));
    this.#roster = new Roster((player, words) => chat.tell(words, player));
    this.scene = this.#build(1);
  }

  /** Asks the host, which tells everyone. @param {Level} level */
  open({ number }) {
    const { client, info, live } = this.#visit.connection;
    if (info.seat < 0) this.#kit.chat.tell("Only players can choose levels.");
    else if (live) client.request(this.#kindOf("chooseLevel"), Uint8Array.of(number));
  }

  /** The level leaves the address again, since it is the room's to say. */
  openLinked() {
    const level = namedLevel(this.#kit.levels);
    history.replaceState(null, "", location.pathname + location.search);
    if (level) this.open(level);
  }

  openNext() {
    this.open(cycle(this.#kit.levels, this.scene.match.level.number));
  }

  /** Returns whether the line is on its way. @param {string} line */
  say(line) {
    const { client, live } = this.#visit.connection;
    if (live) client.send(this.#kindOf("chat"), line);
    return live;
  }

  /** @param {number} elapsed s since the last frame */
  frame(elapsed) {
    const { skua, controls, effects } = this.#kit;
    const seconds = Math.min(elapsed, LONGEST_FRAME);
    const intent = controls.take(this.#jumping);
    this.#jumping = intent.jump;
    this.#visit.advance(skua.platformer.encodeInput(intent), frameTime());
    const { client, info } = this.#visit.connection;
    if (info.newWorld) this.#enterLevel();
    else for (const notice of client.getNotices()) this.#notice(notice);
    for (const message of client.getMessages()) this.#hear(message);
    this.scene.match.read(seconds);
    this.scene.director.advance(seconds);
    effects.advance(seconds);
    this.#showPanels(seconds);
  }

  /** @param {boolean} keepSeat whether the same player is about to come back */
  destroy(keepSeat) {
    this.#visit.destroy(keepSeat);
    for (const { world } of this.#maps) world.destroy();
    this.#kit.effects.particles.clear();
    element("trouble").hidden = true;
    hideResult();
  }

  /** @param {import("./match.js").Rules["MESSAGE_KINDS"][number]} name */
  #kindOf(name) {
    return this.#kit.skua.platformer.MESSAGE_KINDS.indexOf(name);
  }

  /**
   * @param {number} number the level's
   * @param {Visit} [visit]
   */
  #build(number, visit) {
    const { skua, levels, camera } = this.#kit;
    const match = new RoomMatch(skua.platformer, cycle(levels, number - 1), cycle(this.#maps, number - 1), visit);
    match.read(0);
    document.title = `${match.title} · Room ${this.#name} · Platformer · Skua`;
    return { match, stage: new Stage(match), director: new Director(camera, match) };
  }

  #enterLevel() {
    const { skua, levels, effects } = this.#kit;
    const { level } = skua.platformer.getState(this.#visit.world);
    const isKnown = level >= 1 && level <= levels.length;
    if (!isKnown) this.#visit.fail(UNKNOWN_LEVEL);
    this.scene = isKnown ? this.#build(level, this.#visit) : this.#build(1);
    this.#finishedFor = 0;
    effects.particles.clear();
    hideResult();
  }

  /**
   * An event is played when its hero is drawn there: the player's own as predicted, and the others' once confirmed.
   * @param {import("../engine/index.js").Notice} notice
   */
  #notice({ verdict, tick, event, skipped }) {
    const { seat, confirmedTick } = this.#visit.connection.info;
    const { match, stage } = this.scene;
    const happening = happeningOf(match.rules, event);
    const isMine = event.subject === seat;
    if (!happening || skipped || confirmedTick - tick > STALE_TICKS) return;
    if (verdict !== (isMine ? "predicted" : "confirmed")) return;
    const { x, y } = match.hero.position;
    stage.show(happening);
    this.#kit.effects.show(happening, isMine ? undefined : Math.hypot(event.point.x - x, event.point.y - y));
  }

  /** @param {import("../engine/index.js").Message} message */
  #hear({ kind, seat, data }) {
    const { skua, chat, levels } = this.#kit;
    const player = { seat, name: nameOf(this.#visit.connection.client.getPlayers()[seat], seat) };
    const name = skua.platformer.MESSAGE_KINDS[kind];
    if (name === "chat") chat.quote(skua.readText(data), player);
    if (name === "declined") chat.tell(skua.readText(data));
    if (name !== "chooseLevel") return;
    const index = (data[0] ?? 0) - 1;
    const [level, map] = [levels[index], this.#maps[index]];
    if (level && map) chat.tell(`started ${termsOf(map, level.id).title}`, player);
  }

  /** @param {number} seconds */
  #showPanels(seconds) {
    const { controls, sound, chat } = this.#kit;
    const { match, stage } = this.scene;
    const { connection, crowdedOut } = this.#visit;
    const { live, info, started } = connection;
    this.#finishedFor = live && match.confirmed.state.finished ? this.#finishedFor + seconds : 0;
    if (this.#finishedFor < RESULT_DELAY) hideResult();
    else if (element("result").hidden) showRoomResult(match);
    this.#panel.show();
    if (live) this.#roster.show(match, info.seat);
    element("party").hidden = !started;
    element("sit").hidden = !live || !crowdedOut || match.runners.length >= match.state.seats;
    chat.allowed = info.seat >= 0 || !live;
    showStatus({ match, tip: this.#advice() ?? stage.tip }, { device: controls.device, rewinding: false }, sound.muted);
  }

  /** What matters more than a sign. */
  #advice() {
    const { connection, wait, crowdedOut } = this.#visit;
    const { live, info } = connection;
    const { hero, runners, confirmed } = this.scene.match;
    if (!live) return wait;
    if (info.seat >= 0)
      return hero.stance === "home" && !confirmed.state.finished && runners.length > 1
        ? "Waiting for the others…"
        : undefined;
    const followed = runners.at(-1);
    const full = crowdedOut && element("sit").hidden ? "The room is full. " : "";
    return full + (followed ? `Watching ${followed.name}` : "Nobody is playing");
  }
}
