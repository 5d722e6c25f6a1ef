/** Asking Python which entries are of rows that are gone or changed. */

import { ask } from "./ask.js";
import { editedRows } from "./format.js";
import { setAside } from "./standing.js";
import { workspace } from "./store.js";

/** Resolves to a sentence about them, or to "". @param {string} lane */
export async function findSetAside(lane) {
  const { sources, edits, earlier, confirmed } = workspace.value;
  if (!confirmed) return "";
  const worthAsking = sources.length > 0 && !earlier && editedRows(edits).length > 0;
  const { rows, text } = worthAsking
    ? await ask("label.aside", {}, { lane })
    : { rows: [], text: "" };
  setAside(rows);
  return text;
}
