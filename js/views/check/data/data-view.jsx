/** How the files are read: `#check/data`, and the screen on which a doubtful reading is confirmed. */

/** @import { ViewProps } from "../views.js" */
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Heat } from "../../../charts/heat.jsx";
import { choose, confirmReading } from "../../../workspace/changes.js";
import { resetChoices } from "../../../workspace/tables.js";
import { announce } from "../../shared/status.jsx";
import { AddSource } from "../input/add-source.jsx";
import { Command } from "./command.jsx";
import { Files } from "./files.jsx";
import { FirstRows } from "./first-rows.jsx";
import { Meanings } from "./meanings.jsx";
import { PairCodes } from "./pair-codes.jsx";
import { ShapeAnswer } from "./reshaping.jsx";
import { DesignAnswers, SampleDesign } from "./sample-design.jsx";
import { Sides } from "./sides.jsx";
import { TextField } from "./text-field.jsx";
import { VersionAnswers } from "./versions.jsx";

const QUESTION = "Is this how your rows should be read?";
// More would push the table, which answers them, out of sight.
const MOST_ABOUT_COLUMNS = 3;

/** @param {ViewProps} props */
export function ReadingScreen({ workspace, reading, outcome, busy, onAdded }) {
  const asking = !workspace.confirmed;
  const matches = reading.sources.map(({ match }) => match).filter(Boolean);
  const summary = [outcome?.tables[0]?.title, matches.at(-1)].filter(Boolean).join("; ");
  useEffect(() => announce(asking ? QUESTION : ""), [asking]);
  return (
    <section class="reading" aria-label="Reading" aria-busy={busy}>
      <h2>{asking ? QUESTION : "How your rows are read"}</h2>
      {asking && <Doubts {...{ reading, busy, onAdded }} />}
      {outcome?.answer && <p class="counted">{outcome.answer.line}</p>}
      <FirstRows reading={reading} />
      {reading.recipe.period && <DateFormat reading={reading} />}
      {reading.columns.length > 0 && (
        <div class="compared">
          <Sides reading={reading} />
          <LiveTables {...{ reading, outcome, workspace }} />
        </div>
      )}
      <Files reading={reading} workspace={workspace} />
      {outcome && outcome.values.length > 0 && (
        <>
          <h3>What each value means</h3>
          <Meanings columns={outcome.values} workspace={workspace} criteria />
        </>
      )}
      <SampleDesign reading={reading} />
      <details class="fold">
        <summary>Add another file</summary>
        <p class="hint">Labels, verdicts or more rows. You will be asked which.</p>
        <AddSource onAdded={() => {}} />
      </details>
      {outcome?.answer && <Command workspace={workspace} />}
      <div class={asking ? "actions accept" : "actions"}>
        {asking && (
          <button
            type="button"
            class="primary"
            disabled={busy || !reading.columns.length}
            onClick={() => {
              confirmReading(reading.recipe);
              onAdded();
            }}
          >
            Use this reading
          </button>
        )}
        {asking && <span class="hint">{summary}</span>}
        {workspace.touched && <StartOver />}
      </div>
    </section>
  );
}

/** Why the page asks. It never shrinks, which would move the controls under the pointer.
 * @param {Pick<ViewProps, "reading" | "busy" | "onAdded">} props */
function Doubts({ reading, busy, onAdded }) {
  const { doubts } = reading;
  const folded = doubts.filter(({ code }) => code === "columns").slice(MOST_ABOUT_COLUMNS);
  const shown = doubts.filter((doubt) => !folded.includes(doubt));
  const list = useRef(/** @type {HTMLUListElement | null} */ (null));
  useLayoutEffect(() => {
    if (list.current) list.current.style.minHeight = `${list.current.offsetHeight}px`;
  }, [doubts]);
  return (
    <ul ref={list} class="doubts">
      {shown.map(({ code, text }) => (
        <li key={text}>
          {text}
          <DesignAnswers code={code} reading={reading} busy={busy} onSettled={onAdded} />
          <VersionAnswers code={code} reading={reading} busy={busy} />
          <ShapeAnswer code={code} reading={reading} busy={busy} />
        </li>
      ))}
      {folded.length > 0 && (
        <li>
          <details>
            <summary>More about the columns</summary>
            {folded.map(({ text }) => (
              <p key={text}>{text}</p>
            ))}
          </details>
        </li>
      )}
      {!doubts.length && <li>If it looks right now, use this reading.</li>}
    </ul>
  );
}

/** Dates are read only where the rows are compared by period. @param {Pick<ViewProps, "reading">} props */
function DateFormat({ reading: { recipe } }) {
  return (
    <div class="fields">
      <TextField
        label="Date format"
        placeholder="%d/%m/%Y"
        value={recipe.date_format ?? ""}
        onChange={(text) => choose({ date_format: text.trim() || undefined })}
      />
      <span class="hint">%d is the day, %m the month and %Y the year.</span>
    </div>
  );
}

/** The people against each judge, so that a wrong reading looks wrong.
 * @param {Pick<ViewProps, "reading" | "outcome" | "workspace">} props */
function LiveTables({ reading, outcome, workspace: { confirmed } }) {
  const problem = reading.problem ?? outcome?.problem;
  const [first, ...others] = outcome?.tables ?? [];
  return (
    <div class="live-tables">
      {first && <Heat chart={first} onCell={undefined} />}
      <PairCodes columns={outcome?.values ?? []} />
      {problem?.topic && (
        <p class="notice">
          {problem.message} {confirmed && <a href="#check">Go on under Answer</a>}
        </p>
      )}
      {others.length > 0 && (
        <details>
          <summary>The next {others.length > 1 ? `${others.length} judges` : "judge"}</summary>
          {others.map((table) => (
            <Heat key={table.judge} chart={table} onCell={undefined} />
          ))}
        </details>
      )}
    </div>
  );
}

export function StartOver() {
  return (
    <button type="button" class="link" onClick={resetChoices}>
      Reset my choices
    </button>
  );
}
