/** The judge's versions, and the test set that they are proved on. */

/** @import { Split, Workspace } from "./format.js" */
import { seenInBriefs } from "./quotes.js";
import { merged } from "./recipe.js";
import { update } from "./store.js";
import { undoable } from "./undo.js";

/** An empty name takes it back. @param {number} source @param {string} name */
export function nameVersion(source, name) {
  const change = { name: name.trim() || null };
  update(({ choices }) => {
    const sources = choices.sources?.map((one, at) => (at === source ? merged(one, change) : one));
    return { choices: { ...choices, sources: sources ?? [] }, touched: true };
  });
}

/** Say whether a judge is the version before it, run again.
 * @param {string} rater @param {boolean} on */
export function markRerun(rater, on) {
  changeJudge(rater, { rerun: on || null });
}

/** @param {string} id @param {Record<string, unknown>} change */
function changeJudge(id, change) {
  update(({ choices }) => {
    const raters = choices.raters?.map((one) => (one.id === id ? merged(one, change) : one));
    return { choices: { ...choices, raters: raters ?? [] }, touched: true };
  });
}

/** @param {string} key @param {string} prompt */
export function setVersionPrompt(key, prompt) {
  update(({ sources }) => ({
    sources: sources.map((source) => (source.key === key ? { ...source, prompt } : source)),
    touched: true,
  }));
}

/** The ids of the rows that were reviewed or quoted, and so can be no test rows.
 * @param {Workspace} workspace */
export function seenRows(workspace) {
  const { edits, sources } = workspace;
  const marked = [...edits.reviews, ...edits.corrections, ...edits.examples].map(({ row }) => row);
  const quoted = sources.flatMap(({ quoted }) => quoted ?? []);
  return [...new Set([...marked, ...quoted, ...seenInBriefs(workspace)])];
}

/** The same rows always get the same draw, so that nobody can draw until the figures please.
 * @param {Workspace} workspace */
export function seedOf({ dataset }) {
  return [...dataset].reduce((seed, letter) => (seed * 31 + letter.charCodeAt(0)) % 2 ** 31, 0);
}

/** The looks at an earlier test set still count. @param {Split} split */
export function lockTestSet(split) {
  update((now) => (now.split?.share ? {} : locked(now, split)));
}

/** @param {Workspace} now @param {Split} split */
function locked({ unlocked }, split) {
  return { split: { ...split, scored: unlocked?.scored ?? [] }, unlocked: null, touched: true };
}

/** Take the parts from a column of the rows. The split then only counts what was scored.
 * @param {string | number} column */
export function splitByColumn(column) {
  const split = { seed: 0, share: 0, input: null, test: [], dev: [], seen: 0, scored: [] };
  update((now) => ({ choices: { ...now.choices, split: column }, ...locked(now, split) }));
}

/** @param {string[]} versions Their raters' ids. */
export function scoreOnTest(versions) {
  update(({ split }) => ({
    split: split && { ...split, scored: [...new Set([...split.scored, ...versions])] },
  }));
}

export function giveUpTestSet() {
  undoable("The test set was given up.", ({ choices: { split: _, ...choices }, split }) => ({
    choices,
    split: null,
    unlocked: split,
  }));
}
