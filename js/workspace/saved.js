/** The workspaces that this browser holds. */

/** @import { Workspace } from "./format.js" */
import { store, stored } from "./browser-storage.js";
import { idOf } from "./cipher.js";
import { findKey, keyFor } from "./keys.js";
import { parseWorkspace, Unreadable } from "./parse.js";
import { Records } from "./records.js";
import { rekeySources } from "./source-store.js";

const CURRENT = "judgewise:current";
export const SAVING = "judgewise:saving";

export const records = new Records("judgewise:workspace:", findKey);

/**
 * @typedef {{id: string, text: string, why: string}} UnopenedWork Saved data that cannot be read.
 * @typedef {{keyId: string, ids: string[], saved: number}} Locked The work under one other key.
 */

/** Oldest first, since an id begins with its time. */
export function savedWorkspaces() {
  /** @type {{workspaces: Workspace[], unreadable: UnopenedWork[]}} */
  const found = { workspaces: [], unreadable: [] };
  records.refresh();
  for (const id of [...records.entries.keys()].sort()) {
    const text = records.entries.get(id)?.text ?? null;
    try {
      if (text !== null) found.workspaces.push(parseWorkspace(text));
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      found.unreadable.push({ id, text: text ?? "", why: error.message });
    }
  }
  return found;
}

/** Newest first. @returns {Locked[]} */
export function lockedWork() {
  /** @type {Map<string, Locked>} */
  const byKey = new Map();
  for (const [id, { text, keyId, saved }] of records.entries) {
    if (text !== null) continue;
    const { ids, saved: last } = byKey.get(keyId) ?? { ids: [], saved };
    byKey.set(keyId, { keyId, ids: [...ids, id], saved: Math.max(last, saved) });
  }
  return [...byKey.values()].sort((first, second) => second.saved - first.saved);
}

/** The key that a workspace is to be saved under. @param {string} id */
export function keyOfWorkspace(id) {
  return keyFor(records.entries.get(id)?.keyId);
}

/** Put all that this page can read under the key that it belongs under. What fails stays as it is,
 * and is tried again at the next opening. */
export async function rekey() {
  // The sources go first: while a workspace is left under an old key, the page asks for that key.
  await rekeySources();
  await records.refresh();
  await Promise.all(
    [...records.entries].map(([id, { text, keyId, saved }]) => {
      const key = keyFor(keyId);
      const moves = text !== null && idOf(key) !== keyId;
      return moves && records.write(id, text, key, { saved: saved + 1 });
    }),
  );
}

/** Whether any saved workspace, readable or not, names this source. @param {string} sourceKey */
export function mentions(sourceKey) {
  return [...records.entries.values()].some(({ text }) => text?.includes(`"${sourceKey}"`));
}

/** The one that any tab used last. @param {Workspace[]} workspaces */
export function lastUsed(workspaces) {
  // An earlier release's work has no time, so its note of the last one settles a tie.
  /** @param {Workspace} one */
  const time = ({ id }) =>
    (records.entries.get(id)?.saved ?? 0) + (id === stored(CURRENT) ? 0.5 : 0);
  return workspaces.toSorted((first, second) => time(first) - time(second)).at(-1);
}

/** The id of this tab's workspace. */
export function usedHere() {
  try {
    return sessionStorage.getItem(CURRENT);
  } catch {
    return null;
  }
}

/** @param {string | null} id */
export function markUsed(id) {
  store(CURRENT, id);
  try {
    if (id === null) sessionStorage.removeItem(CURRENT);
    else sessionStorage.setItem(CURRENT, id);
  } catch {
    // A refresh then opens the one that any tab used last.
  }
}

/** Every workspace, under any key, and the labels given in packets. */
export async function eraseRecords() {
  const packets = new Records("judgewise-packet:", () => undefined);
  markUsed(null);
  await Promise.all([records.removeAll(), packets.open().then(() => packets.removeAll())]);
}
