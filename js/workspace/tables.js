/** The user's choices about each file or sheet: how it is read and reshaped, and whether at all. */

/** @import { Choices, ShownReading, ShownSource, SourceChoices, SourceRecipe } from "../engine/protocol/check" */
/** @import { Source, Workspace } from "./format.js" */
/** @import { SourceEntry } from "./recipe.js" */
import { runImport } from "./arrival.js";
import { takeBackChoice } from "./changes.js";
import { fateOfEdits, followed, NO_COPY, namedRows } from "./following.js";
import { noRows } from "./format.js";
import {
  entriesOf,
  isHalfChosen,
  keptOf,
  merged,
  reopened,
  withoutRatersOf,
  withoutSystems,
  withTables,
} from "./recipe.js";
import { workspace } from "./store.js";
import { undoable } from "./undo.js";

/** @typedef {(keyof SourceChoices)[]} Keys */
/** @typedef {(reading: ShownReading) => string | undefined} Objection Why a change did not do its job. */

/** What rests on a table's reshaping, and what rests on its columns' names. @type {Keys} */
const AFTER_SHAPE = ["id", "on", "texts", "columns"];
/** @type {Keys} */
const SHAPE = ["parts", "each", "where", "rater", "criterion", "label", "numbered", "merge"];
/** @type {Keys} */
const AFTER_HEADER = [...AFTER_SHAPE, ...SHAPE, "skipped"];
/** How its bytes are read, which a new copy of the file may do otherwise. @type {Keys} */
export const READ_SETTINGS = [
  "encoding",
  "separator",
  "header_row",
  "skipped",
  "left_out",
  "files",
];

/** Read a table's bytes in another way. Its columns may then be others, so all is proposed again.
 * @param {ShownReading} reading @param {number} at @param {string} text
 * @param {Pick<SourceChoices, "sheet" | "header_row" | "encoding" | "separator">} settings */
export function setReading(reading, at, text, settings) {
  // Another encoding respells the same columns, and their meanings must not be lost to that.
  if (settings.encoding) {
    return reread(text, ({ choices }) => {
      const { sources, ...rest } = withTables(choices, reading.recipe);
      /** @param {SourceEntry} entry */
      const respelt = (entry) =>
        /[^ -~]/.test(`${entry.texts}`) ? reopened(entry, ["texts"]) : entry;
      const changed = sources.map((one, n) => (n === at ? { ...respelt(one), ...settings } : one));
      return { ...rest, sources: changed };
    });
  }
  /** @type {Keys} */
  const stale = "header_row" in settings ? AFTER_HEADER : [...AFTER_HEADER, "header_row"];
  const { sources } = reading.recipe;
  const places = withFollowers(
    reading,
    at,
    ({ sheets }, place) =>
      sheets.includes(settings.sheet ?? "") && sources[place]?.sheet === sources[at]?.sheet,
  );
  reshapeEntry(reading, places, text, (entry) => ({ ...reopened(entry, stale), ...settings }));
}

/** Files of one shape follow a choice for the first. A later file's choice is its own.
 * @param {ShownReading} reading @param {number} at
 * @param {(source: ShownSource, place: number) => boolean} isAlike */
function withFollowers({ sources }, at, isAlike) {
  const others = sources.flatMap((one, place) =>
    !at && one.file !== sources[0]?.file && isAlike(one, place) ? [place] : [],
  );
  return [at, ...others];
}

/** Make a row of each item, as one of a table's offers says.
 * @param {ShownReading} reading @param {number} at @param {string} title */
export function takeOffer(reading, at, title) {
  /** @param {ShownSource | undefined} source */
  const offered = (source) => source?.each.find((offer) => offer.title === title)?.patterns;
  const places = withFollowers(reading, at, (source) => Boolean(offered(source)));
  reshapeEntry(reading, places, `There is now one row for each ${title}.`, (entry, place) => ({
    ...reopened(entry, AFTER_SHAPE),
    each: offered(reading.sources[place]) ?? [],
  }));
}

/** Make other rows of a table's lines, and so other columns.
 * @param {ShownReading} reading @param {number} at @param {string} text
 * @param {Pick<SourceRecipe, "each" | "rater" | "criterion" | "label">} shape */
