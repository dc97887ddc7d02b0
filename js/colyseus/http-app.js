// All that the host answers over HTTP: its health, joins, and a folder of files. Colyseus's own routes are left out,
// since they take a body of any size, from any page.
import { logger } from "@colyseus/core";
import express from "express";
import { realpath, stat } from "node:fs/promises";
import { join, sep } from "node:path";
import { JOIN_PATH } from "./protocol.js";
import { Refusal } from "./refusal.js";

/** @typedef {import("./named-rooms.js").NamedRooms} NamedRooms */
/** @typedef {ReturnType<typeof import("./origins.js").originPolicy>} OriginPolicy */

/**
 * Any page may read the answer, so that one which is refused can show why.
 * @type {(rooms: NamedRooms, mayJoin: OriginPolicy) => express.RequestHandler}
 */
const checkOrigin = (rooms, mayJoin) => (request, response, next) => {
  const { origin } = request.headers;
  if (origin === undefined) return next();
  response.vary("Origin").set({
    "Access-Control-Allow-Origin": origin,
    "Access-Control-Allow-Credentials": "true", // the SDK always asks for it
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Max-Age": "7200", // s; Chromium's most
  });
  if (request.method === "OPTIONS") return void response.sendStatus(204);
  if (mayJoin(request.headers)) return next();
  const refusal = new Refusal("origin", `pages of ${origin} may not join; the host needs --origin to allow them`);
  rooms.emit("refusal", refusal);
  response.status(refusal.status).json({ message: refusal.message });
};

/**
 * Express's own serves no hidden file, but follows links anywhere.
 * @param {string} folder
 * @returns {Promise<express.RequestHandler>}
 */
async function files(folder) {
  const isFolder = (await stat(folder).catch(() => undefined))?.isDirectory();
  if (!isFolder) throw new Error(`there is no folder ${folder} to serve`);
  const serve = express.static(folder, { dotfiles: "ignore" });
  const isInside = async (/** @type {string} */ path) => {
    const name = decodeURIComponent(path).replace(/\/$/, "/index.html");
    const [root, target] = await Promise.all([realpath(folder), realpath(join(folder, name))]);
    return target.startsWith(root + sep);
  };
  return async (request, response, next) =>
    (await isInside(request.path).catch(() => false)) ? serve(request, response, next) : next();
}

/**
 * @param {NamedRooms} rooms
 * @param {OriginPolicy} mayJoin
 * @param {{web?: string | undefined, trustProxy: string}} options
 */
export async function createApp(rooms, mayJoin, { web, trustProxy }) {
  const app = express().disable("x-powered-by").set("trust proxy", trustProxy);
  app.use((_request, response, next) => (response.set("X-Content-Type-Options", "nosniff"), next()));
  app.get("/healthz", (_request, response) => void response.sendStatus(rooms.draining ? 503 : 200));
  // Tells a page, such as the playground, that it can play between peers here.
  app.get("/hosting.json", (_request, response) => void response.json({ signalling: "./" }));
  app.use(JOIN_PATH, checkOrigin(rooms, mayJoin));
  app.use(rooms.router);
  if (web !== undefined) app.use(await files(web));
  app.use((_request, response) => void response.sendStatus(404));

  /** Express's own would show the stack. @type {express.ErrorRequestHandler} */
  const answerError = (error, _request, response, next) => {
    if (response.headersSent) return next(error);
    if (!(error.status < 500)) logger.error(error);
    response.sendStatus(error.status ?? 500);
  };
  return app.use(answerError);
}
