/** `#check/batches`: each later batch of verdicts beside the check of their judge. */

/** @import { EarlierCheck, ShownBatch } from "../../../engine/protocol/batch" */
/** @import { ViewProps } from "../views.js" */
import { useEffect, useState } from "preact/hooks";
import { Ranges } from "../../../charts/ranges.jsx";
import { askAboutBatches, earlierCheck } from "../../../workspace/batches.js";
import { Alert } from "../../shared/controls.jsx";
import { announce } from "../../shared/status.jsx";
import { useCall } from "../../shared/use-call.js";
import { AddSource } from "../input/add-source.jsx";
import { JudgePicker } from "../judge-picker.jsx";
import { Signed } from "../label/who-labels.jsx";
import { LabelBatch } from "./label-batch.jsx";
import { OneBatch } from "./one-batch.jsx";

/** @param {ViewProps} props */
export function BatchesView({ workspace, answer, judge, onJudge, onAdded }) {
  const { batches, fields } = workspace;
  const [labelled, setLabelled] = useState("");
  // The batch that was last labelled stays in view.
  const [opened, setOpened] = useState("");
  const { result: earlier, error } = useCall(
    async (lane) => answer && earlierCheck(judge, lane),
    [answer, judge, fields],
  );
  const batch = batches.find(({ id }) => id === labelled);
  if (earlier && batch)
    return (
      <Signed>
        <LabelBatch {...{ earlier, batch }} onDone={() => setLabelled("")} />
      </Signed>
    );

  /** @param {string} id */
  function label(id) {
    setOpened(id);
    setLabelled(id);
  }
  if (!answer) {
    return (
      <p class="column">
        A batch is compared with a check of its judge. <a href="#check">Finish that check</a> first.
      </p>
    );
  }
  return (
    <section class="column batches" aria-label="Batches">
      {answer.names.length > 1 && <JudgePicker {...{ answer, judge, onJudge }} />}
      {error && <Alert>{error}</Alert>}
      {earlier && batches[0] && (
        <Overview {...{ earlier, workspace, opened, onJudge }} onLabel={label} />
      )}
      <h2>Add the next batch</h2>
      <p class="hint">The same judge's verdicts on new rows. They need no labels.</p>
      <AddSource side="batch" onAdded={onAdded} />
    </section>
  );
}

/** @param {Pick<ViewProps, "workspace" | "onJudge"> & {earlier: EarlierCheck, opened: string,
 *   onLabel: (id: string) => void}} props */
function Overview({ earlier, workspace: { batches, batch_labels }, opened, onLabel, onJudge }) {
  const { result, error } = useCall(
    async (lane) => ({
      of: batches,
      against: earlier,
      ...(await askAboutBatches("batch.overview", earlier, batches, {}, { lane })),
    }),
    [earlier, batches, batch_labels],
  );
  const news = result?.batches.at(-1)?.view?.headline ?? "";
  useEffect(() => announce(news), [news]);
  // The status line is on the page in the blind views too.
  useEffect(() => () => announce(""), []);
  if (error) return <Alert>{error}</Alert>;
  // An earlier batch's “steady” must not stand for one that is still being read.
  if (result?.of !== batches || result.against.judge !== earlier.judge)
    return <p class="quiet">Reading the batches…</p>;

  const [latest, ...before] = result.of
    .map((batch, at) => ({ batch, shown: /** @type {ShownBatch} */ (result.batches[at]) }))
    .reverse();
  return (
    <>
      {latest && <OneBatch key={latest.batch.id} {...{ ...latest, earlier, onLabel, onJudge }} />}
      {result.chart && <Ranges chart={result.chart} onJudge={undefined} />}
      {before[0] && <h2>Earlier batches</h2>}
      {before.map(({ batch, shown }) => (
        <details key={batch.id} class="fold" open={batch.id === opened}>
          <summary>
            {batch.file.name}
            <span class="fold-lead">
              {shown.view?.headline ?? "It is not compared."} {shown.others?.[0]?.text}
            </span>
          </summary>
          <OneBatch {...{ batch, shown, earlier, onLabel, onJudge }} folded />
        </details>
      ))}
    </>
  );
}
