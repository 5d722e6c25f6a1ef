/** `#check/label`: blind labelling, with no verdict anywhere in the document. */

/** @import { ShownCriterion } from "../../../engine/protocol/label" */
import { useLayoutEffect, useState } from "preact/hooks";
import { remember } from "../../../address.js";
import { ask } from "../../../workspace/ask.js";
import { userOf } from "../../../workspace/authors.js";
import { labelCriterion, labellingOf, ownLabels } from "../../../workspace/labels.js";
import { useWorkspace } from "../../../workspace/store.js";
import { Parts } from "../../labeller/parts.jsx";
import { Alert, Select } from "../../shared/controls.jsx";
import { useCall } from "../../shared/use-call.js";
import { Colleagues } from "./colleagues.jsx";
import { FailureModes } from "./failure-modes.jsx";
import { LabelRows } from "./label-rows.jsx";
import { Setup } from "./setup.jsx";
import { useLabellingSession } from "./use-session.js";
import { Signed } from "./who-labels.jsx";
import { YourLabels } from "./your-labels.jsx";

/** @typedef {"label" | "earlier" | "modes" | "colleagues" | "setup"} LabelTab */

export function LabelView() {
  const workspace = useWorkspace();
  const { sources, choices, questions, fields } = workspace;
  const [part, setPart] = useState(/** @type {LabelTab} */ (history.state?.part ?? "label"));
  useLayoutEffect(() => remember({ part }), [part]);
  const { result: criteria, error } = useCall(
    (lane) => ask("label.criteria", {}, { lane }),
    [sources, choices, questions],
  );
  if (error) {
    return (
      <Alert>
        {error} <a href="#check/data">See how the rows are read</a>
      </Alert>
    );
  }
  if (userOf(workspace) === null) return <Signed />;
  const { criterion: key } = labellingOf(workspace);
  const criterion = criteria?.find(({ question }) => question.criterion === key) ?? criteria?.[0];
  // Until Python has caught up with a new question, its keys would give the old one's labels.
  const stored = questions.find((question) => question.criterion === key);
  const behind = stored && JSON.stringify(stored) !== JSON.stringify(criterion?.question);
  if (!criteria || !criterion || behind) return <p class="quiet">Fetching the rows…</p>;

  const own = criterion.question.criterion;
  const ready = fields && questions.some((question) => question.criterion === own);
  const picker = criteria.length > 1 && (
    <Select
      label="Criterion"
      value={own}
      options={criteria.map(({ question, title }) => [question.criterion, title])}
      onChange={labelCriterion}
    />
  );
  const setup = <Setup key={own} criterion={criterion} onDone={() => setPart("label")} />;
  if (!ready) {
    return (
      <div class="label-view">
        <h2>Label rows yourself</h2>
        <p>You see one row at a time, with no verdict in sight. First, two things to confirm.</p>
        {picker && <div class="fields">{picker}</div>}
        {setup}
      </div>
    );
  }
  const count = ownLabels(workspace, own).length;
  return (
    <div class="label-view">
      <div class="label-bar">
        <Parts
          shown={part}
          onShow={setPart}
          parts={[
            ["label", "Label rows"],
            ["earlier", count ? `Your labels (${count})` : "Your labels"],
            ["modes", "Failure modes"],
            ["colleagues", "With a colleague"],
            ["setup", "Question and fields"],
          ]}
        />
        {picker}
      </div>
      {part === "setup" && setup}
      <Work key={own} criterion={criterion} part={part} onPart={setPart} />
    </div>
  );
}

/** Holds the session, so that Undo and a half-written note outlast a look at another part.
 * @param {{criterion: ShownCriterion, part: LabelTab, onPart: (part: LabelTab) => void}} props */
function Work({ criterion, part, onPart }) {
  const [again, setAgain] = useState(false);
  const { order } = labellingOf(useWorkspace());
  const labelling = useLabellingSession(criterion.question.criterion, again ? "others" : order);
  if (part === "label") {
    return (
      <LabelRows criterion={criterion} labelling={labelling} again={again} onAgain={setAgain} />
    );
  }
  if (part === "colleagues") return <Colleagues criterion={criterion} />;
  if (part === "setup") return null;
  /** @param {string} id */
  function open(id) {
    labelling.session.open(id);
    onPart("label");
  }
  if (part === "modes")
    return <FailureModes criterion={criterion.question.criterion} onOpen={open} />;
  return <YourLabels criterion={criterion} onOpen={open} />;
}
