/** Stored text to a Workspace. */

/** @import { Workspace } from "./format.js" */
import { upgraded } from "./earlier-formats.js";
import { FORMAT } from "./format.js";
import { isWorkspace } from "./validity.js";

/** Stored data that this release cannot take. The message says why. */
export class Unreadable extends Error {}

/** The workspace in a text of any released format. @param {string} text */
export function parseWorkspace(text) {
  return workspaceOf(parseJson(text));
}

/** @param {string} text @param {string} [why] @returns {any} */
export function parseJson(text, why = "it is damaged or cut short") {
  try {
    return JSON.parse(text);
  } catch {
    throw new Unreadable(why);
  }
}

/** @param {any} found @returns {Workspace} */
export function workspaceOf(found) {
  if (found?.judgewise > FORMAT) throw new Unreadable("a newer version of Judgewise wrote it");
  const read = upgraded(found);
  // The keys keep their stored order, or the next save could not be a journal.
  const workspace = { ...read, batches: [], batch_labels: [], ...read };
  if (!isWorkspace(workspace)) throw new Unreadable("it is damaged");
  return workspace;
}
