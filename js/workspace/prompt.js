/** What the prompt builder keeps in the workspace, for each criterion. It is a released format. */

import { signal } from "@preact/signals";
/** @import { Draft, GivenExample, Sent } from "../engine/protocol/prompt" */
/** @import { Source, Workspace } from "./format.js" */
import { carried } from "../address.js";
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

/** The criterion whose prompt is being written, which every change here is to. */
export const writingFor = signal(textOf(carried("criterion")));

/** Where among `tools` a criterion's prompt is kept. @param {string} criterion */
export function toolOf(criterion) {
  return criterion ? `prompt:${criterion}` : "prompt";
}

/** The criteria that have a draft. @param {Pick<Workspace, "tools">} workspace */
export function draftedCriteria({ tools }) {
  const names = Object.keys(tools).filter((name) => /^prompt(:|$)/.test(name) && tools[name]);
  return names.map((name) => name.slice("prompt:".length));
}

/** Every part is checked, since a workspace file may have been edited by hand.
 * @param {Pick<Workspace, "tools">} workspace @param {string} criterion @returns {Kept} */
export function keptPrompt({ tools }, criterion) {
  const stored = /** @type {any} */ (tools[toolOf(criterion)]) ?? {};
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
 * @param {string} criterion @returns {Draft} */
export function draftOf(workspace, criterion) {
  const { mode, task, conditions, own, chosen, add_reply_form, pairs, pair, examples, ...rest } =
    keptPrompt(workspace, criterion);
  const picked = pickedFor(workspace, criterion).map(({ row, label, text, reason }) => ({
    id: row,
    picked: true,
    verdict: label,
    text,
    reason: textOf(reason),
  }));
  return {
    criterion,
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
  changePromptOf(writingFor.value, change);
}

/** A change that discards what was typed, and so can be undone.
 * @param {string} text @param {(current: Kept) => Partial<Kept>} change */
export function replacePrompt(text, change) {
  undoable(text, (now) => ({ tools: withPrompt(now, writingFor.value, change) }));
}

/** Change the example at a place in the draft, or with null remove it.
 * @param {Draft} draft @param {number} at @param {GivenExample | null} next */
export function changeExample({ examples, criterion = "" }, at, next) {
  const old = examples[at];
  if (old?.picked && old.id !== undefined) {
    const key = { row: old.id, criterion };
    const picked = exampleOf(workspace.value.edits, key);
    setExample(key, picked && next?.picked ? { ...picked, reason: next.reason } : undefined);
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
 * @param {string} criterion @param {Sent} sent */
export function noteExported(criterion, { prompt, quoted }) {
  const exported = { prompt, quoted, after: versionsOf(workspace.value, criterion) };
  changePromptOf(criterion, () => ({ exported }));
}

/** The workspace with its exported prompt waiting for the next version. @param {Workspace} now */
export function withExportCurrent(now) {
  const tools = withPrompt(now, "", ({ exported }) => ({
    exported: exported && { ...exported, after: versionsOf(now, "") },
  }));
  return { ...now, tools: { ...now.tools, ...tools } };
}

/** @param {string} criterion @param {string[]} rows */
export function noteBriefed(criterion, rows) {
  changePromptOf(criterion, ({ briefed }) => ({ briefed: [...new Set([...briefed, ...rows])] }));
}

/** Whether a criterion's prompt has left the page since its last version.
 * @param {Workspace} workspace @param {string} criterion */
export function awaitsVerdicts(workspace, criterion) {
  return keptPrompt(workspace, criterion).exported?.after === versionsOf(workspace, criterion);
}

/** What the next version of a criterion's judge carries.
 * @param {Workspace} workspace @param {string} criterion
 * @returns {Pick<Source, "prompt" | "quoted">} */
export function promptOfNextVersion(workspace, criterion) {
  const { exported } = keptPrompt(workspace, criterion);
  if (exported && awaitsVerdicts(workspace, criterion)) {
    return { prompt: exported.prompt, quoted: exported.quoted };
  }
  // The unnamed criterion may be a lone one, whose examples are under its name.
  const picked = criterion ? pickedFor(workspace, criterion) : workspace.edits.examples;
  return { quoted: picked.map(({ row }) => row) };
}

/** The Recipe's judges of a criterion. The unnamed one has all that are no other question's.
 * @param {Workspace} workspace @param {string} criterion */
export function judgesOf({ choices: { raters = [] }, questions }, criterion) {
  const keys = [criterion, ...questions.map((question) => question.criterion)];
  /** @param {string} name */
  const keyOf = (name) => keys.find((key) => key.toLowerCase() === name.toLowerCase()) ?? "";
  return raters.filter(
    (one) => one.side === "judge" && keyOf(one.criterion || "overall") === criterion,
  );
}

/** The part of `tools` that holds one criterion's changed prompt.
 * @param {Workspace} workspace @param {string} criterion
 * @param {(current: Kept) => Partial<Kept>} change */
export function withPrompt(workspace, criterion, change) {
  const kept = keptPrompt(workspace, criterion);
  return { [toolOf(criterion)]: { ...kept, ...change(kept) } };
}

/** @param {string} criterion @param {(current: Kept) => Partial<Kept>} change */
function changePromptOf(criterion, change) {
  update((now) => ({ tools: { ...now.tools, ...withPrompt(now, criterion, change) } }));
}

/** @param {Workspace} workspace @param {string} criterion */
function pickedFor({ edits }, criterion) {
  return edits.examples.filter((example) => example.criterion === criterion);
}

/** A text that changes when the rows are replaced, or the criterion gets a version.
 * @param {Workspace} workspace @param {string} criterion */
function versionsOf(workspace, criterion) {
  const judged = judgesOf(workspace, criterion).map(({ source }) => source);
  return String([...new Set([workspace.choices.sources?.[0]?.ref, ...judged])]);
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
