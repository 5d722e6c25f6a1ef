/** A source's bytes: in the Workspace itself where they are few, and in IndexedDB where not. */

/** @import { Source } from "./format.js" */
import { strFromU8, strToU8 } from "fflate";
import { MOST_IN_THE_BOX } from "../paste.js";
import { newKey } from "./format.js";
import { deleteAllSources, deleteSource, readSource, writeSource } from "./source-store.js";

// localStorage holds about five million characters, which a hundred workspaces must share.
const MOST_INLINE = 20_000;
const MOST_COPIED_AT_ONCE = 200_000;
// The worker reads a large file from the disk first, since copying and saving it slow the answer.
const HEAD_START_MS = 500;

/** @type {Map<string, Blob>} */
const held = new Map();
/** @type {WeakMap<Blob, string>} */
const texts = new WeakMap();
/** @type {WeakMap<Blob, Promise<Blob>>} */
const copies = new WeakMap();
/** @type {Map<string, Promise<void>>} */
const stored = new Map();

/** @param {string} name @param {string} text @returns {Source} */
export function sourceOfText(name, text) {
  const blob = new Blob([text]);
  const source = { key: newKey(), name, size: blob.size, pasted: true };
  held.set(source.key, blob);
  if (text.length <= MOST_IN_THE_BOX) texts.set(blob, text);
  return blob.size <= MOST_INLINE ? { ...source, text } : source;
}

/** @param {string} name @param {Blob} file @returns {Promise<Source>} */
export async function sourceOfFile(name, file) {
  const key = newKey();
  if (file.size <= MOST_COPIED_AT_ONCE) {
    const blob = await copyOf(file);
    held.set(key, blob);
    const source = { key, name, size: blob.size };
    if (blob.size > MOST_INLINE) return source;
    return { ...source, base64: btoa(strFromU8(new Uint8Array(await blob.arrayBuffer()), true)) };
  }
  held.set(key, file);
  const copying = holdCopy(key, file);
  copies.set(file, copying);
  // Saving it then fails too, and says so.
  copying.catch(() => {});
  return { key, name, size: file.size };
}

/** @param {string} key @param {Blob} file */
async function holdCopy(key, file) {
  await new Promise((start) => setTimeout(start, HEAD_START_MS));
  const copy = held.has(key) ? await copyOf(file) : file;
  if (held.has(key)) held.set(key, copy);
  return copy;
}

/** A File stops being readable once it changes on disk. @param {Blob} file */
function copyOf(file) {
  return new Response(file.stream()).blob();
}

/** @param {Source} source @returns {Promise<Blob>} */
export async function bytesOf(source) {
  const blob = held.get(source.key) ?? (await savedBytes(source));
  if (!held.has(source.key)) held.set(source.key, blob);
  return held.get(source.key) ?? blob;
}

/** Whether both have one name and the same bytes. @param {Source} first @param {Source} second */
export async function isSameFile(first, second) {
  if (first.name !== second.name || first.size !== second.size) return false;
  /** @param {Source} source */
  const read = async (source) => new Uint8Array(await (await bytesOf(source)).arrayBuffer());
  const [ours, theirs] = await Promise.all([read(first), read(second)]);
  return ours.every((byte, at) => byte === theirs[at]);
}

/**
 * A paste's text if it fits in a box, or null. It is a promise until storage has been read.
 * @param {Source} source
 * @returns {string | null | Promise<string | null>}
 */
export function boxTextOf(source) {
  /** @param {string} text */
  const fitting = (text) => (text.length <= MOST_IN_THE_BOX ? text : null);
  // No character takes more than three bytes for each unit of a string's length.
  if (!source.pasted || source.size > 3 * MOST_IN_THE_BOX) return null;
  const blob = held.get(source.key);
  const known = source.text ?? (blob && texts.get(blob));
  if (known !== undefined) return fitting(known);
  const read = async () => {
    const bytes = await bytesOf(source);
    const text = await bytes.text();
    texts.set(bytes, text);
    return fitting(text);
  };
  return read().catch(() => null);
}

/** @param {Pick<Source, "text" | "base64">} source */
export function inlineBytes({ text, base64 }) {
  if (text !== undefined) return new Blob([text]);
  return base64 === undefined ? undefined : new Blob([strToU8(atob(base64), true)]);
}

/** @param {Source} source @returns {Promise<Blob>} */
async function savedBytes(source) {
  const read = async () => inlineBytes(source) ?? readSource(source.key);
  const blob = await read().catch(() => undefined);
  if (!blob) {
    throw new Error(
      `“${source.name}” is not in this browser's storage: the page may have closed while it was ` +
        "being saved. Open or paste it again. The rest of your work is kept.",
    );
  }
  if (isLarge(source)) stored.set(source.key, Promise.resolve());
  return blob;
}

/** Resolves once every large source is in IndexedDB.
 * @param {Source[]} sources @param {string} cipherKey Their workspace's. */
export function storeLarge(sources, cipherKey) {
  return Promise.all(
    sources.filter(isLarge).map(({ key }) => {
      const blob = held.get(key);
      if (blob && !stored.has(key)) {
        const writing = write(key, blob, cipherKey);
        stored.set(key, writing);
        // The next save tries again, since room may have been made.
        writing.catch(() => stored.delete(key));
      }
      return stored.get(key);
    }),
  );
}

/** Format 1 kept sources of up to 200 KB in localStorage. Resolves to the keys of any such,
 * once IndexedDB has them. @param {Source[]} sources @param {string} cipherKey */
export async function storeBulky(sources, cipherKey) {
  const bulky = sources.filter((source) => !isLarge(source) && source.size > MOST_INLINE);
  await Promise.all(bulky.map(bytesOf));
  await storeLarge(bulky.map(withoutBytes), cipherKey);
  return bulky.map(({ key }) => key);
}

/** @param {Source} source @returns {Source} */
export function withoutBytes({ text, base64, ...about }) {
  return about;
}

/** @param {string} key @param {Blob} blob @param {string} cipherKey */
async function write(key, blob, cipherKey) {
  await writeSource(key, await (copies.get(blob) ?? blob), cipherKey, () => stored.has(key));
}

/** Another tab may have taken sources out of IndexedDB, so the next save writes them again. */
export function forgetStored() {
  stored.clear();
}

/** Take sources out of IndexedDB. @param {Source[]} sources */
export async function unstore(sources) {
  for (const { key } of sources.filter(isLarge)) {
    stored.delete(key);
    await deleteSource(key);
  }
}

/** Let go of these sources' bytes in memory. @param {Source[]} sources */
export function letGo(sources) {
  for (const { key } of sources) held.delete(key);
}

export async function eraseSources() {
  held.clear();
  stored.clear();
  await deleteAllSources();
}

/** @param {Source} source */
export function isLarge(source) {
  return source.text === undefined && source.base64 === undefined;
}
