/** The ways of making other rows and columns of a file's lines. */

/** @import { FileProps } from "./files.jsx" */
import { useState } from "preact/hooks";
import { withCommas } from "../../../numbers.js";
import { ask } from "../../../workspace/ask.js";
import { setForTable, setShape, takeOffer } from "../../../workspace/tables.js";
import { Checkbox, Select } from "../../shared/controls.jsx";
import { useCall } from "../../shared/use-call.js";
import { NameList, optionsOf, Setting, Tags } from "./name-list.jsx";
import { TextField } from "./text-field.jsx";

const NO_PIVOT = { rater: "", criterion: "", label: [] };

/** @param {FileProps} props */
export function Reshaping(props) {
  const { reading, at, entry } = props;
  const parts = entry.parts ?? [];
  /** @param {string[]} paths */
  const setParts = (paths) =>
    setForTable(reading, at, "Other parts of the cells are columns.", { parts: paths });
  return (
    <>
      <Where {...props} />
      <Each {...props} />
      <Long {...props} />
      <Setting title="A part of a cell" hint="A path into JSON or a list becomes a column.">
        <Tags names={parts} onRemove={(path) => setParts(parts.filter((one) => one !== path))} />
        <TextField
          label="Add a path"
          placeholder="judgments.0.decision"
          value=""
          onChange={(path) => (path.trim() ? setParts([...parts, path.trim()]) : undefined)}
        />
      </Setting>
    </>
  );
}

/** @param {FileProps} props @param {string[]} each */
function setEach({ reading, at }, each) {
  const text = each.length ? `Each item of “${each[0]}” is now a row.` : "Each line is now a row.";
  setShape(reading, at, text, { each });
}

/** How the file is reshaped, in words, and the way back to its lines. @param {FileProps} props */
export function Shape({ reading, at, source, entry }) {
  if (!source.shape) return null;
  const undone = entry.label ? NO_PIVOT : entry.each && { each: [] };
  return (
    <p class="quiet shape">
      {source.shape}{" "}
      {undone && (
        <button
          type="button"
          class="link"
          onClick={() => setShape(reading, at, "Each line is now a row.", undone)}
        >
          Keep each line as a row
        </button>
      )}
    </p>
  );
}

/** The answer "no" to a doubt about reshaping, where only one file can be meant.
 * @param {{code: string, reading: FileProps["reading"], busy: boolean}} props */
export function ShapeAnswer({ code, reading, busy }) {
  if (code !== "long" && code !== "each") return null;
  const [at, other] = reading.recipe.sources.flatMap((entry, place) =>
    (code === "long" ? entry.label : entry.each) ? [place] : [],
  );
  if (at === undefined || other !== undefined) return null;
  const undone = code === "long" ? NO_PIVOT : { each: [] };
  return (
    <>
      {" "}
      <button
        type="button"
        class="link"
        disabled={busy}
        onClick={() => setShape(reading, at, "Each line is now a row.", undone)}
      >
        No, each line is a row
      </button>
    </>
  );
}

/** The likely ways to make a row of each item.
 * @param {FileProps & {brief?: boolean}} props `brief` offers only the likeliest. */
export function EachOffers({ brief = false, ...props }) {
  const taken = props.entry.each ?? [];
  const others = props.source.each.filter(({ patterns }) => !taken.includes(patterns[0] ?? ""));
  // Where no ratings were found, any of the ways may bring some.
  const few = brief && props.reading.recipe.raters.length > 0;
  const offers = few ? others.filter(({ patterns }) => patterns[1]).slice(0, 2) : others;
  if (!offers.length || (brief && taken.length)) return null;
  return (
    <div class="each-offers">
      {offers.map(({ title, patterns }) => (
        <button
          key={String(patterns)}
          type="button"
          title={patterns.join(", ")}
          onClick={() => takeOffer(props.reading, props.at, title)}
        >
          One row for each {title}
        </button>
      ))}
    </div>
  );
}

