/** The line that says how the input was read, and how its rows were chosen. */

/** @import { Answer, Note } from "../../../engine/protocol/check" */
import { choose } from "../../../workspace/changes.js";
import { Segments } from "../../shared/controls.jsx";

// More would push the answer off a phone's first screen.
const MOST_UNFOLDED = 5;
/** Only a question offers this. @type {["other-batch", string]} */
const OTHER_BATCH = ["other-batch", "From another batch"];

/** @param {{answer: Answer, workspace: import("../../../workspace/format.js").Workspace}} props */
export function ReadingLine({ answer: { line, notes, judges }, workspace }) {
  return (
    <div class="reading-line">
      <p>
        {workspace.sources[0]?.made_up && <b>These rows are made up. </b>}
        {line} <a href="#check/data">Change how this was read</a>
      </p>
      {notes.length > MOST_UNFOLDED ? (
        <details class="folded">
          <summary>
            <span>{notes.length} notes on what was read and left out</span>
          </summary>
          <Notes notes={notes} />
        </details>
      ) : (
        <Notes notes={notes} />
      )}
      {judges.length > 0 && (
        <Segments
          legend="How were these rows chosen?"
          value={workspace.choices.sample ?? "random"}
          options={[
            ["random", "At random"],
            ["by-human", "I added failures on purpose"],
            ["by-judge", "By what the judge said"],
            ...(workspace.choices.sample === "other-batch" ? [OTHER_BATCH] : []),
          ]}
          onChange={(sample) => choose({ sample, failure_rate: undefined })}
        />
      )}
    </div>
  );
}

/** @param {{notes: Note[]}} props */
export function Notes({ notes }) {
  if (!notes.length) return null;
  return (
    <ul class="notes">
      {notes.map(({ text }) => (
        <li key={text}>{text}</li>
      ))}
    </ul>
  );
}
