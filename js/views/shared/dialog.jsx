/** A question that must be answered before work is replaced or erased. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { asked } from "../../ask-user.js";

export { askUser } from "../../ask-user.js";

export function Dialog() {
  const question = asked.value;
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => dialog.current?.showModal(), [question]);
  if (!question) return null;

  /** @param {string} answer */
  const close = (answer) => {
    dialog.current?.close();
    asked.value = null;
    question.done(answer);
  };
  return (
    <dialog ref={dialog} aria-labelledby="dialog-title" onCancel={() => close("")}>
      <h2 id="dialog-title">{question.title}</h2>
      <p>{question.text}</p>
      {question.hints && (
        <ul class="answers-listed">
          {question.answers.map((answer, at) => (
            <li key={answer}>
              <button
                type="button"
                class={at ? "" : "primary"}
                aria-describedby={`dialog-hint-${at}`}
                onClick={() => close(answer)}
              >
                {answer}
              </button>
              <span id={`dialog-hint-${at}`} class="hint">
                {question.hints?.[at]}
              </span>
            </li>
          ))}
        </ul>
      )}
      <div class="actions">
        <button type="button" onClick={() => close("")}>
          Cancel
        </button>
        {(question.hints ? [] : question.answers).map((answer, at) => (
          <button
            key={answer}
            type="button"
            class={at === question.answers.length - 1 ? "primary" : ""}
            onClick={() => close(answer)}
          >
            {answer}
          </button>
        ))}
      </div>
    </dialog>
  );
}
