/** What the page asks where a side is missing, or an answer would be a guess. */

/** @import { Outcome, Problem, ColumnValues } from "../../../engine/protocol/check" */
/** @import { Workspace } from "../../../workspace/format.js" */
import { answer, onOneScale, setThreshold } from "../../../workspace/columns.js";
import { NumberField } from "../../shared/number-field.jsx";
import { Meanings } from "../data/meanings.jsx";
import { AddSource } from "./add-source.jsx";

const TITLES = {
  human: "These rows have no human labels yet",
  judge: "These rows have no verdicts yet",
  mapping: "What do these labels mean?",
  threshold: "Where is the pass mark?",
  scale: "What do these numbers mean?",
  direction: "Which way do these ratings run?",
  sample: "How were these rows chosen?",
  unlabelled: "What were these rows picked from?",
  export: "Can these ratings be used?",
};

/**
 * @param {object} props
 * @param {Problem} props.problem
 * @param {Outcome | null} props.outcome
 * @param {Workspace} props.workspace
 * @param {() => void} props.onAdded
 */
export function Question({ problem: { topic, message, mends }, outcome, workspace, onAdded }) {
  // A fault is shown above. Most are mended by choosing other columns.
  if (!topic) return <a href="#check/data">See how this was read</a>;
  const values = outcome?.values ?? [];
  return (
    <div class="question">
      <h2>{TITLES[topic]}</h2>
      {/* The input itself may have to change. */}
      <p role={topic === "judge" ? "alert" : undefined}>{message}</p>
      {topic === "unlabelled" && <OtherRows />}
      {mends.length > 0 && (
        <div class="actions">
          {mends.map((one) => (
            <button key={one.text} type="button" onClick={() => answer(one)}>
              {one.text}
            </button>
          ))}
        </div>
      )}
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

/** The first judge's verdicts on the rows that are not here. */
function OtherRows() {
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  function submit(event) {
    event.preventDefault();
    const unlabelled = new FormData(event.currentTarget).getAll("count").map(Number);
    const text = `It passed ${unlabelled[0]} more, and flagged ${unlabelled[1]}`;
    answer({ text, changes: [], settings: { unlabelled } });
  }
  return (
    <form class="fields" onSubmit={submit}>
      {["passed", "flagged"].map((did) => (
        <label key={did} class="field">
          Other rows that it {did}
          <input type="number" name="count" min={0} max={1e12} step={1} required />
        </label>
      ))}
      <button type="submit" class="primary">
        Use these counts
      </button>
    </form>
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
