/** Keeps the page told which entries are of rows that are gone or changed, and says how many. */

import { useState } from "preact/hooks";
import { address } from "../address.js";
import { findSetAside } from "../workspace/set-aside.js";
import { useWorkspace } from "../workspace/store.js";
import { useCall } from "./shared/use-call.js";

export function SetAsideNotice() {
  const { id, sources, choices, confirmed, undo } = useWorkspace();
  const { result } = useCall(findSetAside, [id, sources, choices, confirmed, undo]);
  const [dismissed, setDismissed] = useState("");
  // The answer has a note of its own.
  if (!result || result === dismissed || address.value.hash !== "#check/label") return null;
  return (
    <p class="notice undo">
      <span>{result}</span>
      <button type="button" class="link" onClick={() => setDismissed(result)}>
        Dismiss
      </button>
    </p>
  );
}
