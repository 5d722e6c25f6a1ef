/** The user's choices about one column or rater: its role, its criterion, and what its values mean. */

/** @import { ColumnValues, Mend, RaterChange, ShownReading, ShownColumn, ShownValue } from "../engine/protocol/check" */
/** @import { Choices } from "../engine/protocol/check" */
import { merged, withColumn, withRaterChanges, withRaters } from "./recipe.js";
import { update, workspace } from "./store.js";
import { undoable } from "./undo.js";

/** @typedef {"human" | "judge"} Side */
/** @typedef {Exclude<ShownColumn["role"], "id">} Role An id is its source's choice: see `setId`. */
/** @typedef {Pick<ColumnValues, "rater">} Rater A column, or an author on the page. */

const SIDES = /** @type {const} */ (["human", "judge"]);

/** The Recipe on the screen, which the workspace holds only in part while it is unconfirmed.
 * @type {Choices} */
let shown = {};

/** @param {Choices} recipe */
export function setShownRecipe(recipe) {
  shown = recipe;
}

/** @param {(choices: Choices) => Choices} change */
function changeRaters(change) {
  update(({ choices }) => ({ choices: change(choices), touched: true }));
}

/** The choices, with a record of every rater that is shown. @param {Choices} choices */
function pinned(choices) {
  if (workspace.value.confirmed) return choices;
  // The user's own record may be newer than the one on the screen.
  const raters = (shown.raters ?? []).map((rater) => {
    const own = choices.raters?.find(({ id }) => id === rater.id);
    return own?.side === rater.side && own.swapped_of === rater.swapped_of ? own : rater;
  });
  return withRaters(choices, { ...shown, raters });
}

/** An author gets a record with the first thing that is said of their labels.
 * @param {Choices} choices @param {RaterChange[]} changes @returns {Choices} */
function withAuthors(choices, changes) {
  const raters = [...(choices.raters ?? [])];
  for (const { author, criterion } of workspace.value.edits.labels) {
    const id = `${author}@${criterion}`;
    if (changes.some(({ rater }) => rater === id) && !raters.some((one) => one.id === id)) {
      raters.push({ id, side: "human", author, criterion });
    }
  }
  return { ...choices, raters };
}

/** Make Python's changes, such as a warning's mend. Null takes a choice back.
 * @param {RaterChange[]} changes */
export function mend(changes) {
  changeRaters((choices) => withChanges(choices, changes));
}

/** Give one of the answers to a question. @param {Mend} given */
export function answer({ text, changes, settings = {} }) {
  undoable(`You answered: ${text}.`, ({ choices }) => ({
    choices: merged(withChanges(choices, changes), settings),
  }));
}

/** @param {Choices} choices @param {RaterChange[]} changes */
function withChanges(choices, changes) {
  return withRaterChanges(withAuthors(pinned(choices), changes), changes);
}

/** @param {Rater} whose @param {RaterChange["choices"]} choices */
export function chooseForRater({ rater }, choices) {
  mend([{ rater, choices }]);
}

/** Make a judge the next version of another or, with no id, a judge of its own.
 * @param {string} rater @param {string} earlier */
export function setVersionOf(rater, earlier) {
  chooseForRater({ rater }, { version_of: earlier || null, version: null, rerun: null });
}

/** @param {ShownReading} reading @param {ShownColumn} column @param {Role} role */
export function setRole({ columns }, column, role) {
  // Each judge may have one run in the swapped order.
  const judges = columns.filter((one) => one.role === "judge").length;
  const onlyOne = role === "count" || (role === "swapped" && judges < 2);
  const displaced = columns.filter((one) => one.role === role && onlyOne);
  giveRoles(columns, [...displaced.map(unused), [column, role]]);
}

/** Make this column one side's only one. With none, the rows lack that side.
 * @param {ShownReading} reading @param {Side} side @param {ShownColumn | undefined} column */
export function setSide({ columns }, side, column) {
  const former = columns.filter((one) => one.role === side && one !== column);
  const other = column && SIDES.find((one) => one !== side && one === column.role);
  const alone = (/** @type {Side} */ one) =>
    columns.filter(({ role }) => role === one).length === 1;
  /** @type {[ShownColumn, Role][]} */
  const displaced =
    // Taking the other side's only column says that the two were the wrong way round.
    other && alone(other) && alone(side) ? former.map((one) => [one, other]) : former.map(unused);
  giveRoles(columns, column ? [...displaced, [column, side]] : displaced);
}

/** Make these columns a side's only ones.
 * @param {ShownReading} reading @param {Side} side @param {ShownColumn[]} family */
export function setFamily({ columns }, side, family) {
  const former = columns.filter((one) => one.role === side && !family.includes(one));
  /** @type {[ShownColumn, Role][]} */
  const given = family.map((one) => [one, side]);
  giveRoles(columns, [...former.map(unused), ...given]);
}

/** @param {ShownColumn} column @returns {[ShownColumn, Role]} */
function unused(column) {
  return [column, "none"];
}

/** @param {ShownColumn[]} columns @param {[ShownColumn, Role][]} given */
function giveRoles(columns, given) {
  const roles = new Map([
    ...columns.map((one) => /** @type {const} */ ([one, one.role])),
    ...given,
  ]);
  changeRaters((choices) => {
    const { human, judge, ...rest } = pinned(choices);
    /** @type {Choices} */
    let next = rest;
    for (const [column, role] of given) next = withColumn(next, column, { role });
    // A side that the user has left empty is not filled by a proposal.
    for (const side of SIDES) if (![...roles.values()].includes(side)) next[side] = [];
    return next;
  });
}

/**
 * Say how a value is to be counted, or that it is another's spelling.
 * @param {ColumnValues} column @param {string} label
 * @param {{counted: ShownValue["counted"]} | {same: string}} wanted
 */
export function setMeaning(column, label, wanted) {
  const counted = "counted" in wanted && wanted.counted !== "grade" ? wanted.counted : null;
  // A flip is applied after the meanings.
  const opposite = counted === "pass" ? "fail" : counted === "fail" ? "pass" : counted;
  chooseForRater(column, {
    labels: { [label]: column.flipped ? opposite : counted },
    same: { [label]: "same" in wanted ? wanted.same : null },
  });
}

/** Undefined takes it back. @param {Rater[]} raters @param {number | undefined} threshold */
export function setThreshold(raters, threshold) {
  for (const rater of raters) chooseForRater(rater, { threshold: threshold ?? null });
}

/** Those who grade on the first one's scale, and so share a pass mark. @param {ColumnValues[]} raters */
export function onOneScale(raters) {
  return raters.filter(({ scale }) => scale?.[1] === raters[0]?.scale?.[1]);
}
