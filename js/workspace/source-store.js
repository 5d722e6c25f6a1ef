/** Large sources and last answers in IndexedDB, each encrypted as its workspace is. */

import { clear, del, entries, get, set, update } from "idb-keyval";
import { durableStore } from "./browser-storage.js";
import { decrypt, decryptBlob, encrypt, encryptBlob, idOf } from "./cipher.js";
import { findKey, keyFor } from "./keys.js";

/**
 * @typedef {Blob | ArrayBuffer} StoredBytes
 * @typedef {StoredBytes | {key: string, encrypted: StoredBytes}} Stored
 */

const disk = durableStore("sources");

export function openSources() {
  return disk("readonly", () => {}).catch(() => {});
}

/** Rejects if it is missing, damaged or under another key. @param {string} name */
export async function readSource(name) {
  return decoded(await get(name, disk));
}

/** @param {string} name @param {Blob} blob @param {string} key
 * @param {() => boolean} isWanted It may be erased while it is being encrypted. */
export function writeSource(name, blob, key, isWanted) {
  return encoding(blob, key, async (value) => isWanted() && set(name, value, disk));
}

/** As `readSource`, for a short text. @param {string} name */
export async function readText(name) {
  const value = await get(name, disk);
  const [kept, keyId] = [value.encrypted ?? value, keyIdOf(value)];
  const bytes = new Uint8Array(kept instanceof Blob ? await kept.arrayBuffer() : kept);
  return new TextDecoder().decode(keyId ? await decrypt(bytes, findKey(keyId) ?? "") : bytes);
}

/** As `writeSource`, but not as a Blob, each reading of which waits for another process.
 * @param {string} name @param {string} text @param {string} key @param {() => boolean} isWanted */
export async function writeText(name, text, key, isWanted) {
  const bytes = new TextEncoder().encode(text);
  const value = key
    ? { key: idOf(key), encrypted: (await encrypt(bytes, key)).buffer }
    : bytes.buffer;
  if (isWanted()) await set(name, value, disk);
}

/** @param {string} name */
export function deleteSource(name) {
  return del(name, disk);
}

export function deleteAllSources() {
  return clear(disk);
}

/** @param {string} keyId */
export async function deleteSourcesUnder(keyId) {
  for (const [name, value] of await entries(disk)) {
    if (keyIdOf(value) === keyId) await del(name, disk);
  }
}

/** Put each source that this page can read under the key that it belongs under. */
export async function rekeySources() {
  for (const [name, value] of await entries(disk)) {
    const key = keyFor(keyIdOf(value));
    if (idOf(key) === keyIdOf(value)) continue;
    const blob = await decoded(value).catch(() => undefined);
    if (!blob) continue;
    await encoding(blob, key, async (next) => {
      let deleted = false;
      /** @param {Stored | undefined} now */
      const replaced = (now) => {
        deleted = now === undefined;
        return next;
      };
      await update(name, replaced, disk);
      if (deleted) await del(name, disk);
    });
  }
}

/** @param {Stored} value */
function keyIdOf(value) {
  return "key" in value ? value.key : "";
}

/** @param {Stored | undefined} value */
async function decoded(value) {
  if (!value) throw new Error("It is not stored");
  if (!("key" in value)) return value instanceof Blob ? value : new Blob([value]);
  const key = findKey(value.key);
  if (!key) throw new Error("It is under another key");
  return decryptBlob(new Blob([value.encrypted]), key);
}

/** @param {Blob} blob @param {string} key @param {(value: Stored) => Promise<unknown>} put */
async function encoding(blob, key, put) {
  const bytes = key ? await encryptBlob(blob, key) : blob;
  /** @param {StoredBytes} encrypted */
  const wrapped = (encrypted) => (key ? { key: idOf(key), encrypted } : encrypted);
  try {
    await put(wrapped(bytes));
  } catch (error) {
    if (error instanceof DOMException && error.name === "QuotaExceededError") throw error;
    // WebKit's private windows cannot store a Blob. Elsewhere one spares the main thread a copy.
    await put(wrapped(await bytes.arrayBuffer()));
  }
}
