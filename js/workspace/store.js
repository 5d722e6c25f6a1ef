/** The one Workspace on the page, saved as it changes and kept in step with other tabs. */

import { signal } from "@preact/signals";
/** @import { Source, Workspace } from "./format.js" */
import { engine } from "../engine/bridge.js";
import { editedRows, emptyWorkspace, everySource, newKey } from "./format.js";
import * as local from "./local-storage.js";
import { parseWorkspace } from "./parse.js";
import {
  bytesOf,
  eraseSources,
  forgetStored,
  letGo,
  storeBulky,
  storeLarge,
  unstore,
  withoutBytes,
} from "./sources.js";

/**
 * @typedef {object} Saving
 * @property {boolean} on
 * @property {boolean} pending A large source is on its way to storage.
 * @property {boolean} failed
 * @property {string} elsewhere What another tab has done to this workspace.
 * @property {local.Kept[]} unreadable
 */

const found = local.savedWorkspaces();
const lastUsed = local.lastUsedId();
const first = found.workspaces.find(({ id }) => id === lastUsed);

export const workspace = signal(first ?? emptyWorkspace(unusedName()));
export const saving = signal(
  /** @type {Saving} */ ({
    on: local.stored(local.SAVING) !== "off",
    pending: false,
    failed: false,
    elsewhere: "",
    unreadable: found.unreadable,
  }),
);

// The stored text that this tab's workspace was last the same as.
let lastSeen = local.stored(local.keyOf(workspace.value.id));
// Whether this tab has changes that never reached localStorage.
let unsaved = false;
// Only the newest save may say how it ended.
let saves = 0;

export function useWorkspace() {
  return workspace.value;
}

/**
 * Change the workspace, on top of whatever another tab has saved.
 * @param {(current: Workspace) => Partial<Workspace>} change
 */
export function update(change) {
  catchUp();
  const before = workspace.value;
  show({ ...before, ...change(before) });
  if (save()) release(without(everySource(before), everySource(workspace.value)));
}

/**
 * What a tool keeps across a refresh. It must be JSON, and its shape is a released format.
 * @template T
 * @param {string} name
 * @param {T} initial
 * @returns {[T, (change: (current: T) => T) => void]}
 */
export function useToolState(name, initial) {
  /** @param {Workspace} current */
  const stateOf = (current) => /** @type {T} */ (current.tools[name] ?? initial);
  return [
    stateOf(useWorkspace()),
    (change) => update((now) => ({ tools: { ...now.tools, [name]: change(stateOf(now)) } })),
  ];
}

/** @param {Workspace} next */
export function switchTo(next) {
  // Another tab may have changed it since it was listed.
  lastSeen = local.stored(local.keyOf(next.id)) === null ? null : JSON.stringify(next);
  unsaved = false;
  show(next);
  catchUp();
  setSaving({ elsewhere: "" });
  save();
  makeRoom();
}

/** Move the open workspace's bulky sources out of localStorage. */
async function makeRoom() {
  if (!saving.value.on) return;
  const moved = await storeBulky(workspace.value.sources).catch(() => []);
  /** @param {Source} source */
  const isMoved = ({ key }) => moved.some((one) => one === key);
  if (!workspace.value.sources.some(isMoved)) return;
  update(({ sources }) => ({
    sources: sources.map((source) => (isMoved(source) ? withoutBytes(source) : source)),
  }));
}

/** A name that no saved workspace has. @param {string} [wanted] */
export function unusedName(wanted) {
  const names = local.savedWorkspaces().workspaces.map(({ name }) => name);
  /** @param {number} number */
  const nameOf = (number) =>
    wanted === undefined ? `Workspace ${number}` : number > 1 ? `${wanted} (${number})` : wanted;
  let number = 1;
  while (names.includes(nameOf(number))) number++;
  return nameOf(number);
}

/** @param {Workspace} doomed The open workspace, or any other. */
export async function deleteWorkspace(doomed) {
  local.remove(local.keyOf(doomed.id));
  if (doomed.id === workspace.value.id) {
    switchTo(local.savedWorkspaces().workspaces.at(-1) ?? emptyWorkspace(unusedName()));
  } else {
    // Room has been made, which a save that failed may need.
    save();
  }
  await release(everySource(doomed));
}

export async function eraseEverything() {
  local.eraseWorkspaces();
  startAfresh("");
  await eraseSources().catch(() => {});
}

