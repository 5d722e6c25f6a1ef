/**
 * JSON objects that outlast a crash, encrypted or not. Each is in localStorage, which other tabs
 * hear of at once, and in IndexedDB, since Chromium may take a minute to write localStorage to disk.
 */

import { del, promisifyRequest, set } from "idb-keyval";
import { durableStore, store, stored, storedNames } from "./browser-storage.js";
import { decryptText, encryptText, idOf } from "./cipher.js";

/**
 * @typedef {object} Entry
 * @property {string | null} text Null if it is under a key that this page lacks.
 * @property {string} keyId Empty if it is not encrypted.
 * @property {number} saved When, in milliseconds. It is 0 for what an earlier release wrote.
 *
 * @typedef {{saved: number, form: string | null}} Commit With no form, it records a deletion.
 */

const STAMP = /,"saved":(\d+)}$/;
// Release 1 takes this for a newer version's work, and leaves it alone.
const ENCRYPTED = /^{"judgewise":3,"key":"([0-9a-f]+)","encrypted":"/;
// By then localStorage has written the deletion too.
const DELETIONS_KEPT_MS = 3_600_000;

const disk = durableStore("work");

/** Chromium may give a file that uses localStorage as soon as it loads an empty one, which no other
 * tab hears of. A first answer from IndexedDB comes after that moment. */
export function storageReady() {
  return disk("readonly", () => {}).catch(() => {});
}

export class Records {
  /** By id, with this tab's writes that are still on their way. @type {Map<string, Entry>} */
  entries = new Map();
  /** What localStorage had when this tab last looked. @type {Map<string, string | null>} */
  #seen = new Map();
  /** @type {Promise<unknown>} */
  #commits = Promise.resolve();

  /** @param {string} prefix @param {(keyId: string) => string | undefined} findKey */
  constructor(prefix, findKey) {
    this.prefix = prefix;
    this.findKey = findKey;
  }

  /** Read everything. Where the two places differ, the newer wins. */
  async open() {
    const commits = await this.#committed().catch(() => new Map());
    const ids = new Set([...this.#ids(), ...commits.keys()]);
    await Promise.all([...ids].map((id) => this.#load(id, commits.get(id))));
    await this.refresh();
  }

  /** Take up what other tabs wrote. What is not encrypted is there at once. @param {string[]} ids */
  refresh(ids = this.#ids()) {
    return Promise.all(ids.map((id) => this.#takeUp(id)));
  }

  /** Read these again, now that there is a key for them. @param {string[]} ids */
  async reread(ids) {
    const commits = await this.#committed().catch(() => new Map());
    for (const id of ids) await this.#load(id, commits.get(id));
  }

  /**
   * Resolves to true once it is on disk, and to false if a later write, here or in another tab, has
   * overtaken it. Rejects if either place refuses it.
   * @param {string} id @param {string} text @param {string} key Empty, not to encrypt it.
   * @param {{shared?: () => void, saved?: number}} [options] `shared` is called once it is in
   *   localStorage, and so outlasts a refresh.
   */
  async write(id, text, key, { shared, saved = this.#nextTime(id) } = {}) {
    const [name, entry] = [this.prefix + id, { text, keyId: idOf(key), saved }];
    const isLatest = () => this.entries.get(id) === entry;
    this.entries.set(id, entry);
    const start = key
      ? `{"judgewise":3,"key":"${entry.keyId}","encrypted":"${await encryptText(text, key)}"`
      : text.slice(0, -1);
    if (!this.#isSeen(id)) await this.#takeUp(id);
    if (!isLatest()) return false;
    const form = `${start},"saved":${saved}}`;
    const fitted = store(name, form);
    if (fitted) {
      this.#seen.set(id, form);
      shared?.();
    }
    // Of the writes that wait for one commit, only the last is made.
    const commit = this.#commits.then(() =>
      isLatest() ? set(name, { saved, form }, disk) : undefined,
    );
    this.#commits = commit.catch(() => {});
    await commit;
    if (!fitted) throw new Error("localStorage is full or blocked");
    return isLatest();
  }

  /** Resolves once the deletion is on disk. @param {string} id */
  remove(id) {
    const saved = this.#nextTime(id);
    this.entries.delete(id);
    this.#seen.delete(id);
    store(this.prefix + id, null);
    return set(this.prefix + id, { saved, form: null }, disk);
  }

  removeAll() {
    return Promise.all(
      [...new Set([...this.entries.keys(), ...this.#ids()])].map(this.remove, this),
    );
  }

  /** @param {string} id @param {Commit | undefined} commit */
  async #load(id, commit) {
    const form = await this.#reconciled(this.prefix + id, commit);
    const seen = stored(this.prefix + id);
    if (form === null) this.entries.delete(id);
    else this.entries.set(id, await this.#decoded(form));
    // Another tab may have written meanwhile.
    if (savedAt(seen) <= savedAt(form)) this.#seen.set(id, seen);
  }

  /** @param {string} id */
  #nextTime(id) {
    return Math.max(Date.now(), (this.entries.get(id)?.saved ?? 0) + 1);
  }

  #ids() {
    const ids = storedNames(this.prefix).map((name) => name.slice(this.prefix.length));
    return [...new Set([...ids, ...this.#seen.keys()])];
  }

  /** @param {string} id */
  #isSeen(id) {
    return stored(this.prefix + id) === (this.#seen.get(id) ?? null);
  }

  /** @param {string} id */
  async #takeUp(id) {
    while (!this.#isSeen(id)) {
      const form = stored(this.prefix + id);
      const entry = form === null ? null : (plainEntry(form) ?? (await this.#decoded(form)));
      if (form !== stored(this.prefix + id) || this.#isSeen(id)) continue;
      this.#seen.set(id, form);
      if (entry) this.entries.set(id, entry);
      else this.entries.delete(id);
    }
  }

  /** What cannot be decrypted with its own key is given as it is stored.
   * @param {string} form @returns {Promise<Entry>} */
  async #decoded(form) {
    const plain = plainEntry(form);
    if (plain) return plain;
    const keyId = ENCRYPTED.exec(form)?.[1] ?? "";
    const key = this.findKey(keyId);
    const read = async () => (key ? decryptText(JSON.parse(form).encrypted, key) : null);
    return { text: await read().catch(() => form), keyId, saved: savedAt(form) };
  }

  /** @returns {Promise<Map<string, Commit>>} */
  async #committed() {
    const range = IDBKeyRange.bound(this.prefix, `${this.prefix}\uffff`);
    return disk("readonly", async (all) => {
      const [names, commits] = await Promise.all([
        promisifyRequest(all.getAllKeys(range)),
        promisifyRequest(all.getAll(range)),
      ]);
      return new Map(
        names.map((name, at) => [String(name).slice(this.prefix.length), commits[at]]),
      );
    });
  }

  /** The newer form, put in both places. @param {string} name @param {Commit | undefined} commit */
  async #reconciled(name, commit) {
    const form = stored(name);
    const saved = savedAt(form);
    // An earlier release's work has no time, and is never deleted on a guess.
    const undated = form !== null && !saved && !commit?.form;
    if (!commit || undated || saved > commit.saved) {
      if (saved) await set(name, { saved, form }, disk).catch(() => {});
      return form;
    }
    const fitted = store(name, commit.form);
    // What has since been encrypted must not stay readable for want of room.
    if (!fitted && !ENCRYPTED.test(form ?? "") && ENCRYPTED.test(commit.form ?? "")) {
      store(name, null);
    }
    if (commit.form === null && Date.now() - commit.saved > DELETIONS_KEPT_MS) {
      await del(name, disk).catch(() => {});
    }
    return commit.form;
  }
}

/** @param {string | null} form */
function savedAt(form) {
  return Number(STAMP.exec(form?.slice(-30) ?? "")?.[1] ?? 0);
}

/** @param {string} form @returns {Entry | undefined} */
function plainEntry(form) {
  if (ENCRYPTED.test(form)) return undefined;
  const saved = savedAt(form);
  const text = saved ? `${form.slice(0, form.lastIndexOf(',"saved":'))}}` : form;
  return { text, keyId: "", saved };
}
