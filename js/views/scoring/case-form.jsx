/** The boxes for one case: its benches, its votes and what was claimed for it. */

/** @import { ShownBench, ShownVerdict, VerdictMethod } from "../../engine/protocol/scoring" */
/** @import { Editing, Form } from "./parts.jsx" */
import { useToolState } from "../../workspace/store.js";
import { Segments, Select } from "../shared/controls.jsx";
import { Heads, NumberBox, PartCell } from "./parts.jsx";
import { BenchMarks } from "./verdict-result.jsx";

/** @typedef {{method: VerdictMethod, editing: Editing, verdict?: ShownVerdict}} Props */

/** In the form's order, which is the order in which they are added up.
 * @param {Props} props @returns {[string, string, ShownBench | undefined][]} */
function benchesOf({ method, editing, verdict }) {
  return Object.keys(editing.form)
    .filter((field) => Object.hasOwn(method.benches, field))
    .map((bench) => [
      bench,
      method.benches[bench],
      verdict?.benches.find((shown) => shown.bench === bench),
    ]);
}

/** @param {VerdictMethod["types"][number] | undefined} type @returns {Form} */
function weightFields(type) {
  const weights = Object.entries(type?.weights ?? {});
  return Object.fromEntries(weights.map(([bench, weight]) => [`${bench}_weight`, String(weight)]));
}

/** @param {Form} first @param {Form} second */
function sameWeights(first, second) {
  return Object.keys({ ...first, ...second }).every((field) => first[field] === second[field]);
}

/** @param {Props & {onChange: (edit: (form: Form) => Form) => void}} props */
export function Benches(props) {
  const { method, editing, onChange } = props;
  const type = method.types.find(({ name }) => name === editing.form.type);
  const [custom, keepCustom] = useToolState("verdict-weights", /** @type {Form} */ ({}));
  /** Custom weights start as those of the type that was chosen, and are kept once changed.
   * @param {string} name */
  function choose(name) {
    const fields = Object.entries(editing.form);
    const isWeight = (/** @type {[string, string]} */ [field]) => field.endsWith("_weight");
    const own = Object.fromEntries(fields.filter(isWeight));
    const isUsual = method.types.some((one) => sameWeights(own, weightFields(one)));
    if (!type) keepCustom(() => (isUsual ? {} : own));
    const weights = Object.keys(custom).length ? custom : weightFields(type);
    const others = Object.fromEntries(fields.filter((field) => !isWeight(field)));
    onChange(() => ({ ...others, type: name, ...(!name && weights) }));
  }
  /** @type {[string, string][]} */
  const types = method.types.map(({ name, title }) => [name, title]);
  const digits = ["Weight", `Score, 0–${method.top_score}`, "Points"];

  return (
    <>
      <Segments
        legend="Case type"
        value={type?.name ?? ""}
        options={[...types, ["", "Custom weights"]]}
        onChange={choose}
      />
      <table class="benches">
        <caption class="unseen">Benches</caption>
        <Heads names={["Bench", ...digits]} digits={digits} />
        <tbody>
          {benchesOf(props).map(([bench, title, shown]) => (
            <tr key={bench}>
              <th scope="row">
                {title} <BenchMarks bench={shown} />
              </th>
              <td class="digits">
                {type?.weights[bench] ?? (
                  <NumberBox
                    editing={editing}
                    field={`${bench}_weight`}
                    label={`${title} weight`}
                    placeholder="0"
                    whole
                  />
                )}
              </td>
              <td class="digits">
                <NumberBox
                  editing={editing}
                  field={bench}
                  label={`${title} score`}
                  placeholder="left out"
                />
              </td>
              <PartCell room={shown?.room} filled={shown?.filled} text={shown?.points} />
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

/** @param {Props} props */
export function Votes(props) {
  const digits = ["Agree", "Disagree", "Agreed"];
  return (
    <table class="benches">
      <caption class="unseen">Votes</caption>
      <Heads names={["Bench", ...digits]} digits={digits} />
      <tbody>
        {benchesOf(props).map(([bench, title, shown]) => (
          <tr key={bench}>
            <th scope="row">
              {title} <span class="aside">{shown?.vote_remark}</span>
            </th>
            {["agree", "disagree"].map((side) => (
              <td key={side} class="digits">
                <NumberBox
                  editing={props.editing}
                  field={`${bench}_${side}`}
                  label={`${title}: ${side} votes`}
                  placeholder="0"
                  whole
                />
              </td>
            ))}
            <PartCell
              room={shown?.agreement ? 1 : 0}
              filled={parseFloat(shown?.agreement || "0") / 100}
              text={shown?.agreement}
            />
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** @param {Props} props */
export function Claim({ method, editing }) {
  /** @type {[string, string][]} */
  const labels = method.bands.toReversed().map(({ label }) => [label, label]);
  return (
    <div class="fields">
      <div class="field">
        <label for="claimed-score">Claimed score</label>
        <NumberBox
          id="claimed-score"
          editing={editing}
          field="claimed_score"
          label="Claimed score"
        />
      </div>
      <Select
        label="Claimed label"
        value={editing.form.claimed_label ?? ""}
        options={[["", "None"], ...labels]}
        onChange={(label) => editing.set("claimed_label", label)}
      />
    </div>
  );
}
