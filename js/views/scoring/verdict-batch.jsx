/** Verdicts that were pasted or opened: one in full, or many in a table. */

/** @import { OpenedCase, VerdictLine, VerdictMethod } from "../../engine/protocol/scoring" */
/** @import { Batch } from "./batch.js" */
/** @import { Form } from "./parts.jsx" */
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { engine } from "../../engine/bridge.js";
import { useToolState } from "../../workspace/store.js";
import { Alert, Scroller } from "../shared/controls.jsx";
import { useCall } from "../shared/use-call.js";
import { handed, isEmpty, NO_BATCH } from "./batch.js";
import { BatchBox, Downloads } from "./batch-controls.jsx";
import { EXAMPLE_VERDICTS } from "./examples.js";
import { goTo, Heads, Notes, PAGE_ROWS, Pages, RowChoice, useAnnounced } from "./parts.jsx";
import { BenchParts, Crowd, Findings, Score } from "./verdict-result.jsx";

const PLACEHOLDER = `{"type": "CREATIVE_WORK",
 "scores": {"ETHICS": 7, "HYPE": 8},
 "claimed": {"score": 75}}`;
const EXAMPLE = { ...NO_BATCH, text: EXAMPLE_VERDICTS };
const AT_THE_TOP = { start: 0, opened: /** @type {number | null} */ (null) };

/** @param {import("./batch.js").Handed} handed */
function tryOut({ given, blobs }) {
  const asked = { given, start: 0, size: 1, opened: null };
  return engine.call("scoring.verdicts", asked, { lane: "new-verdicts", blobs });
}

/** @param {{method: VerdictMethod, onEdit: (form: Form) => void}} props */
export function VerdictBatch({ method, onEdit }) {
  const [batch, change] = useToolState("verdicts", NO_BATCH);
  const [{ start, opened }, look] = useState(AT_THE_TOP);
  useEffect(() => look(AT_THE_TOP), [batch]);
  const { result, error } = useCall(
    async (lane) => {
      if (isEmpty(batch)) return undefined;
      const { given, blobs } = await handed(batch);
      const asked = { given, start, size: PAGE_ROWS, opened };
      const scored = await engine.call("scoring.verdicts", asked, { lane, blobs });
      return { start, pressed: opened, ...scored };
    },
    [batch, start, opened],
  );
  const pressed = result?.pressed ?? null;
  useLayoutEffect(() => void (pressed !== null && goTo("opened-case")), [pressed]);
  useAnnounced(result?.summary ?? (isEmpty(batch) ? "" : undefined));

  /** @param {Partial<Batch>} part */
  const set = (part) => change((now) => ({ ...now, ...part }));

  return (
    <section aria-label="Pasted verdicts" class="pasted">
      <BatchBox
        label="Or paste a verdict's JSON, or a table with one row for each case"
        what="verdicts"
        placeholder={PLACEHOLDER}
        batch={batch}
        onChange={set}
        example={EXAMPLE}
        tryOut={tryOut}
      />
      {error && <Alert>{error}</Alert>}
      {!result && !error && batch.file && <p class="hint">Scoring…</p>}
      {result && (
        <>
          {result.total !== 1 && <p class="finding">{result.summary}</p>}
          <Notes notes={result.notes} />
          {result.total > 1 && (
            <Lines
              lines={result.lines}
              start={result.start}
              opened={opened}
              onOpen={(at) => look({ start, opened: at === opened ? null : at })}
            />
          )}
          <Pages
            what="verdicts"
            start={start}
            total={result.total}
            onTurn={(to) => look({ start: to, opened: null })}
          />
          {result.opened && <Opened opened={result.opened} method={method} onEdit={onEdit} />}
          <Downloads
            what="the verdicts"
            options={{ tool: "verdict" }}
            input={() => handed(batch)}
          />
        </>
      )}
    </section>
  );
}

/** @param {{lines: VerdictLine[], start: number, opened: number | null, onOpen: (at: number) => void}} props */
function Lines({ lines, start, opened, onOpen }) {
  const hasCrowd = lines.some(({ crowd }) => crowd);
  const hasClaims = lines.some(({ claim }) => claim);
  return (
    <Scroller label="Verdicts">
      <table class="choosable">
        <Heads
          names={["Case", "Score", "Label", hasCrowd && "Crowd", hasClaims && "Claim"]}
          digits={["Score", "Crowd"]}
          wide="Label"
        />
        <tbody>
          {lines.map((line, row) => (
            <tr key={start + row}>
              <RowChoice
                name={line.name}
                label={line.label}
                chosen={opened === start + row}
                onChoose={() => onOpen(start + row)}
              />
              <td class="digits">{line.score}</td>
              <td class="when-wide">{line.label}</td>
              {hasCrowd && <td class="digits">{line.crowd}</td>}
              {hasClaims && <td class={line.verified === false ? "fails" : ""}>{line.claim}</td>}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

/** @param {{opened: OpenedCase, method: VerdictMethod, onEdit: (form: Form) => void}} props */
function Opened({ opened: { name, verdict, form }, method, onEdit }) {
  return (
    <div class="opened-case">
      <h3 id="opened-case" tabIndex={-1}>
        {name}
      </h3>
      <Findings verdict={verdict} />
      <Score verdict={verdict} bands={method.bands} />
      <BenchParts verdict={verdict} />
      <Crowd verdict={verdict} />
      <div class="actions">
        <button type="button" onClick={() => onEdit(form)}>
          Edit it in the calculator
        </button>
      </div>
    </div>
  );
}
