/** `#prompt`: a task and conditions, or a prompt that the user has, made ready to run. */

/** @import { Advice, Draft, Written } from "../../engine/protocol/prompt" */
/** @import { Kept } from "../../workspace/prompt.js" */
import { useEffect } from "preact/hooks";
import { Superseded } from "../../engine/bridge.js";
import { ask, askAbout } from "../../workspace/ask.js";
import { emptyWorkspace } from "../../workspace/format.js";
import {
  changePrompt,
  draftOf,
  keptPrompt,
  replacePrompt,
  writingFor,
} from "../../workspace/prompt.js";
import { useWorkspace } from "../../workspace/store.js";
import { Checkbox, Segments, Select } from "../shared/controls.jsx";
import { announce } from "../shared/status.jsx";
import { useCall } from "../shared/use-call.js";
import { AdviceList } from "./advice.jsx";
import { Conditions } from "./conditions.jsx";
import { CriterionChoice, useCriteria } from "./criterion.jsx";
import { Examples } from "./examples.jsx";
import { OwnPrompt } from "./own-prompt.jsx";
import { Results } from "./results.jsx";
import { Run } from "./run.jsx";
import { SUPPORT_BOT } from "./support-bot.js";
import { useFocusAfterDraw } from "./use-focus.js";
import { useRowsChanged } from "./use-rows-changed.js";
import { WrittenPrompt } from "./written.jsx";

const BLANK = { task: "", conditions: [""], examples: [], own: "", chosen: {} };

export function PromptTool() {
  const criteria = useCriteria();
  const { questions, choices } = useWorkspace();
  // Where the rows may name a criterion, nothing is typed before it is known whose prompt this is.
  const named = [...questions, ...(choices.raters ?? [])].some(({ criterion }) => criterion);
  return (
    <>
      <h1>Write a judge prompt</h1>
      <p class="lede">
        Say what a good result must do, or paste the prompt that you have. You get advice, examples
        from your rows, and the files to run it with.
      </p>
      <CriterionChoice criteria={criteria} />
      {criteria || !(named || writingFor.value) ? (
        <Builder key={writingFor.value} criterion={writingFor.value} />
      ) : (
        <p class="quiet">Fetching the criteria…</p>
      )}
    </>
  );
}

/** @param {{criterion: string}} props */
function Builder({ criterion }) {
  const workspace = useWorkspace();
  const [kept, draft] = [keptPrompt(workspace, criterion), draftOf(workspace, criterion)];
  const { result: written, error } = useCall(
    (lane) => write(draft, { lane }),
    [JSON.stringify(draft), ...useRowsChanged()],
  );
  const summary = written?.prompt
    ? `${written.prompt.warning || "The prompt is ready."} ${written.summary}`
    : "";
  useEffect(() => announce(summary), [summary]);

  /** @param {Advice["about"]} part */
  const adviceOn = (part) => written?.advice.filter(({ about }) => about === part) ?? [];

  return (
    <>
      <Start kept={kept} written={written} />
      {kept.mode === "own" ? (
        <OwnPrompt kept={kept} written={written} advice={adviceOn("prompt")} />
      ) : (
        <>
          <Task task={kept.task} advice={adviceOn("task")} />
          <Conditions
            conditions={kept.conditions}
            pairs={kept.pairs}
            advice={adviceOn("condition")}
          />
        </>
      )}
      <Examples draft={draft} picked={written?.picked ?? []} advice={adviceOn("examples")} />
      <WrittenPrompt {...{ criterion, written, error }} latest={() => write(draft)} />
      <Run kept={kept} draft={draft} />
      <Results criterion={criterion} />
    </>
  );
}

/** A prompt needs no rows, so it is written without those that cannot be read.
 * @param {Draft} draft @param {import("../../engine/bridge.js").CallOptions} [options] */
async function write(draft, options = {}) {
  try {
    return await ask("prompt.write", { draft }, options);
  } catch (error) {
    if (error instanceof Superseded) throw error;
    return askAbout(emptyWorkspace(), "prompt.write", { draft }, options);
  }
}

/** @param {{kept: Kept, written: Written | undefined}} props */
function Start({ kept, written }) {
  const focus = useFocusAfterDraw();
  const isExample = typed(kept) === typed(SUPPORT_BOT);
  const hasBuilt = [kept.task, ...kept.conditions, ...kept.examples.map(({ text }) => text)].some(
    (text) => text.trim(),
  );
  const loadExample = () => {
    const change = () => ({ ...SUPPORT_BOT, pairs: false });
    if (hasBuilt && !isExample) replacePrompt("The example replaced your prompt.", change);
    else changePrompt(change);
  };
  const clear = () => {
    focus(kept.mode === "own" ? "own-prompt" : "task");
    replacePrompt("Your prompt was cleared.", () => BLANK);
  };
  return (
    <div class="prompt-start">
      <Segments
        legend="Start from"
        value={kept.mode}
        options={[
          ["build", "A task and conditions"],
          ["own", "A prompt that I have"],
        ]}
        onChange={(mode) => changePrompt(() => ({ mode }))}
      />
      <Checkbox
        label="The judge compares two outputs"
        checked={kept.pairs}
        onChange={(pairs) => changePrompt(() => ({ pairs }))}
      />
      {!kept.pairs && written?.rows_are_pairs && (
        <p class="notice">
          Your rows are rated A or B. Tick this, or the judge's verdicts will not match them.
        </p>
      )}
      {kept.pairs && written && written.fields.length > 0 && <PairFields written={written} />}
      <div class="actions">
        {kept.mode === "build" && (
          <button type="button" onClick={loadExample}>
            Load an example prompt
          </button>
        )}
        {(hasBuilt || kept.own.trim()) && (
          <button type="button" onClick={clear}>
            Start again
          </button>
        )}
        {isExample && kept.mode === "build" && (
          <span class="hint">This support bot is made up.</span>
        )}
      </div>
    </div>
  );
}

/** @param {{written: Written}} props */
function PairFields({ written: { fields, pair } }) {
  /** @type {[string, string][]} */
  const options = fields.map((name) => [name, name]);
  /** Choosing the other's field exchanges the two. @param {number} at @param {string} name */
  const choose = (at, name) =>
    changePrompt(() => ({ pair: pair.includes(name) ? pair.toReversed() : pair.with(at, name) }));
  return (
    <div class="fields">
      {pair.map((name, at) => (
        <Select
          key={at}
          label={`The field that your labels call ${at ? "B" : "A"}`}
          value={name}
          options={name ? options : [["", "Choose a field"], ...options]}
          onChange={(next) => choose(at, next)}
        />
      ))}
    </div>
  );
}

/** @param {{task: string, advice: Advice[]}} props */
function Task({ task, advice }) {
  return (
    <section aria-labelledby="task-title" class="prompt-task">
      <h2 id="task-title">The task</h2>
      <p class="quiet">
        <label for="task">What does the system that is being judged do?</label>
      </p>
      <textarea
        id="task"
        rows={2}
        aria-describedby="task-advice"
        placeholder="A support bot answers customers' questions about their orders."
        value={task}
        onInput={({ currentTarget: { value } }) => changePrompt(() => ({ task: value }))}
      />
      <AdviceList id="task-advice" advice={advice} />
    </section>
  );
}

/** @param {Pick<Kept, "task" | "conditions" | "examples">} kept */
function typed({ task, conditions, examples }) {
  return JSON.stringify([task, conditions, examples]);
}
