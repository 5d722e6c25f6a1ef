/** What may go unread: the user names a limit, and Python finds the rule. */

/** @import { JudgeView, ShownReading } from "../../../engine/protocol/check" */
/** @import { Workspace } from "../../../workspace/format.js" */
import { useState } from "preact/hooks";
import { download } from "../../../download.js";
import { ask } from "../../../workspace/ask.js";
import { choose } from "../../../workspace/changes.js";
import { Alert, Select } from "../../shared/controls.jsx";
import { NumberField } from "../../shared/number-field.jsx";
import { useAttempt } from "../../shared/use-attempt.js";
import { About, SectionBody } from "./section.jsx";

/** @param {{judge: JudgeView, about: string, reading: ShownReading, workspace: Workspace}} props */
export function UnreadFold({ judge, about, reading: { columns }, workspace: { choices } }) {
  const section = judge.sections.find(({ key }) => key === "unread");
  const [open] = useState(section !== undefined);
  const { max_wrong: limit, confidence = "" } = choices;
  /** @type {[string, string][]} */
  const options = columns.flatMap(({ key, name, may_be_confidence }) =>
    may_be_confidence ? [[String(key), name]] : [],
  );
  const [toRead] = section?.lists ?? [];
  return (
    <details class="fold" open={open}>
      <summary>
        What may go unread <About about={about} />
      </summary>
      <p class="hint">
        Say how many wrong verdicts you can bear among those that nobody reads. You get a rule for
        which those can be, and it goes on to later batches.
      </p>
      <div class="fields">
        <NumberField
          label="Wrong verdicts, at most, in percent"
          value={limit && Number((100 * limit).toPrecision(10))}
          placeholder="10"
          min={0.001}
          max={99}
          onChange={(percent) =>
            choose({ max_wrong: percent && Number((percent / 100).toPrecision(10)) })
          }
        />
        {options.length > 0 && (
          <Select
            label="Column of confidence"
            value={String(confidence)}
            options={[["", "None"], ...options]}
            onChange={(chosen) =>
              choose({ confidence: columns.find(({ key }) => String(key) === chosen)?.key })
            }
          />
        )}
      </div>
      {section && <SectionBody section={section} brief />}
      {toRead && (
        <div class="actions">
          <RowsToRead write={() => ask("rows.csv", { query: toRead.query })} />
        </div>
      )}
    </details>
  );
}

/** @param {{write: () => Promise<string>}} props */
export function RowsToRead({ write }) {
  const [error, attempt] = useAttempt();
  const save = async () => download("rows-to-read.csv", await write(), "text/csv");
  return (
    <>
      <button type="button" onClick={() => attempt(save)}>
        Rows to read as CSV
      </button>
      {error && <Alert>{error}</Alert>}
    </>
  );
}
