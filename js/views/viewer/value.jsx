/** Any value, in the form that reads best: turns, a tree or Markdown. */

/** @import { JSX } from "preact" */
import { useMemo } from "preact/hooks";
import { withCommas } from "../../numbers.js";
import { turnsOf } from "./conversation.js";
import { Fold } from "./fold.jsx";
import { Markdown, Verbatim } from "./markdown.jsx";
import { Turns } from "./turns.jsx";
import { hasBranches, leafText, opened, previewOf } from "./values.js";

const LEVELS_OPEN = 2;
const LONGEST_OPEN = 12;
// A longer list is drawn in folded runs of this many.
const RUN = 100;
// A saved report draws every level at once, and a browser nests only so far.
const DEEPEST = 30;

/** `exact` is for what a program wrote or read, which is never taken for turns or for Markdown.
 * @param {{value: unknown, depth?: number, exact?: boolean}} props @returns {JSX.Element} */
export function Value({ value: given, depth = 0, exact = false }) {
  const value = useMemo(() => opened(given), [given]);
  const turns = useMemo(() => (exact ? null : turnsOf(value)), [value, exact]);
  if (depth > DEEPEST)
    return <pre>{typeof given === "string" ? given : JSON.stringify(given)}</pre>;
  if (turns)
    return (
      <Turns
        turns={turns}
        draw={(part, exact) => <Value value={part} depth={depth} exact={exact} />}
      />
    );
  if (typeof value === "string" && value)
    return exact ? <Verbatim text={value} /> : <Markdown text={value} />;
  if (!hasBranches(value)) return <code class="plain-value">{leafText(value)}</code>;
  const listed = Array.isArray(value);
  /** @type {[string, unknown][]} */
  const entries = listed ? value.map((item, at) => [String(at + 1), item]) : Object.entries(value);
  return <Tree entries={entries} depth={depth} exact={exact} />;
}

/** @param {{entries: [string, unknown][], depth: number, exact: boolean}} props @returns {JSX.Element} */
function Tree({ entries, depth, exact }) {
  if (entries.length > RUN) {
    const size = RUN * Math.ceil(entries.length / RUN ** 2);
    const starts = Array.from({ length: Math.ceil(entries.length / size) }, (_, at) => at * size);
    return (
      <>
        {starts.map((start) => (
          <Fold key={start} title={runTitle(start, Math.min(start + size, entries.length))}>
            {() => (
              <Tree entries={entries.slice(start, start + size)} depth={depth} exact={exact} />
            )}
          </Fold>
        ))}
      </>
    );
  }
  return (
    <ul class="tree">
      {entries.map(([name, value]) => (
        <Branch key={name} name={name} given={value} depth={depth + 1} exact={exact} />
      ))}
    </ul>
  );
}

/** @param {{name: string, given: unknown, depth: number, exact: boolean}} props */
function Branch({ name, given, depth, exact }) {
  const value = useMemo(() => opened(given), [given]);
  const title = <span class="tree-key">{name || '""'}</span>;
  if (!hasBranches(value)) {
    const oneLine = typeof value === "string" && value !== "" && !value.includes("\n");
    return (
      <li class="leaf">
        {title}{" "}
        {oneLine ? (
          <span dir="auto">{value}</span>
        ) : (
          <Value value={value} depth={depth} exact={exact} />
        )}
      </li>
    );
  }
  const short = Object.keys(value).length <= LONGEST_OPEN;
  const open = depth <= LEVELS_OPEN && (short || turnsOf(value) !== null);
  return (
    <li>
      <Fold title={title} preview={previewOf(value)} open={open}>
        {() => <Value value={value} depth={depth} exact={exact} />}
      </Fold>
    </li>
  );
}

/** @param {number} start @param {number} end */
function runTitle(start, end) {
  return `${withCommas(start + 1)} to ${withCommas(end)}`;
}
