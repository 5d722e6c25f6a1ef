/** The Humanity Index of a table of cases. */

/** @import { CaseLine } from "../../engine/protocol/scoring" */
/** @import { IndexState } from "../../workspace/calculators.js" */
import { useEffect, useState } from "preact/hooks";
import { engine, Superseded } from "../../engine/bridge.js";
import { changedIndex } from "../../workspace/calculators.js";
import { useToolState } from "../../workspace/store.js";
import { Alert, Scroller, Segments } from "../shared/controls.jsx";
import { useCall } from "../shared/use-call.js";
import { handed, isEmpty, NO_BATCH } from "./batch.js";
import { BatchBox, Downloads } from "./batch-controls.jsx";
import { EXAMPLE_INDEX } from "./examples.js";
import { Heads, Notes, PAGE_ROWS, Pages, TwoWayCell, useAnnounced } from "./parts.jsx";

/** @type {IndexState} */
const BLANK = { ...NO_BATCH, scale: null };
const EXAMPLE = { ...BLANK, text: EXAMPLE_INDEX };

/** Shares that fit either scale are a question for the user, and no refusal.
 * @param {import("./batch.js").Handed} handed */
function tryOut({ given, blobs }) {
  /** @param {IndexState["scale"]} scale */
  const read = (scale) =>
    engine.call(
      "scoring.humanity",
      { given, scale, start: 0, size: 1 },
      { lane: "new-cases", blobs },
    );
  return read(null).catch((fault) =>
    fault instanceof Superseded
      ? Promise.reject(fault)
      : read("percentages").catch(() => Promise.reject(fault)),
  );
}

export function Humanity() {
  const [state, change] = useToolState("humanity", BLANK);
  const [start, turnTo] = useState(0);
  useEffect(() => turnTo(0), [state]);
  const { scale } = state;
  const { result, error } = useCall(
    async (lane) => {
      if (isEmpty(state)) return undefined;
      const { given, blobs } = await handed(state);
      const asked = { given, scale, start, size: PAGE_ROWS };
      return engine.call("scoring.humanity", asked, { lane, blobs });
    },
    [state, start],
  );
  useAnnounced(result?.shown.headline ?? (isEmpty(state) ? "" : undefined));

  /** @param {Partial<IndexState>} part */
  const set = (part) => change((now) => changedIndex(now, part));

  return (
    <section aria-labelledby="humanity">
      <h2 id="humanity" tabIndex={-1}>
        Humanity Index
      </h2>
      <p class="quiet">
        How often voters agreed with the AI, over many cases. Give each case's <code>agreePct</code>{" "}
        and <code>weight</code> (its number of votes), or its <code>agree</code> and{" "}
        <code>disagree</code> counts.
      </p>
      <BatchBox
        label="Cases, as a table or JSON"
        what="cases"
        placeholder={"agreePct,weight\n80%,500\n35%,320"}
        batch={state}
        onChange={set}
        example={EXAMPLE}
        tryOut={tryOut}
      />
      {(scale || result?.scale || error) && (
        <Segments
          legend="Shares without a % sign are"
          value={scale ?? ""}
          options={[
            ["", "Whichever fits"],
            ["fractions", "Fractions"],
            ["percentages", "Percentages"],
          ]}
          onChange={(chosen) => set({ scale: chosen || null })}
        />
      )}
      {error && <Alert>{error}</Alert>}
      {!result && !error && state.file && <p class="hint">Scoring…</p>}
      {result && (
        <>
          <p class="finding">{result.shown.headline}</p>
          {result.shown.detail && <p>{result.shown.detail}</p>}
          <Notes notes={result.shown.notes} />
          {result.total > 0 && <Pulls lines={result.shown.lines} />}
          <Pages what="cases" start={start} total={result.total} onTurn={turnTo} />
          <Downloads
            what="the index"
            options={{ tool: "humanity", scale }}
            input={() => handed(state)}
          />
        </>
      )}
    </section>
  );
}

/** @param {{lines: CaseLine[]}} props */
function Pulls({ lines }) {
  const digits = ["Agreed", "Votes", "Pull on the index"];
  return (
    <Scroller label="Each case's pull">
      <table>
        <Heads names={["Case", ...digits]} digits={digits} />
        <tbody>
          {lines.map((line, row) => (
            <tr key={row}>
              <th scope="row">{line.name}</th>
              <td class="digits">{line.agreement}</td>
              <td class="digits">{line.votes}</td>
              <TwoWayCell length={line.length} text={line.pull} />
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
