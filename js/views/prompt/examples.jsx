/** The examples of each kind: rows picked in the checker, then those typed here. */

/** @import { Advice, Draft, GivenExample, PickedText } from "../../engine/protocol/prompt" */
import { useState } from "preact/hooks";
import { ask } from "../../workspace/ask.js";
import { pickExample } from "../../workspace/edits.js";
import { changeExample, changePrompt } from "../../workspace/prompt.js";
import { useWorkspace } from "../../workspace/store.js";
import { Alert, Scroller } from "../shared/controls.jsx";
import { RowViewer } from "../viewer/row-viewer.jsx";
import { AdviceList } from "./advice.jsx";
import { useFocusAfterDraw } from "./use-focus.js";

/** @typedef {{verdict: GivenExample["verdict"], title: string, kind: string}} Kind */

/** @type {Kind[]} */
const FOR_ONE = [
  { verdict: "pass", title: "Worked", kind: "that worked" },
  { verdict: "fail", title: "Didn't work", kind: "that didn't work" },
];
/** @type {Kind[]} */
const FOR_PAIRS = [
  { verdict: "A", title: "A is better", kind: "where A is better" },
  { verdict: "B", title: "B is better", kind: "where B is better" },
  { verdict: "tie", title: "A tie", kind: "of a tie" },
];

/** @param {{draft: Draft, picked: PickedText[], advice: Advice[]}} props */
export function Examples({ draft, picked, advice }) {
  const focus = useFocusAfterDraw();

  /** @param {GivenExample["verdict"]} verdict @param {number} number */
  const add = (verdict, number) => {
    focus(`example-${verdict}-${number}`);
    changePrompt((now) => ({ examples: [...now.examples, { verdict, text: "", reason: "" }] }));
  };

  return (
    <section aria-labelledby="examples-title">
      <h2 id="examples-title">Examples</h2>
      {draft.pair ? (
        <p class="quiet">Two or three pairs of each kind: the input, then outputs A and B.</p>
      ) : (
        <p class="quiet">
          Two or three whole results of each kind, as the judge will see them. You can also pick
          them among your <a href="#check/rows">rows</a>.
        </p>
      )}
      <div class="prompt-examples">
        {(draft.pair ? FOR_PAIRS : FOR_ONE).map(({ verdict, title, kind }) => {
          const own = draft.examples.filter((example) => example.verdict === verdict);
          /** @param {GivenExample} old @param {GivenExample | null} next */
          const replace = (old, next) => {
            const lastPicked = own.findLastIndex((example) => example.picked);
            if (!next) focus(`add-${verdict}`);
            else if (old.picked && !next.picked) focus(`example-${verdict}-${lastPicked}`);
            changeExample(draft, draft.examples.indexOf(old), next);
          };
          return (
            <div key={verdict}>
              <h3>{title}</h3>
              {own.map((example, at) => (
                <Example
                  key={at}
                  id={`example-${verdict}-${at}`}
                  number={at + 1}
                  kind={kind}
                  example={example}
                  row={picked.find(({ id }) => id === example.id)}
                  onChange={(next) => replace(example, next)}
                />
              ))}
              <div class="prompt-adding">
                <button
                  type="button"
                  id={`add-${verdict}`}
                  aria-describedby="examples-advice"
                  onClick={() => add(verdict, own.length)}
                >
                  Add an example {kind}
                </button>
                <FromRows {...{ draft, verdict, kind }} />
              </div>
            </div>
          );
        })}
      </div>
      <AdviceList id="examples-advice" advice={advice} />
    </section>
  );
}

/** A criterion with no judge yet has no view in Rows to pick from.
 * @param {Omit<Kind, "title"> & {draft: Draft}} props */
function FromRows({ draft, verdict, kind }) {
  const [problem, setProblem] = useState("");
  if (!useWorkspace().sources.length) return null;
  async function take() {
    const found = await ask("prompt.example", { draft, verdict });
    if (!found) throw new Error("No further row has that label, outside the test set.");
    const { row: id, fields, reason } = found;
    const head = { id, criterion: draft.criterion ?? "", first_label: verdict.toLowerCase() };
    pickExample(head, fields, reason);
    setProblem("");
  }
  return (
    <>
      <button
        type="button"
        class="link"
        onClick={() => take().catch(({ message }) => setProblem(message))}
      >
        Take a labelled row<span class="unseen"> {kind}</span>
      </button>
      {problem && <Alert>{problem}</Alert>}
    </>
  );
}

/**
 * @param {object} props
 * @param {string} props.id
 * @param {number} props.number
 * @param {string} props.kind
 * @param {GivenExample} props.example
 * @param {PickedText | undefined} props.row What the prompt quotes of its row, if it has one.
 * @param {(next: GivenExample | null) => void} props.onChange
 */
function Example({ id, number, kind, example, row, onChange }) {
  const name = `example ${number} ${kind}`;
  const title = `Example ${number} ${kind}`;
  return (
    <div class="prompt-example">
      <div class="prompt-example-head">
        <b aria-hidden="true">Example {number}</b>
        {example.id !== undefined && <span class="quiet">from your rows</span>}
        {example.picked && row?.text && (
          <button
            type="button"
            class="link"
            aria-label={`Reword ${name}`}
            onClick={() => onChange({ ...example, picked: false, text: row.text })}
          >
            Reword
          </button>
        )}
        <button
          type="button"
          class="link"
          aria-label={`Remove ${name}`}
          onClick={() => onChange(null)}
        >
          Remove
        </button>
      </div>
      {example.picked ? (
        <Scroller label={title}>
          {row?.fields.length ? <RowViewer fields={row.fields} /> : row?.text}
        </Scroller>
      ) : (
        <textarea
          id={id}
          rows={4}
          aria-label={title}
          placeholder="The question and the whole answer"
          value={example.text}
          onInput={(event) => onChange({ ...example, text: event.currentTarget.value })}
        />
      )}
      {row?.remark && <p class="hint">{row.remark}</p>}
      <label for={`${id}-why`}>
        Reason<span class="unseen"> for {name}</span>
      </label>
      <textarea
        id={`${id}-why`}
        class="prompt-why"
        rows={2}
        value={example.reason}
        onInput={(event) => onChange({ ...example, reason: event.currentTarget.value })}
      />
    </div>
  );
}
