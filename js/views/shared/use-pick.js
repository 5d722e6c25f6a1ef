/** What a checkbox, a radio or a list shows between a press and Python's reply to it. */

import { signal } from "@preact/signals";
import { useLayoutEffect, useState } from "preact/hooks";

/** Whether Python is at work on the workspace, so that what it last said may be out of date. */
export const checking = signal(false);

/**
 * Many values come from Python, and would spring back until it replies. So the user's pick stands
 * in for the value until that changes, or Python has finished.
 * @template T @param {T} value @param {(picked: T) => void} onChange
 * @returns {[T, (picked: T) => void]}
 */
export function usePick(value, onChange) {
  const [pick, setPick] = useState(/** @type {{from: T, to: T} | null} */ (null));
  const stands = pick !== null && pick.from === value && checking.value;
  useLayoutEffect(() => {
    if (!pick || stands) return;
    // Not at once: the check that a pick starts may begin a render later.
    const timer = setTimeout(() => setPick(null));
    return () => clearTimeout(timer);
  }, [pick, stands]);
  return [
    stands ? pick.to : value,
    (to) => {
      setPick({ from: value, to });
      onChange(to);
    },
  ];
}
