/** The labels, corrections, reviews and examples that the user lays over the rows. */

/** @import { RowHead, Text } from "../engine/protocol/rows" */
/** @import { Edits, Example, Label, Place, Review, Workspace } from "./format.js" */
import { update, workspace } from "./store.js";

/** @typedef {{row: string, author?: string, criterion?: string}} LabelKey */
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

/** @param {Edits} edits @param {LabelKey} key */
export function labelOf({ labels }, { row, author = "", criterion = "" }) {
  return labels.find(
    (one) => one.row === row && one.author === author && one.criterion === criterion,
  );
}

/** Give or change a label. Undefined takes it back.
 * @param {LabelKey} key @param {Omit<Label, keyof LabelKey> | undefined} given */
export function setLabel({ row, author = "", criterion = "" }, given) {
  const key = { row, author, criterion };
  updateEdits((edits) => ({
    labels: replaced(edits.labels, labelOf(edits, key), given && { ...given, ...key }),
  }));
}

/** @param {Edits} edits @param {string} row @param {string} criterion */
export function correctionOf({ corrections }, row, criterion) {
  return corrections.find((one) => one.row === row && one.criterion === criterion);
}

/** Correct a row's human label. Its first label takes the correction back.
 * @param {string} row @param {Corrected} corrected @param {string} label */
export function correctLabel(row, { criterion, first_label }, label) {
  updateEdits((edits) => {
    const example = entryOf(edits.examples, row);
    const follows =
      example?.label.toLowerCase() === (correctionOf(edits, row, criterion)?.label ?? first_label);
    const next = label === first_label ? undefined : { row, criterion, label };
    return {
      corrections: replaced(edits.corrections, correctionOf(edits, row, criterion), next),
      ...(example && follows && withExample(edits, row, labelled(example, label))),
    };
  });
}

/** @param {Edits} edits @param {string} row @param {Place | null} judge */
export function reviewOf({ reviews }, row, judge) {
  const ofRow = reviews.filter((one) => one.row === row);
  const own = ofRow.find((one) => one.judge === judge);
  return own ?? ofRow.find((one) => one.judge === null);
}

/**
 * Review one judge's verdict on a row. Undefined takes the review back. “My label was wrong”
 * corrects the label, and only taking back that same mark undoes the correction.
 * @param {RowHead} row
 * @param {Pick<Review, "mark" | "reason"> | undefined} next
 */
export function setReview(row, next) {
  const { id, judge } = row;
  const { edits } = workspace.value;
  const old = reviewOf(edits, id, judge);
  const [was, is] = [old, next].map((one) => one?.mark === "label-wrong");
  // A review from format 1 names no judge. Its correction came from one who now agrees with it.
  const led = old?.judge || !row.wrong;
  if (was && !is && led) correctLabel(id, row, row.first_label);
  // A label that is already corrected stays as the user chose it.
  if (is && !was && row.other_label && !correctionOf(edits, id, row.criterion)) {
    correctLabel(id, row, row.other_label);
  }
  updateEdits((now) => ({
    reviews: replaced(now.reviews, reviewOf(now, id, judge), next && { ...next, row: id, judge }),
  }));
}

/** Pick a row as an example for the prompt. A review's reason is about the judge, so it is not
 * the example's.
 * @param {RowHead} row @param {Text[]} fields */
export function pickExample({ id, criterion, first_label }, fields) {
  updateEdits((edits) => {
    const text = fields.map((field) => `${field.header}: ${field.text}`).join("\n");
    const label = correctionOf(edits, id, criterion)?.label ?? first_label;
    return withExample(edits, id, labelled({ text, reason: "" }, label));
  });
}

/** @param {string} row @param {Example | undefined} example */
export function setExample(row, example) {
  updateEdits((edits) => withExample(edits, row, example));
}

/** Whether the user has given or corrected a label. @param {Workspace} workspace */
export function hasOwnLabels({ edits }) {
  return edits.labels.length + edits.corrections.length > 0;
}

/** @param {Edits} edits @param {string} row @param {Example | undefined} example */
function withExample(edits, row, example) {
  const entries = Object.entries(edits.examples);
  const old = entries.find(([id]) => id === row);
  return { examples: Object.fromEntries(replaced(entries, old, example && [row, example])) };
}

/** The list with `next` in the place of `old`. Either may be absent.
 * @template T @param {T[]} list @param {T | undefined} old @param {T | undefined} next */
function replaced(list, old, next) {
  const at = old === undefined ? list.length : list.indexOf(old);
  return next === undefined ? list.toSpliced(at, 1) : list.toSpliced(at, 1, next);
}

/** @param {Omit<Example, "label">} example @param {string} label @returns {Example | undefined} */
function labelled(example, label) {
  const known = EXAMPLE_LABELS.find((own) => own.toLowerCase() === label);
  return known && { ...example, label: known };
}
