/** One batch: whether it has moved, or what must be said before it can be compared. */

/** @import { EarlierCheck, ShownBatch } from "../../../engine/protocol/batch" */
/** @import { Batch } from "../../../workspace/format.js" */
import { askAboutBatches, readBatchAs, removeBatch } from "../../../workspace/batches.js";
import { Select } from "../../shared/controls.jsx";
import { About, FoldedSection } from "../answer/section.jsx";
import { RowsToRead } from "../answer/unread.jsx";

const HAND = 20;

/**
 * @param {object} props
 * @param {Batch} props.batch
 * @param {ShownBatch} props.shown
 * @param {EarlierCheck} props.earlier
 * @param {boolean} [props.folded] Its name and headline stand above it already.
 * @param {(id: string) => void} props.onLabel
 * @param {(judge: number) => void} props.onJudge
 */
export function OneBatch({ batch, shown, earlier, folded = false, onLabel, onJudge }) {
  const { view, unlabelled = 0, labelled = 0, others = [] } = shown;
  const left = shown.has_text ? Math.min(unlabelled, HAND - (labelled % HAND)) : 0;
  const [unread] = view?.sections ?? [];
  const [toRead] = unread?.lists ?? [];
  return (
    <section class="batch" aria-label={batch.file.name}>
      {others.map(({ place, text }) => (
        <p key={place} class="notice">
          {text}{" "}
          <button type="button" class="link" onClick={() => onJudge(place)}>
            See that judge
          </button>
        </p>
      ))}
      {!folded && (
        <>
          <p class={`tag ${!view ? "too-few" : view.moved ? "unreliable" : "trust"}`}>
            {!view ? "Not compared" : view.moved ? "Moved" : "Steady"}{" "}
            <About about={batch.file.name} />
          </p>
          {view && <h2 class="headline">{view.headline}</h2>}
        </>
      )}
      {view && <p>{view.detail}</p>}
      {view && (
        <p class="notice next">
          <b>What to do next.</b> {view.next_step}
        </p>
      )}
      {view && unlabelled > 0 && !shown.has_text && (
        <p class="hint">
          It has no text to label. Just after a batch, or together with it, add the file of the rows
          that were judged.
        </p>
      )}
      {!view && <Question {...{ batch, shown }} judge={earlier.judge} />}
      <div class="actions">
        {left > 0 && (
          <button
            type="button"
            class={view?.moved && labelled < HAND ? "primary" : ""}
            onClick={() => onLabel(batch.id)}
          >
            Label {left} {labelled > 0 && "more "}
            {left > 1 ? "rows" : "row"}
          </button>
        )}
        {toRead && (
          <RowsToRead
            write={() =>
              askAboutBatches("batch.rows", earlier, [batch], { query: toRead.query }, {})
            }
          />
        )}
        {view && Object.keys(batch.reading).length > 0 && (
          <button type="button" class="link" onClick={() => readBatchAs(batch.id, {})}>
            Change how it is read
          </button>
        )}
        <button type="button" class="link" onClick={() => removeBatch(batch)}>
          Remove this batch
        </button>
      </div>
      {unread?.charts[0] ? (
        <FoldedSection section={{ ...unread, lists: [] }} />
      ) : (
        unread && <p>{unread.lead}</p>
      )}
    </section>
  );
}

/** @param {{batch: Batch, shown: ShownBatch, judge: string}} props */
function Question({ batch: { id, reading }, shown, judge }) {
  const { problem, columns = [], mends = [], unconfirmed } = shown;
  /** @type {[string, string][]} */
  const options = columns.map((name) => [name, name]);
  const { [judge]: column = "", ...rest } = reading.columns ?? {};
  return (
    <>
      <p>{problem}</p>
      <div class="actions">
        {mends.map(({ text, changes, settings }) => (
          <button
            key={text}
            type="button"
            onClick={() => readBatchAs(id, answered(reading, changes, settings))}
          >
            {text}
          </button>
        ))}
        {unconfirmed && (
          <button type="button" onClick={() => readBatchAs(id, { ...reading, confirmed: true })}>
            Yes, read it so
          </button>
        )}
      </div>
      {columns.length > 0 && (
        <Select
          label="The column of this judge's verdicts"
          value={column}
          options={[["", "Choose one"], ...options]}
          onChange={(name) =>
            readBatchAs(id, { ...reading, columns: name ? { ...rest, [judge]: name } : rest })
          }
        />
      )}
    </>
  );
}

/** @param {Batch["reading"]} reading
 * @param {NonNullable<ShownBatch["mends"]>[number]["changes"]} changes
 * @param {object | undefined} settings */
function answered(reading, changes, settings) {
  return {
    ...reading,
    changes: [...(reading.changes ?? []), ...changes],
    settings: { ...reading.settings, ...settings },
  };
}
