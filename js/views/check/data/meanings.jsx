/** Each rater's values as they are counted, with its own flip, order, scale and threshold. */

/** @import { ColumnValues, ShownValue } from "../../../engine/protocol/check" */
/** @import { Workspace } from "../../../workspace/format.js" */
import { useState } from "preact/hooks";
import { withCommas } from "../../../numbers.js";
import { chooseForRater, setMeaning, setThreshold } from "../../../workspace/columns.js";
import { entryOf } from "../../../workspace/edits.js";
import { raterOf } from "../../../workspace/recipe.js";
import { Checkbox, Select } from "../../shared/controls.jsx";
import { NumberField } from "../../shared/number-field.jsx";
import { Breakable } from "./name-list.jsx";
import { TextField } from "./text-field.jsx";

/** @type {[string, string][]} */
const MEANINGS = [
  ["pass", "worked"],
  ["fail", "didn't work"],
  ["own", "its own verdict"],
  ["missing", "missing"],
];
const PAIR = { a: "A is better", b: "B is better", tie: "a tie" };
const SAME = "same:";

/** @param {{columns: ColumnValues[], workspace: Workspace, criteria?: boolean}} props */
export function Meanings({ columns, workspace, criteria = false }) {
  const [naming, setNaming] = useState(false);
  const named = criteria && (naming || columns.some(({ criterion }) => criterion));
  const words = columns.flatMap((column) => {
    const { same = {} } = raterOf(workspace.choices, column.rater);
    return column.values.filter(({ label, counted }) => counted === "own" && !entryOf(same, label));
  });
  const spellings = new Map(words.map(({ label, spelling }) => [label, spelling]));
  return (
    <>
      <div class="raters">
        {columns.map((column) => (
          <Rater key={column.rater} {...{ column, spellings, workspace, named }} />
        ))}
      </div>
      {criteria && !named && columns.length > 2 && (
        <p class="hint">
          Do they rate different things, such as tone and accuracy?{" "}
          <button type="button" class="link" onClick={() => setNaming(true)}>
            Name each one's criterion
          </button>
        </p>
      )}
    </>
  );
}

/** @param {{column: ColumnValues, spellings: Map<string, string>, workspace: Workspace,
 *   named: boolean}} props */
function Rater({ column, spellings, workspace, named }) {
  const { name, values, summary, empty, flipped, author } = column;
  const own = raterOf(workspace.choices, column.rater);
  return (
    <section class="rater" aria-label={`Values of ${name}`}>
      <div class="file-head">
        <h3>
          <Breakable name={name} />
        </h3>
        {author ? (
          <span class="quiet">labelled on this page</span>
        ) : (
          <button
            type="button"
            class="link"
            aria-pressed={flipped}
            onClick={() => chooseForRater(column, { flip: own.flip ? null : true })}
          >
            {flipped ? "Flipped" : "Flip"}
            <span class="unseen"> {name}</span>
          </button>
        )}
      </div>
      <ul>
        {values.map((value) => (
          <Value
            key={value.label}
            {...{ column, value, spellings }}
            twin={entryOf(own.same ?? {}, value.label)}
          />
        ))}
      </ul>
      {(summary || empty > 0) && (
        <p class="hint">
          {summary && `${summary}. `}
          {empty > 0 && `${withCommas(empty)} with no rating.`}
        </p>
      )}
      <Scale column={column} />
      {own.rescale && (
        <Checkbox
          label="Its grades are brought to the people's scale"
          checked
          onChange={() => chooseForRater(column, { rescale: null, threshold: null })}
        />
      )}
      {named && !author && column.names_slot === null && (
        <div class="fields">
          <TextField
            label={`Criterion of ${name}`}
            placeholder="What it rates"
            value={column.criterion}
            onChange={(text) => chooseForRater(column, { criterion: text.trim() || null })}
          />
        </div>
      )}
      {column.names_slot !== null && (
        <Checkbox
          label="It names the slot that won, not the output"
          checked={own.names_slot ?? column.names_slot}
          onChange={(names_slot) => chooseForRater(column, { names_slot })}
        />
      )}
    </section>
  );
}

