/** The labels, corrections, reviews and examples that the user lays over the rows. */

/** @import { RowHead, Text } from "../engine/protocol/rows" */
/** @import { Edits, Example, OfRow, Review, Workspace } from "./format.js" */
import { isSetAside, nextSerial, standingCorrections } from "./standing.js";
import { update, workspace } from "./store.js";

/** @typedef {Pick<RowHead, "id" | "fingerprint">} Seen A row as it was shown. */
/** @typedef {{criterion: string, first_label: string}} Corrected */

/** @type {Example["label"][]} */
const EXAMPLE_LABELS = ["pass", "fail", "A", "B", "tie"];

/** A key is the user's text, and may be "constructor".
 * @template T @param {Record<string, T>} record @param {string} key */
export function entryOf(record, key) {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

/** @param {(edits: Edits) => Partial<Edits>} change */
export function updateEdits(change) {
  update(({ edits }) => ({ edits: { ...edits, ...change(edits) } }));
}

/** The entry with these values. One that is set aside is of another text, and so of another row.
 * @template {OfRow} T @param {T[]} list @param {Partial<T>} key */
export function entryWith(list, key) {
  return list.findLast((entry) => isFor(entry, key));
}

/** The list with `next` in the place of the entry with these values. Either may be absent.
 * @template {OfRow} T @param {T[]} list @param {Partial<T>} key @param {T} [next] */
export function withEntry(list, key, next) {
  const at = list.findIndex((entry) => isFor(entry, key));
  if (at < 0) return next ? list.concat(next) : list;
  const others = list.filter((entry) => !isFor(entry, key));
  return next ? others.toSpliced(at, 0, next) : others;
}

/** @param {Edits} edits @param {string} row @param {string} criterion */
export function correctionOf(edits, row, criterion) {
  return entryWith(standingCorrections(edits), { row, criterion });
}

/** Correct a row's human label. Its first label takes the correction back.
 * @param {Seen} seen @param {Corrected} corrected @param {string} label */
export function correctLabel({ id: row, fingerprint }, { criterion, first_label }, label) {
  const key = { row, criterion };
  updateEdits((edits) => {
    const example = entryWith(edits.examples, key);
    const follows =
      example?.label.toLowerCase() === (correctionOf(edits, row, criterion)?.label ?? first_label);
    const next = { ...key, label, fingerprint, serial: nextSerial(edits) };
    return {
      corrections: withEntry(edits.corrections, key, label === first_label ? undefined : next),
      ...(example &&
        follows && { examples: withEntry(edits.examples, key, labelled(example, label)) }),
    };
  });
}

/** @param {Edits} edits @param {string} row @param {string | null} judge */
export function reviewOf({ reviews }, row, judge) {
  return entryWith(reviews, { row, judge }) ?? entryWith(reviews, { row, judge: null });
}

/**
 * Review one judge's verdict on a row. Undefined takes the review back. “My label was wrong”
 * corrects the label, and only taking back that same mark undoes the correction.
 * @param {RowHead} head
 * @param {Pick<Review, "mark" | "reason"> | undefined} next
 */
export function setReview(head, next) {
  const { id: row, judge, fingerprint } = head;
  const { edits } = workspace.value;
  const old = reviewOf(edits, row, judge);
  const [was, is] = [old, next].map((one) => one?.mark === "label-wrong");
  // A review from format 1 names no judge. Its correction came from one who now agrees with it.
  const led = old?.judge || !head.wrong;
  if (was && !is && led) correctLabel(head, head, head.first_label);
  // A label that is already corrected stays as the user chose it.
  if (is && !was && head.other_label && !correctionOf(edits, row, head.criterion)) {
    correctLabel(head, head, head.other_label);
  }
  updateEdits((now) => {
    const serial = old?.serial ?? nextSerial(now);
    const review = next && {
      row,
      judge,
      mark: next.mark,
      reason: next.reason,
      fingerprint,
      serial,
    };
    return { reviews: withEntry(now.reviews, { row, judge: old ? old.judge : judge }, review) };
  });
}

/** Each criterion's prompt quotes a row once.
 * @param {Edits} edits @param {Pick<Example, "row" | "criterion">} key */
export function exampleOf({ examples }, { row, criterion }) {
  return entryWith(examples, { row, criterion });
}

/** Pick a row as an example for its criterion's prompt. A review's reason is about the judge, so
 * it is not the example's.
 * @param {Pick<RowHead, "id" | "criterion" | "first_label">} head @param {Text[]} fields */
export function pickExample({ id: row, criterion, first_label }, fields, reason = "") {
  const text = fields.map((field) => `${field.header}: ${field.text}`).join("\n");
  const label = correctionOf(workspace.value.edits, row, criterion)?.label ?? first_label;
  setExample({ row, criterion }, labelled({ row, criterion, text, reason }, label));
}

/** @param {Pick<Example, "row" | "criterion">} key @param {Example | undefined} example */
export function setExample(key, example) {
  updateEdits(({ examples }) => ({ examples: withEntry(examples, key, example) }));
}

/** Whether the user has given or corrected a label. @param {Workspace} workspace */
export function hasOwnLabels({ edits }) {
  return edits.labels.length + edits.corrections.length > 0;
}

/** @template {OfRow} T @param {T} entry @param {Partial<T>} key */
function isFor(entry, key) {
  if (entry.row !== key.row || isSetAside(entry)) return false;
  return Object.entries(key).every(([name, value]) => Reflect.get(entry, name) === value);
}

/** @param {Omit<Example, "label">} example @param {string} label @returns {Example | undefined} */
function labelled(example, label) {
  const known = EXAMPLE_LABELS.find((own) => own.toLowerCase() === label);
  return known && { ...example, label: known };
}
