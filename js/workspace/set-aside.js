/** Asking Python which entries are of rows that are gone or changed. */

/** @import { Workspace } from "./format.js" */
import { ask, askAbout } from "./ask.js";
import { mapLists } from "./entries.js";
import { editedRows } from "./format.js";
import { isSetAside, seenKey, setAside } from "./standing.js";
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

/** The edits that are set aside here and are of the candidate's rows, as after an Undo of those.
 * @param {Workspace} candidate It has no edits. @returns {Promise<Workspace["edits"]>} */
export async function editsWaitingFor(candidate) {
  const edits = mapLists(workspace.value.edits, (list) => list.filter(isSetAside));
  if (!editedRows(edits).length) return candidate.edits;
  const read = { ...candidate, edits, confirmed: true };
  const found = await askAbout(read, "label.aside", {}, {}).catch(() => null);
  if (!found) return candidate.edits;
  const others = new Set(found.rows.map(seenKey));
  return mapLists(edits, (list) =>
    list.filter((/** @type {any} */ one) => one.fingerprint && !others.has(seenKey(one))),
  );
}
