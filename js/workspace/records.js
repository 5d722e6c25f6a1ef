/**
 * JSON objects that outlast a crash, encrypted or not. Each is in localStorage, which other tabs
 * hear of at once, and in IndexedDB, since Chromium may take a minute to write localStorage to disk.
 * A large one may have a journal beside it, so that a small change is a small write.
 */

/** @import { Forms } from "./stored-forms.js" */
import { del, promisifyRequest } from "idb-keyval";
import { durableStore, store, stored, storedNames } from "./browser-storage.js";
import { idOf } from "./cipher.js";
import {
  decryptedText,
  formOf,
  keyIdOf,
  matched,
  plainText,
  savedAt,
  stampOf,
} from "./stored-forms.js";

/**
 * @typedef {object} Entry
 * @property {string | null} text As last written whole. Null if this page lacks its key.
 * @property {string} journal What has changed since.
 * @property {string} tag Ties a journal to this text. With none, it takes no journal.
 * @property {string} keyId Empty if it is not encrypted.
 * @property {number} saved When, in milliseconds. It is 0 for what an earlier release wrote.
 * @property {string | Promise<string>} form The text as it is stored.
 *
 * @typedef {Forms & {saved: number}} Commit With no whole, it records a deletion.
 */

// By then localStorage has written the deletion too.
const DELETIONS_KEPT_MS = 3_600_000;
/** @type {Forms} */
const NOTHING = { whole: null, journal: null };

const disk = durableStore("work");

/** Chromium may give a file that uses localStorage as soon as it loads an empty one, which no other
 * tab hears of. A first answer from IndexedDB comes after that moment. */
export function storageReady() {
  return disk("readonly", () => {}).catch(() => {});
}

export class Records {
  /** By id, with this tab's writes that are still on their way. @type {Map<string, Entry>} */
  entries = new Map();
  /** What localStorage had when this tab last looked. @type {Map<string, Forms>} */
  #seen = new Map();
  /** @type {Promise<unknown>} */
  #commits = Promise.resolve();

  /** @param {string} prefix @param {(keyId: string) => string | undefined} findKey */
  constructor(prefix, findKey) {
    this.prefix = prefix;
    // An earlier release takes all that has the prefix for a record.
    this.journalPrefix = prefix.replace("judgewise", "judgewise-journal");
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

  /** As `put`, for a whole text. @param {string} id @param {string} text @param {string} key
   * @param {{shared?: () => void, saved?: number}} [options] */
  write(id, text, key, { shared, saved } = {}) {
    return this.put(id, this.whole(id, text, key, { saved }), key, shared);
  }

  /** An entry to put. @param {string} id @param {string} text @param {string} key
   * @param {{saved?: number, tag?: string}} stamp No two texts may have one tag. @returns {Entry} */
  whole(id, text, key, { saved = this.#nextTime(id), tag = "" }) {
    const form = formOf(text, key, { saved, tag });
    return { text, journal: "", tag, keyId: idOf(key), saved, form };
  }

  /** An entry to put, in the place of one that has a tag.
   * @param {string} id @param {string} journal @returns {Entry} */
  withJournal(id, journal) {
    return { .../** @type {Entry} */ (this.entries.get(id)), journal, saved: this.#nextTime(id) };
  }

  /**
   * Resolves to true once it is on disk, and to false if a later write, here or in another tab, has
   * overtaken it. Rejects if either place refuses it.
   * @param {string} id @param {Entry} entry @param {string} key The entry's, or empty.
   * @param {() => void} [shared] Called once it is in localStorage, and so outlasts a refresh.
   */
  async put(id, entry, key, shared) {
    const before = this.entries.get(id);
    const isLatest = () => this.entries.get(id) === entry;
    this.entries.set(id, entry);
    const follows = entry.tag !== "" && entry.tag === before?.tag;
    const lines = JSON.stringify({ lines: entry.journal });
    const parts = [entry.form, follows ? formOf(lines, key, entry) : null];
    const [whole, journal] = key ? await Promise.all(parts) : parts;
    const forms = /** @type {Forms} */ ({ whole, journal });
    if (!this.#isSeen(id)) await this.#takeUp(id);
    if (!isLatest()) return false;
    const fitted = this.#share(id, forms);
    const seen = this.#shared(id);
    this.#seen.set(id, seen);
    // localStorage's own string takes no more memory, and no time to compare with itself.
    if (fitted) entry.form = seen.whole ?? entry.form;
    if (fitted) shared?.();
    // Of the writes that wait for one commit, only the last is made.
    const commit = this.#commits.then(() => (isLatest() ? this.#commit(id, forms) : undefined));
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
    this.#share(id, NOTHING);
    return this.#commit(id, NOTHING, saved);
  }

  removeAll() {
    return Promise.all(
      [...new Set([...this.entries.keys(), ...this.#ids()])].map(this.remove, this),
    );
  }

  /** What localStorage has. @param {string} id @returns {Forms} */
  #shared(id) {
    return { whole: stored(this.prefix + id), journal: stored(this.journalPrefix + id) };
  }

  /** Whether localStorage took both. The old journal stays until a whole has replaced it.
   * @param {string} id @param {Forms} forms */
  #share(id, { whole, journal }) {
    const had = this.#shared(id);
    if (whole !== had.whole && !store(this.prefix + id, whole)) return false;
    return journal === had.journal || store(this.journalPrefix + id, journal);
  }

  /** One transaction, so that no journal is ever on disk without its whole.
   * @param {string} id @param {Forms} forms @param {number} saved */
  #commit(id, { whole, journal }, saved = stampOf(whole).saved) {
    const [{ tag }, journalName] = [stampOf(whole), this.journalPrefix + id];
    return disk("readwrite", async (all) => {
      const before = journal && (await promisifyRequest(all.get(journalName)));
      if (!before || before.tag !== tag) all.put({ saved, form: whole }, this.prefix + id);
      if (tag) all.put({ tag, form: journal }, journalName);
      else all.delete(journalName);
      return promisifyRequest(all.transaction);
    });
  }

  /** @returns {Promise<Map<string, Commit>>} */
  #committed() {
    return disk("readonly", async (all) => {
      const [wholes, journals] = await Promise.all([
        withPrefix(all, this.prefix),
        withPrefix(all, this.journalPrefix),
      ]);
      const commits = new Map();
      for (const [id, { saved, form }] of wholes) {
        const forms = matched({ whole: form, journal: journals.get(id)?.form ?? null });
        commits.set(id, { ...forms, saved: Math.max(saved, savedAt(forms)) });
      }
      return commits;
    });
  }

  /** @param {string} id @param {Commit | undefined} commit */
  async #load(id, commit) {
    const forms = await this.#reconciled(id, commit);
    const seen = this.#shared(id);
    this.#hold(id, await this.#decoded(id, forms));
    // Another tab may have written meanwhile.
    if (savedAt(seen) <= savedAt(forms)) this.#seen.set(id, seen);
  }

  /** @param {string} id @param {Entry | undefined} entry */
  #hold(id, entry) {
    if (entry) this.entries.set(id, entry);
    else this.entries.delete(id);
  }

  /** @param {string} id */
  #nextTime(id) {
    return Math.max(Date.now(), (this.entries.get(id)?.saved ?? 0) + 1);
  }

