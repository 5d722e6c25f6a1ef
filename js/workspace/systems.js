/** The changes that comparing systems makes. */

/** @import { Choices } from "../engine/protocol/check" */
/** @import { ShownSystemOffer, Round } from "../engine/protocol/systems" */
import { choose } from "./changes.js";
import { chooseForRater } from "./columns.js";
import { giveLabels, takeBack } from "./labels.js";
import { raterOf, withoutSystems } from "./recipe.js";
import { update, workspace } from "./store.js";
import { reread, restacked } from "./tables.js";

/** Undefined stops comparing. The planned looks stay, since the labels do.
 * @param {ShownSystemOffer | undefined} offer */
export function compareBy(offer) {
  /** @param {Choices} choices @returns {Choices} */
  const changed = (choices) => ({ ...withoutSystems(choices), ...offer?.choices });
  const { choices } = workspace.value;
  if (!offer?.choices.stack || choices.stack) {
    return update(() => ({ choices: changed(choices), touched: true }));
  }
  const text = "The files are now stacked, each as a system.";
  reread(text, (now) => changed(restacked(now.choices, true)));
}

/** Label every output of a round in one change. @param {Round} round @param {string[]} labels */
export function labelRound(round, labels) {
  const given = round.outputs.map(({ id, fingerprint }, at) => ({
    row: id,
    fingerprint,
    criterion: round.criterion,
    label: labels[at] ?? "",
    chosen: /** @type {const} */ ("random"),
  }));
  giveLabels(...given);
}

/** @param {Round} round */
export function takeBackRound({ criterion, outputs }) {
  takeBack(criterion, ...outputs.map(({ id }) => id));
}

/** How many other rows a judge passed and flagged. @param {Choices} choices @param {string} judge */
export function furtherVerdicts(choices, judge) {
  const first = choices.raters?.find(({ side }) => side === "judge");
  return (
    raterOf(choices, judge).unlabelled ?? (first?.id === judge ? choices.unlabelled : undefined)
  );
}

/** Undefined takes them back. @param {string} judge @param {number[] | undefined} counts */
export function setFurtherVerdicts(judge, counts) {
  const first = workspace.value.choices.raters?.find(({ side }) => side === "judge");
  if (first?.id === judge) choose({ unlabelled: counts });
  else chooseForRater({ rater: judge }, { unlabelled: counts ?? null });
}
