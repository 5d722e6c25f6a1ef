/** Which criterion the prompt is for. Each has a draft of its own. */

/** @import { PromptCriterion } from "../../engine/protocol/prompt" */
import { useLayoutEffect } from "preact/hooks";
import { remember } from "../../address.js";
import { ask } from "../../workspace/ask.js";
import { draftedCriteria, keptPrompt, writingFor } from "../../workspace/prompt.js";
import { hasText, movePrompt, startPrompt } from "../../workspace/prompt-start.js";
import { useWorkspace } from "../../workspace/store.js";
import { Select } from "../shared/controls.jsx";
import { useCall } from "../shared/use-call.js";

/** Undefined until Python has said. Empty where there are no rows that can be read.
 * @returns {PromptCriterion[] | undefined} */
export function useCriteria() {
  const { sources, choices, questions, confirmed } = useWorkspace();
  const { result, error } = useCall(
    async (lane) => (sources.length ? ask("prompt.criteria", {}, { lane }) : []),
    [sources, choices, questions, confirmed],
  );
  return error ? [] : result;
}

/** @param {{criteria: PromptCriterion[] | undefined}} props */
export function CriterionChoice({ criteria }) {
  const workspace = useWorkspace();
  const written = draftedCriteria(workspace).filter((key) => hasText(keptPrompt(workspace, key)));
  /** @type {[string, string][]} */
  const options = criteria?.length
    ? criteria.map(({ key, title }) => [key, title])
    : written.map((key) => [key, key || "Overall"]);
  const keys = options.map(([key]) => key);
  const wanted = writingFor.value;
  const shown = keys.includes(wanted) ? wanted : (keys[0] ?? "");
  useLayoutEffect(() => {
    if (!criteria) return;
    writingFor.value = shown;
    remember({ criterion: shown });
    if (criteria.length) startPrompt(shown, criteria.length === 1);
  }, [criteria, shown, wanted]);

  if (!criteria) return null;
  const title = new Map(options).get(shown);
  return (
    <>
      {options.length > 1 && (
        <div class="prompt-criterion">
          <Select
            label="Criterion"
            value={shown}
            options={options}
            onChange={(key) => {
              writingFor.value = key;
            }}
          />
          <p class="hint">Each has its own prompt, examples and versions.</p>
        </div>
      )}
      {written
        .filter((key) => !keys.includes(key))
        .map((key) => (
          <p key={key} class="notice">
            {key
              ? `You have a prompt for “${key}”, which these rows are not rated on.`
              : "You have a prompt that belongs to no criterion yet."}{" "}
            <button type="button" class="link" onClick={() => movePrompt(key, shown)}>
              {options.length > 1 ? `Use it for ${title}` : "Use it here"}
            </button>
          </p>
        ))}
    </>
  );
}
