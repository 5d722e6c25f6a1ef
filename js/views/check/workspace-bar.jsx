/** The line that names the workspace and its files, and the links to the views. */

/** @import { Workspace } from "../../workspace/format.js" */
/** @import { View } from "./views.js" */
import { useEffect } from "preact/hooks";
import { openFiles } from "../../workspace/intake.js";
import { FileButton } from "../shared/controls.jsx";
import { VIEWS } from "./views.js";

const MOST_NAMED = 3;

/**
 * @param {object} props
 * @param {Workspace} props.workspace
 * @param {View} props.view
 * @param {boolean} props.boxOpen The box has an “Open a file” of its own.
 * @param {(open: boolean) => void} props.onBox
 * @param {(problem: string | null) => void} props.onGiven
 */
export function WorkspaceBar({
  workspace: { name, sources, batches },
  view,
  boxOpen,
  onBox,
  onGiven,
}) {
  const names = sources.map((source) => source.name);
  const rest = names.length > MOST_NAMED ? names.splice(MOST_NAMED - 1).length : 0;
  useEffect(() => {
    document.title = `Judgewise: ${view.title}`;
  }, [view]);
  return (
    <div class="workspace-bar">
      <div class="workspace-name">
        <h1>{name || "Unnamed"}</h1>
        <p>
          {names.join(", ")}
          {rest > 0 && ` and ${rest} more`}
        </p>
      </div>
      <nav aria-label="Views">
        {VIEWS.filter((one) => !one.ofBatches || batches[0] || one === view).map(
          ({ address, title }) => (
            <a
              key={address}
              href={address}
              aria-current={address === view.address ? "page" : undefined}
            >
              {title}
            </a>
          ),
        )}
      </nav>
      {!view.blind && (
        <div class="other-rows">
          <button type="button" aria-expanded={boxOpen} onClick={() => onBox(!boxOpen)}>
            Paste or examples
          </button>
          {!boxOpen && (
            <FileButton
              label="Open a file"
              multiple
              onFiles={async (files) => onGiven(await openFiles(files))}
            />
          )}
        </div>
      )}
    </div>
  );
}
