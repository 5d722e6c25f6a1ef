/** Which columns are the people's and which the judges'. A likely one is taken in one press. */

/** @import { ShownReading, ShownColumn } from "../../../engine/protocol/check" */
/** @import { Side as SideName } from "../../../workspace/columns.js" */
import { useMemo } from "preact/hooks";
import { setFamily, setRole, setSide } from "../../../workspace/columns.js";
import { Select } from "../../shared/controls.jsx";
import { Breakable } from "./name-list.jsx";
import { Versions } from "./versions.jsx";

const WORDS = {
  human: { label: "Human label", noun: "human label" },
  judge: { label: "Judge's verdict", noun: "judge" },
};
const MOST_OFFERED = 8;
const [NONE, SEVERAL] = ["\0none", "\0several"];

/** @param {{reading: ShownReading}} props */
export function Sides({ reading }) {
  return (
    <div class="sides">
      <Side side="human" reading={reading} />
      <Side side="judge" reading={reading} />
      <Versions reading={reading} />
    </div>
  );
}

/** @param {{side: SideName, reading: ShownReading}} props */
function Side({ side, reading }) {
  const { columns } = reading;
  const { label, noun } = WORDS[side];
  // The offers stay where they are while the user presses them.
  const order = useMemo(() => {
    const ranks = columns.map(({ role, likely }) => (role === side ? 1e6 : likely[side]));
    return [...columns.keys()].sort((a, b) => (ranks[b] ?? 0) - (ranks[a] ?? 0));
  }, [JSON.stringify(columns.map(({ name }) => name))]);
  const ranked = order.flatMap((at) => columns[at] ?? []);
  const taken = columns.filter(({ role }) => role === side);
  const offered = ranked.filter(
    (one, at) => one.role === side || (at < MOST_OFFERED && one.likely[side] > 0),
  );
  /** @type {[string, string][]} */
  const options = ranked.map((one) => [String(columns.indexOf(one)), one.name || "(no name)"]);
  if (taken.length > 1) options.unshift([SEVERAL, `${taken.length} columns`]);
  const families = familiesOf(ranked);
  for (const [name, { length }] of families) options.push([name, `All ${length} of ${name}`]);
  /** @param {string} chosen */
  function take(chosen) {
    const family = families.get(chosen);
    if (family) setFamily(reading, side, family);
    else setSide(reading, side, columns[Number(chosen)]);
  }
  const [only] = taken;
  return (
    <div class={`side role-${side}`}>
      <Select
        label={label}
        value={taken.length > 1 ? SEVERAL : only ? String(columns.indexOf(only)) : NONE}
        options={[...options, [NONE, "None of these"]]}
        onChange={take}
      />
      {offered.length > 0 && columns.filter((one) => one.likely[side] > 0).length > 2 && (
        <ul class="offers">
          {offered.slice(0, 3 * MOST_OFFERED).map((column) => {
            const has = column.role === side;
            return (
              <li key={columns.indexOf(column)} class={has ? "taken" : ""}>
                <button
                  type="button"
                  aria-label={`Only ${column.name} as the ${noun}`}
                  title={`Only this as the ${noun}`}
                  onClick={() => setSide(reading, side, column)}
                >
                  <Breakable name={column.name} />
                </button>
                <button
                  type="button"
                  aria-label={`${has ? "Drop" : "Add"} ${column.name} as a ${noun}`}
                  title={has ? "Leave this out" : "This one too"}
                  onClick={() => setRole(reading, column, has ? "none" : side)}
                >
                  {has ? "×" : "+"}
                </button>
              </li>
            );
          })}
        </ul>
      )}
    </div>
  );
}

/** Columns whose names differ only in their numbers, as a crowd's do. @param {ShownColumn[]} columns */
function familiesOf(columns) {
  /** @type {Map<string, ShownColumn[]>} */
  const found = new Map();
  for (const column of columns.filter(({ role }) => role !== "id")) {
    const name = column.name.replace(/\d+/g, "#");
    if (name !== column.name) found.set(name, [...(found.get(name) ?? []), column]);
  }
  return new Map([...found].filter(([, { length }]) => length > 2));
}
