/** The Workspace as it is stored. A stored one must open, whole, in every later release. */

/** @import { Choices } from "../engine/protocol/check" */
/** @import { Patch } from "./patches.js" */
import { sourcesIn } from "./patches.js";
import { isRecord, isSource } from "./validity.js";

export const FORMAT = 3;

/**
 * A file or a paste, as it was given. With neither `text` nor `base64`, it is in IndexedDB.
 * @typedef {object} Source
 * @property {string} key
 * @property {string} name
 * @property {number} size
 * @property {string} [text]
 * @property {string} [base64]
 * @property {boolean} [pasted] It came as text, and can be shown in a box again.
 * @property {string} [path] Where it is in a workspace file.
 * @property {string} [prompt] The prompt of the judge's version that it holds.
 * @property {string[]} [quoted] The rows that the prompt quotes as examples.
 * @property {boolean} [made_up]
 *
 * @typedef {object} OfRow
 * @property {string} row Its id.
 * @property {string} [fingerprint] Of the text that was seen, for which alone the entry counts.
 * @property {number} [serial] Higher for a later decision.
 * @property {string} [author] Who decided, if not the user of this page.
 *
 * @typedef {OfRow & {criterion: string, label: string}} RowLabel The criterion is empty for the
 *   first, or only, one.
 *
 * @typedef {object} Labelling
 * @property {string} author Empty for the user of this page.
 * @property {"random" | "by-judge" | "picked"} chosen How its row came to be labelled.
 * @property {string} [note]
 * @property {string[]} [tags]
 * @typedef {RowLabel & Labelling} Label One for each row, text, author and criterion.
 *
 * @typedef {object} Marking
 * @property {string | null} judge A rater's id. Null, from format 1, holds for every judge.
 * @property {"judge-wrong" | "label-wrong" | "unclear"} mark
 * @property {string} reason
 * @typedef {OfRow & Marking} Review One for each row, text and judge.
 *
 * @typedef {object} Example A row picked for a criterion's prompt, with its text at the time.
 * @property {string} row
 * @property {string} criterion
 * @property {"pass" | "fail" | "A" | "B" | "tie"} label
 * @property {string} text
 * @property {string} reason
 *
 * What the user has laid over the rows. `standing.js` says which entries count.
 * @typedef {object} Edits
 * @property {Label[]} labels In the order in which they were given.
 * @property {RowLabel[]} corrections
 * @property {RowLabel[]} settled The labels on which people who differed have agreed.
 * @property {Review[]} reviews
 * @property {Example[]} examples
 * @property {{row: string, criterion: string}[]} skipped
 *
 * @typedef {object} Earlier What only Python can bring from format 2 into this one.
 * @property {object} choices
 * @property {object[]} authors
 * @property {(string | null)[]} added_as For each source.
 * @property {(Omit<Review, "judge"> & {judge: {source: number, column: string} | null})[]} reviews
 * @property {{file: number, column: string}[]} scored
 * @property {boolean} exported No version has been added since a prompt last left the page.
 *
 * @typedef {object} Question What a rater is asked about one criterion.
 * @property {string} criterion
 * @property {string} text
 * @property {"pass-fail" | "grades" | "pair" | "own"} kind
 * @property {string[]} labels
 *
 * @typedef {object} Desk Where one person is in their labelling.
 * @property {Workspace["labelling"]} labelling
 * @property {Edits["skipped"]} skipped
 * @property {unknown} [unfinished]
 *
 * @typedef {object} Shared What a workspace knows of the folder that it came from or goes to.
 * @property {string} name Its name there.
 * @property {string | null} user The user's name there. Null until they have said who they are.
 * @property {(Desk & {author: string})[]} desks The other people's.
 * @property {string[]} [runs] The paths of the runs that it had.
 *
 * @typedef {object} Batch Later verdicts of the checked judge, on other rows.
 * @property {string} id Made from its bytes, so that a file that is added again finds its labels.
 * @property {number} number Its place in the order of adding.
 * @property {Source} file
 * @property {Source} [texts] The rows that were judged, where `file` has only the replies.
 * @property {import("../engine/protocol/batch").BatchReading} reading
 * @typedef {Label & {batch: string}} BatchLabel
 *
 * @typedef {object} Split The locked test set.
 * @property {number} seed
 * @property {number} share
 * @property {string | null} input The column that names an input.
 * @property {string[]} test
 * @property {string[]} dev
 * @property {number} seen How many labelled rows had been looked at, and so could not be drawn.
 * @property {string[]} scored The ids of the judges whose test figures were asked for.
 *
 * @typedef {Partial<Omit<Workspace, "edits" | "undo" | "redo">> & {edits?: Partial<Edits>}} Parts
 * @typedef {{id: string, text: string, patches: Patch[]}} Step What was done, and its reversal.
 *
 * @typedef {object} Workspace
 * @property {number} judgewise The format's version.
 * @property {string} id
 * @property {string} name
 * @property {string} dataset Names the rows, for as long as no other data replaces them.
 * @property {string | null} draft The box's text, where it is not the first source's.
 * @property {Source[]} sources
 * @property {Choices} choices
 * @property {boolean} touched The user has made a choice about these rows.
 * @property {boolean} confirmed False while the user has a doubtful reading to confirm.
 * @property {Edits} edits
 * @property {Question[]} questions
 * @property {string[] | null} fields The columns that a rater may see, once that is confirmed.
 * @property {{name: string, definition: string}[]} tags What is said of the labels' tags.
 * @property {Batch[]} batches The oldest first.
 * @property {BatchLabel[]} batch_labels
 * @property {Split | null} split
 * @property {Split | null} unlocked The test set that was given up, which locking returns to.
 * @property {Earlier | null} earlier Until `migrate.js` has finished opening it.
 * @property {{criterion: string, order: "random" | "balanced"} | null} labelling What blind
 *   labelling goes on with.
 * @property {Shared} [shared]
 * @property {Record<string, unknown>} tools What each other tool keeps, under its name. A
 *   Source that it has open is its `file`.
 * @property {Step[]} undo The newest is last.
 * @property {Step[]} redo
 */

