/** For rows that no judge has seen: what can be done with them already. */

/** @import { Problem } from "../../../engine/protocol/check" */
import { AddSource } from "../input/add-source.jsx";

const NO_RATINGS = "No labels or verdicts were found in them, and you need none to start.";

/** @param {import("../views.js").ViewProps & {problem: Problem}} props */
export function Welcome({ workspace, reading: { columns }, problem, onAdded }) {
  const labelled =
    workspace.edits.labels.length > 0 || columns.some(({ role }) => role === "human");
  return (
    <>
      <h2>{labelled ? "These rows have no verdicts yet" : "Your rows are ready to read"}</h2>
      <p>{labelled ? problem.message : NO_RATINGS}</p>
      <ol class="ways">
        <li>
          <a href="#check/rows">Read the rows</a>
          <p>See what goes wrong before you decide what to ask.</p>
        </li>
        <li>
          <a href="#check/label">{labelled ? "Label more of them" : "Label some of them"}</a>
          <p>Write your question, and answer it by keyboard, alone or with a colleague.</p>
        </li>
        <li>
          <a href="#prompt">Write a prompt for a judge</a>
          <p>Run it with your own tools, and bring its verdicts back here.</p>
        </li>
      </ol>
      <h3>If a judge has already run</h3>
      <p class="hint">
        Add its verdicts with the rows' ids. If they are in a column here,{" "}
        <a href="#check/data">say which</a>.
      </p>
      <AddSource side="judge" onAdded={onAdded} />
    </>
  );
}
