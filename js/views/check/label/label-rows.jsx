/** The labelling screen as the page shows it: with its goals, its order and the way on. */

/** @import { ShownCriterion, Queue } from "../../../engine/protocol/label" */
/** @import { useLabellingSession } from "./use-session.js" */
import { labellingOf, startLabelling } from "../../../workspace/labels.js";
import { useWorkspace } from "../../../workspace/store.js";
import { Progress } from "../../labeller/answers.jsx";
import { Labeller } from "../../labeller/labeller.jsx";
import { Alert, Checkbox } from "../../shared/controls.jsx";
import { announce } from "../../shared/status.jsx";
import { LabelsSaved } from "../../storage-notices.jsx";

/** @typedef {ReturnType<typeof useLabellingSession>} Labelling */

/**
 * @param {object} props
 * @param {ShownCriterion} props.criterion
 * @param {Labelling} props.labelling
 * @param {boolean} props.again The rows dealt are those that other people have labelled.
 * @param {(again: boolean) => void} props.onAgain
 */
export function LabelRows({ criterion, labelling, again, onAgain }) {
  const { session, queue } = labelling;
  const { order } = labellingOf(useWorkspace());
  const next = queue?.judged ? "See the answer" : "Add a judge's verdicts";
  return (
    <>
      <Fault labelling={labelling} />
      <Labeller
        session={session}
        asked={criterion.asked}
        announce={announce}
        whenNoRow={
          <Waiting labelling={labelling}>
            <h2>No row is left to label</h2>
            {queue && <SecondOpinion queue={queue} again={again} onAgain={onAgain} />}
          </Waiting>
        }
      >
        {again && <p>A second opinion: other people have labelled these rows.</p>}
        {!again &&
          queue?.goals.map(({ name, goal }) => <Progress key={name} name={name} goal={goal} />)}
        {queue?.can_balance && !again && (
          <div>
            <Checkbox
              label="Show me more failures"
              checked={order === "balanced"}
              onChange={(on) => startLabelling(on ? "balanced" : "random")}
            />
            <p class="hint">
              Shows as many of the judge's flags as of its passes. The figures are weighted to
              match.
            </p>
          </div>
        )}
        <a href="#check">{next}</a>
        <LabelsSaved />
      </Labeller>
    </>
  );
}

/** Above the row, which may have been dealt before the fault. @param {{labelling: Labelling}} props */
export function Fault({ labelling: { error, again } }) {
  if (!error) return null;
  return (
    <Alert>
      {error}{" "}
      <button type="button" class="link" onClick={again}>
        Try again
      </button>
    </Alert>
  );
}

/** What stands in for a row: the wait for Python, or `children` when none is left.
 * @param {{labelling: Labelling, children: import("preact").ComponentChildren}} props */
export function Waiting({ labelling: { finished, error }, children }) {
  return finished ? children : !error && <p class="quiet">Fetching the rows…</p>;
}

/** @param {{queue: Queue, again: boolean, onAgain: (again: boolean) => void}} props */
function SecondOpinion({ queue, again, onAgain }) {
  if (!again && !queue.labelled_by_others) return null;
  return (
    <>
      {!again && <p>Label some that other people have labelled, to see how well people agree.</p>}
      <div class="actions">
        <button type="button" onClick={() => onAgain(!again)}>
          {again ? "Back to unlabelled rows" : "Give a second opinion"}
        </button>
      </div>
    </>
  );
}
