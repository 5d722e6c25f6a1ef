/** One session at labelling: which row is shown, and what each key does to the labels. */

/** @import { BlindRow } from "../../engine/protocol/label" */
import { signal } from "@preact/signals";

/**
 * @typedef {object} Given One person's label of one row.
 * @property {string} row
 * @property {string} [fingerprint] Of the text that they saw.
 * @property {string} label
 * @property {string} [note]
 * @property {string[]} [tags]
 *
 * @typedef {{note: string, tags: string}} Draft The remarks as they are typed.
 *
 * Where rows come from and labels go: the Workspace on the page, and a file's own in a packet.
 * @typedef {object} Desk
 * @property {string} name The same in every tab that labels these rows, and unknown to others.
 * @property {() => BlindRow[]} dealt The rows in the order of labelling, or the next few.
 * @property {(id: string) => Promise<BlindRow | null>} fetch
 * @property {() => Given[]} given Oldest first. A list that was given out is never changed.
 * @property {(given: Given, row: BlindRow) => void} give
 * @property {(id: string) => void} takeBack
 * @property {() => string[]} [locked] Labelled rows that may not be read again.
 * @property {() => string[]} skipped
 * @property {(ids: string[]) => void} setSkipped
 * @property {() => Record<string, Draft>} drafts The remarks on rows that have no label yet.
 * @property {(drafts: Record<string, Draft>) => void} setDrafts
 */

export class LabellingSession {
  /** Counts the changes, for a view to watch. */
  changes = signal(0);
  /** A row that was gone back to. Its `row` is null until it has been fetched.
   * @type {{id: string, row: BlindRow | null} | null} */
  #opened = null;
  /** @type {{row: BlindRow, before: Given | undefined, skipped: boolean}[]} */
  #history = [];
  /** @type {Map<string, Draft>} */
  #drafts = new Map();
  /** The row in view stays until it is answered, whatever is dealt meanwhile.
   * @type {BlindRow | undefined} */
  #inView;
  /** Rows that were in view in another tab, and so come last. @type {Set<string>} */
  #elsewhere = new Set();
  /** @type {{list: Given[], byRow: Map<string, Given>}} */
  #indexed = { list: [], byRow: new Map() };

  /** @param {Desk} desk */
  constructor(desk) {
    this.desk = desk;
  }

