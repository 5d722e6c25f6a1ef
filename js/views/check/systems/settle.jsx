/** The offer to label until the comparison is settled. */

import { choose } from "../../../workspace/changes.js";
import { Progress } from "../../labeller/answers.jsx";

/** @param {{settling: import("../../../engine/protocol/check").Settling, onLabel: () => void}} props */
export function Settle({ settling: { dealt, look, text, plan, looks, withheld }, onLabel }) {
  if (look === null) return <p class="notice next">{text}</p>;
  function start() {
    choose({ looks });
    onLabel();
  }
  return (
    <div class="notice next settle">
      <p>
        <b>What to do next.</b> {text}
      </p>
      {dealt > 0 && <Progress name="inputs" goal={{ done: dealt, wanted: look }} />}
      <div class="actions">
        <button type="button" class="primary" onClick={start}>
          {dealt ? "Go on labelling" : "Label until it is settled"}
        </button>
      </div>
      <p class="hint">{plan}</p>
      {withheld && (
        <details>
          <summary>Stop early</summary>
          <p class="hint">
            If you will label no more, you can have the answer from all your labels now, at the
            usual 95%. Going on after that makes a false winner likelier.{" "}
            <button type="button" class="link" onClick={() => choose({ looks: undefined })}>
              Give up the planned looks
            </button>
          </p>
        </details>
      )}
    </div>
  );
}
