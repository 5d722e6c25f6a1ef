/** Changes that replace or remove work. Each can be undone, and the steps are saved too. */

/** @import { Parts, Step, Workspace } from "./format.js" */
import { newKey, withParts } from "./format.js";
import { patched, reversal } from "./patches.js";
import { update } from "./store.js";

// Each step may keep a large file in storage.
const MOST_STEPS = 10;

/**
 * Make a change that “Undo” reverses: the entries that it changed, and nothing done since. It may
 * return only some of the `edits` and of the `tools`.
 * @param {string} text What happened, as a sentence.
 * @param {(current: Workspace) => Parts} change
 */
export function undoable(text, change) {
  update((current) => withStep({ ...current, touched: true }, text, change(current)));
}

/**
 * Replace rows that hold no work, such as an example. If a step brought them, this change becomes
 * that step, so Undo returns to the user's own rows and its notice tells of the latest.
 * @param {string} text @param {(current: Workspace) => Parts} change
 */
export function passingOver(text, change) {
  update((current) => {
    const last = current.undo.at(-1);
    const before = last && { ...patched(current, last.patches), undo: current.undo.slice(0, -1) };
    if (before && before.dataset !== current.dataset)
      return withStep(before, text, change(current));
    // Steps about the rows that go could only be undone on the wrong ones.
    if (current.undo.some(({ patches }) => patches.some(({ path }) => path[0] === "rows"))) {
      return withStep(current, text, change(current));
    }
    return { ...withParts(current, change(current)), redo: [] };
  });
}

/** Let go of what Undo and Redo would bring back. */
export function forgetSteps() {
  update(() => ({ undo: [], redo: [] }));
}

/** Whether it only changed labels, or what is said of them. @param {Step} step */
export function changesOnlyLabels({ patches }) {
  const parts = ["edits", "questions", "tags", "raters", "raterOrder"];
  return patches.every(({ path }) => path.slice(0, 2).some((key) => parts.includes(String(key))));
}

/** @param {Workspace} before @param {string} text @param {Parts} parts @returns {Workspace} */
function withStep(before, text, parts) {
  const after = withParts(before, parts);
  const step = { id: newKey(), text, patches: reversal(before, after) };
  return { ...after, undo: [...before.undo, step].slice(-MOST_STEPS), redo: [] };
}
