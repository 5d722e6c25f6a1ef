/**
 * A journal: the changes that lead from one JSON value to a later one, as text. Parts are compared
 * by identity, so a value must never be changed in place.
 */

import { isRecord } from "./validity.js";

/**
 * @typedef {[path: string[], value: unknown]} Replacement
 * @typedef {[path: string[], items: unknown[], at: number, removed: number]} Splice
 */

/** The journal, with a line for each part that differs.
 * @param {string} journal @param {object} before @param {object} after */
export function extended(journal, before, after) {
  return changes(before, after, []).reduce(
    (text, one) => `${text}${JSON.stringify(one)}\n`,
    journal,
  );
}

/** Throws if either is damaged. @param {string} text @param {string} journal @returns {any} */
export function replayed(text, journal) {
  const root = { value: JSON.parse(text) };
  for (const line of journal.split("\n").filter(Boolean)) {
    const [path, value, at, removed] = JSON.parse(line);
    /** @type {[any, string]} */
    let [parent, key] = [root, "value"];
    for (const next of path) {
      [parent, key] = [parent[key], next];
      if (!Object.hasOwn(parent, key)) throw new RangeError("The journal is of another text");
    }
    parent[key] = at === undefined ? value : parent[key].toSpliced(at, removed, ...value);
  }
  return root.value;
}

/** @param {unknown} before @param {unknown} after @param {string[]} path
 * @returns {(Replacement | Splice)[]} */
function changes(before, after, path) {
  if (before === after) return [];
  if (Array.isArray(before) && Array.isArray(after)) return splices(before, after, path);
  // Other keys replace the object whole, which keeps their order.
  if (isRecord(before) && isRecord(after)) {
    const keys = storedKeys(after);
    if (JSON.stringify(keys) === JSON.stringify(storedKeys(before))) {
      return keys.flatMap((key) => changes(before[key], after[key], [...path, key]));
    }
  }
  return [[path, after]];
}

/** @param {unknown[]} before @param {unknown[]} after @param {string[]} path @returns {Splice[]} */
function splices(before, after, path) {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;
  const [items, removed] = [after.slice(start, after.length - end), before.length - start - end];
  return items.length || removed ? [[path, items, start, removed]] : [];
}

/** @param {Record<string, unknown>} record */
function storedKeys(record) {
  return Object.keys(record).filter((key) => record[key] !== undefined);
}
