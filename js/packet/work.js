/** A colleague's work on one packet, kept in their browser, and the file that takes it back. */

/** @import { Packet } from "../engine/protocol/label" */
/** @import { Desk, Draft, Given } from "../views/labeller/session.js" */
import { signal } from "@preact/signals";
import { keyFrom } from "../workspace/cipher.js";
import { Records } from "../workspace/records.js";

/** @typedef {{author: string, given: Given[], takenBack: string[], skipped: string[],
 *   drafts: Record<string, Draft>}} Work */

/** @type {Work} */
const NO_WORK = { author: "", given: [], takenBack: [], skipped: [], drafts: {} };
// Release 1's packet of the same rows keeps the entry with no suffix, and would overwrite any other.
const [EARLIER, SUFFIX] = ["", ":2"];

/** @implements {Desk} */
export class PacketWork {
  work = signal(NO_WORK);
  saving = signal(/** @type {"saved" | "pending" | "failed"} */ ("saved"));
  /** Entries that cannot be read, and are never written over. @type {string[]} */
  damaged = [];
  #id = SUFFIX;
  #key;
  #records;
  /** What has not reached localStorage, to be done again on top of another tab's work.
   * @type {((work: Work) => Partial<Work>)[]} */
  #unshared = [];
  #saves = 0;

  /** @param {Packet} packet */
  static async open(packet) {
    // Only this file has the rows' tokens, and a packet that is made again has the same.
    const name = JSON.stringify([packet.id, packet.rows.map(({ id }) => id)]);
    const desk = new PacketWork(
      packet,
      name,
      location.protocol === "file:" ? await keyFrom(name) : "",
    );
    await desk.#records.open();
    desk.#follow();
    addEventListener("storage", () => desk.#records.refresh().then(() => desk.#follow()));
    return desk;
  }

  /** @param {Packet} packet @param {string} name @param {string} key */
  constructor(packet, name, key) {
    this.packet = packet;
    this.name = `claims ${name}`;
    this.#key = key;
    this.#records = new Records(`judgewise-packet:${packet.id}`, () => key);
  }

  /** Whether a refresh would lose labels. */
  get unsaved() {
    return this.#unshared.length > 0;
  }

  dealt() {
    return this.packet.rows;
  }

  /** @param {string} id */
  async fetch(id) {
    return this.packet.rows.find((row) => row.id === id) ?? null;
  }

  given() {
    return this.work.value.given;
  }

  /** @param {Given} given */
  give(given) {
    this.#change(({ given: all }) => {
      const at = all.findIndex(({ row }) => row === given.row);
      return { given: at < 0 ? [...all, given] : all.with(at, given) };
    });
  }

  /** @param {string} id */
  takeBack(id) {
    this.#change(({ given, takenBack }) => ({
      given: given.filter(({ row }) => row !== id),
      takenBack: [...new Set([...takenBack, id])],
    }));
  }

  /** The rows that had a label and have none now, which an earlier file may have delivered. */
  removed() {
    const { given, takenBack } = this.work.value;
    return this.packet.rows
      .filter(({ id }) => takenBack.includes(id) && !given.some(({ row }) => row === id))
      .map(({ id, fingerprint }) => ({ row: id, fingerprint }));
  }

  skipped() {
    return this.work.value.skipped;
  }

  /** @param {string[]} skipped */
  setSkipped(skipped) {
    this.change({ skipped });
  }

  drafts() {
    return this.work.value.drafts;
  }

  /** @param {Record<string, Draft>} drafts */
  setDrafts(drafts) {
    this.change({ drafts });
  }

  erase() {
    this.#unshared = [];
    this.#saves++;
    this.#records.removeAll().catch(() => {});
    this.saving.value = "saved";
    this.#follow();
  }

  /** @param {Partial<Work>} change */
  change(change) {
    this.#change(() => change);
  }

  /** The labelled rows that hold every word, in their text or their remarks.
   * @param {string} search */
  find(search) {
    const words = search.toLowerCase().split(/\s+/);
    const given = new Map(this.given().map((one) => [one.row, one]));
    return this.packet.rows.flatMap(({ id, gist, fields, exchanged = {} }, at) => {
      const { label, note = "", tags = [] } = given.get(id) ?? {};
      if (label === undefined) return [];
      const name = `row ${at + 1}`;
      const all = [name, note, ...tags, ...fields.map(({ text }) => text)].join("\n").toLowerCase();
      return words.every((word) => all.includes(word)) ? [{ id, name, gist, exchanged }] : [];
    });
  }

  /** The file that goes back. It holds the labels, and none of the rows' text. */
  reply() {
    const { author, given } = this.work.value;
    const { question, fields } = this.packet;
    const answers = { labels: given, removed: this.removed() };
    return JSON.stringify({ judgewise_labels: 1, author, question, fields, ...answers });
  }

  /** @param {(work: Work) => Partial<Work>} change */
  #change(change) {
    this.#unshared.push(change);
    this.work.value = { ...this.work.value, ...change(this.work.value) };
    this.#save();
  }

  async #save() {
    const [turn, written] = [++this.#saves, [...this.#unshared]];
    const shared = () => {
      this.#unshared = this.#unshared.filter((change) => !written.includes(change));
    };
    this.saving.value = "pending";
    try {
      await this.#records.write(this.#id, JSON.stringify(this.work.value), this.#key, { shared });
      if (turn !== this.#saves) return;
      if (this.unsaved) this.#follow();
      else this.saving.value = "saved";
    } catch {
      if (turn === this.#saves) this.saving.value = "failed";
    }
  }

  /** Take up what is stored, with this tab's own changes on top. */
  #follow() {
    const { entries } = this.#records;
    this.damaged = [];
    for (this.#id = SUFFIX; entries.has(this.#id); this.#id += "+") {
      const text = entries.get(this.#id)?.text ?? "";
      if (parsed(text)) break;
      this.damaged.push(text);
    }
    const text = (entries.get(this.#id) ?? entries.get(EARLIER))?.text ?? "";
    this.work.value = this.#unshared.reduce((work, change) => Object.assign(work, change(work)), {
      ...NO_WORK,
      ...parsed(text),
    });
    if (this.unsaved) this.#save();
  }
}

/** @param {string} text @returns {Work | undefined} */
function parsed(text) {
  try {
    const work = JSON.parse(text);
    const texts = [work.author, ...work.skipped.values(), ...(work.takenBack ?? [])];
    for (const { row, label } of work.given.values()) texts.push(row, label);
    return texts.every((one) => typeof one === "string") ? work : undefined;
  } catch {
    return undefined;
  }
}
