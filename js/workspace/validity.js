/** Whether stored JSON has the shape of a Workspace. A file may have been edited by hand. */

import * as v from "valibot";

/** @param {unknown} value @returns {value is Record<string, any>} */
export function isRecord(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

// To valibot, a list is an object too.
/** @type {v.GenericSchema<any>} */
const anyRecord = v.custom(isRecord);
/** @param {v.GenericSchema} schema @returns {v.GenericSchema} */
export const recordOf = (schema) => v.pipe(anyRecord, v.record(v.string(), schema));
/** @param {v.ObjectEntries} entries @returns {v.GenericSchema} */
export const someOf = (entries) => v.pipe(anyRecord, v.partial(v.object(entries)));

export const text = v.string();
export const texts = v.array(text);
export const mark = v.picklist(["judge-wrong", "label-wrong", "unclear"]);
export const order = v.picklist(["random", "balanced"]);
const ofRow = { row: text, fingerprint: v.optional(text), serial: v.optional(v.number()) };
const rowLabel = { ...ofRow, criterion: text, label: text };
export const example = { label: v.picklist(["pass", "fail", "A", "B", "tie"]), text };
export const placedReviews = v.array(
  v.object({
    row: text,
    judge: v.nullable(v.object({ source: v.number(), column: text })),
    mark,
    reason: text,
  }),
);
export const authors = v.array(v.object({ author: text, criterion: text, choices: anyRecord }));

const source = v.object({
  key: text,
  name: text,
  text: v.optional(text),
  base64: v.optional(text),
  path: v.optional(text),
  prompt: v.optional(text),
  quoted: v.optional(texts),
});

// Only what the page itself walks. Python checks each choice, and says what is wrong with it.
const choices = someOf({
  sources: v.array(someOf({ file: v.number(), columns: recordOf(anyRecord) })),
  raters: v.array(v.object({ id: text })),
});

export const EDITS = {
  labels: v.array(
    v.object({
      ...rowLabel,
      author: text,
      chosen: v.picklist(["random", "by-judge", "picked"]),
      note: v.optional(text),
      tags: v.optional(texts),
    }),
  ),
  corrections: v.array(v.object(rowLabel)),
  settled: v.array(v.object(rowLabel)),
  reviews: v.array(v.object({ ...ofRow, judge: v.nullable(text), mark, reason: text })),
  examples: v.array(v.object({ row: text, criterion: text, ...example })),
  skipped: v.array(v.object({ row: text, criterion: text })),
};

export const PARTS = {
  id: text,
  name: text,
  sources: v.array(source),
  choices,
  tools: anyRecord,
  draft: v.nullable(text),
  touched: v.boolean(),
  questions: v.array(
    v.object({
      criterion: text,
      text,
      kind: v.picklist(["pass-fail", "grades", "pair", "own"]),
      labels: texts,
    }),
  ),
  fields: v.nullable(texts),
  labelling: v.nullable(v.object({ criterion: text, order })),
  split: v.nullable(
    v.object({
      seed: v.number(),
      share: v.number(),
      input: v.nullable(text),
      test: texts,
      dev: texts,
      seen: v.number(),
      scored: texts,
    }),
  ),
};

const patch = v.object({ op: v.picklist(["add", "remove", "replace"]), path: texts });
const steps = v.array(v.object({ id: text, text, patches: v.array(patch) }));

const workspace = v.object({
  judgewise: v.literal(3),
  ...PARTS,
  dataset: text,
  confirmed: v.boolean(),
  edits: v.object(EDITS),
  tags: v.array(v.object({ name: text, definition: text })),
  batches: v.array(
    v.object({
      id: text,
      number: v.number(),
      file: source,
      texts: v.optional(source),
      reading: anyRecord,
    }),
  ),
  batch_labels: v.array(v.object({ ...EDITS.labels.item.entries, batch: text })),
  unlocked: PARTS.split,
  shared: v.optional(
    v.object({
      name: text,
      user: v.nullable(text),
      runs: v.optional(texts),
      desks: v.array(
        v.object({ author: text, labelling: PARTS.labelling, skipped: EDITS.skipped }),
      ),
    }),
  ),
  earlier: v.nullable(
    v.object({
      choices,
      authors,
      added_as: v.array(v.nullable(text)),
      reviews: placedReviews,
      scored: v.array(v.object({ file: v.number(), column: text })),
    }),
  ),
  undo: steps,
  redo: steps,
});

/** @param {unknown} value @returns {value is import("./format.js").Workspace} */
export function isWorkspace(value) {
  return v.is(workspace, value);
}

/** @param {unknown} value @returns {value is import("./format.js").Source} */
export function isSource(value) {
  return v.is(source, value);
}
