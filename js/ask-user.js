/** A question that must be answered before work is replaced or erased. The Dialog shows it. */

import { signal } from "@preact/signals";

/** @typedef {{title: string, text: string, answers: string[], hints?: string[] | undefined,
 *   done: (answer: string) => void}} Asked */

export const asked = signal(/** @type {Asked | null} */ (null));

/**
 * Resolves to the answer that was pressed, or to "" for Cancel.
 * @param {string} title @param {string} text @param {string[]} answers
 * @param {string[]} [hints] What each answer does. With these, the likeliest is the first.
 * @returns {Promise<string>}
 */
export function askUser(title, text, answers, hints) {
  return new Promise((done) => {
    asked.value = { title, text, answers, hints, done };
  });
}
