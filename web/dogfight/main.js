// The dogfight page: joins the player's hands, the session, and what is seen and heard of it.
import { delayed } from "../../js/online/index.js";
import { Camera } from "../shared/camera.js";
import { ConnectionPanel } from "../shared/connection.js";
import { dropFocusAfterClicks, element, find, isTaken, setText } from "../shared/dom.js";
import { Lobby, keyOfTab } from "../shared/lobby.js";
import { findRooms } from "../shared/rooms.js";
import { Sound } from "../shared/sound.js";
import { startPage } from "../shared/start.js";
import { Surface, everyFrame } from "../shared/surface.js";
import { frameTime, Visit } from "../shared/visit.js";
import { offerBots } from "./bots-field.js";
import { Controls } from "./controls.js";
import { Director } from "./director.js";
import { Effects } from "./effects.js";
import { hintFor } from "./hints.js";
import { drawMap, drawMarkers } from "./markers.js";
import { announce, announceLoss, showGauges, showNetwork, showScores } from "./panels.js";
import { Practice } from "./practice.js";
import { hostedDogfight, readLand, rulesOf } from "./rules.js";
import { Stage } from "./stage.js";
import { readHappening, readView } from "./view.js";

const STALE_TICKS = 60; // an event older than this happened while the tab was hidden, and is not played
const READING_INTERVAL = 0.08; // s: numbers that change faster cannot be read

/** @type {Record<string, string>} the button that each key presses */
const SHORTCUTS = { m: "mute", n: "next", l: "menu" };

class Page {
  #camera = new Camera(new Surface(find("#sky", HTMLCanvasElement), () => this.#draw()));
  #map = new Surface(find("#map", HTMLCanvasElement), () => this.#draw());
  #latency = find("#latency", HTMLInputElement);
  #lag = () => this.#latency.valueAsNumber / 1000;
  #sound = new Sound();
  #effects = new Effects(this.#sound);
  #controls = new Controls(() => this.#lobby.isOpen);
  #key = keyOfTab();
  #seconds = 0;
  #sinceReading = READING_INTERVAL;
  #shots = 0;
  #skua;
  #land;
  #stage;
  #director;
  #lobby;
  #rooms;
  #stay;
  #view;

