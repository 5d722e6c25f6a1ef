/** The judge's versions or reruns: how they compare, their names and prompts, and the next one. */

/** @import { Answer, JudgeView } from "../../../engine/protocol/check" */
/** @import { ImproveState, ShownVersion as VersionOf } from "../../../engine/protocol/improve" */
/** @import { Source, Workspace } from "../../../workspace/format.js" */
import { engine } from "../../../engine/bridge.js";
import { choose } from "../../../workspace/changes.js";
import { markRerun, nameVersion, setVersionPrompt } from "../../../workspace/improve.js";
import { raterOf } from "../../../workspace/recipe.js";
import { Checkbox } from "../../shared/controls.jsx";
import { useCall } from "../../shared/use-call.js";
import { FoldedSection, Section } from "../answer/section.jsx";
import { AddSource } from "../input/add-source.jsx";

/** The judge's versions, its reruns, and its rivals. They lead the view, where a new file lands.
 * @param {{answer: Answer, judge: number, onJudge: (judge: number) => void}} props */
export function Compared({ answer, judge, onJudge }) {
  const own = answer.overview.filter(({ judges }) => judges?.includes(judge));
  const rivals = own.filter(({ key }) => key.startsWith("comparison"));
  return (
    <>
      {own
        .filter((section) => !rivals.includes(section))
        .map((section) => (
          <section key={section.key} aria-label={section.title}>
            <Section {...{ section, judge, onJudge }} />
          </section>
        ))}
      {rivals.map((section) => (
        <FoldedSection key={section.key} section={section} />
      ))}
    </>
  );
}

/** @param {{workspace: Workspace, state: ImproveState, judge: JudgeView, alone: boolean,
 *   onAdded: () => void}} props `alone` is whether there is no other judge. */
export function NextVersion({ workspace, state, judge, alone, onAdded }) {
  const versions = state.versions.flatMap((version) => {
    const file = workspace.sources.find(({ key }) => key === version.file);
    const { name: title = "" } = workspace.choices.sources?.[version.source] ?? {};
    const { rerun = false } = raterOf(workspace.choices, version.rater);
    return file ? [{ ...version, file, title, rerun }] : [];
  });
  const allReruns = workspace.choices.runs === true;
  return (
    <section aria-labelledby="next-title">
      <h2 id="next-title">Add the next version</h2>
      <p>
        Paste or drop the new verdicts with their ids, and see what they fixed and what they broke.
        To learn how much the judge changes by itself, add a second run of one prompt.
      </p>
      {!alone && (
        <p class="hint">
          They follow “{versions.at(-1)?.name}”, unless their column names another judge or
          criterion.
        </p>
      )}
      <AddSource side="judge" after={judge.rater} onAdded={onAdded} />
      {versions.length > 0 && (
        <div class="versions">
          <h3>Names and prompts</h3>
          {versions.map((version, at) => (
            <Version
              key={version.rater}
              {...version}
              last={versions[at - 1]}
              mayBeRerun={at > 0 && !allReruns}
            />
          ))}
        </div>
      )}
      {(state.may_be_runs || allReruns) && (
        <Checkbox
          label="All the verdicts are runs of one judge, with nothing changed"
          checked={allReruns}
          onChange={(on) => choose({ runs: on || undefined })}
        />
      )}
    </section>
  );
}

/** @typedef {Omit<VersionOf, "file"> & {file: Source, title: string, rerun: boolean}} Named */

/** @param {Named & {last: Named | undefined, mayBeRerun: boolean}} props */
function Version({ name, title, rerun, rater, source, file, last, mayBeRerun }) {
  const { key, prompt = "" } = file;
  const before = last?.file.prompt ?? "";
  return (
    <details class="fold">
      <summary>
        {name.includes(title) ? name : title}{" "}
        <span class="about">
          {file.name}
          {rerun && mayBeRerun ? ", a rerun" : prompt ? ", with its prompt" : ""}
        </span>
      </summary>
      <label class="field">
        Name
        <input
          type="text"
          maxLength={60}
          placeholder={name}
          defaultValue={title}
          onChange={(event) => nameVersion(source, event.currentTarget.value)}
        />
      </label>
      <label class="field">
        Prompt
        <textarea
          rows={6}
          placeholder="The prompt that gave these verdicts"
          value={prompt}
          onInput={(event) => setVersionPrompt(key, event.currentTarget.value)}
        />
      </label>
      {last && before && prompt && <PromptChange from={last.name} before={before} after={prompt} />}
      {mayBeRerun && (
        <Checkbox
          label={`This is “${last?.name}” run again, with nothing changed`}
          checked={rerun}
          onChange={(on) => markRerun(rater, on)}
        />
      )}
    </details>
  );
}

/** @param {{from: string, before: string, after: string}} props */
function PromptChange({ from, before, after }) {
  const { result: pieces } = useCall(
    (lane) => engine.call("improve.prompt_change", { before, after }, { lane }),
    [before, after],
  );
  if (!pieces) return null;
  if (!pieces.length) return <p class="hint">The prompt is the same as that of “{from}”.</p>;
  return (
    <figure class="prompt-change">
      <figcaption>
        The change from “{from}”: <del>removed</del> and <ins>added</ins>
      </figcaption>
      <p>
        {pieces.map(({ kind, text }, at) => {
          if (kind === "same") return text;
          return kind === "added" ? <ins key={at}>{text}</ins> : <del key={at}>{text}</del>;
        })}
      </p>
    </figure>
  );
}
