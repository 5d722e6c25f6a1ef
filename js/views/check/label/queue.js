/** The rows that wait for a label. After a key press, Python is sent the new label alone. */

/** @import { BlindRow, Queue } from "../../../engine/protocol/label" */
/** @import { Label, Workspace } from "../../../workspace/format.js" */
import { engine } from "../../../engine/bridge.js";
import { ask } from "../../../workspace/ask.js";
import { newKey } from "../../../workspace/format.js";
import { workspace } from "../../../workspace/store.js";

/**
 * @typedef {object} Answered What Python last said, and of what.
 * @property {Queue} queue
 * @property {Workspace} of
 * @property {string} key
 * @property {number} known How many labels Python has been sent alone under that key.
 */

export class LabelQueue {
  /** @type {BlindRow[]} */
  rows = [];
  /** @type {Answered | null} */
  #last = null;

  /** @param {string} criterion @param {EngineCalls["label.queue"]["args"]["pool"]} pool */
  constructor(criterion, pool) {
    this.criterion = criterion;
    this.pool = pool;
  }

  get locked() {
    return this.#last?.queue.locked ?? [];
  }

  /** @param {string[]} skipped @param {string} lane */
  async refresh(skipped, lane) {
    // A trace can be long, so Python sends only those that the page does not hold.
    const had = this.rows;
    const held = had.map(({ id }) => id);
    this.#last = (await this.#advanced(held, lane)) ?? (await this.#afresh(skipped, held, lane));
    const { queue } = this.#last;
    const rows = new Map([...had, ...queue.rows].map((row) => [row.id, row]));
    this.rows = queue.order.flatMap((id) => rows.get(id) ?? []);
    return queue;
  }

  /** @param {string[]} held @param {string} lane @returns {Promise<Answered | null>} */
  async #advanced(held, lane) {
    const [last, of] = [this.#last, workspace.value];
    const labels = last ? onlyAdded(last.of, of) : [];
    if (!last || !labels.length) return null;
    const { queue, key, known } = last;
    const next = await engine.call("label.advance", { key, known, labels, held }, { lane });
    if (!next) return null;
    const locked = next.locked.length ? [...queue.locked, ...next.locked] : queue.locked;
    return { queue: { ...queue, ...next, locked }, of, key, known: known + labels.length };
  }

  /** @param {string[]} skipped @param {string[]} held @param {string} lane
   * @returns {Promise<Answered>} */
  async #afresh(skipped, held, lane) {
    const [{ criterion, pool }, of, key] = [this, workspace.value, newKey()];
    const queue = await ask("label.queue", { criterion, pool, skipped, held, key }, { lane });
    return { queue, of, key, known: 0 };
  }
}

/** The labels that were added, if nothing else that Python is told of has changed.
 * @param {Workspace} before @param {Workspace} now @returns {Label[]} */
function onlyAdded(before, now) {
  /** @param {Workspace} one */
  const rest = ({ sources, choices, questions, split, edits }) => [
    ...[sources, choices, questions, split],
    ...[edits.corrections, edits.settled, edits.skipped],
  ];
  const [old, others] = [before.edits.labels, rest(before)];
  const { labels } = now.edits;
  const same =
    rest(now).every((part, at) => part === others[at]) &&
    old.every((label, at) => label === labels[at]);
  return same ? labels.slice(old.length) : [];
}
