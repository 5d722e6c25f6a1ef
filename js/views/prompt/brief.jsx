/** A brief for the user's own assistant: one text to copy, which asks for a better prompt. */

import { useEffect, useState } from "preact/hooks";
import { download } from "../../download.js";
import { ask } from "../../workspace/ask.js";
import { draftOf, noteBriefed, writingFor } from "../../workspace/prompt.js";
import { startPrompt } from "../../workspace/prompt-start.js";
import { useWorkspace } from "../../workspace/store.js";
import { Alert, CopyButton, Scroller, Select } from "../shared/controls.jsx";
import { ConfirmFields } from "../shared/field-list.jsx";
import { useCall } from "../shared/use-call.js";
import { useCriteria } from "./criterion.jsx";
import { useRowsChanged } from "./use-rows-changed.js";

/** @type {[string, string][]} */
const SIZES = [
  ["8000", "8,000 characters, about 2,000 tokens"],
  ["32000", "32,000 characters, about 8,000 tokens"],
  ["120000", "120,000 characters, about 30,000 tokens"],
  ["400000", "400,000 characters, about 100,000 tokens"],
];

/** @param {{judge: number}} props The judge's place in the answer. */
export function Brief({ judge }) {
  const [wanted, setWanted] = useState(false);
  const criteria = useCriteria();
  const criterion = criteria?.find(({ judges }) => judges.includes(judge))?.key;
  // The builder then opens on the prompt of the judge that was being improved.
  useEffect(() => {
    if (criterion === undefined) return;
    writingFor.value = criterion;
    if (criteria?.length === 1) startPrompt(criterion, true);
  }, [criterion]);
  return (
    <section aria-labelledby="brief-title" class="prompt-brief">
      <h2 id="brief-title">Ask your own assistant</h2>
      <p>
        One text to paste into any chat: the prompt, the patterns, your tags and some disagreements
        of each kind. It asks for a better prompt.
      </p>
      <details class="fold" onToggle={(event) => setWanted(event.currentTarget.open)}>
        <summary>Write the brief</summary>
        {wanted && criterion !== undefined && (
          <ConfirmFields>
            <BriefText judge={judge} criterion={criterion} />
          </ConfirmFields>
        )}
      </details>
    </section>
  );
}

/** @param {{judge: number, criterion: string}} props */
function BriefText({ judge, criterion }) {
  const [size, setSize] = useState("32000");
  const workspace = useWorkspace();
  const prompts = Object.fromEntries(workspace.sources.map((one) => [one.key, one.prompt ?? ""]));
  const asked = { draft: draftOf(workspace, criterion), judge, size: Number(size), prompts };
  const key = JSON.stringify(asked);
  const { result, error } = useCall(
    async (lane) => ({ key, ...(await ask("prompt.brief", asked, { lane })) }),
    [key, ...useRowsChanged()],
  );
  // One of another size or judge must not be copied while the next is written.
  const brief = result?.key === key ? result : undefined;
  const take = () => {
    noteBriefed(criterion, brief?.quoted ?? []);
    return brief?.text ?? "";
  };
  return (
    <>
      <div class="fields">
        <Select label="At most" value={size} options={SIZES} onChange={setSize} />
      </div>
      {error && <Alert>{error}</Alert>}
      {!brief && !error && <p class="quiet">Writing…</p>}
      {brief && (
        <>
          <p>{brief.summary}</p>
          <p class="notice">{brief.sharing}</p>
          <div class="actions">
            <CopyButton label="Copy the brief" text={take} />
            <button type="button" onClick={() => download("judge-brief.md", take())}>
              Download the brief
            </button>
          </div>
          <Scroller label="The brief's text">
            <pre>{brief.text}</pre>
          </Scroller>
          <p>
            Paste the prompt that you get back under <a href="#prompt">Write a judge prompt</a>, as
            “A prompt that I have”, and run it.
          </p>
        </>
      )}
    </>
  );
}
