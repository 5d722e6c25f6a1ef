/**
 * The second half of opening a workspace of format 1 or 2. Python reads its files as that release
 * did, and says what the Recipe, the raters and the rows now are.
 */

/** @import { Step, Workspace } from "./format.js" */
/** @typedef {EngineCalls["migrate.workspace"]} MigrateCall */
import { engine, Superseded } from "../engine/bridge.js";
import { keyOf, mapLists } from "./entries.js";
import { followed, namedRows } from "./following.js";
import { withParts } from "./format.js";
import { patched, reversal } from "./patches.js";
import { withExportCurrent } from "./prompt.js";
import { bytesOf } from "./sources.js";
import { update, workspace } from "./store.js";

/** Rejects if the open workspace's own files cannot be read, and then changes nothing. */
export async function migrateWorkspace() {
  const opened = workspace.value;
  const states = [opened, ...statesIn(opened, "undo"), ...statesIn(opened, "redo")];
  const reviewed = states.flatMap(({ earlier }) => earlier?.reviews ?? []).map(({ row }) => row);
  const rows = [...new Set([...states.flatMap(namedRows), ...reviewed])];
  /** @type {Map<string, MigrateCall["result"]>} */
  const answers = new Map();
  /** @param {Workspace} state */
  const readingOf = (state) => JSON.stringify(argumentsOf(state, []));
  // The open state comes last, so that the worker is left with its files.
  for (const state of states.toReversed()) {
    if (!state.earlier || answers.has(readingOf(state))) continue;
    try {
      answers.set(readingOf(state), await askPython(state, rows));
    } catch (error) {
      // A step that cannot be read stays as it is, and is tried again if it is ever undone.
      if (state === opened || error instanceof Superseded) throw error;
    }
  }
  update((now) => {
    if (now.id !== opened.id || !answers.has(readingOf(now))) return {};
    const serials = new Map(now.edits.labels.map((label, at) => [keyOf(label), at + 1]));
    /** @param {Workspace} state */
    const finish = (state) => {
      const answer = answers.get(readingOf(state));
      if (answer) return migrated(state, answer, serials);
      return state.earlier ? { ...state, dataset: `${state.dataset}-unread` } : state;
    };
    return { ...finish(now), undo: steps(now, "undo", finish), redo: steps(now, "redo", finish) };
  });
}

/** Give up the earlier reading of files that cannot be read in that way. Labels keep their ids.
 * @param {Workspace} state */
export function withoutEarlierReading({ earlier, edits }) {
  const reviews = (earlier?.reviews ?? []).map((review) => ({ ...review, judge: null }));
  return { earlier: null, confirmed: false, edits: { ...edits, reviews } };
}

/** @param {Workspace} state @param {string[]} rows */
async function askPython(state, rows) {
  const blobs = await Promise.all(state.sources.map(async (one) => [one.key, await bytesOf(one)]));
  const options = { lane: "migrate", blobs: Object.fromEntries(blobs) };
  return engine.call("migrate.workspace", argumentsOf(state, rows), options);
}

/** @param {Workspace} state @param {string[]} rows @returns {any} */
function argumentsOf({ sources, earlier, edits, questions, fields, split }, rows) {
  const { labels, corrections, settled } = edits;
  return {
    sources: sources.map(({ key, name }, at) => {
      const side = earlier?.added_as[at];
      return { key, name, ...(side && { added_as: side }) };
    }),
    choices: earlier?.choices,
    authors: earlier?.authors,
    edits: { labels, corrections, settled, questions },
    fields,
    split,
    rows,
    judges: earlier?.reviews.flatMap(({ judge }) => judge ?? []),
    scored: earlier?.scored,
  };
}

/** @param {Workspace} state @param {MigrateCall["result"]} answer
 * @param {Map<string, number>} serials Each label's, the same in every state. @returns {Workspace} */
function migrated(state, { recipe, judges, scored, moved, fingerprints, fields, split }, serials) {
  const raters = [...judges];
  // Format 2 kept the reviews of a version that had been undone, under a place that was empty.
  const reviews = (state.earlier?.reviews ?? []).map(({ judge, ...review }) => ({
    ...review,
    judge: judge && (raters.shift() ?? `${judge.source}:${judge.column}`),
  }));
  const known = new Map(Object.entries(fingerprints));
  const edits = mapLists({ ...state.edits, reviews }, (/** @type {any[]} */ list, name) => {
    if (name === "examples" || name === "skipped") return list;
    // In format 2 a correction overruled a settled label, and that the labels under it.
    const last = serials.size + (name === "settled" ? 1 : 2);
    return list.map((one) => ({
      ...one,
      fingerprint: known.get(one.row),
      serial: name === "labels" ? (serials.get(keyOf(one)) ?? 0) : last,
    }));
  });
  const read = { ...state, edits, choices: recipe, fields, earlier: null };
  const next = withParts(read, {
    ...followed(read, { moved, changed: [], split: null }, () => false),
    split: split && { ...split, scored: scored.flatMap((id) => id ?? []) },
  });
  return state.earlier?.exported ? withExportCurrent(next) : next;
}

/** The workspace after each press of Undo, or of Redo.
 * @param {Workspace} now @param {"undo" | "redo"} stack */
function statesIn(now, stack) {
  let state = now;
  return now[stack].toReversed().map(({ patches }) => {
    state = patched(state, patches);
    return state;
  });
}

/** @param {Workspace} now @param {"undo" | "redo"} stack
 * @param {(state: Workspace) => Workspace} finish @returns {Step[]} */
function steps(now, stack, finish) {
  const states = [now, ...statesIn(now, stack)].map(finish).toReversed();
  return now[stack].map((step, at) => {
    const [reached = now, from = now] = states.slice(at, at + 2);
    return { ...step, patches: reversal(reached, from) };
  });
}
