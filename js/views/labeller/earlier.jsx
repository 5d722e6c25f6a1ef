/** The labels given so far, to search and to open again. */

/** @import { Asked, SearchHit } from "../../engine/protocol/label" */
/** @import { Given } from "./session.js" */
import { useState } from "preact/hooks";
import { exchanged, wordsOf } from "./labeller.jsx";

const AT_A_TIME = 50;

/**
 * @param {object} props
 * @param {Given[]} props.given
 * @param {Asked} props.asked
 * @param {string} props.search
 * @param {(search: string) => void} props.onSearch
 * @param {SearchHit[] | undefined} props.found The labelled rows that the search matches.
 * @param {(id: string) => void} props.onOpen
 */
export function Earlier({ given, asked, search, onSearch, found, onOpen }) {
  const [only, setOnly] = useState("");
  const [most, setMost] = useState(AT_A_TIME);
  if (!given.length) return <p class="quiet">You have not labelled a row yet.</p>;

  const rows = new Map(found?.map((row) => [row.id, row]));
  const listed = given
    .map((one) => ({ ...one, label: exchanged(rows.get(one.row), one.label) }))
    .filter(({ row, label }) => rows.has(row) && (!only || label === only));
  return (
    <>
      <div class="fields">
        <label class="field">
          Find a label
          <input
            type="search"
            spellcheck={false}
            placeholder="Words, a note or a tag"
            value={search}
            onInput={(event) => onSearch(event.currentTarget.value)}
          />
        </label>
        <label class="field">
          Labelled
          <select value={only} onChange={(event) => setOnly(event.currentTarget.value)}>
            <option value="">Anything</option>
            {asked.options.map(({ label, words }) => (
              <option key={label} value={label}>
                {words}
              </option>
            ))}
          </select>
        </label>
      </div>
      {found && !listed.length && <p class="quiet">None of your labels matches.</p>}
      <ul class="earlier" aria-label="Your labels, newest first">
        {listed
          .slice(-most)
          .reverse()
          .map(({ row, label, note, tags }) => (
            <li key={row}>
              <button type="button" onClick={() => onOpen(row)}>
                <b>{wordsOf(asked, label)}</b>
                <span class="gist">{rows.get(row)?.gist}</span>
                <span class="quiet">
                  {[rows.get(row)?.name, note, tags?.join(", ")].filter(Boolean).join(" · ")}
                </span>
              </button>
            </li>
          ))}
      </ul>
      {listed.length > most && (
        <button type="button" onClick={() => setMost(most + AT_A_TIME)}>
          Show more of the {listed.length}
        </button>
      )}
    </>
  );
}
