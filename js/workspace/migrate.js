/** Workspaces of formats 1 and 2. Only the opening of a workspace imports this. */

/** @import { Source, Step, Workspace } from "./format.js" */
import * as v from "valibot";
import { withDropped, withPut } from "./entries.js";
import { emptyWorkspace, withParts } from "./format.js";
import { reversal } from "./patches.js";
import { EDITS, mark, order, PARTS, recordOf, someOf, text, texts } from "./validity.js";

const format1 = v.object({
  judgewise: v.literal(1),
  ...v.pick(v.object(PARTS), ["id", "name", "sources", "choices", "tools"]).entries,
  draft: v.nullish(text),
  labelling: v.nullish(order),
  edits: v.object({
    labels: recordOf(v.object({ label: v.picklist(["pass", "fail"]) })),
    corrections: recordOf(text),
    reviews: recordOf(v.object({ mark, reason: text })),
    examples: EDITS.examples,
    skipped: texts,
  }),
});

const entries = someOf({ put: someOf(EDITS), drop: someOf(EDITS) });
const steps = v.array(
  v.object({ text, parts: someOf({ ...PARTS, edits: someOf(EDITS), entries }) }),
);
const format2 = v.object({
  judgewise: v.literal(2),
  ...PARTS,
  edits: v.object(EDITS),
  undo: steps,
  redo: steps,
});

/** A workspace of an earlier format in today's, and anything else as it is. @param {any} found */
export function upgraded(found) {
  const second = v.is(format1, found) ? fromFormat1(found) : found;
  return v.is(format2, second) ? fromFormat2(second) : found;
}

/** Format 1 had one author, one criterion and one review a row. @param {any} old */
function fromFormat1(old) {
  const { labels, corrections, reviews, skipped } = old.edits;
  const chosen = old.choices.sample === "by-judge" ? "by-judge" : "random";
  /** @param {object} record @param {(value: any) => object} entry */
  const listed = (record, entry) =>
    Object.entries(record).map(([row, value]) => ({ row, ...entry(value) }));
  return {
    ...emptyWorkspace(),
    ...old,
    judgewise: 2,
    sources: old.sources.map((/** @type {Source} */ source) =>
      source.text === undefined ? source : { ...source, pasted: true },
    ),
    touched: Object.keys(old.choices).length > 0,
    edits: {
      ...old.edits,
      labels: listed(labels, (given) => ({ author: "", criterion: "", ...given, chosen })),
      corrections: listed(corrections, (label) => ({ criterion: "", label })),
      settled: [],
      reviews: listed(reviews, (review) => ({ judge: null, ...review })),
      skipped: skipped.map((/** @type {string} */ row) => ({ row, criterion: "" })),
      authors: [],
    },
    labelling: old.labelling ? { criterion: "", order: old.labelling } : null,
  };
}

/** @param {any} old @returns {Workspace} */
function fromFormat2(old) {
  const now = { ...old, judgewise: 3, dataset: old.id, confirmed: true };
  return { ...now, undo: asPatches(now, "undo"), redo: asPatches(now, "redo") };
}

/** A step of format 2 held the parts that it displaced. @param {any} now
 * @param {"undo" | "redo"} stack @returns {Step[]} */
function asPatches(now, stack) {
  /** @type {Step[]} */
  const steps = [];
  let state = now;
  for (const { text, parts } of now[stack].toReversed()) {
    const id = `${stack}-${steps.length}`;
    const { entries, ...whole } = parts;
    const edits = withDropped(withPut(state.edits, entries?.put ?? {}), entries?.drop ?? {});
    // Only other data displaced the fields.
    const next = withParts(
      { ...state, edits },
      { ...whole, ...("fields" in whole && { dataset: id }) },
    );
    steps.unshift({ id, text, patches: reversal(next, state) });
    state = next;
  }
  return steps;
}
