/** Taking subjects from a file or a paste. */

/** @import { ComponentChildren } from "preact" */
/** @import { Subjects } from "../../engine/protocol/scoring" */
/** @import { Source } from "../../workspace/format.js" */
import { useEffect, useState } from "preact/hooks";
import { engine, Superseded } from "../../engine/bridge.js";
import { sourceOfFile } from "../../workspace/sources.js";
import { useToolState } from "../../workspace/store.js";
import { useDrop } from "../check/input/use-drop.js";
import { Alert, FileButton } from "../shared/controls.jsx";
import { announce } from "../shared/status.jsx";
import { handedFile } from "./batch.js";
import { PasteBox } from "./batch-controls.jsx";

// Every form is saved and scored again at each keystroke.
const MOST_EDITED = 200;

/**
 * @param {object} props
 * @param {(found: Subjects, file: Source) => Promise<boolean>} props.onRead Whether they were taken.
 * @param {unknown} props.shown The subjects on the page. Once they change, a refusal is dropped.
 * @param {ComponentChildren} props.children Buttons to stand beside these.
 */
export function SubjectImport({ onRead, shown, children }) {
  const [{ text }, change] = useToolState("stance-paste", { text: "" });
  const [pasting, setPasting] = useState(text !== "");
  const [{ error, busy }, setProgress] = useState({ error: "", busy: false });
  useEffect(() => setProgress((now) => ({ ...now, error: "" })), [text, shown]);

  /** Whether they were taken. @param {string} name @param {Blob} content */
  const take = async (name, content) => {
    setProgress({ error: "", busy: true });
    try {
      const file = await sourceOfFile(name, content);
      const { given, blobs } = await handedFile(file);
      const options = { blobs, lane: "subject-import" };
      const found = await engine.call("scoring.subjects", { given, most: MOST_EDITED }, options);
      setProgress({ error: "", busy: false });
      if (!(await onRead(found, file))) return false;
      announce("The subjects were read.");
      return true;
    } catch (fault) {
      const { message } = /** @type {Error} */ (fault);
      if (!(fault instanceof Superseded)) setProgress({ error: message, busy: false });
      return false;
    }
  };
  const takeText = async () => {
    if (await take("Pasted text", new Blob([text]))) change(() => ({ text: "" }));
  };
  useDrop((files) =>
    files.then(
      ([file]) => file && take(file.name, file),
      ({ message }) => setProgress({ error: message, busy: false }),
    ),
  );

  return (
    <>
      <div class="actions">
        {children}
        <FileButton label="Open a file" onFiles={([file]) => file && take(file.name, file)} />
        <button type="button" aria-expanded={pasting} onClick={() => setPasting(!pasting)}>
          Paste subjects
        </button>
      </div>
      {pasting && (
        <>
          <PasteBox
            label="Subjects, as a table or JSON"
            placeholder={
              "name,stake,lawsuit,uses,anti_count\nOdile Quillfeather,livelihood,true,,10"
            }
            text={text}
            onText={(typed) => change(() => ({ text: typed }))}
            onFile={take}
          />
          <div class="actions">
            <button type="button" class="primary" onClick={takeText}>
              Score these subjects
            </button>
          </div>
        </>
      )}
      {busy && <p class="hint">Reading…</p>}
      {error && <Alert>{error}</Alert>}
    </>
  );
}
