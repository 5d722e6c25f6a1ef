/**
 * The Workspace with each list's entries under their identities. Patches address this form, so a
 * patch finds its entry whatever has been added or removed beside it.
 */

/** @import { Edits, Workspace } from "./format.js" */

/** What has this key is one thing: where its value differs, all of it is replaced together. */
export const IDENTITY = "$id";

/** @type {(keyof Edits)[]} */
const LISTS = ["labels", "corrections", "settled", "reviews", "examples", "skipped"];

/** @param {any} entry */
export function keyOf({ row, author, criterion, judge, fingerprint }) {
  return JSON.stringify([row, author, criterion, judge, fingerprint]);
}

/** The edits with these entries added, or in the place of those that they replace.
 * @param {Edits} edits @param {Partial<Edits>} put @returns {Edits} */
export function withPut(edits, put) {
  return mapLists(edits, (list, name) => valuesOf(byKey([...list, ...(put[name] ?? [])], keyOf)));
}

/** @param {Edits} edits @param {Edits} drop @returns {Edits} */
export function withDropped(edits, drop) {
  return mapLists(edits, (list, name) => {
    const gone = new Set(drop[name].map(keyOf));
    return list.filter((/** @type {object} */ one) => !gone.has(keyOf(one)));
  });
}

/** @param {any} edits @param {(list: any, name: keyof Edits) => unknown} change @returns {any} */
export function mapLists(edits, change) {
  return Object.fromEntries(LISTS.map((name) => [name, change(edits[name], name)]));
}

/** Entries with a fingerprint stand apart from the rows, so no change of rows takes them along.
 * @param {Workspace} workspace */
export function indexed({ judgewise, id, name, undo, redo, tools, batch_labels, ...rows }) {
  const { dataset, sources, choices, questions, tags, edits, batches, ...others } = rows;
  const { examples, skipped, ...fingerprinted } = mapLists(edits, (list) => byKey(list, keyOf));
  return {
    tools,
    edits: fingerprinted,
    batch_labels: byKey(batch_labels, (one) => keyOf(one) + one.batch),
    rows: {
      [IDENTITY]: dataset,
      ...others,
      sources: Object.fromEntries(sources.map((one) => [one.key, { [IDENTITY]: one.key, ...one }])),
      sourceOrder: { [IDENTITY]: sources.map(({ key }) => key) },
      ...indexedChoices(choices, sources),
      batches: Object.fromEntries(batches.map((one) => [one.id, { [IDENTITY]: one.id, ...one }])),
      questions: byKey(questions, keyOf),
      tags: byKey(tags, (tag) => JSON.stringify(tag.name)),
      examples,
      skipped,
    },
  };
}

/** The reverse of `indexed`. @param {Workspace} workspace @param {any} index @returns {Workspace} */
export function fromIndexed(workspace, { tools, edits, batch_labels, rows }) {
  const { [IDENTITY]: dataset, sources, sourceOrder, questions, tags, batches, ...others } = rows;
  const { choices, tables, tableOrder, raters, raterOrder, examples, skipped, ...plain } = others;
  const listed = inOrder(sources, sourceOrder).map(({ [IDENTITY]: _, ...source }) => source);
  return {
    ...workspace,
    ...plain,
    tools,
    dataset,
    sources: listed,
    choices: fromIndexedChoices(others, listed),
    batches: Object.values(batches)
      .map(({ [IDENTITY]: _, ...batch }) => batch)
      .sort((first, second) => first.number - second.number),
    batch_labels: valuesOf(batch_labels),
    questions: valuesOf(questions),
    tags: valuesOf(tags),
    edits: mapLists({ ...edits, examples, skipped }, valuesOf),
  };
}

/**
 * A table's raters and its columns' choices belong to one way of reading it, and go with that.
 * @param {any} choices @param {Workspace["sources"]} sources
 */
function indexedChoices(choices, sources) {
  /** @type {any[]} */
  const raters = choices.raters ?? [];
  /** @type {Record<string, any>} */
  const tables = {};
  /** @param {(rater: any) => boolean} test */
  const ratersWhere = (test) => Object.fromEntries(raters.filter(test).map((one) => [one.id, one]));
  for (const [at, entry] of (choices.sources ?? []).entries()) {
    const { file = at + 1, columns = {}, name, rerun, ...settings } = entry;
    const source = sources[file - 1]?.key;
    const sheets = Object.values(tables).filter((table) => table.source === source).length;
    tables[`${source}/${sheets}`] = {
      [IDENTITY]: settings,
      source,
      own: { columns, name, rerun },
      raters: ratersWhere((one) => one.source && one.source === entry.ref),
    };
  }
  const placed = new Set(Object.values(tables).flatMap((table) => Object.keys(table.raters)));
  return {
    choices: { ...choices, sources: choices.sources && [], raters: choices.raters && [] },
    tables,
    tableOrder: { [IDENTITY]: Object.keys(tables) },
    raters: ratersWhere(({ id }) => !placed.has(id)),
    raterOrder: { [IDENTITY]: raters.map(({ id }) => id) },
  };
}

/** @param {any} index @param {Workspace["sources"]} files */
function fromIndexedChoices({ choices, tables, tableOrder, raters, raterOrder }, files) {
  /** @param {{source: string}} table */
  const fileOf = ({ source }) => files.findIndex(({ key }) => key === source) + 1;
  const standing = inOrder(tables, tableOrder).filter(fileOf);
  const sources = standing.map((table) => {
    const { columns, ...own } = table.own;
    return defined({
      file: fileOf(table),
      ...table[IDENTITY],
      ...own,
      columns: Object.keys(columns).length ? columns : undefined,
    });
  });
  const all = Object.assign({}, raters, ...standing.map((table) => table.raters));
  const listed = inOrder(all, raterOrder);
  return defined({
    ...choices,
    ...(sources.length > 0 && { sources }),
    ...(listed.length > 0 && { raters: listed }),
  });
}

/** Each entry stands in a list of one, since a list is patched whole.
 * @template T @param {T[]} list @param {(entry: T) => string} key */
function byKey(list, key) {
  return Object.fromEntries(list.map((one) => [key(one), [one]]));
}

/** @param {Record<string, any[]>} entries */
function valuesOf(entries) {
  return Object.values(entries).map(([entry]) => entry);
}

/** Those that the order does not know come last.
 * @param {Record<string, any>} entries @param {{[IDENTITY]: string[]}} order */
function inOrder(entries, order) {
  const keys = new Set([...order[IDENTITY], ...Object.keys(entries)]);
  return [...keys].flatMap((key) => entries[key] ?? []);
}

/** @param {object} record @returns {any} */
function defined(record) {
  return Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined));
}