  #ids() {
    const ids = [this.prefix, this.journalPrefix].flatMap((prefix) =>
      storedNames(prefix).map((name) => name.slice(prefix.length)),
    );
    return [...new Set([...ids, ...this.#seen.keys()])];
  }

  /** @param {string} id */
  #isSeen(id, seen = this.#seen.get(id) ?? NOTHING) {
    const { whole, journal } = this.#shared(id);
    return whole === seen.whole && journal === seen.journal;
  }

  /** @param {string} id */
  async #takeUp(id) {
    while (!this.#isSeen(id)) {
      const forms = this.#shared(id);
      const decoded = this.#decoded(id, matched(forms));
      const entry = decoded instanceof Promise ? await decoded : decoded;
      if (!this.#isSeen(id, forms) || this.#isSeen(id)) continue;
      this.#seen.set(id, forms);
      this.#hold(id, entry);
    }
  }

  /** @param {string} id @param {Forms} forms @returns {Entry | Promise<Entry> | undefined} */
  #decoded(id, forms) {
    const { whole: form, journal } = forms;
    if (form === null) return undefined;
    const about = { form, keyId: keyIdOf(form), tag: stampOf(form).tag, saved: savedAt(forms) };
    /** @param {(string | null | undefined)[]} texts */
    const entry = ([text = null, lines]) => ({ ...about, text, journal: linesIn(lines) });
    if (!about.keyId) return entry([plainText(form), journal && plainText(journal)]);
    const key = this.findKey(about.keyId);
    if (!key) return entry([]);
    const known = this.entries.get(id);
    const text = (known?.form === form && known.text) || decryptedText(form, key);
    return Promise.all([text, journal && decryptedText(journal, key)]).then(entry);
  }

  /** The newer forms, put in both places. @param {string} id @param {Commit | undefined} commit
   * @returns {Promise<Forms>} */
  async #reconciled(id, commit) {
    const forms = matched(this.#shared(id));
    const saved = savedAt(forms);
    // An earlier release's work has no time, and is never deleted on a guess.
    const undated = forms.whole !== null && !saved && !commit?.whole;
    if (!commit || undated || saved > commit.saved) {
      if (saved) await this.#commit(id, forms).catch(() => {});
      return forms;
    }
    // What has since been encrypted must not stay readable for want of room.
    if (!this.#share(id, commit) && keyIdOf(commit.whole) && !keyIdOf(this.#shared(id).whole)) {
      this.#share(id, NOTHING);
    }
    if (commit.whole === null && Date.now() - commit.saved > DELETIONS_KEPT_MS) {
      await del(this.prefix + id, disk).catch(() => {});
    }
    return commit;
  }
}

/** By the rest of their names. @param {IDBObjectStore} all @param {string} prefix */
async function withPrefix(all, prefix) {
  const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
  const [names, values] = await Promise.all([
    promisifyRequest(all.getAllKeys(range)),
    promisifyRequest(all.getAll(range)),
  ]);
  return new Map(names.map((name, at) => [String(name).slice(prefix.length), values[at]]));
}

/** What is damaged is given as it is, and so fails to replay.
 * @param {string | null | undefined} text @returns {string} */
function linesIn(text) {
  try {
    return text ? String(JSON.parse(text).lines) : "";
  } catch {
    return String(text);
  }
}
