/** The labelling screen, which the page and the packet share: one row, the question, the keys. */

/** @import { ComponentChildren } from "preact" */
/** @import { Asked, BlindRow } from "../../engine/protocol/label" */
/** @import { LabellingSession } from "./session.js" */
import { useLayoutEffect, useRef } from "preact/hooks";
import { useKeys } from "../shared/use-keys.js";
import { RowViewer } from "../viewer/row-viewer.jsx";
import { Siblings } from "../viewer/siblings.jsx";
import { Answers, KeyButton } from "./answers.jsx";
import { Remarks } from "./remarks.jsx";
import { useClaim } from "./use-claim.js";

/**
 * @param {object} props
 * @param {LabellingSession} props.session
 * @param {Asked} props.asked
 * @param {(text: string) => void} props.announce
 * @param {ComponentChildren} props.whenNoRow
 * @param {ComponentChildren} props.children The progress, and the ways on from here.
 * @param {boolean} [props.remarks] Whether a label can carry a note and tags.
 */
export function Labeller({ session, asked, announce, whenNoRow, children, remarks = true }) {
  // Reading it has this view drawn again at each change.
  void session.changes.value;
  const card = useRef(/** @type {HTMLElement | null} */ (null));
  const { row, given, goneBack, desk } = session;
  const seen = given && exchanged(row, given.label);
  const skipped = desk.skipped().length;
  useClaim(session);

  /** @param {string} label */
  function give(label) {
    if (!session.give(exchanged(session.row, label))) return;
    announce(`${wordsOf(asked, label)}. ${desk.given().length} labelled.`);
  }
  function skip() {
    session.skip();
    announce(`${desk.skipped().length} skipped.`);
  }
  function undo() {
    if (!session.canUndo) return;
    session.undo();
    announce(`Undone. ${desk.given().length} labelled.`);
  }
  useKeys({
    s: once(skip),
    u: once(undo),
    k: () => session.step(-1),
    j: () => session.step(1),
    ...Object.fromEntries(asked.options.map(({ key, label }) => [key, once(() => give(label))])),
  });
  useLayoutEffect(() => {
    card.current?.focus({ preventScroll: true });
    if ((card.current?.getBoundingClientRect().top ?? 0) < 0) card.current?.scrollIntoView();
  }, [row?.id]);

  return (
    <div class="labeller">
      <section ref={card} tabIndex={-1} class="blind" aria-label="Row to label">
        {seen && (
          <p class="gone-back">
            <span>
              You labelled this <b>{wordsOf(asked, seen)}</b>. Press a label to change it.
            </span>
            <button type="button" class="link" onClick={() => session.remove()}>
              Remove the label
            </button>
            <button type="button" class="link" onClick={() => session.goOn()}>
              Go on labelling
            </button>
          </p>
        )}
        {row && <Row key={row.id} row={row} />}
        {!row && (goneBack ? <p class="quiet">Fetching the row…</p> : whenNoRow)}
      </section>
      <div class="desk">
        <h2>{asked.text}</h2>
        <div class="keys">
          <Answers options={asked.options} value={seen} onGive={give} disabled={!row} />
          <div class="moves">
            <KeyButton shortcut="s" act={skip} disabled={!row}>
              Skip
            </KeyButton>
            <KeyButton shortcut="u" act={undo} disabled={!session.canUndo}>
              Undo
            </KeyButton>
          </div>
        </div>
        {remarks && <Remarks session={session} onDone={() => focusQuietly(card.current)} />}
        <div class="standing">
          {children}
          {skipped > 0 && (
            <button type="button" class="link" onClick={() => session.bringBackSkipped()}>
              Bring back {skipped} skipped
            </button>
          )}
          <p class="hint by-keys">
            <kbd>K</kbd> and <kbd>J</kbd> go back and forth through your labels.
          </p>
        </div>
      </div>
    </div>
  );
}

/** @param {{row: BlindRow}} props */
function Row({ row }) {
  return (
    <>
      {row.said && (
        <ul class="differing" aria-label="What each person said">
          {row.said.map(({ header, text }) => (
            <li key={header}>
              <b>{header}</b> {text}
            </li>
          ))}
        </ul>
      )}
      <RowViewer fields={row.fields} everyTurn />
      {!row.fields.length && <p>This row has nothing in the fields that a rater may see.</p>}
      <Siblings rows={row.siblings ?? []} />
    </>
  );
}

/** A key that is held down must not label rows unread. @param {() => void} act */
function once(act) {
  return (/** @type {KeyboardEvent} */ { repeat }) => repeat || act();
}

/** @param {HTMLElement | null} element */
function focusQuietly(element) {
  element?.focus({ preventScroll: true });
}

/** A stored label as the rater saw it, or the reverse. They differ where outputs changed places.
 * @param {Pick<BlindRow, "exchanged"> | undefined} row @param {string} label */
export function exchanged(row, label) {
  return new Map(Object.entries(row?.exchanged ?? {})).get(label) ?? label;
}

/** A label as its button has it. @param {Asked} asked @param {string} label */
export function wordsOf({ options }, label) {
  return options.find((option) => option.label === label)?.words ?? label;
}