/** @param {local.Kept} kept */
export function discardUnreadable(kept) {
  local.remove(kept.key);
  setSaving({ unreadable: local.savedWorkspaces().unreadable });
}

/** Turning it off takes this workspace out of storage, but not off the page. @param {boolean} on */
export async function turnSaving(on) {
  const { id } = workspace.value;
  const sources = everySource(workspace.value);
  saves++;
  setSaving({ on, failed: false, pending: false });
  try {
    if (on) {
      catchUp();
      save();
      // The switch goes last, so that other tabs see this tab's work before they save theirs.
      local.remove(local.SAVING);
      return;
    }
    // The switch goes first, so that other tabs do not take what follows for an erasure.
    localStorage.setItem(local.SAVING, "off");
    local.remove(local.keyOf(id));
    lastSeen = null;
    await Promise.allSettled(sources.map(bytesOf));
    await release(sources);
  } catch {
    // Where storage is blocked, nothing was saved in the first place.
  }
}

/** @param {Partial<Saving>} change */
export function setSaving(change) {
  saving.value = { ...saving.value, ...change };
}

/** @param {Workspace} next */
function show(next) {
  const before = workspace.value;
  letGo(without(everySource(before), everySource(next)));
  if (without(before.sources, next.sources).some(({ key }) => engine.holds(key))) engine.forget();
  workspace.value = next;
}

/** @param {Source[]} sources @param {Source[]} others */
function without(sources, others) {
  return sources.filter(({ key }) => !others.some((other) => other.key === key));
}

/** @param {string} elsewhere */
function startAfresh(elsewhere) {
  lastSeen = null;
  unsaved = false;
  saves++;
  show(emptyWorkspace(unusedName()));
  engine.forget();
  setSaving({
    failed: false,
    pending: false,
    elsewhere,
    unreadable: local.savedWorkspaces().unreadable,
  });
}

/** Take sources out of IndexedDB, but not those that a tab's own copy of a workspace shares.
 * @param {Source[]} sources */
function release(sources) {
  return unstore(sources.filter(({ key }) => !local.mentions(key))).catch(() => {});
}

/** Whether the workspace was written. */
function save() {
  const turn = ++saves;
  unsaved = true;
  if (!saving.value.on) return false;
  const current = workspace.value;
  const text = JSON.stringify(current);
  try {
    local.saveWorkspace(current.id, text);
    lastSeen = text;
    unsaved = false;
  } catch {
    lastSeen = local.stored(local.keyOf(current.id));
    setSaving({ failed: true, pending: false });
    return false;
  }
  setSaving({ pending: true });
  /** @param {boolean} failed */
  const done = (failed) => turn === saves && setSaving({ failed, pending: false });
  storeLarge(everySource(current)).then(
    () => done(false),
    () => done(true),
  );
  return true;
}

/** Take up what another tab has saved, so that neither undoes the other. */
function catchUp() {
  const current = workspace.value;
  const text = local.stored(local.keyOf(current.id));
  if (text === lastSeen) return;
  if (text === null) {
    lastSeen = null;
    forgetStored();
    if (local.stored(local.SAVING) === "off") return setSaving({ on: false });
    return startAfresh("This workspace was erased in another tab.");
  }
  if (!saving.value.on) return;
  lastSeen = text;
  try {
    const theirs = parseWorkspace(text);
    if (!unsaved && !saving.value.failed) {
      show(theirs);
      return setSaving({ elsewhere: "Another tab changed this workspace, and this one followed." });
    }
  } catch {
    setSaving({ unreadable: local.savedWorkspaces().unreadable });
  }
  lastSeen = null;
  forgetStored();
  show({ ...current, id: newKey(), name: `${current.name} (this tab)` });
  save();
  setSaving({ elsewhere: "Another tab changed this workspace, so this tab now has its own copy." });
}

makeRoom();

addEventListener("storage", ({ key, newValue }) => {
  if (key === local.SAVING) setSaving({ on: newValue !== "off" });
  catchUp();
  if (key === local.SAVING && unsaved) save();
});

// The browser then asks before a refresh, or a closed tab, loses work that is saved nowhere.
addEventListener("beforeunload", (event) => {
  const { on, pending, failed } = saving.value;
  if (pending || failed || (!on && editedRows(workspace.value.edits).length)) {
    event.preventDefault();
  }
});
