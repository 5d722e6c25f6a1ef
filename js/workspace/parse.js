/** Stored text to a Workspace. */

/** @import { Workspace } from "./format.js" */
import { FORMAT } from "./format.js";
import { upgraded } from "./migrate.js";
import { isWorkspace } from "./validity.js";

/** Stored data that this release cannot take. The message says why. */
export class Unreadable extends Error {}

/** The workspace in a text of any released format. @param {string} text @returns {Workspace} */
export function parseWorkspace(text) {
  let found;
  try {
    found = JSON.parse(text);
  } catch {
    throw new Unreadable("it is damaged or cut short");
  }
  if (found?.judgewise > FORMAT) throw new Unreadable("a newer version of Judgewise wrote it");
  found = upgraded(found);
  if (!isWorkspace(found)) throw new Unreadable("it is damaged");
  return found;
}
