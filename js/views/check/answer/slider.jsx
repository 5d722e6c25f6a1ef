/** A threshold or a pass mark. The whole answer follows it. */

/** @import { ColumnValues } from "../../../engine/protocol/check" */
import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import { onOneScale, setThreshold } from "../../../workspace/columns.js";
import { raterOf } from "../../../workspace/recipe.js";
import { useWorkspace } from "../../../workspace/store.js";
import { NumberField } from "../../shared/number-field.jsx";

/** Every rater of the answer, each criterion's people first. */
export const Raters = createContext(/** @type {ColumnValues[]} */ ([]));

/** @param {{slider: import("../../../engine/protocol/check").Slider}} props */
export function Slider({ slider }) {
  const { label, low, high, step, suggested, words, raters } = slider;
  const workspace = useWorkspace();
  const optional = label === "Pass mark";
  const graders = useContext(Raters).filter(
    ({ rater, scale, author }) => scale && (optional || !author) && raters.includes(rater),
  );
  const moved = onOneScale(graders);
  // The user's own choice moves the thumb before Python has answered.
  const value = (moved[0] && raterOf(workspace.choices, moved[0].rater).threshold) ?? slider.value;
  const { box, holdStill } = useHeldStill(slider);

  /** @param {number | undefined} to */
  function move(to) {
    holdStill();
    setThreshold(to === undefined && optional ? graders : moved, to);
  }
  const middle = low + step * Math.ceil((high - low) / step / 2);
  return (
    <div ref={box} class="slider">
      {value === null ? (
        <button type="button" onClick={() => move(middle)}>
          Set a pass mark
        </button>
      ) : (
        <>
          <label class="field">
            {label}
            {words.length > 0 && `: ${words[value - 1] ?? value}`}
            <input
              type="range"
              min={low}
              max={high}
              step={step}
              value={value}
              aria-valuetext={words[value - 1]}
              onInput={(event) => move(event.currentTarget.valueAsNumber)}
            />
          </label>
          {words.length === 0 && <NumberField label="Exactly" value={value} onChange={move} />}
          {graders
            .filter((rater) => !moved.includes(rater))
            .map((rater) => (
              <NumberField
                key={rater.name}
                label={`For ${rater.name}, on ${rater.scale?.join(" to ")}`}
                value={rater.threshold ?? undefined}
                onChange={(to) => {
                  holdStill();
                  setThreshold([rater], to);
                }}
              />
            ))}
        </>
      )}
      {suggested !== null && (
        <button type="button" onClick={() => move(suggested)}>
          Use the suggested {suggested}
        </button>
      )}
      {optional && value !== null && (
        <button type="button" onClick={() => move(undefined)}>
          No pass mark
        </button>
      )}
    </div>
  );
}

/** The answer above changes height as the slider moves, which must not move it from the pointer.
 * @param {unknown} answer */
function useHeldStill(answer) {
  const box = useRef(/** @type {HTMLDivElement | null} */ (null));
  const top = useRef(/** @type {number | undefined} */ (undefined));
  useLayoutEffect(() => {
    const now = box.current?.getBoundingClientRect().top;
    if (top.current !== undefined && now !== undefined) scrollBy(0, now - top.current);
    top.current = undefined;
  }, [answer]);
  function holdStill() {
    top.current = box.current?.getBoundingClientRect().top;
  }
  return { box, holdStill };
}
