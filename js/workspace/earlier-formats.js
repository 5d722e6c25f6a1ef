/** Formats 1 and 2 in today's shape. What needs Python is left under `earlier`, for `migrate.js`. */

/** @import { Source, Step, Workspace } from "./format.js" */
import * as v from "valibot";
import { keyOf } from "./entries.js";
import { emptyWorkspace, FORMAT, withParts } from "./format.js";
import { reversal } from "./patches.js";
import {
  authors,
  EDITS,
  example,
  mark,
  order,
  PARTS,
  placedReviews,
  recordOf,
  someOf,
  text,
  texts,
} from "./validity.js";

const examples = recordOf(v.object(example));
const format1 = v.object({
  judgewise: v.literal(1),
  ...v.pick(v.object(PARTS), ["id", "name", "sources", "choices", "tools"]).entries,
  draft: v.nullish(text),
  labelling: v.nullish(order),
  edits: v.object({
    labels: recordOf(v.object({ label: v.picklist(["pass", "fail"]) })),
    corrections: recordOf(text),
    reviews: recordOf(v.object({ mark, reason: text })),
    examples,
    skipped: texts,
  }),
});

const EDITS_2 = { ...EDITS, reviews: placedReviews, examples, authors };
const entries = someOf({ put: someOf(EDITS_2), drop: someOf(EDITS_2) });
const steps = v.array(
  v.object({ text, parts: someOf({ ...PARTS, edits: someOf(EDITS_2), entries }) }),
);
const format2 = v.object({
  judgewise: v.literal(2),
  ...PARTS,
  edits: v.object(EDITS_2),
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
  const now = { ...old, dataset: old.id };
  return { ...inTodaysShape(now), undo: asPatches(now, "undo"), redo: asPatches(now, "redo") };
}

/** @param {any} old @returns {Workspace} */
function inTodaysShape({ choices, edits: { authors, reviews, examples, ...edits }, ...old }) {
  /** @type {(Source & {added_as?: string})[]} */
  const sources = old.sources;
  const versions = sources.filter(({ added_as }, at) => !at || added_as === "judge");
  /** @type {string[]} A source's key, a space and a column. */
  const scored = old.split?.scored ?? [];
  const earlier = {
    choices,
    authors,
    added_as: sources.map(({ added_as }) => added_as ?? null),
    reviews,
    scored: scored
      .map((name) => ({
        file: sources.findIndex(({ key }) => name.startsWith(`${key} `)),
        column: name.slice(name.indexOf(" ") + 1),
      }))
      .filter(({ file }) => file >= 0),
    exported: old.tools.prompt?.exported?.after === String(versions.map(({ key }) => key)),
  };
  return {
    ...emptyWorkspace(),
    ...old,
    judgewise: FORMAT,
    sources: sources.map(({ added_as, ...source }) => source),
    edits: {
      ...edits,
      reviews: [],
      examples: Object.entries(examples).map(([row, one]) => ({ row, criterion: "", ...one })),
    },
    split: old.split && { ...old.split, scored: [] },
    earlier: sources.length ? earlier : null,
  };
}

/** A step of format 2 held the parts that it displaced, or single entries to put and to drop.
 * @param {any} now @param {"undo" | "redo"} stack */
function asPatches(now, stack) {
  /** @type {Step[]} */
  const steps = [];
  let state = now;
  for (const { text, parts } of now[stack].toReversed()) {
    const id = `${stack}-${steps.length}`;
    const { entries: { put = {}, drop = {} } = {}, ...whole } = parts;
    const edits = { ...state.edits };
    for (const list of ["labels", "corrections", "settled", "authors"]) {
      const all = new Map([...edits[list], ...(put[list] ?? [])].map((one) => [keyOf(one), one]));
      for (const one of drop[list] ?? []) all.delete(keyOf(one));
      edits[list] = [...all.values()];
    }
    // Only other data displaced the fields.
    const other = "fields" in whole && { dataset: `${now.id}-${id}` };
    const next = withParts({ ...state, edits }, { ...whole, ...other });
    steps.unshift({ id, text, patches: reversal(inTodaysShape(next), inTodaysShape(state)) });
    state = next;
  }
  return steps;
}
