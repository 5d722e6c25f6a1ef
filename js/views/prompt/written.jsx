/** The prompt and its schema, to copy or download. */

/** @import { Written } from "../../engine/protocol/prompt" */
import { download } from "../../download.js";
import { noteExported } from "../../workspace/prompt.js";
import { Alert, CopyButton, Scroller } from "../shared/controls.jsx";

/**
 * `latest` writes it afresh, since what is shown may be a keystroke behind.
 * @param {{criterion: string, written: Written | undefined, error: string,
 *   latest: () => Promise<Written>}} props
 */
export function WrittenPrompt({ criterion, written, error, latest }) {
  const prompt = written?.prompt;
  const current = async () => (await latest().catch(() => written))?.prompt;
  const schema = async () => (await current())?.schema ?? "";
  const text = async () => {
    const sent = (await current())?.sent;
    if (sent) noteExported(criterion, sent);
    return sent?.prompt ?? "";
  };
  return (
    <section aria-labelledby="written-title" class="prompt-written">
      <h2 id="written-title">Your prompt</h2>
      {error && <Alert>{error}</Alert>}
      <p class="quiet">
        {written?.summary} {prompt?.filling}
      </p>
      {prompt && (
        <>
          {prompt.warning && <p class="notice">{prompt.warning}</p>}
          <div class="actions">
            <CopyButton label="Copy the prompt" text={text} />
            <button type="button" onClick={async () => download("judge-prompt.txt", await text())}>
              Download the prompt
            </button>
          </div>
          <Scroller label="The prompt's text">
            <pre>{prompt.sent.prompt}</pre>
          </Scroller>
        </>
      )}
      {prompt?.schema && (
        <details class="fold">
          <summary>The reply's JSON schema</summary>
          <p class="quiet">Where your model can be held to a schema, give it this one.</p>
          <div class="actions">
            <CopyButton label="Copy the schema" text={schema} />
            <button
              type="button"
              onClick={async () =>
                download("judge-schema.json", await schema(), "application/json")
              }
            >
              Download the schema
            </button>
          </div>
          <Scroller label="The schema's text">
            <pre>{prompt.schema}</pre>
          </Scroller>
        </details>
      )}
    </section>
  );
}
