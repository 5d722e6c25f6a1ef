/** Labelling with others: a packet to send, their file to merge, and the differences to settle. */

/** @import { ShownCriterion, Team } from "../../../engine/protocol/label" */
import { useState } from "preact/hooks";
import { download } from "../../../download.js";
import { packetFile } from "../../../packet/fill.js";
import { ask } from "../../../workspace/ask.js";
import { removeAuthor } from "../../../workspace/labels.js";
import { mergeLabelsFiles } from "../../../workspace/merging.js";
import { useWorkspace } from "../../../workspace/store.js";
import { Progress } from "../../labeller/answers.jsx";
import { Labeller } from "../../labeller/labeller.jsx";
import { Alert, FileButton, Segments } from "../../shared/controls.jsx";
import { NumberField } from "../../shared/number-field.jsx";
import { announce } from "../../shared/status.jsx";
import { useAttempt } from "../../shared/use-attempt.js";
import { useCall } from "../../shared/use-call.js";
import { LabelsSaved } from "../../storage-notices.jsx";
import { UndoNotice } from "../../undo-notice.jsx";
import { Section } from "../answer/section.jsx";
import { Fault, Waiting } from "./label-rows.jsx";
import { useLabellingSession } from "./use-session.js";

const USUAL_ROWS = 50;

/** @param {{criterion: ShownCriterion}} props */
export function Colleagues({ criterion }) {
  const key = criterion.question.criterion;
  const { edits, sources, choices } = useWorkspace();
  const [settling, setSettling] = useState(false);
  const { result: team, error } = useCall(
    (lane) => ask("label.team", { criterion: key }, { lane }),
    [edits.labels, edits.settled, sources, choices],
  );
  if (settling) return <Settling criterion={criterion} onDone={() => setSettling(false)} />;
  if (error) return <Alert>{error}</Alert>;
  if (!team) return <p class="quiet">Counting the labels…</p>;
  const { done, wanted } = team.settled;
  return (
    <div class="label-part">
      <Send criterion={key} team={team} />
      <Receive team={team} />
      {team.agreement && <Section section={team.agreement} />}
      {wanted > 0 && (
        <div class="actions">
          <button
            type="button"
            class={done < wanted ? "primary" : ""}
            onClick={() => setSettling(true)}
          >
            Settle the differences
          </button>
          <span class="hint">
            {done} of {wanted} settled
          </span>
        </div>
      )}
    </div>
  );
}

/** @param {{criterion: string, team: Team}} props */
function Send({ criterion, team }) {
  const [picked, setPicked] = useState(/** @type {"labelled" | "unlabelled" | null} */ (null));
  const [most, setMost] = useState(/** @type {number | undefined} */ (USUAL_ROWS));
  const [sent, setSent] = useState("");
  const [error, attempt] = useAttempt();
  const which = picked ?? (team.labelled ? "labelled" : "unlabelled");
  async function send() {
    setSent("");
    const made = await ask("label.packet", { criterion, which, most: most ?? USUAL_ROWS });
    download("rows-to-label.html", await packetFile(made.packet));
    setSent(made.message);
    announce(made.message);
  }
  return (
    <>
      <h2>Send a packet</h2>
      <p>
        A packet is one file that a colleague opens in a browser and labels in, with no account. It
        holds the fields that a rater may see, and no verdict or label.
      </p>
      <div class="fields">
        <Segments
          legend="Rows"
          value={which}
          onChange={setPicked}
          options={[
            ["labelled", `Labelled, to compare (${team.labelled.toLocaleString("en")})`],
            [
              "unlabelled",
              `Unlabelled, to share the work (${team.unlabelled.toLocaleString("en")})`,
            ],
          ]}
        />
        <NumberField
          label="At most"
          value={most}
          placeholder={String(USUAL_ROWS)}
          min={1}
          step={1}
          onChange={setMost}
        />
      </div>
      <div class="actions">
        <button type="button" onClick={() => attempt(send)}>
          Download a packet
        </button>
      </div>
      {error && <Alert>{error}</Alert>}
      {sent && <p class="notice">{sent}</p>}
    </>
  );
}

/** @param {{team: Team}} props */
function Receive({ team }) {
  const [error, attempt] = useAttempt();
  return (
    <>
      <h2>Merge their labels</h2>
      <p>They send back a small file. Its labels count as a second person's, under their name.</p>
      <div class="actions">
        <FileButton
          label="Merge a colleague's file"
          multiple
          onFiles={(files) => attempt(() => mergeLabelsFiles(files))}
        />
      </div>
      {error && <Alert>{error}</Alert>}
      <UndoNotice labelsOnly />
      {team.colleagues.length > 0 && (
        <ul class="chips" aria-label="Colleagues">
          {team.colleagues.map(({ header: author, text }) => (
            <li key={author}>
              <b>{author}</b>
              <span class="quiet">{text}</span>
              <button
                type="button"
                aria-label={`Remove ${author}'s labels`}
                onClick={() => removeAuthor(author)}
              >
                ×
              </button>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

/** @param {{criterion: ShownCriterion, onDone: () => void}} props */
function Settling({ criterion: { question, asked }, onDone }) {
  const labelling = useLabellingSession(question.criterion, "differing");
  return (
    <>
      <Fault labelling={labelling} />
      <Labeller
        session={labelling.session}
        asked={asked}
        announce={announce}
        remarks={false}
        whenNoRow={
          <Waiting labelling={labelling}>
            <h2>No difference is left to settle</h2>
          </Waiting>
        }
      >
        {labelling.queue?.goals.map(({ name, goal }) => (
          <Progress key={name} name={name} goal={goal} />
        ))}
        <p class="hint">
          The judge is checked against the label that you settle on. Each person's own label is
          kept.
        </p>
        <button type="button" class="link" onClick={onDone}>
          Back to the people's agreement
        </button>
        <LabelsSaved />
      </Labeller>
    </>
  );
}
