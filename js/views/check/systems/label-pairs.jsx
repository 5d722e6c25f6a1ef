/** Every system's output of one input, unnamed and side by side, until the next planned look. */

/** @import { Round } from "../../../engine/protocol/systems" */
import { useEffect, useRef, useState } from "preact/hooks";
import { ask } from "../../../workspace/ask.js";
import { setQuestion } from "../../../workspace/labels.js";
import { useWorkspace } from "../../../workspace/store.js";
import { labelRound, takeBackRound } from "../../../workspace/systems.js";
import { setUnfinished, unfinished } from "../../../workspace/unfinished.js";
import { Answers, KeyButton, Progress } from "../../labeller/answers.jsx";
import { Alert } from "../../shared/controls.jsx";
import { ConfirmFields } from "../../shared/field-list.jsx";
import { announce } from "../../shared/status.jsx";
import { useCall } from "../../shared/use-call.js";
import { useKeys } from "../../shared/use-keys.js";
import { LabelsSaved } from "../../storage-notices.jsx";
import { RowViewer } from "../../viewer/row-viewer.jsx";

/** @typedef {{judge: number, onDone: () => void}} Props */

/** @param {Props} props */
export function LabelPairs(props) {
  return (
    <>
      <div class="pairs-bar">
        <h2>Label until it is settled</h2>
        <button type="button" onClick={props.onDone}>
          Stop for now
        </button>
      </div>
      <ConfirmFields>
        <Dealer {...props} />
      </ConfirmFields>
    </>
  );
}

/** @param {Props} props */
function Dealer({ judge, onDone }) {
  const { edits, fields, questions } = useWorkspace();
  // The rounds of this session, and whether each was skipped.
  const [past, setPast] = useState(/** @type {{round: Round, skipped: boolean}[]} */ ([]));
  const skipped = past.flatMap((one) => (one.skipped ? one.round.outputs.map(({ id }) => id) : []));
  const { result, error } = useCall(
    async (lane) => ({ past, round: await ask("systems.deal", { judge, skipped }, { lane }) }),
    [edits, fields, questions, past],
  );
  const goal = useRef(/** @type {number | null} */ (null));
  const round = result?.round;
  goal.current ??= round?.look ?? null;
  const reached = round && (round.look !== goal.current || !round.look);
  const finished = reached || (round && !round.outputs.length && !skipped.length);
  useEffect(() => void (finished && onDone()), [finished]);
  if (error) return <Alert>{error}</Alert>;
  if (!result || !round?.look || finished) return <p class="quiet">Fetching the rows…</p>;

  const waiting = result.past !== past;
  /** @param {string[] | null} labels */
  const next = (labels) => {
    if (labels) labelRound(round, labels);
    setPast([...past, { round, skipped: !labels }]);
  };
  function back() {
    const last = past.at(-1);
    if (last && !last.skipped) takeBackRound(last.round);
    setPast(past.slice(0, -1));
  }
  return (
    <>
      <Progress name="inputs, then the answer" goal={{ done: round.dealt, wanted: round.look }} />
      <Outputs
        key={`${result.past.length} ${round.question} ${round.outputs.map(({ id }) => id)}`}
        {...{ round, waiting }}
        onNext={next}
        onBack={past.length ? back : undefined}
      />
      <LabelsSaved />
    </>
  );
}

/**
 * The labels are stored together, so that no look sees half of an input.
 * @param {object} props
 * @param {Round} props.round
 * @param {boolean} props.waiting The next round is on its way.
 * @param {(labels: string[] | null) => void} props.onNext Null skips the input.
 * @param {(() => void) | undefined} props.onBack
 */
function Outputs({
  round: { question, options, shared, outputs, dealt, criterion, other_question: other },
  waiting,
  onNext,
  onBack,
}) {
  const [, redraw] = useState({});
  const kind = `outputs:${criterion}`;
  /** @type {string[]} */
  const begun = outputs.map(({ id }) => unfinished(kind)[id] ?? "");
  // Keys can come faster than the screen is drawn.
  const { current: state } = useRef({ labels: begun, left: false });
  const top = useRef(/** @type {HTMLDivElement | null} */ (null));
  useEffect(() => {
    announce(`Input ${dealt + 1}`);
    top.current?.focus({ preventScroll: true });
    if (scrollY > (top.current?.offsetTop ?? 0)) top.current?.scrollIntoView();
  }, []);

  /** @param {() => void} act */
  function leave(act) {
    if (!state.left) act();
    state.left = true;
  }
  /** @param {number} at @param {string} label */
  function give(at, label) {
    if (state.left || at < 0) return;
    state.labels[at] = label;
    redraw({});
    const whole = state.labels.every(Boolean);
    if (whole) leave(() => onNext(state.labels));
    const given = outputs.map(({ id }, place) => [id, whole ? "" : state.labels[place]]);
    const all = Object.entries({ ...unfinished(kind), ...Object.fromEntries(given) });
    setUnfinished(kind, Object.fromEntries(all.filter(([, label]) => label)));
  }
  function undo() {
    const at = state.labels.findLastIndex(Boolean);
    if (at >= 0) give(at, "");
    else if (onBack) leave(onBack);
  }
  const skip = () => outputs.length && leave(() => onNext(null));
  /** @type {[string, () => void][]} */
  const keys = options.map(({ key, label }) => [key, () => give(state.labels.indexOf(""), label)]);
  keys.push(["s", skip], ["u", undo]);
  useKeys(Object.fromEntries(keys.map(([key, act]) => [key, ({ repeat }) => repeat || act()])));

  const turn = state.labels.indexOf("");
  return (
    <div ref={top} tabIndex={-1} class="round" aria-busy={waiting}>
      <h3>{outputs.length ? question : "Only the inputs that you skipped are left."}</h3>
      <p class="hint">
        The outputs are unnamed, and come in a new order each time.{" "}
        {other && !state.labels.some(Boolean) && (
          <button type="button" class="link" onClick={() => setQuestion(other)}>
            {other.kind === "grades"
              ? "Give grades instead, and compare mean grades"
              : "Say whether each worked instead, and compare pass rates"}
          </button>
        )}
      </p>
      {shared.length > 0 && (
        <section class="panel" aria-label="Input">
          <RowViewer fields={shared} />
        </section>
      )}
      <div class="outputs">
        {outputs.map(({ id, fields }, at) => (
          <section key={id} class={at === turn ? "panel turn" : "panel"} aria-label={name(at)}>
            <h4>{name(at)}</h4>
            <RowViewer fields={fields} />
            {!fields.length && <p class="quiet">No text. Add the outputs to your files.</p>}
            <Answers
              legend={`Your label for ${name(at).toLowerCase()}`}
              options={at === turn ? options : options.map((option) => ({ ...option, key: "" }))}
              value={state.labels[at]}
              onGive={(label) => give(at, label)}
            />
          </section>
        ))}
      </div>
      <div class="actions">
        <KeyButton shortcut="s" act={skip} disabled={!outputs.length}>
          Skip this input
        </KeyButton>
        <KeyButton shortcut="u" act={undo} disabled={!onBack && !state.labels.some(Boolean)}>
          Take back
        </KeyButton>
      </div>
    </div>
  );
}

/** @param {number} at */
function name(at) {
  return `Output ${at + 1}`;
}
