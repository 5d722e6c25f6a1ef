/** Stands in for a view while Python finishes opening a workspace that an earlier release saved. */

import { useState } from "preact/hooks";
import { Refusal } from "../engine/bridge.js";
import { migrateWorkspace, withoutEarlierReading } from "../workspace/migrate.js";
import { bytesOf } from "../workspace/sources.js";
import { useWorkspace } from "../workspace/store.js";
import { undoable } from "../workspace/undo.js";
import { Alert } from "./shared/controls.jsx";
import { useCall } from "./shared/use-call.js";

/** @param {{children: import("preact").ComponentChildren}} props */
export function WhenOpened({ children }) {
  const { earlier, sources } = useWorkspace();
  const [attempt, setAttempt] = useState(0);
  const { result, error } = useCall(async () => {
    if (!earlier) return null;
    const found = await Promise.allSettled(sources.map(bytesOf));
    if (found.some(({ status }) => status === "rejected")) return { sources, refusal: "" };
    try {
      await migrateWorkspace();
      return null;
    } catch (fault) {
      if (!(fault instanceof Refusal)) throw fault;
      return { sources, refusal: fault.message };
    }
  }, [earlier, sources, attempt]);

  const stopped = result?.sources === sources ? result : null;
  // The view itself asks for a file that storage has lost.
  if (!earlier || (stopped && !stopped.refusal)) return children;
  if (!stopped && !error) return <p class="quiet">Opening your saved work…</p>;
  const readAfresh = () => undoable("The files were read afresh.", withoutEarlierReading);
  return (
    <Alert>
      Your work is kept, but its files could not be read as before. {stopped?.refusal ?? error}{" "}
      <button type="button" onClick={stopped ? readAfresh : () => setAttempt(attempt + 1)}>
        {stopped ? "Read them afresh" : "Try again"}
      </button>
    </Alert>
  );
}
