// Builds the playground: one page for each entry of PAGES, all with the same head and the same bar.
import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { defineConfig } from "vite";

const PAGES = {
  "sandbox.html": "Sandbox",
  "calculator.html": "Calculator",
  "slingshot.html": "Slingshot",
  "platformer.html": "Platformer",
  "dogfight.html": "Dogfight",
};

/** @param {string} current the page's file name */
function bar(current) {
  const links = Object.entries(PAGES).map(
    ([file, title]) => `<a href="${file}"${file === current ? ' aria-current="page"' : ""}>${title}</a>`,
  );
  const icon = '<img src="icon.svg" width="28" height="28" alt="">';
  return `<a class="home" href="./" aria-label="Skua">${icon}<span>Skua</span></a><nav>${links.join("")}</nav>`;
}

/**
 * Replaces each `<!-- include FILE name="value" -->` by that file, with the value for each `{{name}}`.
 * @param {string} html
 */
function include(html) {
  return html.replace(/<!-- include (\S+)(.*?)-->/gs, (_, file, /** @type {string} */ list) => {
    const values = new Map([...list.matchAll(/(\w+)="(.*?)"/gs)].map(([, name, value]) => [name, value]));
    return readFileSync(resolve(import.meta.dirname, file), "utf8").replace(/{{(\w+)}}/g, (_, name) => {
      const value = values.get(name);
      if (value === undefined) throw new Error(`${file} needs a value for ${name}`);
      return value;
    });
  });
}

/** @type {import("vite").Plugin} */
const sharedParts = {
  name: "shared-parts",
  transformIndexHtml: {
    order: "pre",
    handler: (html, { filename }) => ({
      html: include(html),
      tags: [
        { tag: "meta", attrs: { charset: "utf-8" } },
        { tag: "meta", attrs: { name: "viewport", content: "width=device-width, initial-scale=1" } },
        { tag: "link", attrs: { rel: "icon", href: "icon.svg" }, injectTo: "head" },
        { tag: "link", attrs: { rel: "stylesheet", href: "/shared/theme.css" } },
        { tag: "header", attrs: { class: "bar" }, children: bar(basename(filename)), injectTo: "body-prepend" },
      ],
    }),
  },
};

export default defineConfig({
  base: "./", // so that the site works from any folder of any static host
  appType: "mpa",
  plugins: [sharedParts],
  worker: { format: "es" },
  build: {
    assetsInlineLimit: 0,
    rolldownOptions: { input: ["index.html", ...Object.keys(PAGES)].map((file) => resolve(import.meta.dirname, file)) },
  },
});
