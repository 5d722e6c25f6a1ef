/** Every note beside its row, to be tagged many at a time. */

/** @import { SearchHit } from "../../../engine/protocol/label" */
/** @import { Label } from "../../../workspace/format.js" */
import { useId, useState } from "preact/hooks";
import { keyOf } from "../../../workspace/entries.js";
import { setTag, tagsOn } from "../../../workspace/tags.js";
import { tagsIn } from "../../labeller/session.js";
import { Checkbox } from "../../shared/controls.jsx";

const AT_A_TIME = 100;

/** @param {{labels: Label[], rows: Map<string, SearchHit>, onOpen: (id: string) => void}} props */
export function Notes({ labels, rows, onOpen }) {
  const [search, setSearch] = useState("");
  const [ticked, setTicked] = useState(/** @type {string[]} */ ([]));
  const [typed, setTyped] = useState("");
  const [most, setMost] = useState(AT_A_TIME);
  const offers = useId();
  const noted = labels.filter(({ label, note, tags }) => note || tags?.length || label === "fail");
  if (!noted.length) return <p class="quiet">Your notes appear here. Press C while you label.</p>;

  const words = search.toLowerCase().split(/\s+/);
  const listed = noted.filter(({ note = "", tags = [] }) =>
    words.every((word) => `${note} ${tags}`.toLowerCase().includes(word)),
  );
  // A tick that the search has put out of sight does not count.
  const chosen = listed.filter((one) => ticked.includes(keyOf(one)));
  const tag = tagsIn(typed).join(" ");
  /** @param {boolean} on */
  function apply(on) {
    setTag(chosen, tag, on);
    setTicked([]);
  }
  return (
    <section aria-label="Your notes">
      <h2>Your notes</h2>
      <div class="fields">
        <label class="field">
          Find in notes and tags
          <input
            type="search"
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
        </label>
        <label class="field">
          Tag
          <input
            type="text"
            list={offers}
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </label>
        <datalist id={offers}>
          {tagsOn(labels).map(({ name }) => (
            <option key={name} value={name} />
          ))}
        </datalist>
      </div>
      <div class="actions">
        <Checkbox
          label={`Tick all ${listed.length}`}
          checked={chosen.length > 0 && chosen.length === listed.length}
          onChange={(on) => setTicked(on ? listed.map(keyOf) : [])}
        />
        <button type="button" disabled={!tag || !chosen.length} onClick={() => apply(true)}>
          Tag the ticked rows
        </button>
        <button type="button" disabled={!tag || !chosen.length} onClick={() => apply(false)}>
          Untag them
        </button>
      </div>
      <ul class="noted">
        {listed.slice(0, most).map((one) => (
          <li key={keyOf(one)}>
            <Checkbox
              label={`${one.author && `${one.author}: `}${one.note || "No note"}`}
              checked={ticked.includes(keyOf(one))}
              onChange={(on) =>
                setTicked(on ? [...ticked, keyOf(one)] : ticked.filter((key) => key !== keyOf(one)))
              }
            />
            <b>{one.tags?.join(", ")}</b>
            <button type="button" class="link" onClick={() => onOpen(one.row)}>
              {rows.get(one.row)?.gist || rows.get(one.row)?.name}
            </button>
          </li>
        ))}
      </ul>
      {listed.length > most && (
        <button type="button" onClick={() => setMost(most + AT_A_TIME)}>
          Show more of the {listed.length}
        </button>
      )}
    </section>
  );
}
