/** `#check`: the first screen, and the workbench once there are rows. */

/** @import { Answer } from "../../engine/protocol/check" */
/** @import { Check } from "./use-check.js" */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { address, goTo, remember } from "../../address.js";
import { engine } from "../../engine/bridge.js";
import { openFiles, removeSource } from "../../workspace/intake.js";
import { workspace as live, useWorkspace } from "../../workspace/store.js";
import { Alert } from "../shared/controls.jsx";
import { LastAnswer } from "./answer/last-answer.jsx";
import { ReadingScreen, StartOver } from "./data/data-view.jsx";
import { Guide } from "./input/guide.jsx";
import { PasteBox } from "./input/paste-box.jsx";
import { useDrop } from "./input/use-drop.js";
import { judgeAt } from "./judges.js";
import { useCheck } from "./use-check.js";
import { useLastAnswer } from "./use-last-answer.js";
import { VIEWS } from "./views.js";
import { WorkspaceBar } from "./workspace-bar.jsx";

// Not a state, since erasing a workspace also starts the checker afresh.
let hadRows = /** @type {boolean | null} */ (null);

export function Checker() {
  const workspace = useWorkspace();
  const { hash, visit } = address.value;
  const view = VIEWS.find((candidate) => candidate.address === hash) ?? VIEWS[0];
  const blind = Boolean(view.blind) && workspace.confirmed;
  const { check, inputs, again, cancel, open } = useCheck(workspace, blind);
  const { reading, outcome, progress } = check;
  const last = useLastAnswer(workspace, check, inputs, view === VIEWS[0]);
  const answer = outcome?.answer ?? null;
  const files = String(workspace.sources.map(({ key }) => key));
  const [judge, onJudge] = useJudge(files, answer ?? last?.answer, open);
  const [refused, setRefused] = useState("");
  // Text that was typed and never checked is still in view after a reload.
  const [boxWanted, setBoxWanted] = useState(workspace.draft !== null);
  const shown = useRef(/** @type {HTMLDivElement | null} */ (null));
  const hasRows = workspace.sources.length > 0;

  function added() {
    setRefused("");
    shown.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  /** @param {string | null} problem Null where the user changed their mind. */
  function given(problem) {
    if (problem === null) return;
    added();
    setRefused(problem);
    if (problem) return;
    setBoxWanted(false);
    again();
    if (live.value.batches.length > workspace.batches.length) return goTo("#check/batches");
    const comparing = live.value.choices.system !== undefined;
    if (hasRows && view.address !== "#check/data") goTo(comparing ? "#check/systems" : "#check");
  }
  const dropping = useDrop(async (files) => given(await openFiles(files)));
  useLayoutEffect(() => setRefused(""), [visit]);
  useFirstScreenChange(hasRows, added);

  const box = <PasteBox workspace={workspace} onGiven={given} />;
  const state = (
    <CheckState
      check={check}
      refused={refused}
      blind={blind}
      onCancel={cancel}
      onAgain={again}
      late={Boolean(reading ?? last)}
    />
  );
  if (!hasRows) {
    return (
      <div class={dropping ? "dropping" : ""}>
        <h1>Can you trust your AI judge?</h1>
        <p class="lede">
          Put its verdicts beside a person's, and find out. Nothing that you paste leaves this page.
        </p>
        {box}
        {state}
        <Guide />
      </div>
    );
  }
  // Nothing is read, labelled or exported under a reading that the user has yet to confirm.
  const View = workspace.confirmed ? view.View : ReadingScreen;
  const width = View === ReadingScreen ? "column broad" : view.wide ? "wide" : "column";
  const boxOpen = !view.blind && (boxWanted || check.cancelled || check.error !== "");
  return (
    <div class={dropping ? "workbench dropping" : "workbench"}>
      <WorkspaceBar {...{ workspace, view, boxOpen }} onBox={setBoxWanted} onGiven={given} />
      <div class="column">
        {boxOpen && <div class="unfolded-box">{box}</div>}
        {state}
      </div>
      <div
        ref={shown}
        tabIndex={-1}
        data-settled={Boolean(reading) && progress === null}
        class={`view ${width}`}
      >
        {last && <LastAnswer {...{ last, workspace, judge, onJudge }} />}
        {reading && (
          <View
            key={check.of}
            {...{ workspace, reading, outcome, answer, judge, onJudge }}
            busy={progress !== null}
            onAdded={added}
          />
        )}
      </div>
    </div>
  );
}

/** Rows that arrive take the focus, and rows that go take their view's address with them.
 * @param {boolean} hasRows @param {() => void} onArrival */
function useFirstScreenChange(hasRows, onArrival) {
  useLayoutEffect(() => {
    const changed = hadRows !== null && hadRows !== hasRows;
    hadRows = hasRows;
    if (!changed) return;
    if (hasRows) onArrival();
    else if (location.hash.startsWith("#check/")) goTo("#check");
  }, [hasRows]);
}

/** The judge that every view is about. It belongs to these sources, and to this visit's address.
 * @param {string} of The sources' keys.
 * @param {Answer | undefined} answer
 * @param {(judge: number | null, lacking: boolean) => void} open Tells the check which it is.
 * @returns {[number, (judge: number) => void]} */
function useJudge(of, answer, open) {
  const { state, visit } = address.value;
  const chosen = useRef({ visit: -1, of, judge: /** @type {number | undefined} */ (undefined) });
  const [, redraw] = useState({});
  if (chosen.current.of !== of) chosen.current = { visit, of, judge: undefined };
  if (chosen.current.visit !== visit) {
    const applies = (state?.of ?? of) === of;
    chosen.current = { visit, of, judge: (applies ? state?.judge : null) ?? chosen.current.judge };
  }
  const { names = [], first_shown = 0 } = answer ?? {};
  const { judge } = chosen.current;
  useLayoutEffect(() => {
    const stale = (history.state?.of ?? of) !== of;
    remember({ of, judge, ...(stale && { rows: null }) });
  }, [of, judge, visit]);
  // Until a version that the answer lacks has been fetched, the views stay on the one before.
  const wanted = judge !== undefined && judge < names.length ? judge : first_shown;
  const lacking = names.length > 0 && !judgeAt(answer, wanted);
  const inView = useRef(wanted);
  if (!lacking) inView.current = wanted;
  useLayoutEffect(() => open(judge ?? null, lacking), [judge, lacking]);
  return [
    lacking && !judgeAt(answer, inView.current) ? first_shown : inView.current,
    (place) => {
      chosen.current.judge = place;
      redraw({});
    },
  ];
}

/**
 * What went wrong, or how far the reading has come.
 * @param {{check: Check, refused: string, blind: boolean, late: boolean, onCancel: () => void,
 *   onAgain: () => void}} props `late` is whether there is something in view meanwhile.
 */
function CheckState({ check, refused, blind, late, onCancel, onAgain }) {
  const { sources, choices } = useWorkspace();
  const problem = blind ? null : (check.reading?.problem ?? check.outcome?.problem);
  const error = refused || check.error || (problem && !problem.topic ? problem.message : "");
  const unusable = !refused && check.inputAtFault;
  // Elsewhere the box is open, with its own button.
  const retry = blind && (check.cancelled || (check.error !== "" && !unusable));
  // Over the last answer, the status line alone says that Python is starting.
  const starting = late && !check.reading && engine.status.value.phase !== "ready";
  const joined = sources.slice(1).at(-1);
  return (
    <>
      {error && (
        <Alert>
          {error} {unusable && Object.keys(choices).length > 0 && <StartOver />}{" "}
          {unusable && joined && (
            <button type="button" class="link" onClick={() => removeSource(joined)}>
              Go on without {joined.name}
            </button>
          )}
        </Alert>
      )}
      {check.cancelled && !blind && (
        <p class="notice">Stopped. Press “Check agreement” to start again.</p>
      )}
      {retry && (
        <button type="button" onClick={onAgain}>
          Try again
        </button>
      )}
      {check.progress !== null && !starting && (
        <div class={late ? "working late" : "working"}>
          <progress value={check.progress} aria-label="Reading the rows" />
          <button type="button" class="link" onClick={onCancel}>
            Cancel
          </button>
        </div>
      )}
    </>
  );
}