export function setShape(reading, at, text, shape) {
  // The lines of one id are what a pivot gathers, so an id that there is stays.
  const { id = [] } = reading.recipe.sources?.[at] ?? {};
  const keeps = id.length > 0 && !("each" in shape) && { id };
  reshapeEntry(
    reading,
    [at],
    text,
    (entry) => ({
      ...reopened(entry, AFTER_SHAPE),
      ...keeps,
      ...shape,
    }),
    ({ recipe }) => {
      const lost = shape.each?.find((pattern) => !recipe.sources[at]?.each?.includes(pattern));
      return lost && `“${lost}” matches no column, and no list or object in one.`;
    },
  );
}

/** Change what leaves a table's columns and raters as they are.
 * @param {ShownReading} reading @param {number} at @param {string} text
 * @param {Pick<SourceChoices, "where" | "on" | "merge" | "parts" | "skipped">} change */
export function setForTable({ recipe }, at, text, change) {
  reread(text, ({ choices }) => {
    const { sources, ...rest } = withTables(choices, recipe);
    return { ...rest, sources: sources.map((one, n) => (n === at ? { ...one, ...change } : one)) };
  });
}

/** Name the rows by these columns. Stacked files share theirs.
 * @param {ShownReading} reading @param {number} at @param {string[]} id
 * @param {SourceChoices["columns"]} [roles] For columns that are no longer the id. */
export function setId({ recipe }, at, id, roles = {}) {
  const text = id.length ? `Rows now go by “${id.join("” and “")}”.` : "Rows now go by number.";
  const freed = Object.fromEntries(id.map((name) => [name, { role: "none" }]));
  reread(text, ({ choices }) => {
    const { sources, ...rest } = withTables(choices, recipe);
    const ref = sources[at]?.ref;
    const rates = recipe.raters?.some((one) => one.source === ref && id.includes(`${one.column}`));
    const columns = { ...(rates && freed), ...roles };
    return {
      ...rest,
      sources: sources.map((entry, place) => {
        if (place === at) return merged(entry, { id, columns });
        return recipe.stack ? { ...entry, id } : entry;
      }),
    };
  });
}

/** @param {ShownReading} reading @param {boolean} stack */
export function setStacked({ recipe }, stack) {
  const text = `The files are now ${stack ? "stacked" : "joined"}.`;
  reread(text, ({ choices }) => restacked(withTables(choices, recipe), stack));
}

/** In a stack the first table's raters stand for all. In a join each table has its own.
 * @param {Choices} choices @param {boolean} stack @returns {Choices} */
export function restacked(choices, stack) {
  const entries = entriesOf(choices, 0);
  const sources = entries.map((entry) => reopened(entry, ["on", "adds"]));
  const kept = withoutRatersOf(choices, stack ? entries.slice(1) : entries);
  const raters = kept.raters?.map(({ version, rerun, ...rater }) => rater);
  return { ...kept, ...(raters && { raters }), sources, stack };
}

/** Take back every choice but which tables are read, and what their versions are called. */
export function resetChoices() {
  reread("Your choices were reset.", ({ choices, sources }) => {
    const entries = entriesOf(choices, sources.length);
    const severalSheets = entries.length > sources.length;
    const bare = entries.map(({ ref, file, name, sheet }) => ({
      file,
      ...(ref && { ref }),
      ...(name && { name }),
      ...(severalSheets && sheet && { sheet }),
    }));
    return { sources: bare };
  });
}

/** Read one more sheet of a workbook. @param {ShownReading} reading @param {number} at @param {string} sheet */
export function addSheet({ recipe }, at, sheet) {
  reread(`The sheet “${sheet}” was added.`, ({ choices }) => {
    const { sources, stack, ...rest } = withTables(choices, recipe);
    const added = { file: sources[at]?.file ?? 1, sheet };
    return { ...rest, ...(sources.length > 1 && stack && { stack }), sources: [...sources, added] };
  });
}

/** Stop reading one of a workbook's several sheets.
 * @param {ShownReading} reading @param {number} at @param {string} name */
export function removeSheet({ recipe }, at, name) {
  remove(`“${name}” was removed.`, (now) => {
    const spelt = { ...now, choices: withTables(now.choices, recipe) };
    return withOnly(spelt, (_, place) => place !== at);
  });
}

/** @param {Source} source */
export function removeSource(source) {
  const { sources } = workspace.value;
  const text = `“${source.name}” was removed.`;
  if (sources.length === 1) return undoable(text, noRows);
  remove(text, (now) => withOnly(now, ({ file }) => sources[file - 1]?.key !== source.key));
}

