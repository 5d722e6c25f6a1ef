/** Keeps the page told which entries are of rows that are gone or changed, and says how many. */

import { address } from "../address.js";
import { findSetAside } from "../workspace/set-aside.js";
import { useWorkspace } from "../workspace/store.js";
import { useCall } from "./shared/use-call.js";

export function SetAsideNotice() {
  const { id, sources, choices, confirmed, undo } = useWorkspace();
  const { result } = useCall(findSetAside, [id, sources, choices, confirmed, undo]);
  // The answer has a note of its own.
  return result && address.value.hash === "#check/label" ? <p class="notice">{result}</p> : null;
}
