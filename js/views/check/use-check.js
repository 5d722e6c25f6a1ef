/** Keeps the answer in step with the workspace. */

/** @import { Choices, Outcome, ShownReading } from "../../engine/protocol/check" */
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { engine, Refusal, Superseded } from "../../engine/bridge.js";
import { lookUp } from "../../labels.js";
import { arriving, cancelIntake, intakeEnded } from "../../workspace/arrival.js";
import { ask, CHECK_LANE, setVocabulary, takeStartedAnswer } from "../../workspace/ask.js";
import { inputsOf, keepRecipe, takeBackChoice } from "../../workspace/changes.js";
import { setShownRecipe } from "../../workspace/columns.js";
import { workspace as live } from "../../workspace/store.js";
import { checking } from "../shared/use-pick.js";

/**
 * @typedef {object} Check
 * @property {string} of The sources that this is the check of.
 * @property {ShownReading | null} reading
 * @property {Outcome | null} outcome
 * @property {string} answered The inputs that the outcome is of.
 * @property {boolean} blind The view was blind, so no outcome was asked for.
 * @property {string} error
 * @property {boolean} inputAtFault The error is about the rows or the choices, not the browser.
 * @property {number | null} progress Null unless Python is at work.
 * @property {boolean} cancelled
 */

/** @type {Check} */
const NOTHING = {
  of: "",
  reading: null,
  outcome: null,
  answered: "",
  blind: false,
  error: "",
  inputAtFault: false,
  progress: null,
  cancelled: false,
};

/** @param {import("../../workspace/format.js").Workspace} workspace
 * @param {boolean} blind The view shows no answer, so none is made, and a label starts no check. */
export function useCheck(workspace, blind) {
  const [state, setState] = useState(NOTHING);
  const [attempt, setAttempt] = useState(0);
  const lastRead = useRef(/** @type {{of: string, choices: Choices} | null} */ (null));
  const judge = useRef(/** @type {number | null} */ (null));
  const stop = useRef(() => {});
  const { sources, choices, confirmed, edits } = inputsOf(workspace);
  const of = JSON.stringify(sources);
  // A review changes no figure.
  const { labels, corrections, settled, reviews, ...others } = edits;
  const settings = JSON.stringify([of, choices, confirmed, others]);
  const inputs = useMemo(
    () => (blind ? settings : settings + JSON.stringify([labels, corrections, settled])),
    [blind, settings, labels, corrections, settled],
  );

  useLayoutEffect(() => {
    if (!sources.length) return setState(NOTHING);
    let wanted = true;
    /** @param {Partial<Check>} change */
    const show = (change) =>
      wanted && setState((old) => ({ ...(old.of === of ? old : NOTHING), of, ...change }));
    const options = {
      lane: CHECK_LANE,
      onProgress: (/** @type {number} */ progress) => show({ progress }),
    };

    async function run() {
      show({ progress: 0, cancelled: false });
      const asked = live.value.choices;
      const started = takeStartedAnswer();
      started?.progress.subscribe(options.onProgress);
      const reading = await (started?.reading ?? ask("check.read", {}, options));
      // A new Recipe starts the check again.
      if (!wanted || keepRecipe(asked, reading)) return;
      setVocabulary(lookUp(reading.spellings));
      const outcome =
        reading.problem || blind
          ? null
          : await (started?.outcome ?? ask("check.report", { judge: judge.current }, options));
      if (!wanted) return;
      lastRead.current = { of, choices: asked };
      setShownRecipe(reading.recipe);
      const made = !blind && { outcome, answered: inputs };
      show({ reading, blind, error: "", progress: null, ...made });
    }
    run().catch((error) => {
      // New input that interrupted this check may yet be refused.
      if (error instanceof Superseded) {
        return intakeEnded().then(() => wanted && setAttempt((count) => count + 1));
      }
      const before = lastRead.current?.of === of ? lastRead.current.choices : choices;
      if (
        wanted &&
        error instanceof Refusal &&
        JSON.stringify(before) !== JSON.stringify(choices)
      ) {
        return takeBackChoice(before, error.message);
      }
      show({ ...NOTHING, of, error: error.message, inputAtFault: error instanceof Refusal });
    });
    stop.current = () => {
      wanted = false;
    };
    return stop.current;
  }, [inputs, attempt]);

  // The outcome from before a sitting at labelling is too old to show while the next is made.
  const outdated = state.blind && !blind && state.answered !== inputs;
  const check =
    state.of === of && !outdated ? state : { ...NOTHING, progress: sources.length ? 0 : null };
  const incoming = arriving.value;
  const busy = incoming !== null || check.progress !== null;
  useLayoutEffect(() => {
    checking.value = busy;
    return () => {
      checking.value = false;
    };
  }, [busy]);
  return {
    check: incoming === null ? check : { ...check, progress: incoming, cancelled: false },
    inputs,
    /** @param {number | null} place Of the judge in view. @param {boolean} lacking In the answer. */
    open(place, lacking) {
      judge.current = place;
      if (lacking) setAttempt((count) => count + 1);
    },
    again() {
      // New sources start a check by themselves, which a second one would only interrupt.
      if (JSON.stringify(inputsOf(live.value).sources) === of) setAttempt((count) => count + 1);
    },
    cancel() {
      cancelIntake();
      if (check.progress !== null || !sources.length) {
        stop.current();
        engine.cancel(CHECK_LANE);
        setState({ ...NOTHING, of, cancelled: true });
      }
      engine.free();
    },
  };
}
