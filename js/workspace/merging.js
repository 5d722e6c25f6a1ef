/** Labels that arrive in a file: a colleague's, or “My labels as CSV”. */

import { signal } from "@preact/signals";
/** @import { Merge } from "../engine/protocol/label" */
/** @import { ImportResult } from "./arrival.js" */
/** @import { Parts, Step, Workspace } from "./format.js" */
import { askUser } from "../ask-user.js";
import { Superseded } from "../engine/bridge.js";
import { ask } from "./ask.js";
import { keyOf, withPut } from "./entries.js";
import { nextSerial, numbered } from "./standing.js";
import { workspace } from "./store.js";
import { undoable } from "./undo.js";

/** What came of the last files, beyond what Undo says. It holds while these are the steps. */
export const mergeNews = signal(/** @type {{text: string, undo: Step[]} | null} */ (null));

/**
 * Merge the labels files among those that were opened, once `takeRows` has had the others.
 * @param {File[]} files @param {(others: File[]) => ImportResult} takeRows @returns {ImportResult}
 */
export async function withLabelsMerged(files, takeRows) {
  const marked = await Promise.all(files.map((file) => isLabelsFile(file).catch(() => false)));
  const others = files.filter((_, at) => !marked[at]);
  const problem = others.length ? await takeRows(others) : "";
  if (problem !== "") return problem;
  try {
    await mergeLabelsFiles(files.filter((_, at) => marked[at]));
    return "";
  } catch (error) {
    return error instanceof Superseded ? null : /** @type {Error} */ (error).message;
  }
}

/** Each file is a step of its own. Rejects at the first that Python refuses. @param {Blob[]} files */
export async function mergeLabelsFiles(files) {
  const outcomes = [];
  mergeNews.value = null;
  for (const file of files) {
    outcomes.push(await mergeLabelsFile(file));
    const { undo } = workspace.value;
    const untold = outcomes.filter((text) => text !== undo.at(-1)?.text);
    mergeNews.value = { text: untold.join(" ").trim(), undo };
  }
}

/** Whether it is a colleague's file, or “My labels as CSV”. @param {Blob} file */
async function isLabelsFile(file) {
  const start = await file.slice(0, 400).text();
  return /^\s*\{\s*"judgewise_labels"\s*:|(^|[,;\t]) ?"?judgewise[_ ]row"? ?[,;\t\r\n]/im.test(
    start,
  );
}

/** @param {Blob} file @returns {Promise<string>} What came of it, or "" if the user cancelled. */
async function mergeLabelsFile(file) {
  const { id, sources } = workspace.value;
  if (!sources.length) {
    throw new Error("That file has only labels. First open the rows that they belong to.");
  }
  // A file of another kind can be huge, and its start is enough to refuse it.
  const text = await ((await isLabelsFile(file)) ? file : file.slice(0, 2000)).text();
  let merge = await ask("label.merge", { text, author: null });
  if (merge.clash) {
    const { title, text: why, other_name: author } = merge.clash;
    const keepBoth = `Add as ${author}`;
    const answer = await askUser(title, why, [keepBoth, "Use this file's"]);
    if (!answer) return "";
    if (answer === keepBoth) merge = await ask("label.merge", { text, author });
  }
  if (id !== workspace.value.id) return "";
  const parts = merged(workspace.value, merge);
  if (parts) undoable(merge.message, () => parts);
  return merge.message;
}

/** Null where the file brings nothing new. @param {Workspace} current @param {Merge} merge
 * @returns {Parts | null} */
function merged({ questions, edits, choices }, merge) {
  const { labels, removed, corrections, settled, authors } = merge;
  if ([labels, removed, corrections, settled, authors].every((list) => !list.length)) return null;
  const put = numbered({ labels, corrections, settled }, nextSerial(edits));
  const gone = new Set(removed.map(keyOf));
  const kept = edits.labels.filter((one) => !gone.has(keyOf(one)));
  const isNew = (/** @type {{criterion: string}} */ { criterion }) =>
    !questions.some((own) => own.criterion === criterion);
  return {
    edits: withPut({ ...edits, labels: kept }, put),
    questions: [...questions, ...merge.questions.filter(isNew)],
    ...(authors.length > 0 && {
      choices: { ...choices, raters: [...(choices.raters ?? []), ...authors] },
    }),
  };
}
