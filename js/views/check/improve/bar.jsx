/** What a judge must reach to be trusted. */

/** @import { Choices } from "../../../engine/protocol/check" */
/** @import { ShownBar } from "../../../engine/protocol/improve" */
import { choose } from "../../../workspace/changes.js";
import { NumberField } from "../../shared/number-field.jsx";

/** @param {{choices: Choices, bar: ShownBar}} props */
export function Bar({ choices, bar }) {
  const usual = Object.fromEntries(bar.fields.map(({ choice }) => [choice, undefined]));
  return (
    <section aria-labelledby="bar-title">
      <h2 id="bar-title">Your bar for trust</h2>
      <p>{bar.text}</p>
      <div class="fields">
        {bar.fields.map(({ choice, label, usual, out_of }) => {
          const value = choices[choice];
          return (
            <NumberField
              key={choice}
              label={label}
              value={value === undefined ? undefined : tidy(value * out_of)}
              placeholder={usual}
              min={0}
              max={out_of}
              onChange={(to) => choose({ [choice]: to && share(to, out_of) })}
            />
          );
        })}
      </div>
      <p class="hint">
        Set it by what a mistake costs you. Every verdict, chart and report follows it.{" "}
        {bar.fields.some(({ choice }) => choice in choices) && (
          <button type="button" class="link" onClick={() => choose(usual)}>
            Use the usual bar
          </button>
        )}
      </p>
    </section>
  );
}

/** Nobody sets a bar at 0.95%, so a number up to 1 is a share already.
 * @param {number} typed @param {number} outOf */
function share(typed, outOf) {
  return typed > 1 ? tidy(typed / outOf) : typed;
}

/** Without the tail that floats leave, as in 0.07 × 100. @param {number} value */
function tidy(value) {
  return Number(value.toPrecision(12));
}
