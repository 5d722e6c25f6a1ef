/**
 * The choices as the workspace keeps them: the whole Recipe once it is confirmed, and until then
 * only what the user has said. These functions return new choices, and change nothing.
 */

/** @import { Choices, ColumnChoices, RaterChange, RaterRecipe, ShownReading, SourceChoices } from "../engine/protocol/check" */

/** @typedef {SourceChoices & {file: number}} SourceEntry One table to read: a file, or a sheet of one. */
/** @typedef {{source: number, column: string}} ColumnKey An entry's place, and a column of it. */

/** Every table that is read, each with its file's number. @param {Choices} choices
 * @param {number} files @returns {SourceEntry[]} */
export function entriesOf({ sources = [] }, files) {
  const entries = sources.map((entry, at) => ({ file: at + 1, ...entry }));
  for (let file = 1; file <= files; file++) {
    if (!entries.some((entry) => entry.file === file)) entries.push({ file });
  }
  return entries;
}

/** What a workspace keeps of its reading. One with doubts waits for the user.
 * @param {{choices: Choices, confirmed: boolean}} asked @param {ShownReading} reading */
export function keptOf(asked, { doubts, recipe }) {
  const waits = doubts.length > 0 || isHalfChosen(asked);
  return { choices: waits ? asked.choices : recipe, confirmed: !waits };
}

/** Whether it holds proposed raters that are unconfirmed, about which Python has no more doubts.
 * @param {{choices: Choices, confirmed: boolean}} workspace */
export function isHalfChosen({ choices: { raters = [], sources = [] }, confirmed }) {
  const open = sources.filter(({ format }) => !format).map(({ ref }) => ref);
  return !confirmed && raters.some(({ source }) => source && open.includes(source));
}

/** The choices with an entry for each table that is shown, under the ref that its raters name.
 * @param {Choices} choices @param {Choices} shown @returns {Omit<Choices, "sources"> & {sources: SourceEntry[]}} */
export function withTables(choices, shown) {
  const sources = entriesOf(shown, 0).map(({ ref, file, sheet }, at) => ({
    ...(sheet !== undefined && { sheet }),
    ...choices.sources?.[at],
    ...(ref && { ref }),
    file,
  }));
  return { ...choices, sources };
}

/** The choices with the raters that are shown, so that changing one never moves another.
 * @param {Choices} choices @param {Choices} shown */
export function withRaters(choices, shown) {
  return { ...withTables(choices, shown), raters: shown.raters ?? [] };
}

/** An entry without these keys, which Python then proposes afresh, as it does its format.
 * @param {SourceEntry} entry @param {(keyof SourceChoices)[]} keys @returns {SourceEntry} */
export function reopened(entry, keys) {
  const gone = new Set(["format", ...keys]);
  const kept = Object.entries(entry).filter(([key]) => !gone.has(key));
  return { ...Object.fromEntries(kept), file: entry.file };
}

/** @param {Choices} choices @param {SourceEntry[]} entries @returns {Choices} */
export function withoutRatersOf(choices, entries) {
  const gone = entries.map(({ ref }) => ref);
  const raters = choices.raters?.filter(({ source }) => !source || !gone.includes(source));
  return raters ? { ...choices, raters } : choices;
}

/** @param {Choices} choices @returns {Choices} */
export function withoutSystems({ system, period, baseline, no_worse_than, ...rest }) {
  const { input, date_format, ...others } = rest;
  return others;
}

/** @param {Choices} choices @param {ColumnKey} key
 * @param {ColumnChoices} change @returns {Choices} */
export function withColumn(choices, { source, column }, change) {
  const sources = (choices.sources ?? []).map((entry, at) =>
    at === source ? merged(entry, { columns: { [column]: change } }) : entry,
  );
  return { ...choices, sources };
}

/** @param {Choices} choices @param {string} id @returns {Partial<RaterRecipe>} */
export function raterOf({ raters = [] }, id) {
  return raters.find((rater) => rater.id === id) ?? {};
}

/** @param {Choices} choices @param {RaterChange[]} changes @returns {Choices} */
export function withRaterChanges(choices, changes) {
  const raters = choices.raters?.map((rater) =>
    changes.reduce((own, one) => (one.rater === own.id ? merged(own, one.choices) : own), rater),
  );
  return raters ? { ...choices, raters } : choices;
}

/** The choices without what they say of these raters' values. @param {Choices} choices
 * @param {string[]} raters */
export function withoutMeanings(choices, raters) {
  const keys = ["labels", "same", "flip", "order", "scale", "rescale", "threshold", "as_is"];
  const none = Object.fromEntries(keys.map((key) => [key, null]));
  return withRaterChanges(
    choices,
    raters.map((rater) => ({ rater, choices: none })),
  );
}

/** Null takes a choice back. Objects, such as the labels' meanings, are merged key by key.
 * @template {object} T @param {T} old @param {Record<string, any>} change @returns {T} */
export function merged(old, change) {
  const all = new Map(Object.entries(old));
  for (const [key, value] of Object.entries(change)) {
    const nested = value !== null && typeof value === "object" && !Array.isArray(value);
    const next = nested ? merged(all.get(key) ?? {}, value) : value;
    if (next === null || (nested && !Object.keys(next).length)) all.delete(key);
    else all.set(key, next);
  }
  return /** @type {T} */ (Object.fromEntries(all));
}
