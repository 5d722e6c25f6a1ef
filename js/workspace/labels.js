/** The changes that blind labelling makes: its question, its fields, and whose labels there are. */

/** @import { Label, Question, Workspace } from "./format.js" */
import { labelOf, setLabel, updateEdits } from "./edits.js";
import { update, workspace } from "./store.js";
import { undoable } from "./undo.js";

/** What the Label view goes on with. @param {Workspace} current */
export function labellingOf({ labelling }) {
  return labelling ?? { criterion: "", order: /** @type {const} */ ("random") };
}

/** It changes no figure until a row is labelled. @param {"random" | "balanced"} order */
export function startLabelling(order) {
  update((now) => ({ labelling: { ...labellingOf(now), order } }));
}

/** @param {string} criterion */
export function labelCriterion(criterion) {
  update((now) => ({ labelling: { ...labellingOf(now), criterion } }));
}

/** @param {string[]} fields */
export function confirmFields(fields) {
  update(() => ({ fields }));
}

/** @param {Question} question */
export function setQuestion(question) {
  update(({ questions }) => {
    const at = questions.findIndex(({ criterion }) => criterion === question.criterion);
    return { questions: at < 0 ? [...questions, question] : questions.with(at, question) };
  });
}

/** The user's own labels for a criterion, oldest first.
 * @param {Workspace} current @param {string} criterion */
export function ownLabels({ edits }, criterion) {
  return edits.labels.filter((one) => one.author === "" && one.criterion === criterion);
}

/** Give a label, or change one, which keeps how its row was chosen.
 * @param {Omit<Label, "author">} label */
export function giveLabel({ row, criterion, ...given }) {
  const { edits, choices } = workspace.value;
  const before = labelOf(edits, { row, criterion });
  // The labels now say how the rows were chosen, which an earlier choice would overrule.
  if (!before && given.chosen === "by-judge" && choices.sample !== "by-judge") {
    update(({ choices: { sample, failure_rate, ...others } }) => ({ choices: others }));
  }
  setLabel({ row, criterion }, { ...given, chosen: before?.chosen ?? given.chosen });
}

/** @param {string} row @param {string} criterion */
export function takeBack(row, criterion) {
  setLabel({ row, criterion }, undefined);
}

/** Agree on the label of a row on which people differ. Undefined takes that back.
 * @param {string} row @param {string} criterion @param {string | undefined} label */
export function settle(row, criterion, label) {
  updateEdits(({ settled }) => {
    const at = settled.findIndex((one) => one.row === row && one.criterion === criterion);
    const next = label === undefined ? [] : [{ row, criterion, label }];
    return { settled: settled.toSpliced(at < 0 ? settled.length : at, 1, ...next) };
  });
}

/** @param {string} author */
export function removeAuthor(author) {
  undoable(`${author}'s labels were removed, for every criterion.`, ({ edits }) => ({
    edits: { labels: edits.labels.filter((one) => one.author !== author) },
  }));
}

/** @param {Workspace} current @param {string} criterion */
export function skippedRows({ edits }, criterion) {
  return edits.skipped.filter((one) => one.criterion === criterion).map(({ row }) => row);
}

/** @param {string} criterion @param {string[]} rows */
export function setSkipped(criterion, rows) {
  updateEdits(({ skipped }) => ({
    skipped: [
      ...skipped.filter((one) => one.criterion !== criterion),
      ...rows.map((row) => ({ row, criterion })),
    ],
  }));
}
