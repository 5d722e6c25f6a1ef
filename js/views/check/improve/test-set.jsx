/** Rows that are locked away while the judge is tuned, and its figures on them. */

/** @import { Answer } from "../../../engine/protocol/check" */
/** @import { ShownLock, ImproveState } from "../../../engine/protocol/improve" */
/** @import { Workspace } from "../../../workspace/format.js" */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { askUser } from "../../../ask-user.js";
import { download } from "../../../download.js";
import { ask } from "../../../workspace/ask.js";
import {
  giveUpTestSet,
  lockTestSet,
  scoreOnTest,
  seedOf,
  seenRows,
  splitByColumn,
} from "../../../workspace/improve.js";
import { typedExamples } from "../../../workspace/quotes.js";
import { Checkbox, Segments } from "../../shared/controls.jsx";
import { useCall } from "../../shared/use-call.js";
import { SectionBody } from "../answer/section.jsx";

/** @type {[string, string][]} */
const SHARES = [
  ["0.25", "A quarter"],
  ["0.5", "Half"],
  ["0.75", "Three quarters"],
];

/** @param {{workspace: Workspace, answer: Answer, state: ImproveState}} props */
export function TestSet({ workspace, answer, state }) {
  const title = useRef(/** @type {HTMLHeadingElement | null} */ (null));
  const stage = `${Boolean(state.locked)} ${state.locked?.unscored.length}`;
  const pressed = useRef(false);
  // The button that was pressed is gone, and the focus would be lost with it.
  useLayoutEffect(() => {
    if (pressed.current) title.current?.focus();
    pressed.current = false;
  }, [stage]);
  /** @param {() => void} change */
  function press(change) {
    pressed.current = true;
    change();
  }
  return (
    <section aria-labelledby="test-title">
      <h2 id="test-title" ref={title} tabIndex={-1}>
        The test set
      </h2>
      {state.locked ? (
        <LockedSet locked={state.locked} press={press} />
      ) : (
        <Offer {...{ workspace, answer, state, press }} />
      )}
    </section>
  );
}

/** @typedef {(change: () => void) => void} Press */

/** @param {{workspace: Workspace, answer: Answer, state: ImproveState, press: Press}} props */
function Offer({ workspace, answer, state: { split_column }, press }) {
  const [share, setShare] = useState("0.5");
  const seen = seenRows(workspace);
  const examples = typedExamples(workspace);
  const asked = {
    seen,
    share: Number(share),
    seed: seedOf(workspace),
    former: workspace.unlocked,
    examples,
  };
  const key = JSON.stringify(asked);
  const { result, error } = useCall(
    async (lane) => ({ key, answer, ...(await ask("improve.propose", asked, { lane })) }),
    [answer, key],
  );
  const lock = result?.key === key && result.answer === answer ? result.lock : null;
  return (
    <>
      <p>
        A prompt that was tuned on some rows looks better on them than it is. Lock rows away before
        you start: they are judged with the others, but stay out of sight and out of every figure
        until you ask.
      </p>
      {error && <p class="hint">{error}</p>}
      {result && (
        <>
          <Segments
            legend="How many to lock away"
            value={share}
            options={SHARES}
            onChange={setShare}
          />
          <p>{result.text}</p>
          <Warnings texts={result.warnings} />
        </>
      )}
      <div class="actions">
        {!error && (
          <button
            type="button"
            class="primary"
            disabled={!lock}
            onClick={() => lock && press(() => lockTestSet(lock))}
          >
            Lock the test set
          </button>
        )}
        {split_column && (
          <button type="button" onClick={() => press(() => splitByColumn(split_column.key))}>
            Use the column “{split_column.name}”
          </button>
        )}
      </div>
    </>
  );
}

/** @param {{locked: ShownLock, press: Press}} props */
function LockedSet({ locked: { text, warnings, unscored, result }, press }) {
  const [spared, setSpared] = useState(/** @type {string[]} */ ([]));
  const several = unscored.length > 1;
  const wanted = unscored.map(({ key }) => key).filter((key) => !several || !spared.includes(key));

  async function giveUp() {
    const sure = await askUser(
      "Give up the test set?",
      "Its rows will show everywhere and count in every figure. Once you have read them, they can no longer prove a new version.",
      ["Give it up"],
    );
    if (sure) press(giveUpTestSet);
  }
  return (
    <>
      <p>{text}</p>
      <Warnings texts={warnings} />
      {result && (
        <div class="panel">
          <h3>{result.title}</h3>
          <SectionBody section={result} />
        </div>
      )}
      {several && (
        <fieldset class="to-score">
          <legend>Score these on the test rows</legend>
          {unscored.map(({ key, name }) => (
            <Checkbox
              key={key}
              label={name}
              checked={wanted.includes(key)}
              onChange={(on) => setSpared(on ? spared.filter((k) => k !== key) : [...spared, key])}
            />
          ))}
        </fieldset>
      )}
      <div class="actions">
        {unscored.length > 0 && (
          <button
            type="button"
            disabled={!wanted.length}
            onClick={() => press(() => scoreOnTest(wanted))}
          >
            Show the test result{!several && result ? ` of “${unscored[0]?.name}”` : ""}
          </button>
        )}
        <button type="button" class="link" onClick={saveParts}>
          Each row's part as CSV
        </button>
        <button type="button" class="link" onClick={giveUp}>
          Give up the test set
        </button>
      </div>
    </>
  );
}

async function saveParts() {
  download("split.csv", await ask("improve.parts", {}), "text/csv");
}

/** @param {{texts: string[]}} props */
function Warnings({ texts }) {
  return texts.map((text) => (
    <p key={text} class="notice">
      {text}
    </p>
  ));
}
