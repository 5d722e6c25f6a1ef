/** The top of the last answer, while Python starts. It has no rows, exports or live controls. */

/** @import { Workspace } from "../../../workspace/format.js" */
/** @import { LastAnswer as Kept } from "../../../workspace/last-answer.js" */
import { ReadingLine } from "./reading-line.jsx";
import { Top } from "./results.jsx";
import { Raters } from "./slider.jsx";

/** @param {{last: Kept, workspace: Workspace, judge: number, onJudge: (judge: number) => void}} props */
export function LastAnswer({ last: { answer, values }, workspace, judge, onJudge }) {
  return (
    <section class="answer last-answer" aria-label="Results" aria-busy="true">
      <p class="waiting">Your last answer. Waiting for Python to confirm it…</p>
      <fieldset disabled>
        <ReadingLine answer={answer} workspace={workspace} />
        <Raters.Provider value={values}>
          <Top {...{ answer, judge, onJudge }} />
        </Raters.Provider>
      </fieldset>
    </section>
  );
}