/**
 * @param {object} props
 * @param {ColumnValues} props.column
 * @param {ShownValue} props.value
 * @param {Map<string, string>} props.spellings The labels that it could be another spelling of.
 * @param {string | undefined} props.twin The one that it is.
 */
function Value({ column, value: { label, spelling, rows, counted, cut, pair }, spellings, twin }) {
  const others = new Map(counted === "own" ? spellings : []);
  others.delete(label);
  if (twin && !others.has(twin)) others.set(twin, twin);
  const isGrade = counted === "grade" || column.order.includes(label) || /^-?[\d.]+$/.test(label);
  const grade = cut ? `a grade: ${cut === "pass" ? "worked" : "didn't work"}` : "a grade";
  /** @type {[string, string][]} */
  const meanings = MEANINGS.map(([to, words]) => [to, to === "own" && pair ? PAIR[pair] : words]);
  return (
    <li>
      <span>{spelling}</span>
      <span class="quiet">{withCommas(rows)}</span>
      <Select
        label={`Meaning of ${spelling} in ${column.name}`}
        hideLabel
        value={twin ? SAME + twin : counted}
        options={[
          ...(isGrade ? [/** @type {[string, string]} */ (["grade", grade])] : []),
          ...meanings,
          ...[...others].map(
            ([other, spelt]) =>
              /** @type {[string, string]} */ ([SAME + other, `same as ${spelt}`]),
          ),
        ]}
        onChange={(chosen) =>
          setMeaning(
            column,
            label,
            chosen.startsWith(SAME)
              ? { same: chosen.slice(SAME.length) }
              : { counted: /** @type {ShownValue["counted"]} */ (chosen) },
          )
        }
      />
    </li>
  );
}

/** @param {{column: ColumnValues}} props */
function Scale({ column }) {
  const { values, order, scale, threshold } = column;
  const hasWords = order.length > 0 || values.filter(({ counted }) => counted === "own").length > 1;

  /** @param {string} text */
  function setOrder(text) {
    const words = text
      .split(",")
      .map((word) => word.trim())
      .filter(Boolean);
    if (words.length === 1) return "Give two words or more, with commas between them.";
    // A threshold is a place in the order, so it does not outlast it.
    return chooseForRater(column, { order: words.length ? words : null, threshold: null });
  }
  /** @param {string} text */
  function setEnds(text) {
    if (!text.trim()) return chooseForRater(column, { scale: null });
    const [low, high] =
      /^\s*(-?[\d.]+)\s*(?:to|-|–|,)\s*(-?[\d.]+)\s*$/.exec(text)?.slice(1).map(Number) ?? [];
    if (!(Number(low) < Number(high))) return "Give the lowest and the highest, as in 1 to 5.";
    return chooseForRater(column, { scale: [low, high] });
  }
  if (!hasWords && !scale) return null;
  return (
    <div class="fields">
      {hasWords && (
        <TextField
          label="If these words are a scale, list them from lowest to highest"
          placeholder="low, medium, high"
          value={order.join(", ")}
          onChange={setOrder}
        />
      )}
      {scale && order.length === 0 && (
        <>
          <TextField
            label="Scale"
            placeholder="1 to 5"
            value={scale.join(" to ")}
            onChange={setEnds}
          />
          <NumberField
            label="Threshold"
            placeholder="None"
            value={threshold ?? undefined}
            min={scale[0]}
            max={scale[1]}
            onChange={(to) => setThreshold([column], to)}
          />
        </>
      )}
      {order.length > 0 && (
        <Select
          label="Worked from"
          value={threshold === null ? "" : String(threshold)}
          options={[
            ["", "No pass mark"],
            ...order.map((word, at) => /** @type {[string, string]} */ ([String(at + 1), word])),
          ]}
          onChange={(at) => setThreshold([column], at ? Number(at) : undefined)}
        />
      )}
    </div>
  );
}
