/** What the page asks where the two sides cannot be compared yet, or one is missing. */

/** @import { Outcome, Problem, ColumnValues } from "../../../engine/protocol/check" */
/** @import { Workspace } from "../../../workspace/format.js" */
import { onOneScale, setThreshold } from "../../../workspace/columns.js";
import { NumberField } from "../../shared/number-field.jsx";
import { Meanings } from "../data/meanings.jsx";
import { AddSource } from "./add-source.jsx";

const TITLES = {
  human: "These rows have no human labels yet",
  judge: "These rows have no verdicts yet",
  mapping: "What do these labels mean?",
  threshold: "Where is the pass mark?",
};

/**
 * @param {object} props
 * @param {Problem} props.problem
 * @param {Outcome | null} props.outcome
 * @param {Workspace} props.workspace
 * @param {() => void} props.onAdded
 */
export function Question({ problem: { topic, message }, outcome, workspace, onAdded }) {
  // A fault is shown above. Most are mended by choosing other columns.
  if (!topic) return <a href="#check/data">See how this was read</a>;
  const values = outcome?.values ?? [];
  return (
    <div class="question">
      <h2>{TITLES[topic]}</h2>
      {/* The input itself may have to change. */}
      <p role={topic === "judge" ? "alert" : undefined}>{message}</p>
      {topic === "mapping" && <Meanings columns={values} workspace={workspace} />}
      {topic === "threshold" && <PassMark columns={values} />}
      {topic === "human" && (
        <>
          <h3>Label them here</h3>
          <p>You see one result at a time, with the judge's verdict hidden.</p>
          <div class="actions">
            <a class="button primary" href="#check/label">
              Label rows
            </a>
          </div>
          <h3>Or add labels from a second file</h3>
          <p class="hint">It needs a column of ids that match these rows, and a human label.</p>
        </>
      )}
      {(topic === "human" || topic === "judge") && <AddSource side={topic} onAdded={onAdded} />}
      <p class="hint">
        <a href="#check/data">See how this was read</a>
      </p>
    </div>
  );
}

/** One pass mark for the raters who grade on the first one's scale. @param {{columns: ColumnValues[]}} props */
function PassMark({ columns }) {
  const uncut = columns.filter(({ scale, threshold }) => scale && threshold === null);
  const [low, high] = uncut[0]?.scale ?? [];
  return (
    <NumberField
      label="Pass mark"
      value={undefined}
      placeholder={low === undefined ? "" : `${low} to ${high}`}
      min={low}
      max={high}
      onChange={(threshold) => setThreshold(onOneScale(uncut), threshold)}
    />
  );
}
