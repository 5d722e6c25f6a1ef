/** The changes that blind labelling makes: its question, its fields, and whose labels there are. */

/** @import { Label, Question, Workspace } from "./format.js" */
import { entryWith, updateEdits, withEntry } from "./edits.js";
import { withRaterChanges } from "./recipe.js";
import { nextSerial, ofTheseRows, standingSettled } from "./standing.js";
import { update } from "./store.js";
import { undoable } from "./undo.js";

/** A key press asks for these many times. @type {WeakMap<Label[], {criterion: string, own: Label[]}>} */
const owned = new WeakMap();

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
  update(({ questions, choices }) => {
    const at = questions.findIndex(({ criterion }) => criterion === question.criterion);
    const stays = gradesInWords(question) === gradesInWords(questions[at]);
    return {
      choices: stays ? choices : withoutPassMarks(choices, question.criterion),
      questions:
        at < 0 ? [...questions, question] : questions.with(at, { ...questions[at], ...question }),
    };
  });
}

/** How many it has. @param {Question | undefined} question */
function gradesInWords(question) {
  const grades = question?.kind === "grades" ? question.labels : [];
  return grades.some((grade) => Number.isNaN(Number(grade))) ? grades.length : 0;
}

/** Beside grades in words a pass mark is a place in their order, so it does not outlast a change.
 * @param {Workspace["choices"]} choices @param {string} key */
function withoutPassMarks(choices, key) {
  const marked = (choices.raters ?? []).filter(
    ({ criterion = "", threshold, order }) =>
      criterion === key && Number.isInteger(threshold) && !order,
  );
  const changes = marked.map(({ id }) => ({ rater: id, choices: { threshold: null } }));
  return changes.length ? withRaterChanges(choices, changes) : choices;
}

/** The user's own labels for a criterion, oldest first.
 * @param {Workspace} current @param {string} criterion */
export function ownLabels({ edits }, criterion) {
  const labels = ofTheseRows(edits.labels);
  const known = owned.get(labels);
  if (known?.criterion === criterion) return known.own;
  const own = labels.filter((one) => one.author === "" && one.criterion === criterion);
  owned.set(labels, { criterion, own });
  return own;
}

/** Give labels, or change them, which keeps how their rows were chosen.
 * @param {Omit<Label, "author" | "serial">[]} given */
export function giveLabels(...given) {
  update(({ edits, choices }) => {
    const { sample, failure_rate, ...others } = choices;
    let { labels } = edits;
    let overruled = false;
    for (const { row, criterion, label, chosen, ...rest } of given) {
      const key = { row, author: "", criterion };
      const before = entryWith(labels, key);
      // The labels now say how the rows were chosen, which an earlier choice would overrule.
      overruled ||= !before && chosen === "by-judge" && sample !== "by-judge";
      // A new note is no new decision.
      const serial = before?.label === label ? before.serial : nextSerial({ ...edits, labels });
      const next = { ...key, label, chosen: before?.chosen ?? chosen, ...rest, serial };
      labels = withEntry(labels, key, next);
    }
    return { edits: { ...edits, labels }, choices: overruled ? others : choices };
  });
}

/** @param {string} criterion @param {string[]} rows */
export function takeBack(criterion, ...rows) {
  updateEdits(({ labels }) => ({
    labels: rows.reduce((rest, row) => withEntry(rest, { row, author: "", criterion }), labels),
  }));
}

/** @param {Workspace} current @param {string} criterion */
export function settledLabels({ edits }, criterion) {
  return standingSettled(edits).filter((one) => one.criterion === criterion);
}

/** Agree on the label of a row on which people differ. Undefined takes that back.
 * @param {string} row @param {string} criterion
 * @param {Pick<Label, "label" | "fingerprint"> | undefined} agreed */
export function settle(row, criterion, agreed) {
  updateEdits((edits) => {
    const next = agreed && { row, criterion, ...agreed, serial: nextSerial(edits) };
    return { settled: withEntry(edits.settled, { row, criterion }, next) };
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
