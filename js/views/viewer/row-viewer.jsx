/** A row's fields, whole. It needs neither the engine nor the workspace, so a packet can hold it. */

/** @import { ComponentChildren } from "preact" */
/** @import { Field } from "./arrange.js" */
import { useContext, useMemo, useState } from "preact/hooks";
import { arrange, isBackground } from "./arrange.js";
import { Fold, Still } from "./fold.jsx";
import { Verbatim } from "./markdown.jsx";
import { EveryTurn } from "./turns.jsx";
import { Value } from "./value.jsx";
import { firstWords } from "./values.js";

// Only a text with one of these can look other than as it was written.
const MARKED = /[*_`[{|#>~]|^\s*(-|\+|\d+[.)])\s/m;

/**
 * @param {object} props
 * @param {Field[]} props.fields
 * @param {boolean} [props.everyTurn] The middle of a long conversation is not folded.
 * @param {boolean} [props.plain] Each field has a line of its own, however short it is.
 */
export function RowViewer({ fields, everyTurn = false, plain = false }) {
  const { chips, lines } = useMemo(
    () => (plain ? { chips: [], lines: fields.map((field) => [field]) } : arrange(fields)),
    [fields, plain],
  );
  return (
    <EveryTurn.Provider value={everyTurn}>
      <div class="viewer">
        {chips.length > 0 && (
          <dl class="facts">
            {chips.map(({ header, text }, at) => (
              <div key={at}>
                <dt>{header}</dt>
                <dd dir="auto">{text}</dd>
              </div>
            ))}
          </dl>
        )}
        {lines.map((line, at) => {
          const shown = line.map((field, side) => <Named key={`${at} ${side}`} field={field} />);
          return line.length > 1 ? <SideBySide key={at}>{shown}</SideBySide> : shown;
        })}
      </div>
    </EveryTurn.Provider>
  );
}

/** Two things beside each other where there is room. @param {{children: ComponentChildren}} props */
function SideBySide({ children }) {
  return <div class="side-by-side">{children}</div>;
}

/** @param {{field: Field}} props */
function Named({ field }) {
  const { header, text } = field;
  const [written, setWritten] = useState(false);
  const still = useContext(Still);
  if (isBackground(field)) {
    return (
      <Fold title={header} preview={firstWords(text)}>
        {() => <Value value={text} exact />}
      </Fold>
    );
  }
  return (
    <div class="named">
      <p class="field-name">
        <span>{header}</span>
        {!still && MARKED.test(text) && (
          <button
            type="button"
            class="link"
            aria-label={`${written ? "Formatted" : "As written"}: ${header}`}
            onClick={() => setWritten(!written)}
          >
            {written ? "Formatted" : "As written"}
          </button>
        )}
      </p>
      {written ? <Verbatim text={text} /> : <Value value={text} />}
    </div>
  );
}
