/** The one list of the fields that a rater may see, ticked beside a real row. */

/** @import { ComponentChildren } from "preact" */
import { useState } from "preact/hooks";
import { ask } from "../../workspace/ask.js";
import { entryOf } from "../../workspace/edits.js";
import { confirmFields } from "../../workspace/labels.js";
import { keptPrompt } from "../../workspace/prompt.js";
import { useWorkspace } from "../../workspace/store.js";
import { RowViewer } from "../viewer/row-viewer.jsx";
import { Alert, Checkbox } from "./controls.jsx";
import { useCall } from "./use-call.js";

/** Shows its children once the user has confirmed the list, and until then asks for that.
 * @param {{children: ComponentChildren}} props */
export function ConfirmFields({ children }) {
  if (useWorkspace().fields) return <>{children}</>;
  return (
    <FieldList>
      {(confirm) => (
        <button type="button" class="primary" onClick={confirm}>
          Use these fields
        </button>
      )}
    </FieldList>
  );
}

/**
 * A tick changes a confirmed list at once. Before that, `children` is given the way to confirm.
 * @param {{children?: (confirm: () => void) => ComponentChildren}} props
 */
export function FieldList({ children }) {
  const { fields: confirmed, sources, choices, tools } = useWorkspace();
  const [draft, setDraft] = useState(/** @type {string[] | null} */ (null));
  const [row, setRow] = useState(0);
  const { result, error } = useCall(
    (lane) => ask("label.fields", { row }, { lane }),
    [row, sources, choices],
  );
  if (error) return <Alert>{error}</Alert>;
  if (!result) return <p class="quiet">Fetching a row…</p>;

  const { sent } = keptPrompt({ tools }, "");
  const usual = result.fields.flatMap(({ name, why }) =>
    (entryOf(sent, name) ?? !why) ? name : [],
  );
  const ticked = confirmed ?? draft ?? usual;
  /** @param {string} name @param {boolean} on */
  function tick(name, on) {
    const next = on ? [...ticked, name] : ticked.filter((other) => other !== name);
    // Without a button to confirm the list, a tick does.
    (confirmed || !children ? confirmFields : setDraft)(next);
  }
  const seen = result.row.filter(({ header }) => ticked.includes(header));
  return (
    <div class="field-list">
      <div>
        <fieldset>
          <legend>What a rater may see</legend>
          <p class="hint">
            People and judges get the same fields. Tick all that the verdict depends on, and nothing
            that gives it away.
          </p>
          {result.fields.map(({ name, why }) => (
            <div key={name}>
              <Checkbox
                label={name}
                checked={ticked.includes(name)}
                onChange={(on) => tick(name, on)}
              />
              {why && <p class="hint why-hidden">{why}</p>}
            </div>
          ))}
        </fieldset>
        {children && <div class="actions">{children(() => confirmFields(ticked))}</div>}
      </div>
      <section class="blind" aria-label="A row, as a rater sees it">
        <p class="hint sample-of">
          A row, as a rater sees it
          <button type="button" class="link" onClick={() => setRow(row + 1)}>
            Show another
          </button>
        </p>
        <RowViewer key={row} fields={seen} />
        {!seen.length && <p>Nothing. Tick a field, or add a file with the rows' text.</p>}
      </section>
    </div>
  );
}
