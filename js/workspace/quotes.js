/** The rows that prompts and briefs have quoted. `workspace/prompts.py` reads the same. */

/** @import { Quotes } from "../engine/protocol/check" */
/** @import { Workspace } from "./format.js" */
import { draftedCriteria, keptPrompt, withPrompt } from "./prompt.js";
import { entriesOf } from "./recipe.js";

/** @param {Workspace} workspace */
const everyDraft = (workspace) =>
  draftedCriteria(workspace).map((criterion) => keptPrompt(workspace, criterion));

/** The texts of the examples that were typed, for any criterion. @param {Workspace} workspace */
export function typedExamples(workspace) {
  return everyDraft(workspace).flatMap(({ examples }) => examples.map(({ text }) => text));
}

/** The rows that any prompt or brief has quoted, which can be no test rows.
 * @param {Workspace} workspace */
export function seenInBriefs(workspace) {
  return everyDraft(workspace).flatMap(({ briefed, examples, exported }) => [
    ...briefed,
    ...examples.flatMap(({ id }) => id ?? []),
    ...(exported?.quoted ?? []),
  ]);
}

/** The one criterion that the judges in a file rate, or "" if there is no such one.
 * @param {Pick<Workspace, "choices">} workspace @param {number} file From 1. */
export function criterionOfFile({ choices }, file) {
  const refs = entriesOf(choices, 0).flatMap((entry) => (entry.file === file ? [entry.ref] : []));
  const judges = choices.raters?.filter((one) => one.side === "judge" && refs.includes(one.source));
  const [only = "", other] = new Set(judges?.map(({ criterion = "" }) => criterion));
  return other === undefined ? only : "";
}

/** For each criterion, the prompts that may have given its verdicts, and the rows that they quote.
 * @param {Workspace} workspace @returns {Record<string, Quotes>} */
export function quotesOf(workspace) {
  /** @type {Map<string, Required<Quotes>>} */
  const found = new Map();
  /** @param {string} criterion @param {string} prompt @param {string[]} rows */
  function add(criterion, prompt, rows) {
    if (!prompt && !rows.length) return;
    const { prompts = [], quoted = [] } = found.get(criterion) ?? {};
    found.set(criterion, { prompts: prompts.concat(prompt || []), quoted: [...quoted, ...rows] });
  }
  const examples = new Set([
    ...workspace.edits.examples.map(({ row }) => row),
    ...everyDraft(workspace).flatMap((kept) => kept.examples.map(({ id }) => id)),
  ]);
  for (const [at, { prompt = "", quoted = [] }] of workspace.sources.entries()) {
    // A prompt that is not known is taken to quote the examples for as long as they are such.
    const rows = quoted.filter((row) => prompt || examples.has(row));
    add(criterionOfFile(workspace, at + 1), prompt, rows);
  }
  for (const criterion of draftedCriteria(workspace)) {
    const { mode, own } = keptPrompt(workspace, criterion);
    add(criterion, mode === "own" ? own : "", []);
  }
  return Object.fromEntries(found);
}

/** The builder's part of `tools` once its rows have followed their ids into a new copy.
 * @param {Workspace} workspace @param {(old: string[]) => string[]} ids */
export function followedPrompts(workspace, ids) {
  const followed = draftedCriteria(workspace).map((criterion) =>
    withPrompt(workspace, criterion, ({ briefed, examples, exported }) => ({
      briefed: ids(briefed),
      examples: examples.map(({ id, ...example }) => {
        const [row] = ids(id === undefined ? [] : [id]);
        return row === undefined ? example : { ...example, id: row };
      }),
      exported: exported && { ...exported, quoted: ids(exported.quoted) },
    })),
  );
  return seenInBriefs(workspace).length ? Object.assign({}, ...followed) : {};
}
