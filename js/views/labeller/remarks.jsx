/** The note and the tags that go with a label. */

/** @import { LabellingSession } from "./session.js" */
import { useMemo, useRef } from "preact/hooks";
import { useKeys } from "../shared/use-keys.js";
import { tagsIn } from "./session.js";

const TAGS_OFFERED = 8;

/** @param {{session: LabellingSession, onDone: () => void}} props */
export function Remarks({ session, onDone }) {
  const noteBox = useRef(/** @type {HTMLInputElement | null} */ (null));
  const tagsBox = useRef(/** @type {HTMLInputElement | null} */ (null));
  useKeys({ c: () => noteBox.current?.focus(), g: () => tagsBox.current?.focus() });
  const { draft, row } = session;
  const tags = tagsIn(draft.tags);
  const given = session.desk.given();
  const used = useMemo(
    () => [...new Set(given.filter((one) => one.tags).flatMap((one) => one.tags ?? []))],
    [given],
  );

  /** @param {string} tag */
  function toggle(tag) {
    const next = tags.includes(tag) ? tags.filter((other) => other !== tag) : [...tags, tag];
    session.write({ tags: next.join(", ") });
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
          onInput={(event) => session.write({ note: event.currentTarget.value })}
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
          onInput={(event) => session.write({ tags: event.currentTarget.value })}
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
