/** Every label so far. */

/** @import { ShownCriterion } from "../../../engine/protocol/label" */
import { useState } from "preact/hooks";
import { download } from "../../../download.js";
import { ask } from "../../../workspace/ask.js";
import { ownLabels } from "../../../workspace/labels.js";
import { useWorkspace } from "../../../workspace/store.js";
import { Earlier } from "../../labeller/earlier.jsx";
import { Alert } from "../../shared/controls.jsx";
import { useAttempt } from "../../shared/use-attempt.js";
import { useCall } from "../../shared/use-call.js";

/** @param {{criterion: ShownCriterion, onOpen: (id: string) => void}} props */
export function YourLabels({ criterion: { question, asked }, onOpen }) {
  const workspace = useWorkspace();
  const { criterion } = question;
  const [search, setSearch] = useState("");
  const [fault, attempt] = useAttempt();
  const { result, error } = useCall(
    (lane) => ask("label.earlier", { criterion, search }, { lane }),
    [search, workspace.edits.labels],
  );
  async function save() {
    const text = await ask("check.export", { form: "labels", row_text: true });
    download("my-labels.csv", text, "text/csv");
  }
  return (
    <div class="label-part">
      {(error || fault) && <Alert>{error || fault}</Alert>}
      <h2>Your labels</h2>
      {result?.locked && <p class="hint">{result.locked}</p>}
      <Earlier
        given={ownLabels(workspace, criterion)}
        asked={asked}
        search={search}
        onSearch={setSearch}
        found={result?.found}
        onOpen={onOpen}
      />
      {workspace.edits.labels.length > 0 && (
        <div class="actions">
          <button type="button" onClick={() => attempt(save)}>
            My labels as CSV
          </button>
        </div>
      )}
    </div>
  );
}
