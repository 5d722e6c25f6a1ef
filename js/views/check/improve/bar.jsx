/** What a judge must reach to be trusted. */

/** @import { Choices } from "../../../engine/protocol/check" */
/** @import { ShownBar } from "../../../engine/protocol/improve" */
import { barOf, setBar } from "../../../workspace/bars.js";
import { NumberField } from "../../shared/number-field.jsx";

/** @param {{choices: Choices, bar: ShownBar}} props */
export function Bar({ choices, bar }) {
  const own = barOf(choices, bar.criterion);
  const usual = Object.fromEntries(bar.fields.map(({ choice }) => [choice, undefined]));
  return (
    <section aria-labelledby="bar-title">
      <h2 id="bar-title">Your bar for trust {bar.name && <span class="about">{bar.name}</span>}</h2>
      <p>{bar.text}</p>
      <div class="fields">
        {bar.fields.map(({ choice, label, usual, out_of }) => {
          const value = own[choice];
          return (
            <NumberField
              key={`${choice} ${bar.criterion}`}
              label={label}
              value={value === undefined ? undefined : tidy(value * out_of)}
              placeholder={usual}
              min={0}
              max={out_of}
              onChange={(to) => setBar(bar, { [choice]: to && share(to, out_of) })}
            />
          );
        })}
      </div>
      <p class="hint">
        Set it by what a mistake costs you.{" "}
        {bar.name ? "Each criterion has its own." : "Every verdict, chart and report follows it."}{" "}
        {bar.fields.some(({ choice }) => choice in own) && (
          <button type="button" class="link" onClick={() => setBar(bar, usual)}>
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
