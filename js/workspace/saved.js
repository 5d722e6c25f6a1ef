/** The workspaces that this browser holds. */

/** @import { Workspace } from "./format.js" */
/** @import { Entry } from "./records.js" */
import { store, stored } from "./browser-storage.js";
import { idOf } from "./cipher.js";
import { newKey, toolFiles } from "./format.js";
import { extended, replayed } from "./journal.js";
import { findKey, keyFor } from "./keys.js";
import { Unreadable, workspaceOf } from "./parse.js";
import { Records } from "./records.js";
import { rekeySources } from "./source-store.js";

const CURRENT = "judgewise:current";
export const SAVING = "judgewise:saving";
// In characters. A shorter workspace is written whole about as quickly.
const LEAST_WITH_JOURNAL = 50_000;
const USUAL_LINE = 200;

export const records = new Records("judgewise:workspace:", findKey);

/** What an entry holds, in the format that it was stored in and in this one.
 * @type {WeakMap<Entry, {found: Workspace, workspace: Workspace}>} */
const contents = new WeakMap();

/**
 * @typedef {{id: string, text: string, why: string}} UnopenedWork Saved data that cannot be read.
 * @typedef {{keyId: string, ids: string[], saved: number}} Locked The work under one other key.
 */

/** Throws Unreadable. @param {Entry} entry One that this page has the key to. */
export function workspaceIn(entry) {
  let known = contents.get(entry);
  if (!known) {
    const found = jsonIn(entry);
    known = { found, workspace: workspaceOf(found) };
    contents.set(entry, known);
  }
  return known.workspace;
}

/** The entry that this very object was read from or saved as, unless it has been replaced.
 * @param {Workspace} workspace */
export function entryOf(workspace) {
  const entry = records.entries.get(workspace.id);
  return entry && contents.get(entry)?.workspace === workspace ? entry : undefined;
}

/** Whether both hold the same work. @param {Entry | undefined} one @param {Entry | undefined} other */
export function isSame(one, other) {
  if (!one || !other) return one === other;
  if (one.text === other.text) return one.journal === other.journal;
  return folded(one) === folded(other);
}

/** The entry that saves it, with only what has changed where that is little.
 * @param {Workspace} workspace @param {string} key */
export function nextEntry(workspace, key) {
  const journal = journalTo(workspace, key);
  const entry =
    journal === undefined ? whole(workspace, key) : records.withJournal(workspace.id, journal);
  contents.set(entry, { found: workspace, workspace });
  return entry;
}

/** @param {Workspace} workspace @param {string} key */
function whole(workspace, key) {
  const text = JSON.stringify(workspace);
  const tag = text.length < LEAST_WITH_JOURNAL ? "" : newKey();
  return records.whole(workspace.id, text, key, { tag });
}

/** Undefined if it is time to write it whole. @param {Workspace} workspace @param {string} key */
function journalTo(workspace, key) {
  const entry = records.entries.get(workspace.id);
  const before = entry && contents.get(entry)?.found;
  if (!before || !entry.tag || !entry.text || entry.keyId !== idOf(key)) return undefined;
  // The whole keeps what a journal removes, and rows that the user removes must leave storage.
  const [old, now] = [lastingParts(before), lastingParts(workspace)];
  if (old.length !== now.length || old.some((part, at) => part !== now[at])) return undefined;
  const journal = extended(entry.journal, before, workspace);
  // Each save writes the journal again. At this length, the two kinds of write cost least in all.
  return journal.length <= Math.sqrt(2 * USUAL_LINE * entry.text.length) ? journal : undefined;
}

/** @param {Workspace} workspace */
function lastingParts({ edits, batch_labels, tools, ...rest }) {
  return [...Object.values(rest), ...toolFiles({ tools }).map(({ file }) => file)];
}

/** @param {Entry} entry */
function jsonIn({ text, journal }) {
  try {
    return replayed(text ?? "", journal);
  } catch {
    throw new Unreadable("it is damaged or cut short");
  }
}

/** All of it as one text. A journal that cannot be replayed follows the whole. @param {Entry} entry */
function folded(entry) {
  try {
    return entry.journal ? JSON.stringify(jsonIn(entry)) : entry.text;
  } catch {
    return `${entry.text}\n${entry.journal}`;
  }
}

/** Oldest first, since an id begins with its time. */
export function savedWorkspaces() {
  /** @type {{workspaces: Workspace[], unreadable: UnopenedWork[]}} */
  const found = { workspaces: [], unreadable: [] };
  records.refresh();
  for (const id of [...records.entries.keys()].sort()) {
    const entry = /** @type {Entry} */ (records.entries.get(id));
    try {
      if (entry.text !== null) found.workspaces.push(workspaceIn(entry));
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      found.unreadable.push({ id, text: folded(entry) ?? "", why: error.message });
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

/** Whether any workspace is under another key than it belongs under. */
export function needsRekey() {
  return [...records.entries.values()].some(
    ({ text, keyId }) => text !== null && idOf(keyFor(keyId)) !== keyId,
  );
}

/** Put all that this page can read under the key that it belongs under. What fails stays as it is,
 * and is tried again at the next opening. */
export async function rekey() {
  // The sources go first: while a workspace is left under an old key, the page asks for that key.
  await rekeySources();
  await records.refresh();
  await Promise.all(
    [...records.entries].map(([id, entry]) => {
      const key = keyFor(entry.keyId);
      const text = idOf(key) === entry.keyId ? null : folded(entry);
      return text !== null && records.write(id, text, key, { saved: entry.saved + 1 });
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

/** The id of the workspace that will open, unless a crash has left localStorage behind. */
export function likelyFirst() {
  return usedHere() ?? stored(CURRENT);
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
