// Makes a module compress better, by renumbering and by making its parts more alike. No arithmetic changes.
import { Module } from "./binary.js";
import { shareConstants } from "./constants.js";
import { rememberStackPointer } from "./frames.js";
import { renumberLocals } from "./locals.js";
import { orderByLikeness } from "./order.js";

/** @param {Uint8Array} bytes */
export function squeeze(bytes) {
  const module = new Module(bytes);
  module.joinData();
  shareConstants(module);
  module.bodies.forEach(rememberStackPointer);
  module.reorder(orderByLikeness(module.bodies));
  renumberLocals(module.bodies);
  return module.toBytes();
}
