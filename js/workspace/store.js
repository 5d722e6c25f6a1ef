/** The one Workspace on the page, saved as it changes and kept in step with other tabs. */

import { signal } from "@preact/signals";
/** @import { Source, Workspace } from "./format.js" */
import { engine } from "../engine/bridge.js";
import { store, stored } from "./browser-storage.js";
import { idOf } from "./cipher.js";
import { editedRows, emptyWorkspace, everySource, newKey } from "./format.js";
import { findKeys, keyring } from "./keys.js";
import { fetchAnswer, forgetAnswer } from "./last-answer.js";
import { storageReady } from "./records.js";
import * as saved from "./saved.js";
import { openSources } from "./source-store.js";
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
 * @property {boolean} pending A change is on its way to the disk.
 * @property {boolean} tidying Saved work is being deleted, or put under another key.
 * @property {boolean} failed
 * @property {string} elsewhere What another tab has done to this workspace.
 * @property {saved.UnopenedWork[]} unreadable
 */

const { records, SAVING } = saved;

export const workspace = signal(emptyWorkspace());
export const saving = signal(
  /** @type {Saving} */ ({
    on: true,
    pending: false,
    tidying: false,
    failed: false,
    elsewhere: "",
    unreadable: [],
  }),
);

/** The stored entry that this tab's workspace was last the same as.
 * @type {import("./records.js").Entry | undefined} */
let lastSeen;
// Whether this tab has changes that have not reached localStorage.
let unsaved = false;
// Whether a large source has not reached IndexedDB.
let sourcesPending = false;
// Only the newest save may say how it ended.
let saves = 0;
/** Sources that leave storage once a workspace without them is on disk. @type {Source[]} */
const dropped = [];
let askedToPersist = false;
/** @type {Promise<unknown>} */
let lastSave = Promise.resolve();

/** Open the work that this tab, or else any tab, used last. The page waits for this. */
export async function openSaved() {
  // Each wait is long while Python is being unpacked, so what can goes side by side.
  const ready = storageReady();
  openSources();
  await ready;
  findKeys();
  await Promise.all([records.open(), fetchAnswer(saved.likelyFirst())]);
  const { workspaces, unreadable } = saved.savedWorkspaces();
  const first = workspaces.find(({ id }) => id === saved.usedHere()) ?? saved.lastUsed(workspaces);
  workspace.value = first ?? emptyWorkspace(unusedName());
  lastSeen = saved.entryOf(workspace.value);
  setSaving({ on: stored(SAVING) !== "off", unreadable });
  addEventListener("storage", hearOtherTabs);
  addEventListener("beforeunload", (event) => isAtRisk() && event.preventDefault());
  if (keyring.value.home !== "origin") {
    const moving = saved.rekey().catch(() => {});
    // Otherwise it only looks for sources that an earlier move left behind.
    if (saved.needsRekey()) await moving;
  }
  makeRoom();
}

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
  dropped.push(...without(everySource(before), everySource(workspace.value)));
  if (without(before.sources, workspace.value.sources).length) forgetAnswer(before.id);
  save();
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
  lastSeen = saved.entryOf(next);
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
  const { id, sources: all } = workspace.value;
  const moved = await storeBulky(all, saved.keyOfWorkspace(id)).catch(() => []);
  /** @param {Source} source */
  const isMoved = ({ key }) => moved.some((one) => one === key);
  if (!workspace.value.sources.some(isMoved)) return;
  update(({ sources }) => ({
    sources: sources.map((source) => (isMoved(source) ? withoutBytes(source) : source)),
  }));
}

/** A name that no saved workspace has. @param {string} [wanted] */
export function unusedName(wanted) {
  const names = saved.savedWorkspaces().workspaces.map(({ name }) => name);
  /** @param {number} number */
  const nameOf = (number) =>
    wanted === undefined ? `Workspace ${number}` : number > 1 ? `${wanted} (${number})` : wanted;
  let number = 1;
  while (names.includes(nameOf(number))) number++;
  return nameOf(number);
}

/** Whether it holds anything but an example that was only looked at. @param {Workspace} current */
export function hasWork({ sources, draft, tools, edits }) {
  const typed = Boolean(draft) || Object.keys(tools).length > 0;
  return typed || sources.some(({ made_up }) => !made_up) || editedRows(edits).length > 0;
}

/**
 * Where the open workspace's key is, if this file has none: only in this tab, in a saved copy too,
 * or nowhere, since the workspace is not encrypted.
 * @returns {"tab" | "copy" | "none" | null}
 */
export function keyPlace() {
  const { home, unsaved: tabKey } = keyring.value;
  if (home !== "tab") return null;
  const key = saved.keyOfWorkspace(workspace.value.id);
  return !key ? "none" : idOf(key) === tabKey ? "tab" : "copy";
}

/** @param {Workspace} doomed The open workspace, or any other. */
export async function deleteWorkspace(doomed) {
  const removal = Promise.all([records.remove(doomed.id), forgetAnswer(doomed.id)]);
  if (doomed.id === workspace.value.id) {
    switchTo(saved.savedWorkspaces().workspaces.at(-1) ?? emptyWorkspace(unusedName()));
  } else {
    // Room has been made, which a save that failed may need.
    save();
  }
  setSaving({ tidying: true });
  await removal.then(() => release(everySource(doomed))).catch(() => {});
  setSaving({ tidying: false });
}

export async function eraseEverything() {
  const erasing = saved.eraseRecords();
  startAfresh("");
  await Promise.allSettled([erasing, eraseSources()]);
}

