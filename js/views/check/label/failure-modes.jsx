/** From notes to failure modes, and from a failure mode to a criterion of its own. */

/** @import { Label } from "../../../workspace/format.js" */
import { useState } from "preact/hooks";
import { goTo } from "../../../address.js";
import { ask } from "../../../workspace/ask.js";
import { writingFor } from "../../../workspace/prompt.js";
import { ofTheseRows } from "../../../workspace/standing.js";
import { useWorkspace } from "../../../workspace/store.js";
import {
  defineTag,
  definitionOf,
  hasTag,
  makeCriterion,
  onePerRow,
  renameTag,
  tagsOn,
} from "../../../workspace/tags.js";
import { tagsIn } from "../../labeller/session.js";
import { Alert } from "../../shared/controls.jsx";
import { askUser } from "../../shared/dialog.jsx";
import { useAttempt } from "../../shared/use-attempt.js";
import { useCall } from "../../shared/use-call.js";
import { UndoNotice } from "../../undo-notice.jsx";
import { Section } from "../answer/section.jsx";
import { Notes } from "./notes.jsx";

/** @param {{criterion: string, onOpen: (id: string) => void}} props */
export function FailureModes({ criterion, onOpen }) {
  const workspace = useWorkspace();
  const { result, error } = useCall(
    (lane) => ask("label.earlier", { criterion, search: "", everyone: true }, { lane }),
    [workspace.edits.labels],
  );
  if (error) return <Alert>{error}</Alert>;
  if (!result) return <p class="quiet">Fetching the notes…</p>;

  // Python lists no test row, so nothing here shows or relabels one.
  const rows = new Map(result.found.map((row) => [row.id, row]));
  const read = ofTheseRows(workspace.edits.labels).filter(
    (one) => one.criterion === criterion && rows.has(one.row),
  );
  return (
    <div class="label-part">
      {result.failure_modes ? <Section section={result.failure_modes} /> : <h2>Failure modes</h2>}
      <p class="hint">
        Give notes of one kind the same tag. A tag can then become a criterion, with a judge of its
        own. {result.locked}
      </p>
      {tagsOn(read).map(({ name }) => (
        <Mode key={name.toLowerCase()} tag={name} read={read} />
      ))}
      <UndoNotice labelsOnly />
      <Notes labels={read} rows={rows} onOpen={onOpen} />
    </div>
  );
}

/** @param {{tag: string, read: Label[]}} props */
function Mode({ tag, read }) {
  const workspace = useWorkspace();
  const [typed, setTyped] = useState(tag);
  const [error, attempt] = useAttempt();
  const name = tagsIn(typed).join(" ");
  const definition = definitionOf(workspace, tag);
  const asCriterion = workspace.questions.find(({ criterion }) =>
    hasTag({ tags: [criterion] }, tag),
  );
  const merges = !hasTag({ tags: [tag] }, name) && read.some((label) => hasTag(label, name));

  async function make() {
    const text = `Is this result free of “${tag}”? ${definition}`;
    const about = { criterion: tag, text, labels: "", adding: true };
    const question = await ask("label.question", { ...about, kind: "pass-fail" });
    const rows = onePerRow(read, tag);
    const others = rows.filter((label) => !hasTag(label, tag)).length;
    const rule =
      `Rows with the tag fail it: ${rows.length - others}. Other rows that were read: ${others}. ` +
      "A note may name only a row's first fault, so tag any that have this one too. Do the rest pass?";
    if (await askUser(`Make “${tag}” a criterion?`, rule, ["They pass"])) {
      makeCriterion(question, tag, rows);
    }
  }
  function write() {
    writingFor.value = asCriterion?.criterion ?? "";
    goTo("#prompt");
  }
  return (
    <details class="fold">
      <summary>
        {tag} <span class="about">{asCriterion ? "a criterion" : definition}</span>
      </summary>
      <form
        class="fields"
        onSubmit={(event) => {
          event.preventDefault();
          renameTag(tag, name);
        }}
      >
        <label class="field">
          Name
          <input
            type="text"
            value={typed}
            readOnly={Boolean(asCriterion)}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </label>
        <button type="submit" disabled={!name || name === tag}>
          {merges ? "Merge the two" : "Rename"}
        </button>
      </form>
      <label class="field">
        Definition
        <textarea
          rows={2}
          value={definition}
          onInput={(event) => defineTag(tag, event.currentTarget.value)}
        />
      </label>
      {error && <Alert>{error}</Alert>}
      <div class="actions">
        {asCriterion ? (
          <>
            <button type="button" onClick={write}>
              Write its judge's prompt
            </button>
            <span class="hint">
              It keeps this name, and its labels no longer follow the tag. Change them under
              “Criterion”.
            </span>
          </>
        ) : (
          <button type="button" onClick={() => attempt(make)}>
            Make it a criterion
          </button>
        )}
      </div>
    </details>
  );
}
