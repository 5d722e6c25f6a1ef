/** Twenty rows of a batch, labelled blind, which give it a true pass rate of its own. */

/** @import { EarlierCheck } from "../../../engine/protocol/batch" */
/** @import { BlindRow } from "../../../engine/protocol/label" */
/** @import { Batch } from "../../../workspace/format.js" */
import { useMemo } from "preact/hooks";
import { askAboutBatches, labelBatchRow, labelsOfBatch } from "../../../workspace/batches.js";
import { useWorkspace, workspace } from "../../../workspace/store.js";
import { Progress } from "../../labeller/answers.jsx";
import { Labeller } from "../../labeller/labeller.jsx";
import { LabellingSession } from "../../labeller/session.js";
import { Alert } from "../../shared/controls.jsx";
import { announce } from "../../shared/status.jsx";
import { useCall } from "../../shared/use-call.js";
import { LabelsSaved } from "../../storage-notices.jsx";

/** @typedef {{earlier: EarlierCheck, batch: Batch, onDone: () => void}} Props */

/** @param {Props} props */
export function LabelBatch(props) {
  const { earlier, batch, onDone } = props;
  const { result, error } = useCall(
    (lane) => askAboutBatches("batch.deal", earlier, [batch], {}, { lane }),
    [batch.id, String(earlier.fields)],
  );
  return (
    <>
      <div class="pairs-bar">
        <h2>Label rows of “{batch.file.name}”</h2>
        <button type="button" onClick={onDone}>
          Back to the batches
        </button>
      </div>
      {error && <Alert>{error}</Alert>}
      {result && <Hand {...props} rows={result.rows} />}
      {!result && !error && <p class="quiet">Fetching the rows…</p>}
    </>
  );
}

/** @param {Props & {rows: BlindRow[]}} props */
function Hand({ earlier: { criterion, asked }, batch, rows, onDone }) {
  useWorkspace();
  const session = useMemo(() => sessionOf(batch.id, criterion, rows), [rows]);
  const done = session.desk.given().length;
  return (
    <Labeller
      {...{ session, asked, announce }}
      remarks={false}
      whenNoRow={
        <>
          <h2>{done < rows.length ? "Only the rows that you skipped are left" : "That is all"}</h2>
          <button type="button" class="primary" onClick={onDone}>
            See its true pass rate
          </button>
        </>
      }
    >
      <Progress name="rows labelled" goal={{ done, wanted: rows.length }} />
      <LabelsSaved />
    </Labeller>
  );
}

/** @param {string} batch @param {string} criterion @param {BlindRow[]} rows */
function sessionOf(batch, criterion, rows) {
  let skipped = /** @type {string[]} */ ([]);
  /** @param {string} wanted */
  const rowOf = (wanted) => rows.find(({ id }) => id === wanted) ?? null;
  return new LabellingSession({
    name: `${workspace.value.id} ${batch} ${criterion}`,
    dealt: () => rows,
    fetch: async (id) => rowOf(id),
    given: () =>
      labelsOfBatch(workspace.value, batch, criterion).filter(
        ({ row, author, fingerprint }) => !author && rowOf(row)?.fingerprint === fingerprint,
      ),
    give: ({ row, label, fingerprint }) =>
      labelBatchRow({ batch, criterion, row }, { label, fingerprint }),
    takeBack: (row) => labelBatchRow({ batch, criterion, row }, null),
    skipped: () => skipped,
    setSkipped(ids) {
      skipped = ids;
    },
    drafts: () => ({}),
    setDrafts() {},
  });
}
