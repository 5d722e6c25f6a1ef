/** The way back: a run's results become the next version of the judge. */

import { useState } from "preact/hooks";
import { goTo } from "../../address.js";
import { addFiles, arriving } from "../../workspace/intake.js";
import { awaitsVerdicts } from "../../workspace/prompt.js";
import { useWorkspace } from "../../workspace/store.js";
import { Alert, FileButton } from "../shared/controls.jsx";

/** @param {{criterion: string}} props */
export function Results({ criterion }) {
  const workspace = useWorkspace();
  const [error, setError] = useState("");
  const reading = arriving.value !== null;
  if (!workspace.sources.length) return null;

  /** @param {File[]} files */
  const open = async (files) => {
    setError("");
    const problem = await addFiles(files, "version", { rates: criterion });
    if (problem === "") goTo("#check/improve");
    else setError(problem ?? "");
  };
  return (
    <section aria-labelledby="back-title">
      <h2 id="back-title">Then see if it got better</h2>
      <p>
        The results become the next version of{" "}
        {criterion ? `the judge for “${criterion}”` : "your judge"}
        {awaitsVerdicts(workspace, criterion) && ", with the prompt that you last took from here"}.
        You will see what was fixed, and what broke.
      </p>
      <div class="actions">
        <FileButton label="Open the results" onFiles={open} />
        {reading && <span class="hint">Reading…</span>}
      </div>
      {error && <Alert>{error}</Alert>}
    </section>
  );
}
