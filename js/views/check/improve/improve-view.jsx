/** `#check/improve`: find where the judge errs, try a better prompt, and prove it on unseen rows. */

import { ask } from "../../../workspace/ask.js";
import { Brief } from "../../prompt/brief.jsx";
import { Alert } from "../../shared/controls.jsx";
import { useCall } from "../../shared/use-call.js";
import { AddSource } from "../input/add-source.jsx";
import { Question } from "../input/question.jsx";
import { JudgePicker } from "../judge-picker.jsx";
import { judgeAt } from "../judges.js";
import { Bar } from "./bar.jsx";
import { Patterns } from "./patterns.jsx";
import { TestSet } from "./test-set.jsx";
import { Compared, NextVersion } from "./versions.jsx";

/** @param {import("../views.js").ViewProps} props */
export function ImproveView(props) {
  const { workspace, reading, outcome, answer, judge, onAdded } = props;
  if (answer && judgeAt(answer, judge)) return <Improve {...props} answer={answer} />;
  const problem = reading.problem ?? outcome?.problem;
  if (problem && problem.topic !== "judge") {
    return <Question {...{ problem, outcome, workspace, onAdded }} />;
  }
  return (
    <div class="empty">
      <h2>There is no judge to improve yet</h2>
      <p>
        This needs a person's labels and a judge's verdicts on the same rows.{" "}
        <a href="#check">Answer</a> says what is missing. You can also{" "}
        <a href="#prompt">write a judge prompt</a>, and add its verdicts here.
      </p>
      <AddSource side="judge" onAdded={onAdded} />
    </div>
  );
}

/** @param {import("../views.js").ViewProps & {answer: import("../../../engine/protocol/check").Answer}} props */
function Improve({ workspace, answer, judge, onJudge, onAdded }) {
  const { result, error } = useCall(
    (lane) => ask("improve.state", { judge }, { lane }),
    [answer, judge, workspace.split],
  );
  const shown = judgeAt(answer, judge);
  // Until the next comes, the last may be another judge's.
  const state = result?.versions.some(({ rater }) => rater === shown?.rater) ? result : undefined;
  const alone = answer.one_in_full || answer.names.length === 1;
  return (
    <div class="improve">
      {!alone && <JudgePicker {...{ answer, judge, onJudge }} />}
      <Compared {...{ answer, judge, onJudge }} />
      {alone && <JudgePicker {...{ answer, judge, onJudge }} />}
      <Patterns answer={answer} judge={judge} />
      {error && <Alert>{error}</Alert>}
      {state && shown && (
        <>
          <TestSet {...{ workspace, answer, state }} />
          <h2>Fix the prompt</h2>
          <p>
            Review the disagreements in <a href="#check/rows">Rows</a>, and pick a few as examples.
            Then <a href="#prompt">write a prompt, or bring your own</a>, and run it on your rows.
          </p>
          <Brief judge={judge} />
          <NextVersion {...{ workspace, state, alone, onAdded }} judge={shown} />
          <Bar choices={workspace.choices} bar={state.bar} />
        </>
      )}
    </div>
  );
}
