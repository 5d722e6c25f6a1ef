/** The first rows as a table, with a role above each column. */

/** @import { ComponentChildren } from "preact" */
/** @import { Line, ShownReading, ShownColumn } from "../../../engine/protocol/check" */
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { withCommas } from "../../../numbers.js";
import { setRole } from "../../../workspace/columns.js";
import { setId, setReading } from "../../../workspace/tables.js";
import { Scroller, Select } from "../../shared/controls.jsx";
import { Breakable } from "./name-list.jsx";

/** @type {[ShownColumn["role"], string][]} */
const ROLES = [
  ["human", "Human label"],
  ["judge", "Judge's verdict"],
  ["reason", "Judge's reason"],
  ["crash", "Judge's error"],
  ["swapped", "Order swapped"],
  ["id", "Id"],
  ["note", "Text to show"],
  ["count", "Count of rows"],
  ["none", "Not used"],
];
// More columns than this do not fit the window, so the likely ones come first.
const MOST_IN_ORDER = 6;
// A thousand drop-downs would freeze the page.
const MOST_SHOWN = 80;

/** @param {{reading: ShownReading}} props */
export function FirstRows({ reading }) {
  const { columns, lines } = reading;
  const [search, setSearch] = useState("");
  // A column stays where it is while the user changes its role.
  const order = useMemo(() => orderOf(columns), [JSON.stringify(columns.map(({ name }) => name))]);
  const shown = order
    .filter((at) => columns[at]?.name.toLowerCase().includes(search.toLowerCase()))
    .slice(0, MOST_SHOWN);
  if (!columns.length) return null;
  const hints = [
    columns.length > MOST_IN_ORDER &&
      `${withCommas(columns.length)} columns, the likeliest first; scroll for the rest.`,
    lines.some(({ number }) => number) && "Press a row to make it the header.",
    lines.some(({ cells }) => cells.includes(null)) &&
      "What a judge may have written is hidden until its row has a label.",
  ];
  return (
    <>
      <Lines label="The first rows" at={0} {...{ reading, lines, shown }}>
        {shown.map((at) => columns[at] && <Role key={at} reading={reading} column={columns[at]} />)}
      </Lines>
      <div class="under-rows">
        <p class="hint">{hints.filter(Boolean).join(" ")}</p>
        {columns.length > 2 * MOST_IN_ORDER && (
          <input
            type="search"
            aria-label="Find a column"
            placeholder="Find a column"
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
        )}
      </div>
    </>
  );
}

/** @param {ShownColumn[]} columns */
function orderOf(columns) {
  const places = [...columns.keys()];
  if (columns.length <= MOST_IN_ORDER) return places;
  const ranks = columns.map(({ role, likely }) => {
    const own = ["id", "human", "judge"].indexOf(role);
    return own >= 0 ? own - 3 : 1 / (1 + Math.max(likely.human, likely.judge));
  });
  return places.sort((a, b) => (ranks[a] ?? 0) - (ranks[b] ?? 0));
}

/** @param {{reading: ShownReading, column: ShownColumn}} props */
function Role({ reading, column }) {
  const { name, source, role } = column;
  /** @param {ShownColumn["role"]} next */
  function give(next) {
    const id = (reading.recipe.sources?.[source]?.id ?? []).filter((key) => key !== column.column);
    if (next === "id") setId(reading, source, [...id, column.column]);
    else if (role === "id") setId(reading, source, id, { [column.column]: { role: next } });
    else setRole(reading, column, next);
  }
  const cell = useRef(/** @type {HTMLTableCellElement | null} */ (null));
  const before = useRef(role);
  // A column that is chosen from a list below may stand far to the right.
  useLayoutEffect(() => {
    const [own, scroller] = [cell.current, cell.current?.closest(".scroller")];
    if (own && scroller && role !== before.current && (role === "human" || role === "judge")) {
      const beyond = own.getBoundingClientRect().right - scroller.getBoundingClientRect().right;
      if (beyond > 0 && !own.contains(document.activeElement)) scroller.scrollLeft += beyond;
    }
    before.current = role;
  }, [role]);
  return (
    <td ref={cell} class={`role-${role}`}>
      <Select label={`Role of ${name}`} hideLabel value={role} options={ROLES} onChange={give} />
    </td>
  );
}

/**
 * Rows of a file, where a press on one that has its number makes it the header.
 * @param {object} props
 * @param {string} props.label
 * @param {ShownReading} props.reading
 * @param {number} props.at The table that the numbers are of.
 * @param {Line[]} props.lines
 * @param {number[]} [props.shown] The columns to draw, where they are the reading's.
 * @param {ComponentChildren} [props.children] A cell to stand above each column.
 */
export function Lines({ label, reading, at, lines, shown, children }) {
  const numbered = lines.some(({ number }) => number);
  const widest = Math.min(MOST_SHOWN, Math.max(...lines.map(({ cells }) => cells.length)));
  const places = shown ?? [...Array(widest).keys()];

  /** @param {Line} line */
  function cellsOf({ kind, cells }) {
    if (kind === "skipped") {
      const text = cells.filter(Boolean).join(" · ");
      return (
        <td colSpan={places.length}>
          <span class="unseen">Skipped: </span>
          <s>{text}</s>
        </td>
      );
    }
    return places.map((place) => {
      const [cell, role] = [cells[place], shown && `role-${reading.columns[place]?.role}`];
      return kind === "header" ? (
        <th key={place} scope="col" class={role}>
          <div title={cell ?? undefined}>
            <Breakable name={cell || "(no name)"} />
          </div>
        </th>
      ) : (
        <td key={place} class={role}>
          <div title={cell ?? undefined}>{cell === null ? <i>hidden</i> : cell}</div>
        </td>
      );
    });
  }
  /** @param {number} header_row */
  function makeHeader(header_row) {
    // Dragging over a cell to copy it is no press.
    if (getSelection()?.type === "Range") return;
    setReading(reading, at, `Row ${header_row} is now the header.`, { header_row });
  }
  return (
    <Scroller label={label}>
      <table class="first-rows" aria-label={label}>
        <tbody>
          {children && (
            <tr class="roles">
              {numbered && <td class="number" />}
              {children}
            </tr>
          )}
          {lines.map((line, place) => {
            const pressed = line.kind !== "header" && line.number;
            return (
              <tr
                key={place}
                class={pressed ? `${line.kind} pressable` : line.kind}
                onClick={() => pressed && makeHeader(pressed)}
              >
                {numbered && (
                  <td class="number">
                    {pressed ? (
                      <button type="button" aria-label={`Make row ${pressed} the header`}>
                        {pressed}
                      </button>
                    ) : (
                      line.number
                    )}
                  </td>
                )}
                {cellsOf(line)}
              </tr>
            );
          })}
        </tbody>
      </table>
    </Scroller>
  );
}
