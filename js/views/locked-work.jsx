/** Saved work that is under another copy's key: listed, opened by that copy, or deleted. */

/** @import { Locked } from "../workspace/saved.js" */
import { useLayoutEffect, useState } from "preact/hooks";
import { address } from "../address.js";
import { deleteLocked } from "../workspace/locked.js";
import { lockedWork } from "../workspace/saved.js";
import { saving, workspace } from "../workspace/store.js";
import { openWorkspaceFile } from "../workspace/switching.js";
import { Alert, FileButton } from "./shared/controls.jsx";
import { askUser } from "./shared/dialog.jsx";

function useLocked() {
  // Reading it has the list drawn again when storage changes.
  void saving.value;
  return lockedWork();
}

/** Under Workspaces. */
export function LockedWork() {
  const locked = useLocked();
  const [error, setError] = useState("");
  if (!locked.length) return null;

  /** @param {Locked} doomed */
  async function remove(doomed) {
    const text = `${described(doomed)}. No copy of Judgewise will be able to bring it back.`;
    if (await askUser("Delete this locked work?", text, ["Delete"])) deleteLocked(doomed);
  }
  return (
    <section aria-labelledby="locked">
      <h2 id="locked">Locked work</h2>
      <p>
        Another copy of Judgewise encrypted this work. To open it, drop that copy, usually
        judgewise.html, on this page. If no copy was saved, only the tab that made it can open it.
      </p>
      <div class="actions">
        <FileButton
          label="Choose the older copy"
          onFiles={async ([file]) => setError(file ? await openWorkspaceFile(file) : "")}
        />
      </div>
      {error && <Alert>{error}</Alert>}
      <ul class="other-workspaces">
        {locked.map((one) => (
          <li key={one.keyId}>
            <span class="locked">{described(one)}</span>
            <button
              type="button"
              class="link"
              aria-label={`Delete ${described(one)}`}
              onClick={() => remove(one)}
            >
              Delete
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** On every view: it takes a dropped copy, and tells whoever finds the page empty. */
export function LockedNotice() {
  const isLocked = useLocked().length > 0;
  const [refused, setRefused] = useState({ text: "", visit: -1 });
  const { hash, visit } = address.value;
  useLayoutEffect(() => {
    if (!isLocked) return;
    const stop = new AbortController();
    const options = { capture: true, signal: stop.signal };
    /** @param {DragEvent} event */
    const isPage = ({ dataTransfer }) =>
      dataTransfer?.items[0]?.type === "text/html" && dataTransfer.types.includes("Files");
    /** @param {DragEvent} event */
    const drop = async (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file || !/\.html?$/i.test(file.name)) return;
      event.preventDefault();
      event.stopPropagation();
      // What has lit up for the drop is told that it is over.
      dispatchEvent(new DragEvent("dragleave"));
      setRefused({ text: await openWorkspaceFile(file), visit: address.value.visit });
    };
    addEventListener("dragover", (event) => isPage(event) && event.preventDefault(), options);
    addEventListener("drop", drop, options);
    return () => stop.abort();
  }, [isLocked]);

  if (refused.text && refused.visit === visit) return <Alert>{refused.text}</Alert>;
  const onFirstScreen = ["", "#check"].includes(hash) && !workspace.value.sources.length;
  if (!isLocked || !onFirstScreen) return null;
  return (
    <p class="hint locked-hint">
      Looking for earlier work? This browser has some <a href="#workspaces">that is locked</a>.
    </p>
  );
}

/** @param {Locked} locked */
function described({ ids, saved }) {
  const when = new Date(saved).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  return `${ids.length === 1 ? "1 workspace" : `${ids.length} workspaces`}, last changed ${when}`;
}
