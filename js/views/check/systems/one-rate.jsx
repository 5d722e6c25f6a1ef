/** One judge's real pass rate, from the rows at hand or from counts that the user types. */

/** @import { JudgeView } from "../../../engine/protocol/check" */
/** @import { Workspace } from "../../../workspace/format.js" */
import { useState } from "preact/hooks";
import { furtherVerdicts, setFurtherVerdicts } from "../../../workspace/systems.js";
import { NumberField } from "../../shared/number-field.jsx";
import { About, SectionBody } from "../answer/section.jsx";

/** @typedef {{judge: JudgeView, first: boolean, workspace: Workspace}} Props */

/** @param {Props & {about: string}} props */
export function PassRateFold({ about, ...props }) {
  const { judge, first, workspace } = props;
  const section = judge.sections.find(({ key }) => key === "pass-rate");
  const [open] = useState(section !== undefined);
  // Rows that were chosen by the first judge's verdicts are weighted by its counts alone.
  const takesCounts = judge.pass_fail && (first || workspace.choices.sample !== "by-judge");
  if (!section && !takesCounts) return null;
  return (
    <details class="fold" open={open}>
      <summary>
        Estimate the real pass rate <About about={about} />
      </summary>
      {takesCounts && <TypedCounts {...props} />}
      {section && <SectionBody section={section} />}
    </details>
  );
}

/** @param {Props} props */
function TypedCounts({ judge, workspace: { choices } }) {
  const whose = judge.rater;
  const [counts, setCounts] = useState(
    /** @type {(number | undefined)[]} */ (
      furtherVerdicts(choices, whose) ?? [undefined, undefined]
    ),
  );
  /** @param {(number | undefined)[]} next */
  function change(next) {
    setCounts(next);
    const both = next.filter((given) => given !== undefined);
    setFurtherVerdicts(whose, both.length === 2 ? both : undefined);
  }
  return (
    <>
      <p class="hint">
        If “{judge.name}” has judged more rows than these, give its counts on those. The real pass
        rate is then worked out, corrected for the judge's mistakes.
      </p>
      <div class="fields">
        {["Other rows that it passed", "Other rows that it flagged"].map((label, at) => (
          <NumberField
            key={label}
            label={label}
            value={counts[at]}
            min={0}
            max={1e12}
            step={1}
            onChange={(count) => change(counts.with(at, count))}
          />
        ))}
      </div>
    </>
  );
}
