/** A second paste or file, joined to the rows by id. */

import { useState } from "preact/hooks";
import { droppedFiles } from "../../../workspace/folders.js";
import { addFiles, addText } from "../../../workspace/intake.js";
import { useToolState } from "../../../workspace/store.js";
import { Alert, FileButton } from "../../shared/controls.jsx";
import { FolderLink } from "./folder-link.jsx";
import { takePaste } from "./paste-box.jsx";
import { carriesFiles } from "./use-drop.js";

const WORDS = {
  any: { box: "Rows to add", hint: "Paste rows here, or add a file", add: "Add these rows" },
  human: { box: "Human verdicts to join", hint: "id, human", add: "Join them" },
  judge: { box: "New verdicts", hint: "id, verdict", add: "Add these verdicts" },
  batch: { box: "The next batch", hint: "id, answer, verdict", add: "Add this batch" },
};
const PURPOSES = /** @type {const} */ ({ human: "labels", judge: "version", batch: "batch" });

/** @param {{side?: "human" | "judge" | "batch", after?: string | undefined, onAdded: () => void}} props
 * `after` is the id of the judge that new verdicts are the next version of. */
export function AddSource({ side, after, onAdded }) {
  const [{ text }, change] = useToolState(`${side ?? "any"}-paste`, { text: "" });
  /** @param {string} typed */
  const setText = (typed) => change(() => ({ text: typed }));
  const [error, setError] = useState("");
  const words = WORDS[side ?? "any"];
  const purpose = side && PURPOSES[side];
  const own = after ? { version_of: after } : {};

  /** @param {string | null} problem */
  function done(problem) {
    setError(problem ?? "");
    if (problem === "") onAdded();
  }
  /** @param {string} given */
  async function add(given) {
    if (!given.trim()) return done("The box is empty. Paste the rows first, or add a file.");
    const problem = await addText(given, purpose, own);
    if (problem === "") setText("");
    done(problem);
  }
  /** @param {DragEvent} event */
  async function drop(event) {
    if (!event.dataTransfer || !carriesFiles(event)) return;
    event.preventDefault();
    done(await addFiles(droppedFiles(event.dataTransfer), purpose, own));
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: "Add a file" does the same by keyboard
    <div onDrop={drop}>
      <label class="field">
        {words.box}
        <textarea
          class="data"
          rows={4}
          spellcheck={false}
          placeholder={words.hint}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
          onPaste={(event) => takePaste(event, add)}
        />
      </label>
      <div class="actions">
        <button type="button" onClick={() => add(text)}>
          {words.add}
        </button>
        <FileButton
          label="Add a file"
          multiple
          onFiles={async (files) => done(await addFiles(files, purpose, own))}
        />
        <FolderLink
          label="Add a folder"
          onFiles={async (files) => done(await addFiles(files, purpose, own))}
        />
      </div>
      {error && <Alert>{error}</Alert>}
    </div>
  );
}
