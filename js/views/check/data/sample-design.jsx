/** Which rows belong together, and how many rows each stands for. */

/** @import { ShownReading } from "../../../engine/protocol/check" */
import { choose, confirmReading } from "../../../workspace/changes.js";
import { Select } from "../../shared/controls.jsx";

const ANSWERS = {
  cluster: { yes: "Repeats of one input", no: "Only categories" },
  weight: { yes: "Yes, weight the rows", no: "No, count each row once" },
};

/** The answers to a doubt about either. The last doubt's answer accepts the reading too.
 * @param {{code: string, reading: ShownReading, busy: boolean, onSettled: () => void}} props */
export function DesignAnswers({ code, reading: { recipe, doubts }, busy, onSettled }) {
  if (code !== "cluster" && code !== "weight") return null;
  const column = recipe[code];
  /** @param {string | number | false} value */
  function answer(value) {
    if (doubts.length > 1) return choose({ [code]: value });
    confirmReading({ ...recipe, [code]: value });
    onSettled();
  }
  return (
    <div class="actions">
      {column && (
        <button type="button" disabled={busy} onClick={() => answer(column)}>
          {ANSWERS[code].yes}
        </button>
      )}
      <button type="button" disabled={busy} onClick={() => answer(false)}>
        {ANSWERS[code].no}
      </button>
    </div>
  );
}

/** @param {{reading: ShownReading}} props */
export function SampleDesign({ reading: { recipe, columns } }) {
  const free = columns.filter(({ role }) => !["human", "judge", "swapped", "count"].includes(role));
  if (!free.length) return null;
  /** @param {"cluster" | "weight"} setting @param {string} label @param {string} none */
  const select = (setting, label, none) => (
    <Select
      label={label}
      value={String(free.findIndex(({ key }) => key === recipe[setting]))}
      options={[
        ["-1", none],
        ...free.map(
          ({ name }, at) => /** @type {[string, string]} */ ([`${at}`, name || "(no name)"]),
        ),
      ]}
      onChange={(at) => choose({ [setting]: free[Number(at)]?.key ?? false })}
    />
  );
  return (
    <>
      <h3>How the rows were sampled</h3>
      <div class="fields">
        {select("cluster", "Rows belong together by", "Nothing: each stands alone")}
        {select("weight", "Each row's weight", "None: each counts once")}
      </div>
      <p class="hint">
        Runs of one input, or items of one output, say less than separate rows would, and the
        figures allow for that. A weight is how many rows a sampled row stands for.
      </p>
    </>
  );
}