  /** Worked out afresh each time, since keys can come faster than the screen is drawn. */
  get row() {
    if (this.#opened) return this.#opened.row ?? undefined;
    const [given, skipped] = [this.#givenByRow(), new Set(this.desk.skipped())];
    const waiting = [...(this.#inView ? [this.#inView] : []), ...this.desk.dealt()];
    const left = waiting.filter(({ id }) => !given.has(id) && !skipped.has(id));
    this.#inView = left.find(({ id }) => !this.#elsewhere.has(id)) ?? left[0];
    return this.#inView;
  }

  get goneBack() {
    return this.#opened !== null;
  }

  /** The label that the row in view already has. */
  get given() {
    return this.#givenTo(this.row?.id);
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  /** @returns {Draft} */
  get draft() {
    const id = this.row?.id ?? "";
    return this.#drafts.get(id) ?? ((!this.given && this.desk.drafts()[id]) || draftOf(this.given));
  }

  /** Remarks are kept at once, with the label or until there is one. @param {Partial<Draft>} change */
  write(change) {
    const { row, given } = this;
    if (!row) return;
    this.#drafts.set(row.id, { ...this.draft, ...change });
    if (given) this.desk.give(this.#withRemarks(row, given.label), row);
    else this.desk.setDrafts({ ...this.desk.drafts(), [row.id]: this.draft });
    this.#changed();
  }

  /** @param {string} label @returns {boolean} Whether there was a row to label. */
  give(label) {
    const { row, given } = this;
    if (!row) return false;
    this.#history.push({ row, before: given, skipped: false });
    this.desk.give(this.#withRemarks(row, label), row);
    this.#drafts.delete(row.id);
    const { [row.id]: used, ...others } = this.desk.drafts();
    if (used) this.desk.setDrafts(others);
    this.goOn();
    return true;
  }

  skip() {
    const { row, given } = this;
    if (row && !given) {
      this.#history.push({ row, before: undefined, skipped: true });
      this.desk.setSkipped([...this.desk.skipped(), row.id]);
    }
    this.goOn();
  }

  /** @param {string} id */
  leaveToAnotherTab(id) {
    this.#elsewhere.add(id);
    this.#changed();
  }

  bringBackSkipped() {
    this.desk.setSkipped([]);
    this.#changed();
  }

  /** Only this session's steps, since the labels do not tell what was done last before it. */
  undo() {
    const last = this.#history.pop();
    if (!last) return;
    const { id } = last.row;
    if (last.skipped) this.desk.setSkipped(this.desk.skipped().filter((other) => other !== id));
    else if (last.before) this.desk.give(last.before, last.row);
    else {
      this.#drafts.set(id, draftOf(this.#givenTo(id)));
      this.desk.takeBack(id);
    }
    this.open(id, last.row);
  }

  /** Take the label off the row in view, which stays. */
  remove() {
    const { row, given } = this;
    if (!row || !given) return;
    this.#history.push({ row, before: given, skipped: false });
    this.#drafts.set(row.id, this.draft);
    this.desk.takeBack(row.id);
    this.#changed();
  }

  /** Move through the labelled rows, after which comes the next to label. @param {1 | -1} by */
  step(by) {
    const locked = new Set(this.desk.locked?.());
    const ids = this.desk.given().flatMap(({ row }) => (locked.has(row) ? [] : row));
    const at = ids.indexOf(this.#opened?.id ?? "");
    const to = (at < 0 ? ids.length : at) + by;
    if (to >= ids.length) this.goOn();
    else if (to >= 0) this.open(/** @type {string} */ (ids[to]));
  }

  /** @param {string} id @param {BlindRow} [row] */
  async open(id, row) {
    const opened = { id, row: row ?? null };
    this.#opened = opened;
    this.#changed();
    opened.row ??= await this.desk.fetch(id);
    if (!opened.row && this.#opened === opened) this.#opened = null;
    this.#changed();
  }

  /** Return to the rows that wait for a label. */
  goOn() {
    this.#opened = null;
    this.#changed();
  }

  /** @param {string | undefined} id */
  #givenTo(id) {
    return id === undefined ? undefined : this.#givenByRow().get(id);
  }

  #givenByRow() {
    const list = this.desk.given();
    const { list: old, byRow } = this.#indexed;
    if (list === old) return byRow;
    // A key press adds one label to what may be thousands.
    const grown = old.every((one, at) => one === list[at]);
    if (!grown) byRow.clear();
    for (const one of list.slice(grown ? old.length : 0)) byRow.set(one.row, one);
    this.#indexed.list = list;
    return byRow;
  }

  /** @param {BlindRow} row @param {string} label @returns {Given} */
  #withRemarks(row, label) {
    const note = this.draft.note.trim();
    const tags = tagsIn(this.draft.tags);
    const { id, fingerprint } = row;
    return { row: id, fingerprint, label, ...(note && { note }), ...(tags.length > 0 && { tags }) };
  }

  #changed() {
    this.changes.value = this.changes.peek() + 1;
  }
}

/** The distinct tags in a text, between its commas. @param {string} text */
export function tagsIn(text) {
  const tags = text.split(",").map((tag) => tag.trim().replace(/\s+/g, " "));
  return [...new Set(tags.filter(Boolean))];
}

/** @param {Given | undefined} given @returns {Draft} */
function draftOf(given) {
  return { note: given?.note ?? "", tags: given?.tags?.join(", ") ?? "" };
}
