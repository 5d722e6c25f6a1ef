/** The command that gives the page's answer, and each file that it needs and the disk lacks. */

/** @import { Workspace } from "../../../workspace/format.js" */
import { download } from "../../../download.js";
import { ask } from "../../../workspace/ask.js";
import { hasOwnLabels } from "../../../workspace/edits.js";
import { bytesOf } from "../../../workspace/sources.js";
import { Alert, CopyButton } from "../../shared/controls.jsx";
import { useAttempt } from "../../shared/use-attempt.js";
import { useCall } from "../../shared/use-call.js";

/** @param {{workspace: Workspace}} props */
export function Command({ workspace }) {
  const [error, attempt] = useAttempt();
  const { result } = useCall((lane) => ask("check.command", {}, { lane }), [workspace.choices]);
  if (!result) return null;
  const { line: command, files, recipe: choices } = result;
  const needed = workspace.sources.flatMap((source, at) => {
    const name = files[at] ?? source.name;
    return source.pasted || name !== source.name ? [{ name, bytes: () => bytesOf(source) }] : [];
  });
  const choicesFile = {
    name: "choices.json",
    bytes: async () => new Blob([JSON.stringify(choices, null, 2)], { type: "application/json" }),
  };
  const lacking = [...needed, ...(command.includes("--choices") ? [choicesFile] : [])];
  return (
    <>
      <h3>The same from a terminal</h3>
      <pre>{command}</pre>
      {lacking.length > 0 && (
        <p class="hint">
          First download {lacking.map(({ name }) => name).join(", ")} into the folder where you run
          it.
        </p>
      )}
      {hasOwnLabels(workspace) && (
        <p class="hint">
          The labels that you gave or corrected here are not in those files. Download “My labels as
          CSV” under <a href="#check">Answer</a>, and name it after the other files.
        </p>
      )}
      <div class="actions">
        <CopyButton label="Copy the command" text={() => command} />
        {[...needed, choicesFile].map(({ name, bytes }) => (
          <button
            key={name}
            type="button"
            onClick={() => attempt(async () => download(name, await bytes()))}
          >
            Download {name}
          </button>
        ))}
      </div>
      {error && <Alert>{error}</Alert>}
    </>
  );
}
