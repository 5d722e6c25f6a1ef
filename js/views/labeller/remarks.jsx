/** The note and the tags that go with a label. */

/** @import { Sitting } from "./sitting.js" */
import { useMemo, useRef } from "preact/hooks";
import { useKeys } from "../shared/use-keys.js";
import { tagsIn } from "./sitting.js";

const TAGS_OFFERED = 8;

/** @param {{sitting: Sitting, onDone: () => void}} props */
export function Remarks({ sitting, onDone }) {
  const noteBox = useRef(/** @type {HTMLInputElement | null} */ (null));
  const tagsBox = useRef(/** @type {HTMLInputElement | null} */ (null));
  useKeys({ c: () => noteBox.current?.focus(), g: () => tagsBox.current?.focus() });
  const { draft, row } = sitting;
  const tags = tagsIn(draft.tags);
  const given = sitting.desk.given();
  const used = useMemo(
    () => [...new Set(given.filter((one) => one.tags).flatMap((one) => one.tags ?? []))],
    [given],
  );

  /** @param {string} tag */
  function toggle(tag) {
    const next = tags.includes(tag) ? tags.filter((other) => other !== tag) : [...tags, tag];
    sitting.write({ tags: next.join(", ") });
  }
  /** @param {KeyboardEvent} event */
  function leave({ key, isComposing }) {
    if (!isComposing && (key === "Enter" || key === "Escape")) onDone();
  }
  return (
    <fieldset class="remarks" aria-label="Remarks" disabled={!row}>
      <label class="field">
        <span>
          Note <kbd>C</kbd>
        </span>
        <input
          ref={noteBox}
          type="text"
          spellcheck={false}
          placeholder="Why, if you like"
          value={draft.note}
          onInput={(event) => sitting.write({ note: event.currentTarget.value })}
          onKeyDown={leave}
        />
      </label>
      <label class="field">
        <span>
          Tags <kbd>G</kbd>
        </span>
        <input
          ref={tagsBox}
          type="text"
          spellcheck={false}
          placeholder="wrong tool, made-up fact"
          value={draft.tags}
          onInput={(event) => sitting.write({ tags: event.currentTarget.value })}
          onKeyDown={leave}
        />
      </label>
      {used.length > 0 && (
        <div class="used-tags">
          {used.slice(-TAGS_OFFERED).map((tag) => (
            <button
              key={tag}
              type="button"
              aria-pressed={tags.includes(tag)}
              onClick={() => toggle(tag)}
            >
              {tag}
            </button>
          ))}
        </div>
      )}
    </fieldset>
  );
}
