/** The scorer's table of weights, to read and to edit. */

/** @import { Note } from "../../engine/protocol/check" */
/** @import { FieldProblem, ShownStance, StanceMethod } from "../../engine/protocol/scoring" */
/** @import { Editing, Form } from "./parts.jsx" */
import { replaceWeights } from "../../workspace/calculators.js";
import { FormProblem, Heads, Notes, NumberBox } from "./parts.jsx";
import { SIDES } from "./subject-form.jsx";

/**
 * @param {object} props
 * @param {StanceMethod} props.method
 * @param {Form} props.weights
 * @param {ShownStance | undefined} props.shown The subject that is open.
 * @param {FieldProblem | null | undefined} props.problem
 * @param {Note[]} props.notes
 * @param {(edit: (weights: Form) => Form) => void} props.onChange
 */
export function Weights({ method, weights, shown, problem, notes, onChange }) {
  const usual = Object.fromEntries(method.signals.map(({ name, weight }) => [name, `${weight}`]));
  /** @type {Editing} */
  const editing = {
    form: { ...usual, ...weights },
    set: (name, text) => onChange((now) => ({ ...now, [name]: text })),
    problem,
  };
  const isEdited = (/** @type {string} */ name) => ![usual[name], ""].includes(editing.form[name]);
  return (
    <section aria-labelledby="weights" class="weighing">
      <h2 id="weights">The weights</h2>
      <p class="quiet">{method.origin} Change any, and every score follows.</p>
      <p class="weighed">
        <span>{shown?.headline ?? "Nothing is scored until this is fixed."}</span>
        <b>{shown?.figures.score ?? "–"}</b>
      </p>
      <div class="two-sides">
        {SIDES.map(([side, way]) => (
          <table key={side} class="weights">
            <Heads names={[`Signal ${way} AI`, "Weight"]} digits={["Weight"]} />
            <tbody>
              {method.signals
                .filter((signal) => signal.side === side)
                .map(({ name, meaning, weight }) => (
                  <tr key={name}>
                    <th scope="row">
                      {meaning}
                      <span class="aside">
                        <code>{name}</code>
                        {isEdited(name) && `, usually ${weight}`}
                      </span>
                    </th>
                    <td class="digits">
                      <NumberBox
                        editing={editing}
                        field={name}
                        label={`Weight of ${name}`}
                        placeholder={usual[name]}
                      />
                    </td>
                  </tr>
                ))}
            </tbody>
          </table>
        ))}
      </div>
      <FormProblem problem={problem} />
      <Notes notes={notes} />
      <div class="actions">
        <button type="button" onClick={() => replaceWeights("The weights were reset.", {})}>
          Reset the weights
        </button>
      </div>
    </section>
  );
}
