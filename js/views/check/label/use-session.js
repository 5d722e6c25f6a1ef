/** A session at labelling whose rows come from Python, and whose labels go into the Workspace. */

/** @import { Desk } from "../../labeller/session.js" */
import { useMemo, useState } from "preact/hooks";
import { ask } from "../../../workspace/ask.js";
import {
  giveLabels,
  ownLabels,
  setSkipped,
  settle,
  settledLabels,
  skippedRows,
  takeBack,
} from "../../../workspace/labels.js";
import { useWorkspace, workspace } from "../../../workspace/store.js";
import { setUnfinished, unfinished } from "../../../workspace/unfinished.js";
import { LabellingSession } from "../../labeller/session.js";
import { useCall } from "../../shared/use-call.js";
import { LabelQueue } from "./queue.js";

/** @typedef {Pick<Desk, "given" | "give" | "takeBack" | "skipped" | "setSkipped">} Pool */

/** @param {string} criterion @param {EngineCalls["label.queue"]["args"]["pool"]} pool */
export function useLabellingSession(criterion, pool) {
  const { sources, choices, fields, edits, questions } = useWorkspace();
  const [attempt, setAttempt] = useState(0);
  const about = JSON.stringify([criterion, pool, fields, sources.map(({ key }) => key)]);
  const { session, dealt } = useMemo(() => {
    const dealt = new LabelQueue(criterion, pool);
    const desk = {
      ...(pool === "differing" ? settling(criterion) : labelling(criterion)),
      name: `${workspace.value.id} ${workspace.value.dataset} ${criterion}`,
      drafts: () => unfinished(`remarks:${criterion}`),
      /** @param {Record<string, unknown>} drafts */
      setDrafts: (drafts) => setUnfinished(`remarks:${criterion}`, drafts),
      dealt: () => dealt.rows,
      locked: () => dealt.locked,
      /** @param {string} row */
      fetch: (row) => ask("label.row", { row, criterion, pool }).catch(() => null),
    };
    return { session: new LabellingSession(desk), dealt };
  }, [about]);

  void session.changes.value;
  const skipped = session.desk.skipped();
  const { result, error } = useCall(
    async (lane) => ({ queue: await dealt.refresh(skipped, lane), about }),
    [about, edits.labels, edits.settled, String(skipped), choices, questions, attempt],
  );
  const finished = result?.about === about && !result.queue.order.length;
  return { session, queue: result?.queue, finished, error, again: () => setAttempt(attempt + 1) };
}

/** @param {string} criterion @returns {Pool} */
function labelling(criterion) {
  return {
    given: () => ownLabels(workspace.value, criterion),
    give: (given, { chosen = "picked" }) => giveLabels({ ...given, criterion, chosen }),
    takeBack: (row) => takeBack(criterion, row),
    skipped: () => skippedRows(workspace.value, criterion),
    setSkipped: (ids) => setSkipped(criterion, ids),
  };
}

/** A difference that is skipped comes back at the next session.
 * @param {string} criterion @returns {Pool} */
function settling(criterion) {
  let skipped = /** @type {string[]} */ ([]);
  return {
    given: () => settledLabels(workspace.value, criterion),
    give: ({ row, label, fingerprint }) => settle(row, criterion, { label, fingerprint }),
    takeBack: (row) => settle(row, criterion, undefined),
    skipped: () => skipped,
    setSkipped(ids) {
      skipped = ids;
    },
  };
}
