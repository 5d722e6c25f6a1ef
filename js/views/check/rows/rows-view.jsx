/** `#check/rows`: a list with filters beside one open row. */

/** @import { RowQuery } from "../../../engine/protocol/check" */
/** @import { Filters as Offered } from "../../../engine/protocol/rows" */
/** @import { ViewProps } from "../views.js" */
/** @import { Wanted } from "./open-rows.jsx" */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { address, remember } from "../../../address.js";
import { ask } from "../../../workspace/ask.js";
import { Alert } from "../../shared/controls.jsx";
import { useCall } from "../../shared/use-call.js";
import { Filters } from "./filters.jsx";
import { focusRow, OpenRow } from "./open-row.jsx";
import { RowList } from "./row-list.jsx";
import { useRows } from "./use-rows.js";

/** @param {ViewProps} props */
export function RowsView(props) {
  const { visit } = address.value;
  const { outcome, reading, judge } = props;
  const { result: offered, error } = useCall(
    (lane) => ask("rows.filters", { judge }, { lane }),
    [outcome ?? reading, judge],
  );
  if (error) {
    return (
      <div class="column">
        <Alert>
          {error} <a href="#check/data">See how the rows were read</a>
        </Alert>
      </div>
    );
  }
  return offered ? <Reader key={visit} {...props} offered={offered} /> : null;
}

/** @param {ViewProps & {offered: Offered}} props */
function Reader({ workspace, reading, outcome, answer, judge, onJudge, offered }) {
  const [wanted, setWanted] = useState(() => {
    const asked = /** @type {Wanted} */ (history.state?.rows ?? {});
    // Settled once, so that correcting the last disagreement does not change the list.
    return { ...asked, query: asked.query ?? { ...offered.opening, judge } };
  });
  const { query, only = {}, at } = wanted;
  const rows = useRows(query, only, at, outcome ?? reading);
  const backToRow = useBackToRow();
  const found = rows.found.current;
  const index = found?.rows[found.at];
  useLayoutEffect(() => {
    if (location.hash === "#check/rows") remember({ rows: { ...wanted, at: index ?? at } });
  }, [wanted, index]);

  /** @param {Omit<Wanted, "at">} change */
  const narrow = (change) => setWanted(({ at, ...old }) => ({ ...old, ...change }));
  /** @param {number} place */
  function turnTo(place) {
    onJudge(place);
    setWanted({ query: carriedTo(query, place), only, at: index });
  }
  return (
    <div class="rows-view" {...backToRow}>
      <Filters {...{ offered, wanted, answer, judge }} onChange={narrow} onJudge={turnTo} />
      {rows.progress !== null && (
        <progress class="finding-rows" value={rows.progress} aria-label="Finding the rows" />
      )}
      {rows.error && (
        <Alert>
          {rows.error}{" "}
          <button type="button" class="link" onClick={rows.again}>
            Try again
          </button>
        </Alert>
      )}
      {found?.rows.length === 0 && (
        <div class="empty">
          <h2>No row matches</h2>
          <button type="button" onClick={() => setWanted({ query: { kind: "all", judge } })}>
            Show every row
          </button>
        </div>
      )}
      {found && found.rows.length > 0 && (
        <div class="reader" aria-busy={rows.progress !== null}>
          <OpenRow found={rows.found} edits={workspace.edits} onOpen={rows.open} />
          <RowList found={found} edits={workspace.edits} onOpen={rows.open} />
        </div>
      )}
    </div>
  );
}

/** Handlers that give the keys back to the row, once a drop-down or a filter is done with. */
function useBackToRow() {
  const pointed = useRef(false);
  return {
    onPointerDown() {
      pointed.current = true;
    },
    /** @param {KeyboardEvent} event */
    onKeyDown({ key, target }) {
      pointed.current = false;
      if (key === "Escape" && target instanceof HTMLSelectElement) focusRow();
    },
    /** @param {Event} event */
    onChange({ target }) {
      if (pointed.current && target instanceof HTMLSelectElement) focusRow();
    },
  };
}

/** The same outcome for another judge, where it means the same.
 * @param {RowQuery} query @param {number} judge @returns {RowQuery} */
function carriedTo({ kind, direction }, judge) {
  if (["all", "agreed", "unlabelled", "left-out"].includes(kind)) return { kind, judge };
  const shared = kind === "direction" && ["missed", "false-alarm"].includes(direction ?? "");
  return { kind: "direction", judge, ...(shared && { direction }) };
}