/** @param {FileProps} props */
function Each(props) {
  const each = props.entry.each ?? [];
  return (
    <Setting
      title="One row for each item"
      hint="A * stands for each item of a list, key of an object or part of a column's name."
    >
      <Tags
        names={each}
        onRemove={(gone) =>
          setEach(
            props,
            each.filter((one) => one !== gone),
          )
        }
      />
      <EachOffers {...props} />
      <TextField
        label="Add a pattern"
        placeholder="requirements.*.satisfied"
        value=""
        onChange={(text) => {
          if (!text.trim()) return undefined;
          if (!text.includes("*")) return "Give a name or a path with a * in it.";
          return setEach(props, [...new Set([...each, text.trim()])]);
        }}
      />
    </Setting>
  );
}

/** @param {FileProps} props */
function Where({ reading, at, source, entry }) {
  const where = entry.where ?? {};
  const [column, setColumn] = useState(Object.keys(where)[0] ?? "");
  const { result, error } = useCall(
    async (lane) => (column ? ask("check.values", { source: at, column }, { lane }) : []),
    [column, String(source.columns)],
  );
  const kept = new Map(Object.entries(where));
  /** @param {string} name @param {string[]} values */
  function keep(name, values) {
    const next = [...new Map(kept).set(name, values)].filter(([, own]) => own.length);
    setForTable(reading, at, "Other rows are kept.", { where: Object.fromEntries(next) });
  }
  const rules = [...kept].flatMap(([name, values]) =>
    values.map((value) => ({ name, value, text: `${name} = ${value}` })),
  );
  const own = kept.get(column) ?? [];
  /** @type {[string, string][]} */
  const values = (result ?? []).flatMap(({ value, rows }, place) =>
    own.includes(value) ? [] : [[`${place}`, `${value || "(empty)"} (${withCommas(rows)})`]],
  );
  return (
    <Setting title="Only some rows" hint="Keep those that have a value, such as one task's.">
      <Tags
        names={rules.map(({ text }) => text)}
        onRemove={(text) => {
          const { name = "", value } = rules.find((rule) => rule.text === text) ?? {};
          keep(name, kept.get(name)?.filter((one) => one !== value) ?? []);
        }}
      />
      <div class="fields">
        <Select
          label="Keep rows by"
          value={column}
          options={[["", "Choose a column"], ...optionsOf(source.columns)]}
          onChange={setColumn}
        />
        {column && (
          <Select
            label="Value to keep"
            value=""
            options={[["", own.length ? "or…" : "Choose a value"], ...values]}
            onChange={(place) => keep(column, [...own, result?.[Number(place)]?.value ?? ""])}
          />
        )}
      </div>
      {error && <p class="hint">{error}</p>}
    </Setting>
  );
}

/** @param {FileProps} props */
function Long({ reading, at, source, entry }) {
  const { rater = "", criterion = "", label = [], merge = false } = entry;
  /** @type {[string, string][]} */
  const options = [["", "None"], ...optionsOf(source.columns)];
  /** @param {Parameters<typeof setShape>[3]} change */
  function pivot(change) {
    const next = { rater, criterion, label, ...change };
    const text = "The lines are gathered in another way.";
    const off = change.label ? !change.label.length : !next.rater && !next.criterion;
    if (off) return setShape(reading, at, text, NO_PIVOT);
    // A rating column that the user has not named yet is proposed.
    const { label: named, ...who } = next;
    return setShape(reading, at, text, named.length ? next : who);
  }
  return (
    <Setting
      title="One rating a line"
      hint="The lines of one id become one row, with a column for each rater and criterion."
    >
      <div class="fields">
        <Select
          label="Rater column"
          value={rater}
          options={options}
          onChange={(to) => pivot({ rater: to })}
        />
        <Select
          label="Criterion column"
          value={criterion}
          options={options}
          onChange={(to) => pivot({ criterion: to })}
        />
        <NameList
          label="Rating column"
          names={label}
          choices={source.columns}
          none="None"
          onChange={(to) => pivot({ label: to })}
        />
      </div>
      {!label.length && Boolean(entry.id?.length) && (
        <Checkbox
          label="One row for each id, with the same columns"
          checked={merge}
          onChange={(on) =>
            setForTable(reading, at, `Each ${on ? "id" : "line"} is now a row.`, { merge: on })
          }
        />
      )}
    </Setting>
  );
}
