// The sandbox: joins the list of scenes, files and the editor to the player and its picture.
import { dropFocusAfterClicks, find, isTaken } from "../shared/dom.js";
import { download } from "../shared/download.js";
import { calm } from "../shared/palette.js";
import { startPage } from "../shared/start.js";
import { everyFrame } from "../shared/surface.js";
import { Editor } from "./editor.js";
import { acceptFiles } from "./files.js";
import { Maps } from "./maps.js";
import { clearNotices, remarkOf, showError, showWarnings } from "./notices.js";
import { Player } from "./player.js";
import { Shelf } from "./shelf.js";
import { bytesOf, descriptionOf, newFileSource, titleOf } from "./sources.js";
import { Stage } from "./stage.js";
import { openTimeline } from "./timeline.js";

/** @typedef {import("./sources.js").Source} Source */

const FIRST_SCENE = "tumbler";
const TYPING_PAUSE = 200; // ms without a key before the scene reloads
const NOTHING = '{"skua": 2}';

/** @type {Record<string, string>} the button that each key presses */
const SHORTCUTS = {
  " ": "#play",
  ",": "#back",
  ".": "#forward",
  r: "#restart",
  f: "#fit",
  l: "#follow",
  e: "#edit",
  j: "[data-overlay=joints]",
  g: "[data-overlay=forces]",
  c: "[data-overlay=contacts]",
  s: "[data-overlay=sleep]",
  n: "[data-overlay=names]",
  p: "[data-overlay=pictures]",
  1: "[data-tool=move]",
  2: "[data-tool=water]",
  3: "[data-tool=oil]",
  4: "[data-tool=syrup]",
  5: "[data-tool=sand]",
  6: "[data-tool=stir]",
};

class Sandbox {
  /** @type {Source} */
  #source = { id: "", name: "", kind: "file", content: NOTHING };
  /** @type {Source["content"]} what the world was loaded from, which a draft with an error is not */
  #running = NOTHING;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #reloadTimer;
  #shelf = new Shelf(find("#scene", HTMLSelectElement), (source) => this.#pick(source));
  #maps = new Maps((sources) => this.#shelf.add(sources));
  /** @type {Source | undefined} the last that was picked, which a slower one before it must not replace */
  #picked;
  #editor = new Editor({ typed: (text) => this.#typed(text), discarded: () => this.#discard() });
  #skua;

  /** @param {import("../shared/start.js").Engine} skua */
  constructor(skua) {
    this.#skua = skua;
    /** @type {Player} */
    this.player = new Player(skua, openTimeline(skua, NOTHING), () => (this.stage.stale = true));
    /** @type {Stage} */
    this.stage = new Stage(this.player);
    acceptFiles((files) => this.#openFiles(files));
    find("#restart", HTMLButtonElement).addEventListener("click", () => this.#run(this.#running));
    find("#save", HTMLButtonElement).addEventListener("click", () => {
      const { world, step } = this.player.timeline;
      download(`${this.#source.name}-${step}.world`, [world.save()]);
    });
  }

  /** @param {string} id */
  openListed(id) {
    const found = this.#shelf.find(id);
    const source = found ?? this.#shelf.find(FIRST_SCENE);
    if (source) this.#open(source, titleOf(source));
    if (!found) showError("There is no such scene", `"${id}" is not bundled, and is not an edit made in this browser.`);
  }

  /**
   * Opens a map if there is one among them, and otherwise the first.
   * @param {import("./files.js").Dropped[] | Promise<import("./files.js").Dropped[]>} coming
   */
  async #openFiles(coming) {
    let label = "the folder";
    try {
      const files = await coming;
      const file = files[0]?.file;
      if (!file) throw new Error("it has no files");
      label = files.length > 1 ? "the files" : file.name;
      const map = await this.#maps.accept(files);
      await (map ? this.#pick(map) : this.#pick(newFileSource(file.name, await bytesOf(file)), file.name));
    } catch (error) {
      showError(`Could not read ${label}`, error);
    }
  }

  /** @param {Source} source */
  async #pick(source, label = titleOf(source)) {
    this.#picked = source;
    try {
      if (source.refresh) await source.refresh();
    } catch (error) {
      this.#shelf.select(this.#source);
      return showError(`Could not open ${label}`, error);
    }
    if (this.#picked === source) this.#open(source, label);
  }

  /**
   * Throws, and changes nothing, if the content is bad.
   * @param {Source["content"]} content
   */
  #run(content) {
    const timeline = openTimeline(this.#skua, content);
    this.#running = content;
    this.player.load(timeline);
    this.stage.overlays.reset();
    clearNotices();
    return timeline.warnings;
  }

  /**
   * @param {Source} source
   * @param {string} label what to call it in an error
   */
  #open(source, label) {
    /** @type {import("./editor.js").Verdict} */
    const verdict = { warnings: [] };
    try {
      verdict.warnings = [...(source.warnings ?? []), ...this.#run(source.content)];
    } catch (error) {
      if (source.kind !== "draft") return showError(`Could not open ${label}`, error);
      // A draft that was left with an error must still be there to mend.
      this.#run(NOTHING);
      verdict.error = remarkOf(error);
      void this.#editor.setOpen(true);
    }
    clearTimeout(this.#reloadTimer);
    this.#source = source;
    this.#shelf.select(source);
    this.#editor.show(source);
    this.#report(verdict);
    showWarnings(verdict.warnings);
    this.stage.setArt(source.art);
    this.stage.fit();
  }

  /** @param {string} text */
  #typed(text) {
    this.#source = this.#shelf.write(this.#source, text);
    this.#editor.source = this.#source;
    clearTimeout(this.#reloadTimer);
    this.#reloadTimer = setTimeout(() => {
      const wasEmpty = this.player.timeline.world.getStats().shapes === 0;
      try {
        this.#report({ warnings: this.#run(text) });
      } catch (error) {
        this.#report({ error: remarkOf(error), warnings: [] });
      }
      if (wasEmpty) this.stage.fit();
    }, TYPING_PAUSE);
  }

  #discard() {
    const draft = this.#source;
    this.#shelf.discard(draft);
    this.openListed(this.#shelf.find(draft.name)?.id ?? FIRST_SCENE);
  }

  /** @param {import("./editor.js").Verdict} verdict */
  #report(verdict) {
    const { summary } = this.player.timeline;
    const description = find("#description", HTMLElement);
    if (!verdict.error) description.textContent = description.title = descriptionOf(this.#source) || summary;
    else if (this.#running === NOTHING) description.textContent = description.title = "";
    document.title = `${titleOf(this.#source)} · Sandbox · Skua`;
    this.#editor.report(verdict, this.#shelf.isSafe(this.#source));
  }
}

await startPage((skua) => {
  const query = new URLSearchParams(location.search);
  const sandbox = new Sandbox(skua);
  const { player, stage } = sandbox;
  player.playing = !query.has("paused") && !calm.matches;
  sandbox.openListed(query.get("scene") ?? FIRST_SCENE);
  stage.paint();

  dropFocusAfterClicks();
  addEventListener("keydown", (event) => {
    if (isTaken(event)) return;
    const selector = SHORTCUTS[event.key.length === 1 ? event.key.toLowerCase() : ""];
    if (selector) find(selector, HTMLButtonElement).click();
    if (selector || stage.gestures.press(event)) event.preventDefault();
  });
  everyFrame((seconds) => {
    player.run(seconds);
    if (stage.stale) stage.paint();
  });
});
