/** The analyses that appear once the user has said what they are about. */

/** @import { Answer, JudgeView, ShownReading } from "../../../engine/protocol/check" */
/** @import { Workspace } from "../../../workspace/format.js" */
import { useState } from "preact/hooks";
import { goTo } from "../../../address.js";
import { choose } from "../../../workspace/changes.js";
import { Checkbox, Select } from "../../shared/controls.jsx";
import { AddSource } from "../input/add-source.jsx";
import { About, SectionBody } from "./section.jsx";

/** @param {{judge: JudgeView, about: string, reading: ShownReading, workspace: Workspace}} props */
export function GroupsFold({ judge, about, reading: { columns }, workspace: { choices } }) {
  const section = judge.sections.find(({ key }) => key === "groups");
  const [open] = useState(section !== undefined);
  const chosen = columns.findIndex(({ key }) => key === (choices.by ?? choices.by_length));
  /** @type {[string, string][]} */
  const options = columns.flatMap(({ name, groups }, at) =>
    groups ? [[String(at), groups === "length" ? `Length of ${name}` : name]] : [],
  );
  if (!options.length) return null;
  return (
    <details class="fold" open={open}>
      <summary>
        Compare groups of rows <About about={about} />
      </summary>
      <p class="hint">A judge can do well overall and badly on one topic, or on long answers.</p>
      <div class="fields">
        <Select
          label="Group by"
          value={chosen < 0 ? "" : String(chosen)}
          options={[["", "Nothing"], ...options]}
          onChange={(at) => {
            const { key, groups } = (at && columns[Number(at)]) || {};
            choose({
              by: groups === "values" ? key : undefined,
              by_length: groups === "length" ? key : undefined,
            });
          }}
        />
      </div>
      {section && <SectionBody section={section} />}
    </details>
  );
}

/** @param {{answer: Answer, workspace: Workspace}} props */
export function JuryFold({ answer: { names }, workspace: { choices } }) {
  const [open] = useState(Boolean(choices.jury));
  if (new Set(names.map(({ criterion }) => criterion)).size === names.length) return null;
  return (
    <details class="fold" open={open}>
      <summary>Try a jury</summary>
      <p class="hint">
        The judges' majority is checked like any other judge. It need not beat the best of them.
      </p>
      <Checkbox
        label="Add their majority as the judge “jury”"
        checked={Boolean(choices.jury)}
        onChange={(on) => choose({ jury: on || undefined })}
      />
    </details>
  );
}

export function NextBatchFold() {
  return (
    <details class="fold">
      <summary>Watch the next batch</summary>
      <p class="hint">
        Add this judge's verdicts on new rows, to see whether anything has moved. They need no
        labels, and the checked rows stay.
      </p>
      <AddSource side="batch" onAdded={() => goTo("#check/batches")} />
    </details>
  );
}
