/** What the prompt builder keeps in the workspace, under `tools.prompt`. It is a released format. */

/** @import { Draft, GivenExample, Sent } from "../engine/protocol/prompt" */
/** @import { Source, Workspace } from "./format.js" */
import { exampleOf, setExample } from "./edits.js";
import { update, workspace } from "./store.js";
import { undoable } from "./undo.js";

/**
 * @typedef {object} Kept
 * @property {"build" | "own"} mode Whether the prompt is built here, or is the user's own.
 * @property {string} task
 * @property {string[]} conditions
 * @property {string} own
 * @property {Record<string, string>} chosen What fills each of the own prompt's placeholders.
 * @property {boolean} add_reply_form
 * @property {boolean} pairs
 * @property {string[]} pair The fields of outputs A and B, where the user chose them.
 * @property {GivenExample[]} examples Those that were typed. Picked rows are among the edits.
 * @property {Record<string, boolean>} sent Columns that were switched on or off in format 1.
 * @property {boolean} with_unlabelled Whether the exports hold the rows with no label too.
 * @property {string} way How the prompt is run.
 * @property {string} provider promptfoo's name for the model.
 * @property {Record<string, string>} models The model for each batch service.
 * @property {(Sent & {after: string}) | null} exported The prompt that last left the page.
 * @property {string[]} briefed The rows that a copied brief has quoted.
 */

const VERDICTS = ["pass", "fail", "A", "B", "tie"];

/** Every part is checked, since a workspace file may have been edited by hand.
 * @param {Pick<Workspace, "tools">} workspace @returns {Kept} */
export function keptPrompt({ tools }) {
  const stored = /** @type {any} */ (tools.prompt) ?? {};
  const conditions = textsOf(stored.conditions);
  const { prompt, quoted, after } = stored.exported ?? {};
  return {
    mode: stored.mode === "own" ? "own" : "build",
    task: textOf(stored.task),
    conditions: conditions.length ? conditions : [""],
    own: textOf(stored.own),
    chosen: recordOf(stored.chosen, textOf),
    add_reply_form: stored.add_reply_form === true,
    pairs: stored.pairs === true,
    pair: textsOf(stored.pair),
    examples: listOf(stored.examples).map((example) => ({
      verdict: VERDICTS.includes(example?.verdict) ? example.verdict : "pass",
      text: textOf(example?.text),
      reason: textOf(example?.reason),
      ...(typeof example?.id === "string" && { id: example.id }),
    })),
    sent: recordOf(stored.sent, Boolean),
    with_unlabelled: stored.with_unlabelled === true,
    way: textOf(stored.way),
    provider: textOf(stored.provider),
    models: recordOf(stored.models, textOf),
    exported: prompt
      ? { prompt: textOf(prompt), quoted: textsOf(quoted), after: textOf(after) }
      : null,
    briefed: textsOf(stored.briefed),
  };
}

/** The prompt as Python takes it, with the picked rows first. @param {Workspace} workspace
 * @returns {Draft} */
export function draftOf(workspace) {
  const { mode, task, conditions, own, chosen, add_reply_form, pairs, pair, examples, ...rest } =
    keptPrompt(workspace);
  const picked = workspace.edits.examples.map(({ row, label, text, reason }) => ({
    id: row,
    picked: true,
    verdict: label,
    text,
    reason: textOf(reason),
  }));
  return {
    task,
    conditions,
    examples: [...picked, ...examples],
    sent: rest.sent,
    ...(mode === "own" && { own: { text: own, chosen, add_reply_form } }),
    ...(pairs && { pair }),
    with_unlabelled: rest.with_unlabelled,
  };
}

/** @param {(current: Kept) => Partial<Kept>} change */
export function changePrompt(change) {
  update((now) => ({ tools: { ...now.tools, prompt: changed(now, change) } }));
}

/** A change that discards what was typed, and so can be undone.
 * @param {string} text @param {(current: Kept) => Partial<Kept>} change */
export function replacePrompt(text, change) {
  undoable(text, (now) => ({ tools: { prompt: changed(now, change) } }));
}

/** Change the example at a place in the draft, or with null remove it.
 * @param {Draft} draft @param {number} at @param {GivenExample | null} next */
