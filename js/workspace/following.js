/** The user's work follows its rows into a new copy of them, and never into other data. */

/** @import { Copy, Remembered } from "../engine/protocol/copies" */
/** @import { Parts, Workspace } from "./format.js" */
import { editedRows } from "./format.js";
import { followedPrompt, seenInBriefs } from "./prompt.js";
import { withoutMeanings } from "./recipe.js";

/** The id of every row that the workspace names. @param {Workspace} workspace */
export function namedRows(workspace) {
  const { edits, split, sources } = workspace;
  const quoted = [...sources.flatMap((source) => source.quoted ?? []), ...seenInBriefs(workspace)];
  const dealt = split ? [...split.test, ...split.dev] : [];
  const skipped = edits.skipped.map(({ row }) => row);
  return [...new Set([...editedRows(edits), ...skipped, ...quoted, ...dealt])];
}

/**
 * The parts of a workspace once its work has followed the rows. What was about a row that is gone
 * is left behind, and so are the meanings and the reviews of a column whose values have changed.
 * @param {Workspace} next It has the new sources, and still the old edits.
 * @param {Copy} copy
 * @returns {Required<Pick<Parts, "sources" | "choices" | "split">> & Pick<Workspace, "edits" | "tools">}
 */
export function followed(next, { moved, changed }) {
  const { sources, choices, edits, split } = next;
  const newId = new Map(Object.entries(moved));
  /** @param {string[]} old */
  const ids = (old) => old.flatMap((id) => newId.get(id) ?? []);
  /** @template {{row: string}} T @param {T[]} list @returns {T[]} */
  const each = (list) => list.flatMap((one) => ids([one.row]).map((row) => ({ ...one, row })));
  const examples = Object.entries(edits.examples).flatMap(([id, example]) =>
    ids([id]).map((row) => [row, example]),
  );
  const stillHold = edits.reviews.filter(({ judge }) => !judge || !changed.includes(judge));
  return {
    sources: sources.map((one) => (one.quoted ? { ...one, quoted: ids(one.quoted) } : one)),
    choices: withoutMeanings(choices, changed),
    edits: {
      ...edits,
      labels: each(edits.labels),
      corrections: each(edits.corrections),
      settled: each(edits.settled),
      reviews: each(stillHold),
      examples: Object.fromEntries(examples),
      skipped: each(edits.skipped),
    },
    split: split && { ...split, test: ids(split.test), dev: ids(split.dev) },
    tools: followedPrompt(next, ids),
  };
}

/** What became of the edits, as a sentence to add, or "". @param {Workspace["edits"]} before
 * @param {Workspace["edits"]} after */
export function fateOfEdits(before, after) {
  const [had, has] = [editedRows(before).length, editedRows(after).length];
  if (!had) return "";
  if (has === had) return " Your labels and reviews followed their rows.";
  if (!has) return " The rows that you had worked on are gone or changed.";
  return ` Your work followed ${has} of the ${had} rows that had any. The others are gone or changed.`;
}
