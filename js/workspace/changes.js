/** The user's choices about how the rows are read, and the workspace as Python takes it. */

import { signal } from "@preact/signals";
/** @import { Choices, Inputs, ShownReading } from "../engine/protocol/check" */
/** @import { Workspace } from "./format.js" */
import { quotesOf } from "./quotes.js";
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

/** Store the Recipe as Python has spelt it out, or ask about its doubts. True if that was news.
 * @param {Choices} asked The choices that Python was given. @param {ShownReading} reading */
export function keepRecipe(asked, { recipe, doubts }) {
  const { choices, confirmed } = workspace.value;
  if (choices !== asked || !confirmed) return false;
  if (!doubts.length && JSON.stringify(asked) === JSON.stringify(recipe)) return false;
  update(() => (doubts.length ? { confirmed: false } : { choices: recipe }));
  return true;
}

/** @param {Choices} recipe The one that the user was shown. */
export function confirmReading(recipe) {
  update(() => ({ choices: recipe, confirmed: true, touched: true }));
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

/** The workspace as Python takes it. @param {Workspace} workspace @returns {Inputs} */
export function inputsOf(workspace) {
  const { sources, choices, confirmed, edits, questions, fields, split } = workspace;
  const { labels, corrections, settled, reviews } = edits;
  return {
    sources: sources.map(({ key, name }) => ({ key, name })),
    confirmed,
    choices,
    fields,
    edits: {
      ...{ labels, corrections, settled, reviews, questions },
      ...(split && { split }),
      quotes: quotesOf(workspace),
    },
  };
}

/** @param {object} record @returns {any} */
function withoutUndefined(record) {
  return Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined));
}
