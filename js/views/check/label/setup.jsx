/** The question that raters answer, its labels, and the fields that they may see. */

/** @import { Question } from "../../../engine/protocol/check" */
/** @import { ShownCriterion } from "../../../engine/protocol/label" */
import { useState } from "preact/hooks";
import { ask } from "../../../workspace/ask.js";
import { labelCriterion, setQuestion } from "../../../workspace/labels.js";
import { useWorkspace } from "../../../workspace/store.js";
import { Alert, Segments } from "../../shared/controls.jsx";
import { FieldList } from "../../shared/field-list.jsx";
import { useAttempt } from "../../shared/use-attempt.js";

/** @type {[Question["kind"], string][]} */
const KINDS = [
  ["pass-fail", "Pass and fail"],
  ["grades", "Grades"],
  ["pair", "A, B and tie"],
  ["own", "My own"],
];

/** @param {{criterion: ShownCriterion, onDone: () => void}} props */
export function Setup({ criterion: { question, usual }, onDone }) {
  const { questions } = useWorkspace();
  const known = questions.some(({ criterion }) => criterion === question.criterion);
  /** The name of a further criterion, while one is being added. */
  const [name, setName] = useState(/** @type {string | null} */ (null));
  const [kind, setKind] = useState(question.kind);
  // What the user has typed outlasts a change of kind, and what was suggested does not.
  const [text, setText] = useState(known ? question.text : null);
  const [labels, setLabels] = useState({ [kind]: question.labels.join(", ") });
  const [error, attempt] = useAttempt();
  const typed = {
    kind,
    text: text ?? (kind === question.kind && name === null ? question : usual[kind])?.text ?? "",
    labels: labels[kind] ?? usual[kind]?.labels.join(", ") ?? "",
  };

  /** @param {() => void} confirmFields */
  async function save(confirmFields) {
    const criterion = name ?? question.criterion;
    const made = await ask("label.question", { ...typed, criterion, adding: name !== null });
    confirmFields();
    setQuestion(made);
    labelCriterion(made.criterion);
    onDone();
  }
  function addCriterion() {
    setName("");
    setText(null);
  }
  return (
    <>
      <div class="asking">
        {name !== null && (
          <TextField label="The new criterion's name" value={name} hint="tone" onInput={setName} />
        )}
        <TextField label="The question for each row" value={typed.text} onInput={setText} />
        <Segments legend="Its labels" value={kind} options={KINDS} onChange={setKind} />
        {(kind === "grades" || kind === "own") && (
          <TextField
            label={`The ${kind === "own" ? "labels" : "grades, lowest first"}, with commas between`}
            value={typed.labels}
            hint={kind === "own" ? "helpful, evasive, harmful" : ""}
            onInput={(list) => setLabels({ ...labels, [kind]: list })}
          />
        )}
        {known && name === null && (
          <button type="button" class="link" onClick={addCriterion}>
            Ask about another criterion too
          </button>
        )}
      </div>
      <FieldList>
        {(confirm) => (
          <>
            {error && <Alert>{error}</Alert>}
            <button type="button" class="primary" onClick={() => attempt(() => save(confirm))}>
              {known && name === null ? "Go on labelling" : "Start labelling"}
            </button>
          </>
        )}
      </FieldList>
    </>
  );
}

/** @param {{label: string, value: string, hint?: string, onInput: (text: string) => void}} props */
function TextField({ label, value, hint, onInput }) {
  return (
    <label class="field">
      {label}
      <input
        type="text"
        spellcheck={false}
        placeholder={hint}
        value={value}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
    </label>
  );
}