export function changeExample({ examples }, at, next) {
  const old = examples[at];
  if (old?.picked && old.id !== undefined) {
    const picked = exampleOf(workspace.value.edits, old.id);
    setExample(old.id, picked && next?.picked ? { ...picked, reason: next.reason } : undefined);
    // Once reworded it is a typed example, which still keeps its row out of the exports.
    if (next && !next.picked) changePrompt((now) => ({ examples: [next, ...now.examples] }));
    return;
  }
  const place = at - examples.filter(({ picked }) => picked).length;
  /** @param {Kept} now */
  const change = (now) => ({ examples: now.examples.toSpliced(place, 1, ...(next ? [next] : [])) });
  if (next || !old?.text.trim()) changePrompt(change);
  else replacePrompt("An example was removed.", change);
}

/** Remember the prompt that was copied or exported, for the version that comes of it.
 * @param {Sent} sent */
export function noteExported({ prompt, quoted }) {
  update((now) => {
    const exported = { prompt, quoted, after: versionsOf(now) };
    return { tools: { ...now.tools, prompt: changed(now, () => ({ exported })) } };
  });
}

/** The workspace with its exported prompt waiting for the next version. @param {Workspace} now */
export function withExportCurrent(now) {
  const prompt = changed(now, ({ exported }) => ({
    exported: exported && { ...exported, after: versionsOf(now) },
  }));
  return { ...now, tools: { ...now.tools, prompt } };
}

/** @param {string[]} rows */
export function noteBriefed(rows) {
  changePrompt(({ briefed }) => ({ briefed: [...new Set([...briefed, ...rows])] }));
}

/** The rows that a prompt or a brief has quoted, which can be no test rows.
 * @param {Workspace} workspace */
export function seenInBriefs(workspace) {
  const { briefed, examples, exported } = keptPrompt(workspace);
  return [...briefed, ...examples.flatMap(({ id }) => id ?? []), ...(exported?.quoted ?? [])];
}

/** The rows that the versions' prompts quote. A prompt that is not known is taken to quote the
 * examples of its time, for as long as they are examples. @param {Workspace} workspace */
export function quotedByVersions(workspace) {
  const examples = new Set(draftOf(workspace).examples.map(({ id }) => id));
  return workspace.sources.flatMap(({ prompt, quoted = [] }) =>
    quoted.filter((row) => prompt || examples.has(row)),
  );
}

/** The prompts that may have given the verdicts: each version's, and the user's own.
 * @param {Workspace} workspace */
export function promptsOf(workspace) {
  const { mode, own } = keptPrompt(workspace);
  const versions = workspace.sources.map(({ prompt }) => prompt ?? "");
  return [...versions, mode === "own" ? own : ""].filter(Boolean);
}

/** The builder's part of `tools` once its rows have followed their ids into a new copy.
 * @param {Workspace} workspace @param {(old: string[]) => string[]} ids */
export function followedPrompt(workspace, ids) {
  const prompt = changed(workspace, ({ briefed, examples, exported }) => ({
    briefed: ids(briefed),
    examples: examples.map(({ id, ...example }) => {
      const [row] = ids(id === undefined ? [] : [id]);
      return row === undefined ? example : { ...example, id: row };
    }),
    exported: exported && { ...exported, quoted: ids(exported.quoted) },
  }));
  return seenInBriefs(workspace).length ? { prompt } : {};
}

/**
 * What a new version of the judge carries: the prompt that left the page since the last version.
 * @param {Workspace} workspace @returns {Pick<Source, "prompt" | "quoted">}
 */
export function promptOfNextVersion(workspace) {
  const { exported } = keptPrompt(workspace);
  return exported?.after === versionsOf(workspace)
    ? { prompt: exported.prompt, quoted: exported.quoted }
    : { quoted: workspace.edits.examples.map(({ row }) => row) };
}

/** A text that changes when the rows are replaced or a version is added.
 * @param {Workspace} workspace */
function versionsOf({ choices: { sources = [], raters = [] } }) {
  const judges = raters.filter(({ side }) => side === "judge").map(({ source }) => source);
  return String([...new Set([sources[0]?.ref, ...judges])]);
}

/** @param {Workspace} workspace @param {(current: Kept) => Partial<Kept>} change */
function changed(workspace, change) {
  const kept = keptPrompt(workspace);
  return { ...kept, ...change(kept) };
}

/** @param {unknown} value */
function textOf(value) {
  return typeof value === "string" ? value : "";
}

/** @param {unknown} value @returns {any[]} */
function listOf(value) {
  return Array.isArray(value) ? value : [];
}

/** @param {unknown} value */
function textsOf(value) {
  return listOf(value).map(textOf);
}

/** @template T @param {any} value @param {(inner: unknown) => T} read */
function recordOf(value, read) {
  return Object.fromEntries(Object.entries(value ?? {}).map(([key, inner]) => [key, read(inner)]));
}
