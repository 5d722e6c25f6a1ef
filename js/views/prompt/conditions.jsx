/** The conditions, one a field, beside what the user noted in review. */

/** @import { Advice } from "../../engine/protocol/prompt" */
import { changePrompt, judgesOf, writingFor } from "../../workspace/prompt.js";
import { useWorkspace } from "../../workspace/store.js";
import { AdviceList } from "./advice.jsx";
import { useFocusAfterDraw } from "./use-focus.js";

const LIST_MARK = /^\s*(?:[-*•]|\d+[.)])\s+/;

/** @param {{conditions: string[], pairs: boolean, advice: Advice[]}} props */
export function Conditions({ conditions, pairs, advice }) {
  const focus = useFocusAfterDraw();

  /** @param {number} at @param {number} removed @param {string[]} added */
  const splice = (at, removed, added) => {
    const last = Math.min(at + added.length, conditions.length - removed + added.length) - 1;
    if (added.length !== removed) focus(`condition-${Math.max(last, 0)}`);
    changePrompt((now) => ({
      conditions: [...now.conditions.slice(0, at), ...added, ...now.conditions.slice(at + removed)],
    }));
  };
  /** Enter begins the next condition, and a pasted list becomes one for each line.
   * @param {number} at @param {string} text */
  const type = (at, text) => {
    const lines = text.split("\n");
    const kept = lines.filter((line, place) => line.trim() || place === lines.length - 1);
    splice(at, 1, lines.length > 1 ? kept.map((line) => line.replace(LIST_MARK, "")) : lines);
  };

  return (
    <section aria-labelledby="conditions-title">
      <h2 id="conditions-title">Conditions</h2>
      <p class="quiet">
        {pairs
          ? "The output that meets them better wins. Put the most important first."
          : "A result passes only if it meets them all."}{" "}
        Make each one thing that two people would check in the same way.
      </p>
      <ReviewReasons />
      <ol class="prompt-conditions">
        {conditions.map((condition, at) => (
          <li key={at}>
            <textarea
              id={`condition-${at}`}
              rows={1}
              aria-label={`Condition ${at + 1}`}
              aria-describedby={`condition-${at}-advice`}
              placeholder={at ? "" : "The reply names the next step."}
              value={condition}
              onInput={(event) => type(at, event.currentTarget.value)}
            />
            {conditions.length > 1 && (
              <button
                type="button"
                class="link"
                aria-label={`Remove condition ${at + 1}`}
                onClick={() => splice(at, 1, [])}
              >
                Remove
              </button>
            )}
            <AdviceList
              id={`condition-${at}-advice`}
              advice={advice.filter((one) => one.condition === at)}
              onRewrite={(halves) => splice(at, 1, halves)}
            />
          </li>
        ))}
      </ol>
      <button type="button" onClick={() => splice(conditions.length, 0, [""])}>
        Add a condition
      </button>
    </section>
  );
}

export function ReviewReasons() {
  const workspace = useWorkspace();
  const judges = judgesOf(workspace, writingFor.value).map(({ id }) => id);
  const given = workspace.edits.reviews.filter(
    ({ judge, mark }) => mark !== "label-wrong" && (!judge || judges.includes(judge)),
  );
  const reasons = [...new Set(given.map(({ reason }) => reason.trim()))].filter(Boolean);
  if (!reasons.length) return null;
  return (
    <div class="notice prompt-reasons">
      <p>
        <strong>From your review.</strong> Does the prompt cover each of these?
      </p>
      <ul>
        {reasons.map((reason) => (
          <li key={reason}>{reason}</li>
        ))}
      </ul>
    </div>
  );
}
