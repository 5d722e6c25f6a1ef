/** Where three numbers say which of two outputs won: which number says what, for all raters. */

/** @import { ColumnValues } from "../../../engine/protocol/check" */
import { useRef } from "preact/hooks";
import { mend } from "../../../workspace/columns.js";
import { Select } from "../../shared/controls.jsx";

const WORDS = { a: "A", b: "B", tie: "a tie" };
/** @type {(keyof typeof WORDS)[][]} */
const ORDERS = [
  ["a", "b", "tie"],
  ["a", "tie", "b"],
  ["tie", "a", "b"],
  ["b", "a", "tie"],
  ["b", "tie", "a"],
  ["tie", "b", "a"],
];

/** @param {{columns: ColumnValues[]}} props */
export function PairCodes({ columns }) {
  const values = columns.flatMap(({ values }) => values.filter((one) => one.counted !== "missing"));
  const coded = new Map(values.flatMap(({ label, pair }) => (pair ? [[label, pair]] : [])));
  const codes = [...new Set(values.map(({ label }) => label))].sort((a, b) => +a - +b);
  // It stays once the user has called them grades, as they may change their mind.
  const wasCoded = useRef(false);
  wasCoded.current ||= coded.size > 0;
  const areCodes = codes.length === 3 && codes.every((code) => /^-?\d+$/.test(code));
  if (!wasCoded.current || !areCodes) return null;

  /** @param {string} chosen */
  function recode(chosen) {
    const verdicts = chosen ? chosen.split(",") : [];
    const same = Object.fromEntries(codes.map((code, at) => [code, verdicts[at] ?? null]));
    mend(columns.map(({ rater }) => ({ rater, choices: { same } })));
  }
  /** @type {[string, string][]} */
  const options = ORDERS.map((order) => [
    String(order),
    order.map((verdict, at) => `${codes[at]} is ${WORDS[verdict]}`).join(", "),
  ]);
  return (
    <Select
      label="Which output won"
      value={coded.size ? String(codes.map((code) => coded.get(code))) : ""}
      options={[...options, ["", "Neither: these are grades"]]}
      onChange={recode}
    />
  );
}
