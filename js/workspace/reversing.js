/** A press of Undo or Redo. Work done since the step stays, and stays with its rows. */

/** @import { Copy } from "../engine/protocol/copies" */
/** @import { Step, Workspace } from "./format.js" */
import { runImport } from "./arrival.js";
import { mapLists } from "./entries.js";
import { followed, namedRows } from "./following.js";
import { patched, reversal } from "./patches.js";
import { isSetAside } from "./standing.js";
import { update, workspace } from "./store.js";

/** @param {Step} step The one that the notice tells of. */
export function undo(step) {
  return reverse(step, "undo", "redo");
}

/** @param {Step} step */
export function redo(step) {
  return reverse(step, "redo", "undo");
}

/** @param {Step} step @param {"undo" | "redo"} from @param {"undo" | "redo"} to */
async function reverse(step, from, to) {
  /** @param {Copy | null | undefined} copy */
  const finish = (copy) =>
    update((current) => {
      const last = current[from].at(-1);
      // Another tab, or a file that was still being read, has made a later step.
      if (last?.id !== step.id) return {};
      const back = patched(current, last.patches);
      const next = copy ? withLaterWorkMoved(current, back, copy) : back;
      const opposite = { ...last, patches: reversal(current, next) };
      return { ...next, [from]: current[from].slice(0, -1), [to]: [...current[to], opposite] };
    });

  const now = workspace.value;
  const back = patched(now, step.patches);
  if (!namedRows(now).length || !mayHaveOtherIds(now, back)) return finish(null);
  await runImport(async (job) => {
    const old = await job.remember(1);
    // Without Python, Undo still works: a label that has lost its row is then set aside.
    const copy = old && (await job.recognise(back, old).catch(() => null));
    job.ensure();
    finish(copy);
  });
}

/** Whether they hold the same data, with its first table read in two ways.
 * @param {Workspace} first @param {Workspace} second */
function mayHaveOtherIds(first, second) {
  /** @param {Workspace} state */
  function reading({ sources, choices }) {
    const { file, columns, name, rerun, texts, ...settings } = choices.sources?.[0] ?? {};
    return JSON.stringify([
      sources[0]?.key,
      settings,
      sources.length > 1 && choices.stack === true,
    ]);
  }
  const comparable = first.dataset === second.dataset && !first.earlier && !second.earlier;
  return comparable && reading(first) !== reading(second);
}

/** The patches have put back what the step moved. The rest still goes by the ids of `current`.
 * @param {Workspace} current @param {Workspace} back @param {Copy} copy @returns {Workspace} */
function withLaterWorkMoved(current, back, copy) {
  const present = new Set(
    Object.values(current.edits)
      .flat()
      .map((one) => JSON.stringify(one)),
  );
  /** @param {any} entry */
  const stays = (entry) => isSetAside(entry) || !present.has(JSON.stringify(entry));
  // Later work comes last, so that it wins where both are of one row.
  const edits = mapLists(back.edits, (list) =>
    list.toSorted(
      (/** @type {any} */ a, /** @type {any} */ b) => (a.serial ?? 0) - (b.serial ?? 0),
    ),
  );
  const moved = followed({ ...back, edits }, { ...copy, changed: [] }, stays);
  return { ...back, edits: moved.edits, split: copy.split ? moved.split : back.split };
}
