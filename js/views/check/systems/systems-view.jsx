/** `#check/systems`: what the judge is for. */

/** @import { ViewProps } from "../views.js" */
import { useEffect, useState } from "preact/hooks";
import { address, goTo } from "../../../address.js";
import { twoPromptsExample } from "../../../examples/examples.js";
import { loadExample } from "../../../workspace/intake.js";
import { Alert } from "../../shared/controls.jsx";
import { announce } from "../../shared/status.jsx";
import { aboutOf } from "../answer/judge.jsx";
import { Section } from "../answer/section.jsx";
import { Raters, Slider } from "../answer/slider.jsx";
import { TakeAway } from "../answer/take-away.jsx";
import { Question } from "../input/question.jsx";
import { JudgePicker } from "../judge-picker.jsx";
import { judgeAt } from "../judges.js";
import { MorePairs } from "../label/more-pairs.jsx";
import { Signed } from "../label/who-labels.jsx";
import { CompareBy } from "./compare-by.jsx";
import { Comparison } from "./comparison.jsx";
import { LabelPairs } from "./label-pairs.jsx";
import { PassRateFold } from "./one-rate.jsx";
import { Settle } from "./settle.jsx";
import { useOffers } from "./use-offers.js";

/** @param {ViewProps} props */
export function SystemsView(props) {
  const { state, hash } = address.value;
  // It has an entry in the history, so that Back stops it and a reload does not.
  const labelling = Boolean(state?.labelling && props.workspace.choices.looks);
  return (
    <div class="systems">
      {labelling ? (
        <Signed>
          <LabelPairs judge={props.judge} onDone={() => history.back()} />
        </Signed>
      ) : (
        <Compared {...props} onLabel={() => goTo(hash, { ...history.state, labelling: true })} />
      )}
    </div>
  );
}

/** @param {ViewProps & {onLabel: () => void}} props */
function Compared(props) {
  const { workspace, reading, outcome, answer, judge, busy, onJudge, onAdded, onLabel } = props;
  const offers = useOffers(workspace);
  const chosen = workspace.choices.system !== undefined;
  const systems = chosen ? answer?.systems[judge] : undefined;
  const problem = reading.problem ?? outcome?.problem;
  const news = (!busy && systems?.headline) || "";
  useEffect(() => announce(news), [news]);
  // The status line is on the page while rows are labelled blind, too.
  useEffect(() => () => announce(""), []);
  const wins = !chosen && judgeAt(answer, judge)?.sections.find(({ key }) => key === "win-rate");
  // With a pass mark the systems have pass rates, and with none mean grades.
  const slider = judgeAt(answer, judge)?.sections.find(({ slider }) => slider)?.slider;
  const ranksPairs = Array.isArray(workspace.choices.system);
  // Pairs are a comparison already, unless each side is several systems.
  if (wins && !offers?.some(({ likely, choices }) => likely && Array.isArray(choices.system))) {
    return (
      <>
        <JudgePicker {...{ answer, judge, onJudge }} />
        <Section section={wins} />
      </>
    );
  }
  return (
    <div aria-busy={busy}>
      {!chosen && (
        <>
          <h2>Is your new system really better?</h2>
          <p>
            A judge errs differently on each system, so its own comparison can point the wrong way.
            A few labels correct that.
          </p>
        </>
      )}
      {chosen && workspace.sources[0]?.made_up && <p class="hint">These rows are made up.</p>}
      {offers && (
        <CompareBy offers={offers} systems={systems} choices={workspace.choices}>
          <JudgePicker {...{ answer, judge, onJudge }} />
        </CompareBy>
      )}
      {chosen && problem?.topic && (
        <Question {...{ problem, reading, outcome, workspace, onAdded }} />
      )}
      {systems && (
        <>
          {slider && (
            <Raters.Provider value={outcome?.values ?? []}>
              <Slider slider={slider} />
            </Raters.Provider>
          )}
          <Comparison systems={systems}>
            {systems.settling && <Settle settling={systems.settling} onLabel={onLabel} />}
            {ranksPairs && Boolean(judgeAt(answer, judge)?.awaiting) && <MorePairs />}
          </Comparison>
          <TakeAway workspace={workspace} />
        </>
      )}
      {!chosen && <Example />}
      {!chosen && <OneSystem {...props} />}
    </div>
  );
}

/** @param {ViewProps} props */
function OneSystem({ workspace, answer, judge: place }) {
  const judge = judgeAt(answer, place);
  if (!answer || !judge) return null;
  const about = answer.judges.length > 1 ? aboutOf(judge) : "";
  return <PassRateFold key={place} first={place === 0} {...{ judge, about, workspace }} />;
}

function Example() {
  const [refused, setRefused] = useState("");
  const open = async () => setRefused((await loadExample(twoPromptsExample())) ?? "");
  return (
    <>
      <p class="hint">
        To see how it works, open{" "}
        <button type="button" class="link" onClick={open}>
          a made-up example of two prompts
        </button>{" "}
        in place of these rows.
      </p>
      {refused && <Alert>{refused}</Alert>}
    </>
  );
}