/** @param {saved.UnopenedWork} kept */
export function discardUnreadable(kept) {
  records.remove(kept.id).catch(() => {});
  forgetAnswer(kept.id);
  setSaving({ unreadable: saved.savedWorkspaces().unreadable });
}

/** Turning it off takes this workspace out of storage, but not off the page. @param {boolean} on */
export async function turnSaving(on) {
  const { id } = workspace.value;
  const sources = everySource(workspace.value);
  saves++;
  setSaving({ on, failed: false, pending: false });
  if (on) {
    catchUp();
    await save();
    // The switch goes last, so that other tabs see this tab's work before they save theirs.
    if (saving.value.on) store(SAVING, null);
    return;
  }
  // The switch goes first, so that other tabs do not take what follows for an erasure.
  store(SAVING, "off");
  lastSeen = undefined;
  await Promise.allSettled([records.remove(id), forgetAnswer(id), ...sources.map(bytesOf)]);
  await release(sources);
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
  lastSeen = undefined;
  unsaved = false;
  sourcesPending = false;
  saves++;
  show(emptyWorkspace(unusedName()));
  engine.forget();
  setSaving({
    failed: false,
    pending: false,
    elsewhere,
    unreadable: saved.savedWorkspaces().unreadable,
  });
}

/** Take sources out of IndexedDB, but not those that a tab's own copy of a workspace shares.
 * @param {Source[]} sources */
async function release(sources) {
  if (!sources.length) return;
  await records.refresh();
  await unstore(sources.filter(({ key }) => !saved.mentions(key))).catch(() => {});
}

/** Resolves once other tabs can see the workspace, or never will.
 * @param {string} [key] @returns {Promise<void>} */
export async function save(key = saved.keyOfWorkspace(workspace.value.id)) {
  const turn = ++saves;
  unsaved = true;
  if (!saving.value.on) return;
  const current = workspace.value;
  sourcesPending = true;
  setSaving({ pending: true });
  askToPersist(current);
  const entry = saved.nextEntry(current, key);
  lastSeen = entry;
  return new Promise((resolve) => {
    const shared = () => {
      if (turn === saves) unsaved = false;
      if (current.id === workspace.value.id) saved.markUsed(current.id);
      resolve();
    };
    const writing = records.put(current.id, entry, key, shared);
    const storing = storeLarge(everySource(current), key).finally(() => {
      if (turn === saves) sourcesPending = false;
    });
    const releasing = writing.then((onDisk) =>
      release(onDisk && turn === saves ? dropped.splice(0) : []),
    );
    lastSave = Promise.allSettled([releasing, storing]).then((ends) => {
      const failed = ends.some(({ status }) => status === "rejected");
      if (turn === saves) setSaving({ failed, pending: false });
      resolve();
    });
  });
}

/** Resolves once what has been changed so far is on disk, or has failed to get there. */
export function allSaved() {
  return lastSave;
}

/** Once there are labels, the browser is asked not to clear storage by itself.
 * @param {Workspace} current */
function askToPersist({ edits }) {
  if (askedToPersist || !editedRows(edits).length) return;
  askedToPersist = true;
  navigator.storage?.persist?.().catch(() => {});
}

/** Take up what another tab has saved, so that neither undoes the other. */
function catchUp() {
  const current = workspace.value;
  records.refresh([current.id]);
  const entry = records.entries.get(current.id);
  if (saved.isSame(entry, lastSeen)) {
    lastSeen = entry;
    return;
  }
  if (!entry) {
    lastSeen = undefined;
    forgetStored();
    if (stored(SAVING) === "off") return setSaving({ on: false });
    return startAfresh("This workspace was erased in another tab.");
  }
  if (!saving.value.on) return;
  lastSeen = entry;
  const hasOwnChanges = unsaved || saving.value.failed;
  if (entry.text === null && !hasOwnChanges) {
    return startAfresh("A saved copy in another tab has encrypted this workspace. Go on there.");
  }
  try {
    const theirs = entry.text === null ? null : saved.workspaceIn(entry);
    if (theirs && !hasOwnChanges) {
      show(theirs);
      return setSaving({ elsewhere: "Another tab changed this workspace, and this one followed." });
    }
  } catch {
    setSaving({ unreadable: saved.savedWorkspaces().unreadable });
  }
  // The two share their sources, and so their key.
  const key = saved.keyOfWorkspace(current.id);
  forgetStored();
  show({ ...current, id: newKey(), name: `${current.name} (this tab)` });
  save(key);
  setSaving({ elsewhere: "Another tab changed this workspace, so this tab now has its own copy." });
}

/** @param {StorageEvent} event */
async function hearOtherTabs({ key }) {
  await records.refresh();
  // Whatever lists the saved work is drawn again too.
  setSaving(key === SAVING ? { on: stored(SAVING) !== "off" } : {});
  catchUp();
  if (key === SAVING && unsaved) save();
}

/** Whether a refresh, or a closed tab, could lose work. The browser then asks first. */
function isAtRisk() {
  const { on, failed, tidying } = saving.value;
  if (!on) return hasWork(workspace.value);
  return failed || tidying || unsaved || sourcesPending || needsThisTab();
}

function needsThisTab() {
  const tabKey = keyring.value.unsaved;
  if (!tabKey) return false;
  const { workspaces } = saved.savedWorkspaces();
  return workspaces.some((one) => records.entries.get(one.id)?.keyId === tabKey && hasWork(one));
}
