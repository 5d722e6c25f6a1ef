/** What was last replaced or removed, with the way back. */

/** @import { Step } from "../workspace/format.js" */
import { refusedChoice } from "../workspace/changes.js";
import { mergeNews } from "../workspace/merging.js";
import { redo, undo } from "../workspace/reversing.js";
import { useWorkspace } from "../workspace/store.js";
import { changesOnlyLabels, forgetSteps } from "../workspace/undo.js";
import { Alert } from "./shared/controls.jsx";

/** @param {{labelsOnly?: boolean}} props Only a step that merged or removed labels is offered. */
export function UndoNotice({ labelsOnly = false }) {
  const { undo: done, redo: undone } = useWorkspace();
  const news = mergeNews.value;
  const [last, next] = [done.at(-1), undone.at(-1)].map((step) =>
    step && labelsOnly && !changesOnlyLabels(step) ? undefined : step,
  );
  return (
    <>
      {news?.text && news.undo === done && (
        <p class="notice undo" aria-live="polite">
          <span>{news.text}</span>
          <button
            type="button"
            class="link"
            onClick={() => {
              mergeNews.value = null;
            }}
          >
            Dismiss
          </button>
        </p>
      )}
      {(last || next) && <Steps last={last} next={next} />}
    </>
  );
}

/** @param {{last: Step | undefined, next: Step | undefined}} props */
function Steps({ last, next }) {
  return (
    <div class="notice undo" aria-live="polite">
      <span>{next ? `Undone: ${next.text}` : last?.text}</span>
      {next && (
        <button type="button" onClick={() => redo(next)}>
          Redo
        </button>
      )}
      {/* It keeps its place, so that a second press never lands on Redo. */}
      <button
        type="button"
        title={last?.text}
        aria-disabled={!last}
        onClick={last && (() => undo(last))}
      >
        Undo
      </button>
      <button type="button" class="link" onClick={forgetSteps}>
        Keep it this way
      </button>
    </div>
  );
}

/** A choice that left the files unreadable, and so was taken back at once. */
export function RefusedChoice() {
  const refused = refusedChoice.value;
  if (useWorkspace().choices !== refused?.choices) return null;
  return (
    <div class="refused-choice">
      <Alert>
        That choice was undone. {refused.message}{" "}
        <button
          type="button"
          class="link"
          onClick={() => {
            refusedChoice.value = null;
          }}
        >
          Dismiss
        </button>
      </Alert>
    </div>
  );
}
