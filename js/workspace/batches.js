/** Later batches of the checked judge's verdicts, and the labels that are given to their rows. */

/** @import { CallOptions } from "../engine/bridge.js" */
/** @import { BatchInputs, BatchReading, EarlierCheck, ShownBatch } from "../engine/protocol/batch" */
/** @import { ImportJob } from "./arrival.js" */
/** @import { Batch, BatchLabel, Source, Workspace } from "./format.js" */
import { engine, Refusal } from "../engine/bridge.js";
import { ask } from "./ask.js";
import { filesOf } from "./format.js";
import { bytesOf } from "./sources.js";
import { update, workspace } from "./store.js";
import { undoable } from "./undo.js";

/**
 * Each file of verdicts is one batch. A file with none is the text of the batch that came with it,
 * or else of the latest. What Python cannot read changes nothing.
 * @param {Source[]} given @param {ImportJob} job
 */
export async function addBatches(given, job) {
  const earlier = await job.earlierCheck();
  /** @param {Batch[]} some */
  async function read(some) {
    const shown = await askAboutBatches("batch.overview", earlier, some, {}, job.options);
    job.ensure();
    return some.map((batch, at) => ({ batch, .../** @type {ShownBatch} */ (shown.batches[at]) }));
  }
  const files = await read(
    given.toSorted(byName).map((file) => ({ id: "", number: 0, file, reading: {} })),
  );
  const batches = [...workspace.value.batches];
  const judged = files.filter(({ problem, columns }) => !problem || columns?.length);
  for (const { batch, id } of judged) {
    const same = batches.find((other) => other.id === id);
    if (same) throw new Refusal(`“${batch.file.name}” is the batch “${same.file.name}” again.`);
    batches.push({ ...batch, id, number: (batches.at(-1)?.number ?? 0) + 1 });
  }
  const [bare, ...more] = files.filter((one) => !judged.includes(one));
  if (bare) {
    const last = batches.at(-1);
    const whole = last && { ...last, texts: bare.batch.file };
    const [before, after] =
      last && whole && !more[0] && !judged[1] ? await read([last, whole]) : [];
    if (!whole || before?.has_text || !(after?.has_text || after?.unconfirmed)) {
      throw new Refusal(`“${bare.batch.file.name}” is no batch. ${bare.problem}`);
    }
    batches[batches.length - 1] = whole;
  }
  const name = `“${batches.at(-1)?.file.name}”`;
  const text = judged[1]
    ? `${judged.length} batches were`
    : judged[0]
      ? `The batch ${name} was`
      : `The text of ${name} was`;
  undoable(`${text} added.`, () => ({ batches }));
}

/** Its labels stay, for when it is back. @param {Batch} batch */
export function removeBatch({ id, file }) {
  undoable(`The batch “${file.name}” was removed.`, ({ batches }) => ({
    batches: batches.filter((other) => other.id !== id),
  }));
}

/** @param {string} id @param {BatchReading} reading */
export function readBatchAs(id, reading) {
  update(({ batches }) => ({
    batches: batches.map((one) => (one.id === id ? { ...one, reading } : one)),
  }));
}

/** @param {Workspace} now @param {string} batch @param {string} criterion */
export function labelsOfBatch(now, batch, criterion) {
  return now.batch_labels.filter((one) => one.batch === batch && one.criterion === criterion);
}

/** @param {Pick<BatchLabel, "batch" | "criterion" | "row">} which
 * @param {{label: string, fingerprint?: string} | null} given Null takes the label back. */
export function labelBatchRow(which, given) {
  /** @param {BatchLabel} one */
  const isIt = ({ batch, criterion, row, author }) =>
    !author && batch === which.batch && criterion === which.criterion && row === which.row;
  update(({ batch_labels }) => ({
    batch_labels: [
      ...batch_labels.filter((one) => !isIt(one)),
      ...(given
        ? [{ ...which, ...given, author: "", chosen: /** @type {const} */ ("by-judge") }]
        : []),
    ],
  }));
}

/** What the batches are compared with. @param {number} judge @param {string} lane */
export function earlierCheck(judge, lane) {
  return ask("batch.earlier", { judge }, { lane });
}

/**
 * A call about some batches: as `batches`, and the first as `batch`.
 * @template {"batch.overview" | "batch.deal" | "batch.rows"} Name
 * @param {Name} name @param {EarlierCheck} earlier @param {Batch[]} batches
 * @param {object} args @param {CallOptions} options
 * @returns {Promise<EngineCalls[Name]["result"]>}
 */
export async function askAboutBatches(name, earlier, batches, args, options) {
  const blobs = await Promise.all(
    batches.flatMap(filesOf).map(async (file) => [file.key, await bytesOf(file)]),
  );
  /** @type {BatchInputs[]} */
  const inputs = batches.map((batch) => ({
    sources: filesOf(batch).map(({ key, name }) => ({ key, name })),
    reading: batch.reading,
    labels: labelsOfBatch(workspace.value, batch.id, earlier.criterion),
  }));
  /** @type {any} */
  const about = name === "batch.overview" ? { batches: inputs } : { batch: inputs[0] };
  const call = { ...options, blobs: Object.fromEntries(blobs) };
  return engine.call(name, { earlier, ...about, ...args }, call);
}

/** "week 2" comes before "week 10". @param {Source} first @param {Source} second */
function byName(first, second) {
  return first.name.localeCompare(second.name, undefined, { numeric: true });
}
