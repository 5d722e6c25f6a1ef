/** The keys on which a file is joined to the first, and how many rows they match. */

/** @import { FileProps } from "./files.jsx" */
import { useState } from "preact/hooks";
import { withCommas } from "../../../numbers.js";
import { setForTable } from "../../../workspace/tables.js";
import { CopyButton, Scroller, Select } from "../../shared/controls.jsx";
import { optionsOf } from "./name-list.jsx";

/** @param {FileProps} props */
export function Join({ reading, at, source, entry }) {
  const on = entry.on ?? [];
  const theirs = reading.sources[0]?.keys ?? [];
  // Half of a key, which waits for its partner.
  const [begun, setBegun] = useState(/** @type {string[] | null} */ (null));
  const pairs = begun || !on.length ? [...on, begun ?? ["", ""]] : on;

  /** @param {number} place @param {0 | 1} half @param {string} name */
  function change(place, half, name) {
    const pair = (pairs[place] ?? []).with(half, name);
    const partners = half ? theirs : source.keys;
    if (!pair[1 - half] && partners.includes(name)) pair[1 - half] = name;
    const whole = pair.every(Boolean);
    setBegun(name && !whole ? pair : null);
    if (!whole && place === on.length) return;
    const keys = on.toSpliced(place, 1, ...(whole ? [pair] : []));
    setForTable(reading, at, "The files are now matched in another way.", { on: keys });
  }
  const none = on.length && pairs.length > 1 ? "Nothing" : "Position";
  return (
    <div class="join">
      {pairs.map(([first = "", own = ""], place) => {
        const key = place ? `Key ${place + 1}` : "Key";
        return (
          <div key={place} class="join-key">
            <span>{place ? "and" : "Match"}</span>
            <Select
              label={`${key} in this file`}
              hideLabel
              value={own}
              options={[["", none], ...optionsOf(source.keys)]}
              onChange={(name) => change(place, 1, name)}
            />
            <span>to the first file's</span>
            <Select
              label={`${key} in the first file`}
              hideLabel
              value={first}
              options={[["", none], ...optionsOf(theirs)]}
              onChange={(name) => change(place, 0, name)}
            />
          </div>
        );
      })}
      <p>
        <b>{source.match}</b>{" "}
        {pairs === on && (
          <button type="button" class="link" onClick={() => setBegun(["", ""])}>
            Add a key
          </button>
        )}
      </p>
      <Unmatched ids={source.missing} words="in the earlier files, but not in this one" />
      <Unmatched ids={source.extra} words="only in this file" />
    </div>
  );
}

/** @param {{ids: string[], words: string}} props */
function Unmatched({ ids, words }) {
  // There may be many thousands, which are drawn only when asked for.
  const [open, setOpen] = useState(false);
  if (!ids.length) return null;
  const title = `${withCommas(ids.length)} ${ids.length === 1 ? "id is" : "ids are"} ${words}`;
  return (
    <details class="unmatched" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {open && (
        <>
          <Scroller label={`Ids ${words}`}>{ids.join(", ")}</Scroller>
          <CopyButton label="Copy these ids" text={() => ids.join("\n")} />
        </>
      )}
    </details>
  );
}
