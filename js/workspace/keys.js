/**
 * Which key saved work is under. All HTML files on a disk share one storage, so a page that is
 * opened from disk encrypts with a key that no other can read: its file's, or else its tab's.
 */

import { signal } from "@preact/signals";
import { carried, carry } from "../address.js";
import { store, stored } from "./browser-storage.js";
import { idOf, isKey, randomKey } from "./cipher.js";

const COPY_KEY = "judgewise:copy-key";
const UNENCRYPTED = "judgewise:unencrypted";
const META = "judgewise-key";

/**
 * @typedef {object} Keyring
 * @property {"origin" | "file" | "tab"} home What keeps other pages out: the browser, or a key.
 * @property {string[]} keys The first is this page's own, and goes into the copies that it saves.
 * @property {string} unsaved The id of the tab's key, for as long as no copy holds it.
 * @property {boolean} unencrypted The user has chosen to keep new work here without a key.
 */

export const keyring = signal(
  /** @type {Keyring} */ ({ home: "origin", keys: [], unsaved: "", unencrypted: false }),
);

/** Firefox gives each file a storage of its own. A key would guard nothing there, and a copy that
 * held it would find no work. */
export function storesByPath() {
  return location.protocol === "file:" && navigator.userAgent.includes("Firefox/");
}

export function findKeys() {
  // A hosted file's key is known to all who visit.
  if (location.protocol !== "file:") return;
  const own = document.querySelector(`meta[name="${META}"]`)?.getAttribute("content");
  if (isKey(own)) return change({ home: storesByPath() ? "origin" : "file", keys: [own] });
  if (storesByPath()) return;
  const key = randomKey();
  const fresh = { keys: [key], unsaved: idOf(key), unencrypted: stored(UNENCRYPTED) === "on" };
  change({ ...(carried("keyring") ?? fresh), home: "tab" });
}

/** @param {string} keyId */
export function findKey(keyId) {
  return keyring.value.keys.find((key) => idOf(key) === keyId);
}

/**
 * The key that work belongs under, or "" for none. Work moves only to a key that is known to last.
 * @param {string} [keyId] What it is under now, if it is stored.
 */
export function keyFor(keyId) {
  const { home, keys, unsaved, unencrypted } = keyring.value;
  const [own = ""] = keys;
  if (home !== "tab") return home === "file" ? own : "";
  if (keyId === "") return "";
  return (keyId && keyId !== unsaved && findKey(keyId)) || (unencrypted ? "" : own);
}

/** The markup that gives a copy this page's key. */
export function keyMarkup() {
  const remembered = stored(COPY_KEY);
  const key = keyring.value.keys[0] ?? (isKey(remembered) ? remembered : randomKey());
  if (!keyring.value.keys.length) {
    store(COPY_KEY, key);
    change({ keys: [key] });
  }
  return `<meta name="${META}" content="${key}">`;
}

/** A copy now holds this page's key. */
export function keyWasSaved() {
  const { keys, unsaved } = keyring.value;
  if (unsaved === idOf(keys[0] ?? "")) change({ unsaved: "" });
}

/** The key of a saved copy, or undefined for any other file. @param {Blob} file */
export async function keyIn(file) {
  const start = await file.slice(0, 4096).text();
  const key = new RegExp(`<meta name="${META}" content="(\\w+)">`).exec(start)?.[1];
  return /^\s*<!doctype html>/i.test(start) && isKey(key) ? key : undefined;
}

/** A tab takes a copy's key for its own, since that one is known to last. @param {string} key */
export function addKey(key) {
  const { home, keys } = keyring.value;
  change({ keys: [...new Set(home === "tab" ? [key, ...keys] : [...keys, key])] });
}

/** @param {boolean} unencrypted */
export function chooseUnencrypted(unencrypted) {
  store(UNENCRYPTED, unencrypted ? "on" : null);
  change({ unencrypted });
}

/** @param {Partial<Keyring>} parts */
function change(parts) {
  keyring.value = { ...keyring.value, ...parts };
  if (keyring.value.home === "tab") carry({ keyring: keyring.value });
}
