/** The workbench's views. The first opens by default. */

/** @import { Answer, Outcome, ShownReading } from "../../engine/protocol/check" */
/** @import { Workspace } from "../../workspace/format.js" */
import { AnswerView } from "./answer/answer-view.jsx";
import { BatchesView } from "./batches/batches-view.jsx";
import { ReadingScreen } from "./data/data-view.jsx";
import { ImproveView } from "./improve/improve-view.jsx";
import { LabelView } from "./label/label-view.jsx";
import { RowsView } from "./rows/rows-view.jsx";
import { SystemsView } from "./systems/systems-view.jsx";

/**
 * @typedef {object} ViewProps
 * @property {Workspace} workspace
 * @property {ShownReading} reading
 * @property {Outcome | null} outcome Null while the ratings cannot be read.
 * @property {Answer | null} answer
 * @property {boolean} busy A newer answer is on its way.
 * @property {number} judge The place in `answer.names` of the one that every view is about.
 * @property {(judge: number) => void} onJudge
 * @property {() => void} onAdded To be called once a file or a paste has joined the rows.
 */

/**
 * @typedef {object} View
 * @property {string} address
 * @property {string} title
 * @property {import("preact").FunctionComponent<ViewProps>} View
 * @property {boolean} [wide] It takes the whole window, and not one column.
 * @property {boolean} [ofBatches] It has a link only once there is a batch.
 * @property {boolean} [blind] Nothing that may hold a verdict is drawn around it, or computed.
 */

/** @type {[View, ...View[]]} */
export const VIEWS = [
  { address: "#check", title: "Answer", View: AnswerView },
  { address: "#check/rows", title: "Rows", View: RowsView, wide: true },
  { address: "#check/label", title: "Label", View: LabelView, wide: true, blind: true },
  { address: "#check/improve", title: "Improve", View: ImproveView },
  { address: "#check/systems", title: "Systems", View: SystemsView },
  { address: "#check/batches", title: "Batches", View: BatchesView, wide: true, ofBatches: true },
  { address: "#check/data", title: "Data", View: ReadingScreen },
];
