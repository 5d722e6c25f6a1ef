/** The evidence on one subject. */

/** @import { Signal, StanceMethod } from "../../engine/protocol/scoring" */
/** @import { Editing } from "./parts.jsx" */
import { Checkbox, Segments, Select } from "../shared/controls.jsx";
import { NumberBox } from "./parts.jsx";

/** @type {[Signal["side"], string][]} */
export const SIDES = [
  ["anti", "against"],
  ["pro", "for"],
];

/** @param {{method: StanceMethod, editing: Editing}} props */
export function SubjectForm({ method, editing }) {
  const { form, set } = editing;
  return (
    <>
      <div class="fields">
        <label class="field">
          Name
          <input
            id="subject-name"
            type="text"
            autocomplete="off"
            spellcheck={false}
            value={form.name ?? ""}
            onInput={(event) => set("name", event.currentTarget.value)}
          />
        </label>
        <Segments
          legend="What they have at stake in AI"
          value={form.stake || "none"}
          options={method.stakes}
          onChange={(stake) => set("stake", stake)}
        />
      </div>
      <div class="two-sides">
        {SIDES.map(([side, way]) => (
          <fieldset key={side}>
            <legend>Evidence {way} AI</legend>
            {method.signals
              .filter((signal) => signal.side === side)
              .map((signal) => (
                <SignalChoice key={signal.name} signal={signal} editing={editing} />
              ))}
            <div class="evidence">
              <label for={`${side}-count`}>Statements {way}</label>
              <NumberBox
                id={`${side}-count`}
                editing={editing}
                field={`${side}_count`}
                label={`Statements ${way}`}
                placeholder="0"
                whole
              />
            </div>
            <div class="evidence">
              <label for={`${side}-intensity`}>Peak intensity</label>
              <NumberBox
                id={`${side}-intensity`}
                editing={editing}
                field={`${side}_intensity`}
                label={`Peak intensity ${way}`}
                placeholder={method.usual_intensity}
              />
            </div>
          </fieldset>
        ))}
      </div>
      <p class="hint">{method.guidance}</p>
    </>
  );
}

/** @param {{signal: Signal, editing: Editing}} props */
function SignalChoice({ signal: { name, meaning, can_be_rivalry }, editing: { form, set } }) {
  /** @type {[string, string][]} */
  const states = [
    ["true", "True"],
    ["superseded", "Superseded"],
  ];
  if (can_be_rivalry) states.push(["rivalry", "Rivalry"]);
  return (
    <div class="evidence">
      <Checkbox
        label={meaning}
        checked={Boolean(form[name])}
        onChange={(ticked) => set(name, ticked ? "true" : "")}
      />
      {form[name] && (
        <Select
          label={`How it counts: ${name.replace("_", " ")}`}
          hideLabel
          value={form[name]}
          options={states}
          onChange={(state) => set(name, state)}
        />
      )}
    </div>
  );
}