  /**
   * @param {import("./rules.js").Engine} skua
   * @param {import("../shared/rooms.js").Rooms} rooms
   */
  constructor(skua, rooms) {
    this.#rooms = rooms;
    this.#skua = skua;
    this.#land = readLand(skua);
    this.#stage = new Stage(this.#land);
    this.#director = new Director(this.#camera, this.#land);
    this.#lobby = new Lobby({
      role: "Pilot",
      mostBytes: skua.MAX_PLAYER_NAME,
      rooms,
      readMore: offerBots(),
      changed: (plan, before) => this.#rejoin(plan.room === before.room && !plan.spectator),
    });
    this.#stay = this.#join();
    this.#view = readView(skua, this.#stay.visit);
    this.#listen();
    this.#frame(0);
    everyFrame((seconds) => this.#frame(seconds));
  }

  #join() {
    const { room, name, bots, spectator } = this.#lobby.plan;
    const [skua, lag] = [this.#skua, this.#lag];
    const practice = room === null ? new Practice(skua, bots, lag) : undefined;
    const options = { ...rulesOf(skua), name, key: this.#key, spectator, clock: practice?.clock };
    const makeRoute = () => practice?.route ?? delayed(this.#rooms.route(`${room}`, hostedDogfight(skua)), lag);
    const visit = new Visit(skua, options, makeRoute);
    document.title = `${room === null ? "" : `Room ${room} · `}Dogfight · Skua`;
    return { visit, practice, panel: new ConnectionPanel(visit, announce) };
  }

  /** @param {boolean} keepSeat */
  #rejoin(keepSeat) {
    this.#stay.visit.destroy(keepSeat);
    this.#stay.practice?.destroy();
    this.#stay = this.#join();
    this.#view = readView(this.#skua, this.#stay.visit);
    this.#controls.engine = false;
    element("feed").replaceChildren();
  }

  #listen() {
    /** @type {Record<string, () => unknown>} */
    const actions = {
      mute: () => (this.#sound.muted = !this.#sound.muted),
      next: () => this.#director.followNext(this.#view.pilots),
      sit: () => this.#rejoin(false),
    };
    for (const [id, action] of Object.entries(actions)) element(id).addEventListener("click", action);
    dropFocusAfterClicks();
    this.#latency.addEventListener("pointerup", () => this.#latency.blur()); // or it would keep the arrow keys
    document.addEventListener("visibilitychange", () => this.#effects.hush());
    addEventListener("keydown", (event) => {
      const shortcut = SHORTCUTS[event.key.toLowerCase()];
      if (!shortcut || event.repeat || isTaken(event) || this.#lobby.isOpen) return;
      event.preventDefault();
      element(shortcut).click();
    });
  }

  /** @param {number} elapsed s since the last frame */
  #frame(elapsed) {
    const { visit, practice, panel } = this.#stay;
    const paused = this.#lobby.isOpen && practice && visit.connection.started;
    const seconds = paused ? 0 : elapsed;
    this.#seconds += seconds;
    const input = this.#controls.read(visit.connection.live ? this.#view.mine : undefined, seconds);
    practice?.run(seconds, visit.connection);
    visit.advance(this.#skua.dogfight.encodeInput(input), practice ? practice.clock() : frameTime());
    const { client, info, live } = visit.connection;
    this.#view = readView(this.#skua, visit);
    this.#director.advance(this.#view, seconds);
    for (const notice of client.getNotices()) this.#notice(notice);
    const moving = live && !paused;
    this.#effects.advance(seconds, moving ? this.#view.pilots : [], moving ? this.#director.followed : undefined);
    showNetwork(info.rollback, this.#seconds, this.#lag());
    panel.show();
    if ((this.#sinceReading += elapsed) >= READING_INTERVAL) this.#showPanels();
    this.#draw();
  }

  /** @param {import("../engine/index.js").Notice} notice */
  #notice({ verdict, tick, event }) {
    const { seat, tick: now } = this.#stay.visit.connection.info;
    const happening = readHappening(this.#skua, event);
    const { kind, subject, object, point } = happening;
    const fresh = now - tick < STALE_TICKS;
    if (verdict === "predicted" && fresh) this.#effects.show(happening, seat, this.#director.focus);
    if (verdict !== "confirmed") return;
    if (kind === "fired" && subject === seat) this.#shots++;
    const [victim, victor] = [subject, object].map((index) => this.#view.pilots.find(({ seat }) => seat === index));
    if (kind === "crashed" && victim) announceLoss(victim);
    if (kind === "shotDown" && victim) announceLoss(victim, victor);
    if (kind === "shotDown" && object === seat && fresh) this.#effects.cheer(point);
  }

  #showPanels() {
    const { connection, trouble, crowdedOut } = this.#stay.visit;
    const { live } = connection;
    const { mine, pilots } = this.#view;
    this.#sinceReading = 0;
    showGauges(trouble ? undefined : this.#director.followed, this.#land.stallAngle);
    showScores(this.#view);
    element("engine").hidden = !mine;
    element("engine").ariaPressed = String(this.#controls.engine);
    element("mute").ariaPressed = String(this.#sound.muted);
    element("thumbs").hidden = !live || !mine || this.#controls.device !== "touch";
    element("next").hidden = !live || Boolean(mine) || pilots.length < 2;
    const players = pilots.filter(({ pilot }) => pilot !== "bot").length;
    element("sit").hidden = !live || !crowdedOut || players >= this.#skua.dogfight.SEATS;
    setText(element("hint"), this.#advice());
  }

  #advice() {
    const { connection, wait, crowdedOut } = this.#stay.visit;
    const { live, info } = connection;
    const { followed } = this.#director;
    if (!live) return wait;
    if (info.seat >= 0) return this.#view.mine ? hintFor(this.#view.mine, this.#controls, this.#shots) : "";
    return `${crowdedOut && element("sit").hidden ? "The room is full. " : ""}${followed ? `Watching ${followed.name}` : "Nobody is flying"}`;
  }

  #draw() {
    const camera = this.#camera;
    const { pilots, mine } = this.#view;
    this.#effects.shake.around(camera, () => {
      this.#stage.draw(camera, this.#view, this.#seconds, this.#effects);
      drawMarkers(camera, pilots, mine, this.#director.focus);
    });
    drawMap(this.#map, this.#land, pilots, this.#director.followed);
  }
}

const rooms = findRooms("dogfight"); // while the engine loads
void startPage(async (skua) => void new Page(skua, await rooms));
