/** A colleague's work on one packet, kept in their browser, and the file that takes it back. */

/** @import { Packet } from "../engine/protocol/label" */
/** @import { Desk, Given } from "../views/labeller/sitting.js" */
import { signal } from "@preact/signals";

/** @typedef {{author: string, given: Given[], skipped: string[]}} Work */

/** @type {Work} */
const NO_WORK = { author: "", given: [], skipped: [] };

/** @implements {Desk} */
export class PacketWork {
  /** Whether the browser refused the last save. */
  unsaved = false;

  /** @param {Packet} packet */
  constructor(packet) {
    this.packet = packet;
    this.key = `judgewise-packet:${packet.id}`;
    this.work = signal(this.#stored());
    addEventListener("storage", () => {
      if (!this.unsaved) this.work.value = this.#stored();
    });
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
    const at = this.given().findIndex(({ row }) => row === given.row);
    this.change({ given: at < 0 ? [...this.given(), given] : this.given().with(at, given) });
  }

  /** @param {string} id */
  takeBack(id) {
    this.change({ given: this.given().filter(({ row }) => row !== id) });
  }

  skipped() {
    return this.work.value.skipped;
  }

  /** @param {string[]} skipped */
  setSkipped(skipped) {
    this.change({ skipped });
  }

  erase() {
    this.change(NO_WORK);
  }

  /** @param {Partial<Work>} change */
  change(change) {
    const work = { ...this.work.value, ...change };
    try {
      localStorage.setItem(this.key, JSON.stringify(work));
      this.unsaved = false;
    } catch {
      this.unsaved = true;
    }
    this.work.value = work;
  }

  /** The labelled rows that hold every word, in their text or their remarks.
   * @param {string} search */
  find(search) {
    const words = search.toLowerCase().split(/\s+/);
    const given = new Map(this.given().map((one) => [one.row, one]));
    return this.packet.rows.flatMap(({ id, gist, fields }, at) => {
      const { label, note = "", tags = [] } = given.get(id) ?? {};
      if (label === undefined) return [];
      const name = `row ${at + 1}`;
      const all = [name, note, ...tags, ...fields.map(({ text }) => text)].join("\n").toLowerCase();
      return words.every((word) => all.includes(word)) ? [{ id, name, gist }] : [];
    });
  }

  /** The file that goes back. It holds the labels, and none of the rows' text. */
  reply() {
    const { author, given } = this.work.value;
    const { question, fields } = this.packet;
    return JSON.stringify({ judgewise_labels: 1, author, question, fields, labels: given });
  }

  /** @returns {Work} */
  #stored() {
    try {
      return { ...NO_WORK, ...JSON.parse(localStorage.getItem(this.key) ?? "{}") };
    } catch {
      return NO_WORK;
    }
  }
}
