/** Keeps each answer, and gives it back for as long as Python has yet to confirm it. */

/** @import { LastAnswer } from "../../workspace/last-answer.js" */
/** @import { Check } from "./use-check.js" */
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { keepAnswer, readAnswer } from "../../workspace/last-answer.js";
import { saving } from "../../workspace/store.js";

// A slider that is being dragged makes many answers.
const SETTLE_MS = 250;

/**
 * @param {import("../../workspace/format.js").Workspace} workspace
 * @param {Check} check
 * @param {string} inputs All that the answer depends on, as it stands now.
 * @param {boolean} inView
 */
export function useLastAnswer({ id, confirmed }, check, inputs, inView) {
  const [kept, setKept] = useState(/** @type {{inputs: string, last: LastAnswer} | null} */ (null));
  const { reading, outcome, progress, answered } = check;
  const { on } = saving.value;
  const awaited = on && confirmed && inView && !reading && progress !== null;

  useLayoutEffect(() => {
    if (!awaited) return setKept(null);
    readAnswer(id, inputs).then((last) => last && setKept({ inputs, last }));
  }, [awaited, id, inputs]);

  useEffect(() => {
    if (!on || !outcome?.answer || answered !== inputs) return;
    const last = { answer: outcome.answer, values: outcome.values };
    const timer = setTimeout(keepAnswer, SETTLE_MS, id, inputs, last);
    return () => clearTimeout(timer);
  }, [on, id, outcome, answered, inputs]);

  return awaited && kept?.inputs === inputs ? kept.last : null;
}
