/** The workspaces in localStorage. Reading never throws; writing throws where storage refuses. */

/** @import { Workspace } from "./format.js" */
import { parseWorkspace, Unreadable } from "./parse.js";

const PREFIX = "judgewise:";
const WORKSPACE = `${PREFIX}workspace:`;
const CURRENT = `${PREFIX}current`;
export const SAVING = `${PREFIX}saving`;

/** @typedef {{key: string, text: string, why: string}} Kept Saved data that cannot be read. */

/** @param {string} id */
export function keyOf(id) {
  return WORKSPACE + id;
}

/** @param {string} key */
export function stored(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function keys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    return [];
  }
}

/** Oldest first, since an id begins with its time. */
export function savedWorkspaces() {
  /** @type {{workspaces: Workspace[], unreadable: Kept[]}} */
  const found = { workspaces: [], unreadable: [] };
  for (const key of keys().sort()) {
    if (!key.startsWith(WORKSPACE)) continue;
    const text = stored(key) ?? "";
    try {
      found.workspaces.push(parseWorkspace(text));
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      found.unreadable.push({ key, text, why: error.message });
    }
  }
  return found;
}

/** Whether any saved workspace, readable or not, names this source. @param {string} sourceKey */
export function mentions(sourceKey) {
  return keys().some((key) => stored(key)?.includes(`"${sourceKey}"`));
}

/** This tab's workspace, or else the one that any tab used last. */
export function lastUsedId() {
  try {
    return sessionStorage.getItem(CURRENT) ?? stored(CURRENT);
  } catch {
    return null;
  }
}

/** @param {string} id @param {string} text */
export function saveWorkspace(id, text) {
  localStorage.setItem(keyOf(id), text);
  localStorage.setItem(CURRENT, id);
  sessionStorage.setItem(CURRENT, id);
}

/** @param {string} key */
export function remove(key) {
  if (stored(key) !== null) localStorage.removeItem(key);
}

/** Everything but the switch that turns saving off. */
export function eraseWorkspaces() {
  for (const key of keys()) if (key !== SAVING) remove(key);
  if (lastUsedId() !== null) sessionStorage.removeItem(CURRENT);
}
