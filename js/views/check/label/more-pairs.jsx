/** Under a leaderboard from pairs: the way to the labels that narrow it. */

import { goTo } from "../../../address.js";

export function MorePairs() {
  return (
    <div class="notice next settle">
      <p>
        <b>What to do next.</b> Label more pairs. They come at random, with the systems unnamed and
        in shuffled order.
      </p>
      <div class="actions">
        <button type="button" class="primary" onClick={() => goTo("#check/label")}>
          Label pairs
        </button>
      </div>
    </div>
  );
}
