/** `#workspaces`: naming, switching, and saving as a file. */

import { useState } from "preact/hooks";
import { downloadOwnLabels, downloadWorkspace } from "../workspace/file.js";
import { emptyWorkspace } from "../workspace/format.js";
import { savedWorkspaces } from "../workspace/saved.js";
import * as store from "../workspace/store.js";
import { leaveFor, openWorkspaceFile } from "../workspace/switching.js";
import { FolderLink } from "./check/input/folder-link.jsx";
import { YourName } from "./check/label/who-labels.jsx";
import { LockedWork } from "./locked-work.jsx";
import { BrowserLimits } from "./privacy.jsx";
import { Alert, FileButton } from "./shared/controls.jsx";
import { askUser } from "./shared/dialog.jsx";

export function Workspaces() {
  const current = store.useWorkspace();
  // Reading it has the list drawn again after each save.
  void store.saving.value;
  const [error, setError] = useState("");
  const [, redraw] = useState({});
  const inClone = typeof current.shared?.user === "string";
  const others = savedWorkspaces().workspaces.filter(({ id }) => id !== current.id);

  /** @param {import("../workspace/format.js").Workspace} doomed */
  async function remove(doomed) {
    const text = "Its rows, labels and reviews will be gone from this browser.";
    if (!(await askUser(`Delete “${doomed.name}”?`, text, ["Delete"]))) return;
    store.deleteWorkspace(doomed);
    redraw({});
  }
  /** @param {File[]} files */
  async function open([file]) {
    setError(file ? await openWorkspaceFile(file) : "");
  }
  return (
    <>
      <h1>Workspaces</h1>
      <p class="lede">
        A workspace holds your rows, labels and reviews, and each judge's prompt and versions. Save
        it as a file to hand to a colleague, or unzip that into git.
      </p>
      <h2>This workspace</h2>
      <label class="field">
        Name
        <input
          type="text"
          value={current.name}
          onInput={({ currentTarget: { value } }) => store.update(() => ({ name: value }))}
        />
      </label>
      <div class="actions">
        <button type="button" class="primary" onClick={() => downloadWorkspace(current)}>
          Save as a file
        </button>
        {inClone && (
          <button type="button" onClick={() => downloadOwnLabels(current)}>
            Save only my labels
          </button>
        )}
        <button type="button" onClick={() => remove(current)}>
          Delete this workspace
        </button>
      </div>
      {inClone && (
        <p class="hint">
          The whole file has everyone's work as it was when you opened it. If you have pulled since,
          unzip only your labels over the folder.
        </p>
      )}
      {current.sources.length > 0 && (
        <details class="fold">
          <summary>Who is labelling</summary>
          <YourName />
        </details>
      )}
      <h2>Others</h2>
      <div class="actions">
        <button type="button" onClick={() => leaveFor(emptyWorkspace(store.unusedName()))}>
          New workspace
        </button>
        <FileButton label="Open a workspace file" onFiles={open} />
        <FolderLink
          label="Open a workspace folder"
          onFiles={(files) => files.then(open, ({ message }) => setError(message))}
        />
      </div>
      {error && <Alert>{error}</Alert>}
      {others.length === 0 && <p class="quiet">There is no other workspace to open.</p>}
      <ul class="other-workspaces">
        {others.map((other) => (
          <li key={other.id}>
            <button type="button" class="link" onClick={() => leaveFor(other)}>
              {other.name || "Unnamed"}
            </button>
            <span class="quiet">{other.sources.map(({ name }) => name).join(", ")}</span>
            <button
              type="button"
              class="link"
              aria-label={`Delete ${other.name}`}
              onClick={() => remove(other)}
            >
              Delete
            </button>
          </li>
        ))}
      </ul>
      <BrowserLimits />
      <LockedWork />
    </>
  );
}
