// Shows how a session's connection is doing: its ping, and the panel that says why it failed.
import { element, hashText, setText } from "./dom.js";

/** @param {import("./session.js").Session} session */
export function showConnection({ info, failure, live }) {
  setText(element("ping"), live ? (info.roundTrip * 1000).toFixed(0) : "–");
  element("trouble").hidden = !failure;
  setText(element("trouble-title"), failure?.title ?? "");
  setText(element("trouble-text"), failure?.text ?? "");
  const { tick, checkedTick, checkedHash, desyncs } = info;
  Object.assign(element("network").dataset, { live, tick, checkedTick, checkedHash: hashText(checkedHash), desyncs });
}
