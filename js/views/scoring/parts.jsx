/** Small pieces that both calculators use. */

/** @import { ComponentChildren } from "preact" */
/** @import { Note } from "../../engine/protocol/check" */
/** @import { Explained, FieldProblem } from "../../engine/protocol/scoring" */
import { useEffect, useRef } from "preact/hooks";
import { engine } from "../../engine/bridge.js";
import { withCommas } from "../../numbers.js";
import { Alert } from "../shared/controls.jsx";
import { askUser } from "../shared/dialog.jsx";
import { announce } from "../shared/status.jsx";
import { useCall } from "../shared/use-call.js";

/**
 * @typedef {Record<string, string>} Form
 *
 * @typedef {object} Editing A form's boxes, by the name of their column in a table.
 * @property {Form} form
 * @property {(field: string, text: string) => void} set
 * @property {FieldProblem | null | undefined} problem
 */

export const PAGE_ROWS = 25;

/** @type {EngineCalls["scoring.methods"]["result"] | undefined} */
let knownMethods;

/** The benches, signals, weights and formulas, as the scorers have them. */
export function useMethods() {
  const { result } = useCall((lane) => engine.call("scoring.methods", {}, { lane }), []);
  knownMethods = result ?? knownMethods;
  return knownMethods;
}

/** Say a result aloud when it changes, but not when it first appears. @param {string} [text] */
export function useAnnounced(text) {
  const before = useRef(text);
  useEffect(() => {
    if (text && before.current !== undefined && text !== before.current) announce(text);
    before.current = text ?? before.current;
  }, [text]);
}

/** @param {boolean} hasWork @param {string} what @param {string} answer */
export async function mayLose(hasWork, what, answer) {
  const text = "What you have entered there will be lost.";
  return !hasWork || (await askUser(`${answer} ${what}?`, text, [answer])) !== "";
}

/**
 * A text box, since a number box would pass off a slip of the finger as an empty one.
 * @param {object} props
 * @param {Editing} props.editing
 * @param {string} props.field
 * @param {string} props.label
 * @param {string} [props.placeholder]
 * @param {boolean} [props.whole]
 * @param {string} [props.id]
 */
export function NumberBox({ editing, field, label, placeholder, whole = false, id }) {
  const { form, set, problem } = editing;
  const invalid = problem?.field === field;
  return (
    <input
      id={id}
      type="text"
      class="number-box"
      inputMode={whole ? "numeric" : "decimal"}
      autocomplete="off"
      spellcheck={false}
      aria-label={label}
      aria-invalid={invalid}
      aria-describedby={invalid ? `problem-${field}` : undefined}
      placeholder={placeholder}
      value={form[field] ?? ""}
      onInput={(event) => set(field, event.currentTarget.value)}
    />
  );
}

/** @param {{problem: FieldProblem | null | undefined}} props */
export function FormProblem({ problem }) {
  return problem ? (
    <Alert>
      <p id={`problem-${problem.field}`}>{problem.message}</p>
    </Alert>
  ) : null;
}

/** @param {{notes: Note[]}} props */
export function Notes({ notes }) {
  return (
    <>
      {notes.map(({ code, text }) => (
        <p key={text} class={["on-edge", "light-lawsuit"].includes(code) ? "notice" : "hint"}>
          {text}
        </p>
      ))}
    </>
  );
}

/** A table's head. `digits` are set flush right, `wide` is dropped on a phone, and a
 * false name is no column.
 * @param {{names: (string | false)[], digits: string[], wide?: string}} props */
export function Heads({ names, digits, wide }) {
  /** @param {string} name */
  const style = (name) => (digits.includes(name) ? "digits" : name === wide ? "when-wide" : "");
  return (
    <thead>
      <tr>
        {names.map(
          (name) =>
            name && (
              <th key={name} scope="col" class={style(name)}>
                {name}
              </th>
            ),
        )}
      </tr>
    </thead>
  );
}

/** A row's name, which opens it. On a phone its label stands beneath, in place of a column.
 * @param {{name: string, label: string, chosen: boolean, onChoose: () => void}} props */
export function RowChoice({ name, label, chosen, onChoose }) {
  return (
    <th scope="row">
      <button type="button" class="link" aria-pressed={chosen} onClick={onChoose}>
        {name}
      </button>
      <span class="aside when-narrow">{label}</span>
    </th>
  );
}

/** @param {number} share */
function width(share) {
  return { width: `${share * 100}%` };
}

/** A cell with a bar to the left or the right of a middle line.
 * @param {{length: number, text: string}} props */
export function TwoWayCell({ length, text }) {
  return (
    <td class="digits points">
      <span class="with-bar">
        <span class="two-way" aria-hidden="true">
          <span class={length < 0 ? "left" : "right"} style={width(Math.abs(length) / 2)} />
        </span>
        <span>{text}</span>
      </span>
    </td>
  );
}

/** A cell with a bar of its part, inside the most that it could be.
 * @param {{room?: number, filled?: number, text?: string}} props */
export function PartCell({ room = 0, filled = 0, text }) {
  return (
    <td class="digits points">
      <span class="with-bar">
        <span class="part-bar" aria-hidden="true">
          <span style={width(room)} />
          <span style={width(filled)} />
        </span>
        <span>{text}</span>
      </span>
    </td>
  );
}

/** @param {{what: string, start: number, total: number, onTurn: (start: number) => void}} props */
export function Pages({ what, start, total, onTurn }) {
  if (total <= PAGE_ROWS) return null;
  const end = Math.min(start + PAGE_ROWS, total);
  /** A disabled button would drop the keyboard's focus. @param {string} words @param {number} to */
  const turn = (words, to) => {
    const possible = to >= 0 && to < total;
    return (
      <button type="button" aria-disabled={!possible} onClick={() => possible && onTurn(to)}>
        {words} {what}
      </button>
    );
  };
  const [first, last, all] = [start + 1, end, total].map(withCommas);
  return (
    <div class="actions">
      {turn("Previous", start - PAGE_ROWS)}
      {turn("Next", end)}
      <span class="hint">
        {first} to {last} of {all}
      </span>
    </div>
  );
}

/** @param {{title: string, method: Explained, children?: ComponentChildren}} props */
export function Method({ title, method, children }) {
  return (
    <details class="fold">
      <summary>{title}</summary>
      <pre>{method.formula}</pre>
      {method.remarks.map((remark) => (
        <p key={remark}>{remark}</p>
      ))}
      {children}
    </details>
  );
}

/** Take the reader and the keyboard to a part of the page. @param {string} id */
export function goTo(id) {
  const target = document.getElementById(id);
  target?.focus({ preventScroll: true });
  target?.scrollIntoView({ block: "start" });
}
