/** What the user must know about saving: that it failed, or that another tab stepped in. */

import { address } from "../address.js";
import { download } from "../download.js";
import { downloadWorkspace } from "../workspace/file.js";
import { discardUnreadable, keyPlace, saving, setSaving, workspace } from "../workspace/store.js";
import { KeepWork } from "./keep-work.jsx";
import { LockedNotice } from "./locked-work.jsx";
import { Alert } from "./shared/controls.jsx";
import { askUser } from "./shared/dialog.jsx";
import { RefusedChoice, UndoNotice } from "./undo-notice.jsx";

export function StorageNotices() {
  const { failed, elsewhere, unreadable } = saving.value;

  /** @param {import("../workspace/saved.js").UnopenedWork} kept */
  const discard = async (kept) => {
    const text = "It cannot be brought back, unless you have downloaded it.";
    if (await askUser("Delete this saved work?", text, ["Delete"])) discardUnreadable(kept);
  };
  return (
    <>
      <KeepWork />
      <LockedNotice />
      {failed && (
        <Alert>
          <p>
            Your work could not be saved, because this browser's storage is full or blocked. It is
            still on the page: save it as a file before you close or refresh.
          </p>
          <button type="button" onClick={() => downloadWorkspace(workspace.value)}>
            Download my work
          </button>
        </Alert>
      )}
      {unreadable.map((kept) => (
        <Alert key={kept.id}>
          <p>
            Some saved work cannot be opened, because {kept.why}. It has been left as it is.
            Download it to keep it, or open it in the newest Judgewise.
          </p>
          <div class="actions">
            <button type="button" onClick={() => download("saved.judgewise.json", kept.text)}>
              Download the saved work
            </button>
            <button type="button" onClick={() => discard(kept)}>
              Delete it
            </button>
          </div>
        </Alert>
      ))}
      <RefusedChoice />
      {/* Labelling has an Undo of its own, for the last label. */}
      {address.value.hash !== "#check/label" && <UndoNotice />}
      <Dismissible text={elsewhere} onDismiss={() => setSaving({ elsewhere: "" })} />
    </>
  );
}

/** @param {{text: string, onDismiss: () => void}} props */
function Dismissible({ text, onDismiss }) {
  if (!text) return null;
  return (
    <div class="notice" aria-live="polite">
      {text}{" "}
      <button type="button" class="link" onClick={onDismiss}>
        Dismiss
      </button>
    </div>
  );
}

/** Whether the labels that are being given will outlast the page. */
export function LabelsSaved() {
  const { on, pending, failed } = saving.value;
  if (on && !failed) {
    if (keyPlace() === "tab") return <p class="hint">These labels last until you close the tab.</p>;
    return (
      <p class="hint">
        You can stop now and go on later.
        <br />
        {pending ? "Saving…" : "Every label is saved."}
      </p>
    );
  }
  return (
    <p class="notice">
      {on ? "Storage is full or blocked" : "Saving is off"}, so these labels last only until you
      close or refresh the page.{" "}
      <button type="button" class="link" onClick={() => downloadWorkspace(workspace.value)}>
        Save them as a file
      </button>
    </p>
  );
}
