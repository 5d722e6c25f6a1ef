/** The open row: every field, who said what, and the judge's reason. */

/** @import { RowBody, RowHead } from "../../../engine/protocol/rows" */
/** @import { Edits } from "../../../workspace/format.js" */
/** @import { Found } from "./use-rows.js" */
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { withCommas } from "../../../numbers.js";
import { Checkbox } from "../../shared/controls.jsx";
import { announce } from "../../shared/status.jsx";
import { useKeys } from "../../shared/use-keys.js";
import { Fold } from "../../viewer/fold.jsx";
import { RowViewer } from "../../viewer/row-viewer.jsx";
import { Siblings } from "../../viewer/siblings.jsx";
import { Ratings } from "./ratings.jsx";
import { ReviewBar } from "./review-bar.jsx";
import { PAGE } from "./use-rows.js";

const TEXT_ID = "row-text";

/** Keys act on the row again, and Space and the page keys scroll it. */
export function focusRow() {
  document.getElementById(TEXT_ID)?.focus({ preventScroll: true });
  const region = document.querySelector(".open-row");
  if (region && region.getBoundingClientRect().top < 0) region.scrollIntoView();
}

/** @param {{found: {current: Found | null}, edits: Edits, onOpen: (at: number) => void}} props */
export function OpenRow({ found, edits, onOpen }) {
  const [everyTurn, setEveryTurn] = useState(false);
  const scroller = useRef(/** @type {HTMLDivElement | null} */ (null));
  /** The open row as it is now, which after a quick key is not the one that was drawn. */
  function current() {
    const { rows = [], at = 0, heads, bodies } = found.current ?? {};
    const index = rows[at] ?? -1;
    return { at, total: rows.length, head: heads?.get(index), body: bodies?.get(index) };
  }
  /** @param {number} by */
  const move = (by) => () => {
    onOpen(current().at + by);
    focusRow();
  };
  useKeys({
    j: move(1),
    ArrowDown: move(1),
    k: move(-1),
    ArrowUp: move(-1),
    "]": move(PAGE),
    "[": move(-PAGE),
    t: () => setEveryTurn((every) => !every),
  });

  const { at, total, head, body } = current();
  const place = `${withCommas(at + 1)} of ${withCommas(total)}`;
  useLayoutEffect(() => scroller.current?.scrollTo(0, 0), [head?.index]);
  useLayoutEffect(() => {
    if (!document.activeElement?.closest(".filters")) focusRow();
    return () => announce("");
  }, []);
  useEffect(() => {
    if (head) announce(`${place}: ${head.name}. ${head.outcome}.`);
  }, [head?.index, place]);
  return (
    <section class="open-row" aria-label="Row" aria-busy={!head || !body}>
      <div class="row-heading">
        <h2>{head?.name ?? "…"}</h2>
        <span class={head?.wrong ? "outcome wrong" : "outcome"}>{head?.outcome}</span>
        <span class="pager">
          <span>{place}</span>
          <button type="button" aria-keyshortcuts="k" aria-disabled={at === 0} onClick={move(-1)}>
            Previous{" "}
            <span aria-hidden="true">
              <kbd>K</kbd>
            </span>
          </button>
          <button
            type="button"
            aria-keyshortcuts="j"
            aria-disabled={at === total - 1}
            onClick={move(1)}
          >
            Next{" "}
            <span aria-hidden="true">
              <kbd>J</kbd>
            </span>
          </button>
        </span>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can only scroll what it can focus */}
      <div ref={scroller} id={TEXT_ID} class="row-text" tabIndex={0}>
        {head && body && (
          <Whole key={head.index} {...{ head, body, edits, everyTurn }} onTurns={setEveryTurn} />
        )}
      </div>
      {head && <ReviewBar current={current} edits={edits} onDone={move(1)} onLeave={focusRow} />}
    </section>
  );
}

/**
 * @param {object} props
 * @param {RowHead} props.head
 * @param {RowBody} props.body
 * @param {Edits} props.edits
 * @param {boolean} props.everyTurn
 * @param {(every: boolean) => void} props.onTurns
 */
function Whole({ head, body, edits, everyTurn, onTurns }) {
  const { fields, reasons, notes, others } = body;
  return (
    <>
      <div class="row-verdicts">
        <div class="row-card">
          <Ratings head={head} ratings={body.ratings} edits={edits} />
        </div>
        <div class="row-card row-reasons">
          <RowViewer fields={[...reasons, ...notes]} plain />
        </div>
      </div>
      <div class="row-fields">
        <RowViewer fields={fields} everyTurn={everyTurn} />
        {fields.length === 0 && <p class="quiet">This row has no text.</p>}
        <Siblings rows={body.siblings} />
        <p class="every-turn">
          <Checkbox label="Unfold every turn (T)" checked={everyTurn} onChange={onTurns} />
        </p>
        {others.length > 0 && (
          <Fold title="The other columns" preview={others.map(({ header }) => header).join(", ")}>
            {() => <RowViewer fields={others} />}
          </Fold>
        )}
      </div>
    </>
  );
}