/**
 * Every part of a workspace that belongs to its rows, and so goes when other rows replace them.
 * @returns {Omit<Workspace, "judgewise" | "id" | "name" | "tools" | "undo" | "redo">}
 */
export function noRows() {
  return {
    dataset: newKey(),
    draft: null,
    sources: [],
    choices: {},
    touched: false,
    confirmed: true,
    edits: {
      labels: [],
      corrections: [],
      settled: [],
      reviews: [],
      examples: [],
      skipped: [],
    },
    questions: [],
    fields: null,
    tags: [],
    batches: [],
    batch_labels: [],
    split: null,
    unlocked: null,
    earlier: null,
    labelling: null,
  };
}

/** @param {string} [name] @returns {Workspace} */
export function emptyWorkspace(name = "My workspace") {
  return { judgewise: FORMAT, id: newKey(), name, ...noRows(), tools: {}, undo: [], redo: [] };
}

/** The files that the other tools have open, by tool. @param {Parts} parts */
export function toolFiles({ tools = {} }) {
  return Object.entries(tools).flatMap(([tool, state]) =>
    isRecord(state) && "file" in state && isSource(state.file)
      ? [{ tool, state, file: state.file }]
      : [],
  );
}

/** @param {Batch} batch */
export function filesOf({ file, texts }) {
  return texts ? [file, texts] : [file];
}

/** The sources that are in use, and those that Undo or Redo would bring back.
 * @param {Workspace} workspace */
export function everySource(workspace) {
  return [
    ...workspace.sources,
    ...workspace.batches.flatMap(filesOf),
    ...toolFiles(workspace).map(({ file }) => file),
    ...[...workspace.undo, ...workspace.redo].flatMap(({ patches }) => sourcesIn(patches)),
  ];
}

/** One source at a time, in their order.
 * @template {Pick<Workspace, "sources" | "batches" | "tools">} T
 * @param {T} workspace @param {(source: Source) => Promise<any>} change @returns {Promise<T>} */
export async function withEachSource(workspace, change) {
  const sources = [];
  for (const source of workspace.sources) sources.push(await change(source));
  const batches = [];
  for (const { file, texts, ...one } of workspace.batches) {
    batches.push({
      ...one,
      file: await change(file),
      ...(texts && { texts: await change(texts) }),
    });
  }
  const tools = { ...workspace.tools };
  for (const { tool, state, file } of toolFiles(workspace)) {
    tools[tool] = { ...state, file: await change(file) };
  }
  return { ...workspace, sources, batches, tools };
}

/** The workspace with these parts in place. They may hold only some of the edits and tools.
 * @param {Workspace} workspace @param {Parts} parts @returns {Workspace} */
export function withParts(workspace, { edits, tools, ...whole }) {
  return {
    ...workspace,
    ...whole,
    edits: { ...workspace.edits, ...edits },
    tools: { ...workspace.tools, ...tools },
  };
}

/** The ids of the rows that have a label, a correction, a review or an example.
 * @param {Edits} edits */
export function editedRows({ labels, corrections, settled, reviews, examples }) {
  const all = [...labels, ...corrections, ...settled, ...reviews, ...examples];
  return [...new Set(all.map(({ row }) => row))];
}

export function newKey() {
  const parts = crypto.getRandomValues(new Uint32Array(2));
  return [Date.now(), ...parts].map((part) => part.toString(36)).join("");
}
