/** The user's review of the open row, by keys or by pressing. */

/** @import { RowHead } from "../../../engine/protocol/rows" */
/** @import { Edits, Review } from "../../../workspace/format.js" */
import { useRef } from "preact/hooks";
import { ask } from "../../../workspace/ask.js";
import { userOf } from "../../../workspace/authors.js";
import {
  exampleOf,
  pickExample,
  reviewOf,
  setExample,
  setReview,
} from "../../../workspace/edits.js";
import { workspace } from "../../../workspace/store.js";
import { announce, confirmAloud } from "../../shared/status.jsx";
import { useKeys } from "../../shared/use-keys.js";

/** @type {[Review["mark"], string][]} */
export const MARKS = [
  ["judge-wrong", "Judge was wrong"],
  ["label-wrong", "My label was wrong"],
  ["unclear", "Unclear"],
];

/** A review is someone's, so it waits until it is known who the user is.
 * @param {Parameters<typeof Reviewing>[0]} props */
export function ReviewBar(props) {
  if (userOf(workspace.value) !== null) return <Reviewing {...props} />;
  return (
    <p class="review-bar">
      To review or correct rows, first <a href="#check/label">say who you are</a>
    </p>
  );
}

/**
 * @param {object} props
 * @param {() => {head: RowHead | undefined}} props.current
 * @param {Edits} props.edits
 * @param {() => void} props.onDone
 * @param {() => void} props.onLeave
 */
function Reviewing({ current, edits, onDone, onLeave }) {
  const reason = useRef(/** @type {HTMLInputElement | null} */ (null));
  function reviewNow() {
    const { head } = current();
    return head && reviewOf(workspace.value.edits, head.id, head.judge);
  }
  /** @param {Pick<Review, "mark" | "reason"> | undefined} next */
  function change(next) {
    const { head } = current();
    if (head?.judge) setReview(head, next);
  }
  /** @param {Review["mark"]} mark */
  function give(mark) {
    if (!current().head?.judge) return;
    change({ mark, reason: reviewNow()?.reason ?? "" });
    // Where the judge gave the same label, the right one is neither's.
    if (mark === "label-wrong" && !current().head?.other_label) {
      confirmAloud("Marked. Now choose the right label.");
      return focusLabel();
    }
    announce(`Marked: ${new Map(MARKS).get(mark)}.`);
  }
  async function toggleExample() {
    const { head } = current();
    if (!head?.quotable) return;
    const key = { row: head.id, criterion: head.criterion };
    if (exampleOf(workspace.value.edits, key)) return setExample(key, undefined);
    try {
      pickExample(head, await ask("rows.example", { row: head.index }));
    } catch (fault) {
      confirmAloud(`The row was not picked. ${/** @type {Error} */ (fault).message}`);
    }
  }
  useKeys({
    ...Object.fromEntries(MARKS.map(([mark], at) => [at + 1, () => give(mark)])),
    0: () => change(undefined),
    r: () => reason.current?.focus(),
    e: toggleExample,
    l: focusLabel,
  });

  const { head } = current();
  if (!head || !(head.judge || head.quotable)) return null;
  const review = reviewOf(edits, head.id, head.judge);
  return (
    <fieldset class="review-bar">
      <legend class="unseen">Review of {head.name}</legend>
      {head.judge &&
        MARKS.map(([mark, words], at) => (
          <button
            key={mark}
            type="button"
            aria-pressed={review?.mark === mark}
            aria-keyshortcuts={String(at + 1)}
            onClick={() => (review?.mark === mark ? change(undefined) : give(mark))}
          >
            {words}{" "}
            <span aria-hidden="true">
              <kbd>{at + 1}</kbd>
            </span>
          </button>
        ))}
      {head.judge && (
        <input
          ref={reason}
          type="text"
          aria-label="Reason"
          aria-keyshortcuts="r"
          placeholder="Why? (R, then Enter)"
          spellcheck={false}
          value={review?.reason ?? ""}
          // A reason with no mark says that the judge was wrong, as most are.
          onInput={({ currentTarget: { value } }) =>
            change({ mark: reviewNow()?.mark ?? "judge-wrong", reason: value })
          }
          onKeyDown={({ key, isComposing }) => {
            if (key === "Enter" && !isComposing) onDone();
            if (key === "Escape") onLeave();
          }}
        />
      )}
      {head.quotable && (
        <button
          type="button"
          aria-pressed={exampleOf(edits, { row: head.id, criterion: head.criterion }) !== undefined}
          aria-keyshortcuts="e"
          onClick={toggleExample}
        >
          Use as an example{" "}
          <span aria-hidden="true">
            <kbd>E</kbd>
          </span>
        </button>
      )}
    </fieldset>
  );
}

function focusLabel() {
  document.querySelector(".ratings")?.querySelector("select")?.focus();
}
