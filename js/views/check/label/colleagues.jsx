/** Labelling with others: a packet to send, their file to merge, and the differences to settle. */

/** @import { ShownCriterion, Team } from "../../../engine/protocol/label" */
import { useRef, useState } from "preact/hooks";
import { download } from "../../../download.js";
import { withCommas } from "../../../numbers.js";
import { packetFile } from "../../../packet/fill.js";
import { ask } from "../../../workspace/ask.js";
import { removeAuthor } from "../../../workspace/labels.js";
import { mergeLabelsFiles } from "../../../workspace/merging.js";
import { forgetPackets, recordPacket, sentPackets } from "../../../workspace/packets.js";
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

/** @typedef {EngineCalls["label.packet"]["args"]["which"]} Rows */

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
  const [picked, setPicked] = useState(/** @type {Rows | null} */ (null));
  const [most, setMost] = useState(/** @type {number | undefined} */ (USUAL_ROWS));
  const [said, setSaid] = useState("");
  const [error, attempt] = useAttempt();
  const workspace = useWorkspace();
  const sent = sentPackets(workspace).flatMap((one) =>
    one.criterion === criterion ? [one.rows] : [],
  );
  const labelled = new Set(
    workspace.edits.labels.flatMap((one) => (one.criterion === criterion ? one.row : [])),
  );
  const awaited = sent.flat().filter((row) => !labelled.has(row)).length;
  const last = sent.at(-1);
  const usual = team.labelled && !last ? "labelled" : "unlabelled";
  const which = !picked || (picked === "same" && !last) ? usual : picked;
  const making = useRef(false);
  async function send() {
    // A second press would be given the same rows.
    if (making.current) return;
    making.current = true;
    setSaid("");
    try {
      const size = (which === "same" ? last?.length : most) ?? USUAL_ROWS;
      const made = await ask("label.packet", { criterion, which, most: size, sent });
      const file = await packetFile(made.packet);
      if (which === "unlabelled") recordPacket(criterion, made.rows);
      const number = { labelled: 1, unlabelled: sent.length + 1, same: sent.length }[which];
      download(`rows-to-label${number > 1 ? `-${number}` : ""}.html`, file);
      setSaid(made.message);
      announce(made.message);
    } finally {
      making.current = false;
    }
  }
  /** @type {[Rows, string][]} */
  const options = [
    ["labelled", `Labelled, to compare (${withCommas(team.labelled)})`],
    [
      "unlabelled",
      `Unlabelled, to share the work (${withCommas(Math.max(0, team.unlabelled - awaited))})`,
    ],
  ];
  if (last) options.push(["same", `Same as the last packet (${withCommas(last.length)})`]);
  return (
    <>
      <h2>Send a packet</h2>
      <p>
        A packet is one file that a colleague opens in a browser and labels in, with no account. It
        holds the fields that a rater may see, and no verdict or label.
      </p>
      <div class="fields">
        <Segments legend="Rows" value={which} onChange={setPicked} options={options} />
        {which !== "same" && (
          <NumberField
            label="At most"
            value={most}
            placeholder={String(USUAL_ROWS)}
            min={1}
            step={1}
            onChange={setMost}
          />
        )}
      </div>
      {which === "same" && (
        <p class="hint">Two colleagues who label the same rows show how well they agree.</p>
      )}
      {which === "unlabelled" && awaited > 0 && (
        <p class="hint">
          {awaited === 1 ? "1 row is" : `${withCommas(awaited)} rows are`} out for labelling, and
          the next packet holds others.{" "}
          <button type="button" class="link" onClick={() => forgetPackets(criterion)}>
            Stop waiting for them
          </button>
        </p>
      )}
      <div class="actions">
        <button type="button" onClick={() => attempt(send)}>
          Download a packet
        </button>
      </div>
      {error && <Alert>{error}</Alert>}
      {said && <p class="notice">{said}</p>}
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
