/** The bar for trust: one for all, or each criterion's own. `results/bars.py` applies it. */

/** @import { Choices } from "../engine/protocol/check" */
/** @import { ShownBar } from "../engine/protocol/improve" */
import { choose } from "./changes.js";
import { entryOf } from "./edits.js";
import { workspace } from "./store.js";

const KEYS = /** @type {const} */ (["min_caught", "min_confirmed", "min_kappa"]);

/** What the user has set of a criterion's bar. @param {Choices} choices @param {string} criterion
 * @returns {Record<string, number>} */
export function barOf(choices, criterion) {
  const forAll = KEYS.flatMap((key) => (key in choices ? [[key, choices[key]]] : []));
  return { ...entryOf(choices.bars ?? {}, criterion), ...Object.fromEntries(forAll) };
}

/**
 * An undefined value takes a part back. Among several criteria, a bar for all first becomes the own
 * bar of each that has a judge, so that no other verdict moves.
 * @param {ShownBar} bar @param {Record<string, number | undefined>} change
 */
export function setBar({ criterion, name }, change) {
  const { choices } = workspace.value;
  if (!name && !choices.bars) return choose(change);
  const judged = choices.raters?.flatMap((one) =>
    one.side === "judge" ? (one.criterion ?? "") : [],
  );
  const bars = [...new Set([...Object.keys(choices.bars ?? {}), ...(judged ?? [])])].flatMap(
    (key) => {
      const own = Object.entries({ ...barOf(choices, key), ...(key === criterion && change) });
      const set = own.filter(([, value]) => value !== undefined);
      return set.length ? [[key, Object.fromEntries(set)]] : [];
    },
  );
  choose({
    ...Object.fromEntries(KEYS.map((key) => [key, undefined])),
    bars: bars.length ? Object.fromEntries(bars) : undefined,
  });
}
