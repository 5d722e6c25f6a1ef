/** The user's work follows its rows into a new copy of them, and never into other data. */

/** @import { Copy } from "../engine/protocol/copies" */
/** @import { Edits, OfRow, Workspace } from "./format.js" */
import { mapLists, withPut } from "./entries.js";
import { editedRows } from "./format.js";
import { followedPackets, sentPackets } from "./packets.js";
import { followedPrompts, seenInBriefs } from "./quotes.js";
import { withoutMeanings } from "./recipe.js";
import { isSetAside, ofTheseRows } from "./standing.js";

/** What is known of rows that were not recognised: each fingerprint then speaks for itself.
 * @type {Copy} */
export const NO_COPY = { moved: {}, changed: [], split: null };

/** The id of every row that the workspace names. @param {Workspace} workspace */
export function namedRows(workspace) {
  const { edits, sources } = workspace;
  const quoted = [...sources.flatMap((source) => source.quoted ?? []), ...seenInBriefs(workspace)];
  const dealt = [workspace.split, workspace.unlocked].flatMap((split) =>
    split ? [...split.test, ...split.dev] : [],
  );
  const sent = sentPackets(workspace).flatMap(({ rows }) => rows);
  const skipped = edits.skipped.map(({ row }) => row);
  return [...new Set([...editedRows(edits), ...skipped, ...quoted, ...dealt, ...sent])];
}

/**
 * The parts of a workspace once its work has followed the rows. What was about a row that is gone
 * keeps its id, for when the row is back. The meanings and reviews of a changed rater go.
 * @param {Workspace} next It has the new sources, and still the old edits.
 * @param {Copy} copy
 * @param {(entry: OfRow) => boolean} [stays] Whether an entry's id is not one of the old rows'.
 */
export function followed(next, { moved, changed, split: sides }, stays = isSetAside) {
  const { sources, choices, edits, split, unlocked } = next;
  const newIds = new Map(Object.entries(moved));
  const taken = new Set(newIds.values());
  /** An id that has passed to another row must not carry a side or a quotation there.
   * @param {string[]} old */
  const ids = (old) => old.flatMap((id) => newIds.get(id) ?? (taken.has(id) ? [] : [id]));
  /** @param {Workspace["split"]} own */
  const withIds = (own) => own && { ...own, test: ids(own.test), dev: ids(own.dev) };
  const reviews = edits.reviews.filter(({ judge }) => !judge || !changed.includes(judge));
  const lists = mapLists({ ...edits, reviews }, (/** @type {OfRow[]} */ list) =>
    list.map((one) => (stays(one) ? one : { ...one, row: newIds.get(one.row) ?? one.row })),
  );
  return {
    sources: sources.map((one) => (one.quoted ? { ...one, quoted: ids(one.quoted) } : one)),
    choices: changed.length ? withoutMeanings(choices, changed) : choices,
    edits: withPut(lists, {}),
    split: split && sides ? { ...split, ...sides } : withIds(split),
    unlocked: withIds(unlocked),
    tools: { ...followedPrompts(next, ids), ...followedPackets(next, ids) },
  };
}

/** What became of the edits, as a sentence to add, or "". @param {Edits} before @param {Copy} copy */
export function fateOfEdits(before, { moved }) {
  const rows = editedRows(mapLists(before, ofTheseRows));
  if (!rows.length) return "";
  return rows.every((row) => Object.hasOwn(moved, row))
    ? " Your labels and reviews followed their rows."
    : " Your work on rows that are gone or changed is set aside, and kept.";
}
