/** `#check`: the answer, or the question that stands before it. */

/** @import { ViewProps } from "../views.js" */
import { useEffect } from "preact/hooks";
import { announce } from "../../shared/status.jsx";
import { Question } from "../input/question.jsx";
import { judgeAt } from "../judges.js";
import { SystemsNotice } from "../systems/notice.jsx";
import { ReadingLine } from "./reading-line.jsx";
import { Results } from "./results.jsx";
import { Raters } from "./slider.jsx";
import { Welcome } from "./welcome.jsx";

/** @param {ViewProps} props */
export function AnswerView(props) {
  const { workspace, reading, outcome, answer, judge, busy, onAdded } = props;
  const problem = reading.problem ?? outcome?.problem;
  const welcome = problem?.topic === "judge";
  const asked = problem?.topic && !welcome ? problem.message : "";
  const news = judgeAt(answer, judge)?.headline ?? asked;
  useEffect(() => announce(news), [news]);
  // The status line is on the page in the blind views too.
  useEffect(() => () => announce(""), []);

  if (welcome) return <Welcome {...props} problem={problem} />;
  const systems = <SystemsNotice {...props} />;
  if (problem)
    return (
      <>
        {systems}
        <Question {...{ problem, outcome, workspace, onAdded }} />
      </>
    );
  return (
    answer && (
      <section class="answer" aria-label="Results" aria-busy={busy}>
        <ReadingLine answer={answer} workspace={workspace} />
        {systems}
        <Raters.Provider value={outcome?.values ?? []}>
          <Results {...props} answer={answer} />
        </Raters.Provider>
      </section>
    )
  );
}
