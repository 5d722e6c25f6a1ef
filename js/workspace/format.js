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
 * @property {"human" | "judge"} [added_as]
 * @property {string} [prompt] The prompt of the judge's version that it holds.
 * @property {string[]} [quoted] The rows that the prompt quotes as examples.
 * @property {boolean} [made_up]
 *
 * @typedef {string} Place A rater's id.
 *
 * @typedef {object} Label One for each row, author and criterion.
 * @property {string} row
 * @property {string} author Empty for the user of this page.
 * @property {string} criterion Empty for the first, or only, criterion.
 * @property {string} label
 * @property {"random" | "by-judge" | "picked"} chosen How its row came to be labelled.
 * @property {string} [note]
 * @property {string[]} [tags]
 *
 * @typedef {{row: string, criterion: string, label: string}} Correction
 *
 * @typedef {object} Review One for each row and judge.
 * @property {string} row
 * @property {Place | null} judge Null where format 1 did not say: it then holds for every judge.
 * @property {"judge-wrong" | "label-wrong" | "unclear"} mark
 * @property {string} reason
 *
 * @typedef {object} Example A row picked for the judge's prompt, with its text at the time.
 * @property {"pass" | "fail" | "A" | "B" | "tie"} label
 * @property {string} text
 * @property {string} reason
 *
 * What the user has laid over the rows. Each entry names its row by id.
 * @typedef {object} Edits
 * @property {Label[]} labels In the order in which they were given.
 * @property {Correction[]} corrections
 * @property {Correction[]} settled The labels on which people who differed have agreed.
 * @property {Review[]} reviews
 * @property {Record<string, Example>} examples
 * @property {{row: string, criterion: string}[]} skipped
 * @property {any[]} authors What each author's labels
 *   mean, which for a column is among the choices.
 *
 * @typedef {object} Question What a rater is asked about one criterion.
 * @property {string} criterion
 * @property {string} text
 * @property {"pass-fail" | "grades" | "pair" | "own"} kind
 * @property {string[]} labels
 *
 * @typedef {object} Split The locked test set.
 * @property {number} seed
 * @property {number} share
 * @property {string | null} input The column that names an input.
 * @property {string[]} test
 * @property {string[]} dev
 * @property {number} seen How many labelled rows had been looked at, and so could not be drawn.
 * @property {string[]} scored The versions whose test figures were asked for.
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
 * @property {Split | null} split
 * @property {{criterion: string, order: "random" | "balanced"} | null} labelling What blind
 *   labelling goes on with.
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
      examples: {},
      skipped: [],
      authors: [],
    },
    questions: [],
    fields: null,
    split: null,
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

/** The sources that are in use, and those that Undo or Redo would bring back.
 * @param {Workspace} workspace */
export function everySource(workspace) {
  return [
    ...workspace.sources,
    ...toolFiles(workspace).map(({ file }) => file),
    ...[...workspace.undo, ...workspace.redo].flatMap(({ patches }) => sourcesIn(patches)),
  ];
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
  const rows = [...labels, ...corrections, ...settled, ...reviews].map(({ row }) => row);
  return [...new Set([...rows, ...Object.keys(examples)])];
}

export function newKey() {
  const parts = crypto.getRandomValues(new Uint32Array(2));
  return [Date.now(), ...parts].map((part) => part.toString(36)).join("");
}
