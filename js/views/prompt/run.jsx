/** The rows to run the prompt on, and the files for each way of running it. */

import { strToU8 } from "fflate";
/** @import { Draft, RowsToRun, Way } from "../../engine/protocol/prompt" */
/** @import { Kept } from "../../workspace/prompt.js" */
import { useEffect } from "preact/hooks";
import { download } from "../../download.js";
import { ask } from "../../workspace/ask.js";
import { downloadWorkspace } from "../../workspace/file.js";
import { changePrompt, noteExported } from "../../workspace/prompt.js";
import { useWorkspace, workspace } from "../../workspace/store.js";
import { Alert, Checkbox, CopyButton, Scroller, Segments } from "../shared/controls.jsx";
import { ConfirmFields, FieldList } from "../shared/field-list.jsx";
import { useAttempt } from "../shared/use-attempt.js";
import { useCall } from "../shared/use-call.js";
import { useRowsChanged } from "./use-rows-changed.js";

/** @typedef {{kept: Kept, draft: Draft}} Props */

/** @param {Props} props */
export function Run(props) {
  const hasRows = useWorkspace().sources.length > 0;
  return (
    <section aria-labelledby="run-title" class="prompt-run">
      <h2 id="run-title">Run it</h2>
      <p class="quiet">This page never calls a model. You run the prompt with your own API key.</p>
      {hasRows ? (
        <Rows {...props} />
      ) : (
        <p>
          Once you have rows under <a href="#check">Check a judge</a>, you can download them here,
          ready to send with judgewise run, promptfoo, OpenAI Batch or Anthropic Message Batches.
        </p>
      )}
    </section>
  );
}

/** @param {Props} props */
function Rows({ kept, draft }) {
  const { result: rows, error } = useCall(
    (lane) => ask("prompt.rows", { draft }, { lane }),
    [JSON.stringify(draft), ...useRowsChanged()],
  );
  const unlabelled = (
    <Checkbox
      label="Include the rows that have no label"
      checked={kept.with_unlabelled}
      onChange={(with_unlabelled) => changePrompt(() => ({ with_unlabelled }))}
    />
  );
  if (error) {
    return (
      <>
        <p class="notice">
          The rows are not ready. {error} You can settle that under{" "}
          <a href="#check">Check a judge</a>.
        </p>
        {unlabelled}
      </>
    );
  }
  if (!rows) return null;
  return (
    <ConfirmFields>
      <p>{rows.summary}</p>
      {unlabelled}
      <details class="fold">
        <summary>The fields that the judge reads</summary>
        <FieldList />
      </details>
      {rows.count > 0 && (
        <>
          <details class="fold">
            <summary>A row, as the judge will get it</summary>
            <Scroller label="A row's text">
              <pre>{rows.first}</pre>
            </Scroller>
          </details>
          <Downloads kept={kept} draft={draft} rows={rows} />
        </>
      )}
    </ConfirmFields>
  );
}

/** @param {Props & {rows: RowsToRun}} props */
function Downloads({ kept, draft, rows: { ways } }) {
  const [error, attempt] = useAttempt();
  const way = ways.find(({ name }) => name === kept.way) ?? /** @type {Way} */ (ways[0]);
  const model = way.name === "promptfoo" ? kept.provider : (kept.models[way.name] ?? "");
  useEffect(() => void attempt(async () => {}), [JSON.stringify(draft), way.name]);

  /** @param {string} typed */
  const setModel = (typed) =>
    changePrompt(({ models }) =>
      way.name === "promptfoo" ? { provider: typed } : { models: { ...models, [way.name]: typed } },
    );
  /** @param {Way["downloads"][number]["form"]} form */
  const save = async (form) => {
    const { name, type, base64, sent } = await ask("prompt.export", { draft, form, model });
    download(name, new Blob([strToU8(atob(base64), true)], { type }));
    if (sent) noteExported(draft.criterion ?? "", sent);
  };
  return (
    <>
      <Segments
        legend="Run it with"
        value={way.name}
        options={ways.map(({ name, title }) => [name, title])}
        onChange={(name) => changePrompt(() => ({ way: name }))}
      />
      <div class="fields">
        {way.model && (
          <label class="field">
            {way.name === "promptfoo" ? "Model, as promptfoo names it" : "Model"}
            <input
              type="text"
              spellcheck={false}
              autocapitalize="off"
              placeholder={way.model}
              value={model}
              onInput={(event) => setModel(event.currentTarget.value)}
            />
          </label>
        )}
        {way.downloads.map(({ form, title }, at) => (
          <button
            key={form}
            type="button"
            class={at ? "" : "primary"}
            onClick={() => attempt(() => save(form))}
          >
            {title}
          </button>
        ))}
      </div>
      {error && <Alert>{error}</Alert>}
      <p>{way.steps}</p>
      {way.commands && <Command text={way.commands} label="Copy the command" />}
      {way.in_folder && (
        <>
          <p>{way.in_folder.steps}</p>
          <Command text={way.in_folder.commands} label="Copy the folder's command">
            <button type="button" onClick={() => attempt(() => downloadWorkspace(workspace.value))}>
              Save the workspace
            </button>
          </Command>
        </>
      )}
    </>
  );
}

/** @param {{text: string, label: string, children?: import("preact").ComponentChildren}} props */
function Command({ text, label, children }) {
  return (
    <>
      <pre>
        {text.split(/(--\S+)/).map((part, at) => (at % 2 ? <span key={at}>{part}</span> : part))}
      </pre>
      <div class="actions">
        {children}
        <CopyButton label={label} text={() => text} />
      </div>
    </>
  );
}
