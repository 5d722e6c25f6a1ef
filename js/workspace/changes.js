/** The user's choices about how the rows are read, and the workspace as Python takes it. */

import { signal } from "@preact/signals";
/** @import { Change } from "../engine/protocol/improve" */
/** @import { Choices, Inputs } from "../engine/protocol/check" */
/** @import { Workspace } from "./format.js" */
import { entriesOf, withChanges } from "./plan.js";
import { update, workspace } from "./store.js";

/**
 * An undefined value takes a choice back.
 * @param {{[Key in keyof Choices]?: Choices[Key] | undefined}} change
 */
export function choose(change) {
  update(({ choices }) => ({
    choices: withoutUndefined({ ...choices, ...change }),
    touched: true,
  }));
}

/** @param {string | null} draft */
export function setDraft(draft) {
  update(() => ({ draft }));
}

/** Whether the Plan as Python has spelt it out was new, and so has been stored.
 * @param {Choices} asked The choices that Python was given. @param {Choices} plan */
export function keepPlan(asked, plan) {
  if (workspace.value.choices !== asked || JSON.stringify(asked) === JSON.stringify(plan)) {
    return false;
  }
  update(({ choices }) => (choices === asked ? { choices: plan } : {}));
  return true;
}

/** Why the last choice was taken back. It holds while the workspace still has these choices. */
export const refusedChoice = signal(
  /** @type {{message: string, choices: Choices} | null} */ (null),
);

/** Go back to the choices under which the files could last be read.
 * @param {Choices} choices @param {string} message */
export function takeBackChoice(choices, message) {
  refusedChoice.value = { message, choices };
  update(() => ({ choices }));
}

/** Make Python's changes, such as a warning's mend, or the editor's. @param {Change[]} changes */
export function applyChanges(changes) {
  update(({ choices, sources }) => ({
    choices: withChanges(choices, sources.length, changes),
    touched: true,
  }));
}

/** The reviews but those of a version whose adding was undone, which wait for Redo.
 * @param {Pick<Workspace, "sources" | "choices" | "edits">} workspace */
export function standingReviews({ sources, choices, edits }) {
  const tables = entriesOf(choices, sources.length).length;
  return edits.reviews.filter(({ judge }) => (judge?.source ?? 0) < tables);
}

/** The workspace as Python takes it. @param {Workspace} workspace @returns {Inputs} */
export function inputsOf({ sources, choices, edits, questions, fields, split }) {
  const { labels, corrections, settled, authors } = edits;
  const reviews = standingReviews({ sources, choices, edits });
  return {
    sources: sources.map(({ key, name, added_as }) => ({
      key,
      name,
      ...(added_as && { added_as }),
    })),
    choices,
    fields,
    edits: {
      ...{ labels, corrections, settled, authors, reviews, questions },
      ...(split && { split }),
      quoted: sources.flatMap(({ quoted }) => quoted ?? []),
    },
  };
}

/** @param {object} record @returns {any} */
function withoutUndefined(record) {
  return Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined));
}