/** Rows may go with their table, or get other ids, which the edits must follow.
 * @param {string} text @param {(now: Workspace) => ReturnType<typeof withOnly>} without */
function remove(text, without) {
  // What is left is asked about only if it has doubts of its own.
  const parts = (/** @type {Workspace} */ now) => {
    const left = without(now);
    return { ...left, confirmed: !isHalfChosen({ ...now, ...left }) };
  };
  if (!namedRows(workspace.value).length) return undoable(text, parts);
  const rest = () => ({ ...workspace.value, ...parts(workspace.value) });
  runImport(async (job) => {
    const copy = await job.remain(rest());
    if (!copy) return undoable(text, parts);
    const stay = namedRows(rest()).every((id) => copy.moved[id] === id);
    const next = { ...followed(rest(), copy), confirmed: rest().confirmed };
    undoable(stay ? text : text + fateOfEdits(workspace.value.edits, copy), () => next);
  });
}

/** The parts of a workspace that reads only some of its tables.
 * @param {Workspace} now @param {(entry: SourceEntry, at: number) => boolean} stays */
export function withOnly({ sources, choices, edits }, stays) {
  const all = entriesOf(choices, sources.length);
  const entries = all.filter(stays);
  const files = [...new Set(entries.map(({ file }) => file))].sort((a, b) => a - b);
  const renumbered = entries.map((entry, at) => {
    const file = files.indexOf(entry.file) + 1;
    if (entries[0] === all[0]) return { ...entry, file };
    // The others' keys were the first table's. So were a stack's raters, which the next inherits.
    const { ref, texts } = (choices.stack && !at && all[0]) || {};
    const own = reopened(entry, ["on", "adds"]);
    return { ...own, ...(ref && { ref }), ...(texts && { texts }), file };
  });
  const gone = all.filter(({ ref }) => !renumbered.some((entry) => entry.ref === ref));
  const { stack, ...rest } = withoutRatersOf(choices, gone);
  const others = stack && !entries[1] && rest.system === "file" ? withoutSystems(rest) : rest;
  const reviews = edits.reviews.filter(
    ({ judge }) => !gone.some(({ ref }) => judge?.startsWith(`${ref}:`)),
  );
  return {
    sources: sources.filter((_, at) => files.includes(at + 1)),
    choices: { ...others, ...(entries.length > 1 && stack && { stack }), sources: renumbered },
    edits: { ...edits, reviews },
  };
}

/** @param {ShownReading} reading @param {number[]} places @param {string} text
 * @param {(entry: SourceEntry, place: number) => SourceEntry} change @param {Objection} [objection] */
function reshapeEntry({ recipe }, places, text, change, objection) {
  reread(
    text,
    ({ choices }) => {
      const { sources, human, judge, ...rest } = withTables(choices, recipe);
      const changed = sources.map((entry, place) => {
        if (places.includes(place)) return change(entry, place);
        return places.includes(0) ? reopened(entry, ["on"]) : entry;
      });
      const reshaped = sources.filter((_, place) => places.includes(place));
      return withoutRatersOf({ ...rest, sources: changed }, reshaped);
    },
    objection,
  );
}

/** Read the files in another way. Rows may then have other ids, which the edits must follow.
 * @param {string} text @param {(now: Workspace) => Choices} change
 * @param {Objection} [objection] */
export async function reread(text, change, objection) {
  const changed = () => ({ ...workspace.value, choices: change(workspace.value) });
  const problem = await runImport(async (job) => {
    const old = namedRows(workspace.value).length ? await job.remember(1) : null;
    const { choices } = workspace.value;
    const reading = await job.read(changed());
    const refusal = objection?.(reading);
    if (refusal) throw new Error(refusal);
    const copy = old ? await job.recognise(changed(), old) : undefined;
    // A reading that is being asked about waits for its button, with or without doubts.
    const settles = workspace.value.confirmed && workspace.value.choices === choices;
    const { choices: asked, confirmed } = changed();
    const kept = settles ? keptOf(changed(), reading) : { choices: asked, confirmed };
    // Files that do not fit together yet say nothing about which rows they are.
    if (copy === undefined) return undoable(text, () => kept);
    const parts = followed({ ...workspace.value, ...kept }, copy ?? NO_COPY);
    undoable(text + fateOfEdits(workspace.value.edits, copy ?? NO_COPY), () => ({
      ...kept,
      ...parts,
    }));
  });
  if (problem) takeBackChoice(workspace.value.choices, problem);
}
