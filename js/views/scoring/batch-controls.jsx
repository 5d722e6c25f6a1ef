/** Taking a batch in, and giving it back. */

/** @import { Source } from "../../workspace/format.js" */
/** @import { Batch, Handed } from "./batch.js" */
import { useEffect, useId, useState } from "preact/hooks";
import { download } from "../../download.js";
import { engine, Superseded } from "../../engine/bridge.js";
import { letGo, sourceOfFile } from "../../workspace/sources.js";
import { takePaste } from "../check/input/paste-box.jsx";
import { carriesFiles } from "../check/input/use-drop.js";
import { Alert, Chip, FileButton } from "../shared/controls.jsx";
import { useAttempt } from "../shared/use-attempt.js";
import { handedFile } from "./batch.js";
import { mayLose } from "./parts.jsx";

/**
 * @param {object} props
 * @param {string} props.label
 * @param {string} props.what What its rows are, such as "cases".
 * @param {string} props.placeholder
 * @param {Batch} props.batch
 * @param {(change: Partial<Batch>) => void} props.onChange
 * @param {Batch} props.example
 * @param {(handed: Handed) => Promise<unknown>} props.tryOut Rejects if it would be refused.
 */
export function BatchBox({ label, what, placeholder, batch, onChange, example, tryOut }) {
  const [error, setError] = useState("");

  /** @param {string} name @param {Blob} content */
  const open = async (name, content) => {
    const file = await sourceOfFile(name, content).catch(() => undefined);
    if (!file) {
      return setError(`“${name}” could not be read. Check that it is a file, and open it again.`);
    }
    try {
      // The box's text stays under a file, but an open file would be gone.
      if (batch.file) await tryOut(await handedFile(file));
      onChange({ file });
      setError("");
    } catch (fault) {
      letGo([file]);
      if (fault instanceof Superseded) return;
      setError(`${/** @type {Error} */ (fault).message} “${batch.file?.name}” is still open.`);
    }
  };
  const loadExample = async () => {
    const typed = batch.text.trim() !== "" && batch.text !== example.text;
    const lost = batch.file ? `“${batch.file.name}”` : `the ${what} in the box`;
    if (!(await mayLose(typed || batch.file !== null, lost, "Replace"))) return;
    setError("");
    onChange(example);
  };

  return (
    <>
      {batch.file ? (
        <OpenFile
          file={batch.file}
          onClose={() => {
            setError("");
            onChange({ file: null });
          }}
        />
      ) : (
        <PasteBox
          label={label}
          placeholder={placeholder}
          text={batch.text}
          onText={(text) => {
            setError("");
            onChange({ text });
          }}
          onFile={open}
        />
      )}
      <div class="actions">
        <FileButton
          label={`Open a file of ${what}`}
          onFiles={([file]) => file && open(file.name, file)}
        />
        <button type="button" onClick={loadExample}>
          Load example {what}
        </button>
      </div>
      {error && <Alert>{error}</Alert>}
    </>
  );
}

/**
 * @param {object} props
 * @param {string} props.label
 * @param {string} props.placeholder
 * @param {string} props.text
 * @param {(text: string) => void} props.onText
 * @param {(name: string, content: Blob) => void} props.onFile For a drop, or a very long paste.
 */
export function PasteBox({ label, placeholder, text, onText, onFile }) {
  const id = useId();
  /** @param {DragEvent} event */
  const drop = (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    onFile(file.name, file);
  };
  return (
    <div class="field">
      <label for={id} class="box-label">
        {label}
      </label>
      <textarea
        id={id}
        class="data"
        rows={6}
        spellcheck={false}
        placeholder={placeholder}
        value={text}
        autocomplete="off"
        autocapitalize="off"
        onPaste={(event) => takePaste(event, (pasted) => onFile("Pasted text", new Blob([pasted])))}
        onDragOver={(event) => carriesFiles(event) && event.preventDefault()}
        onDrop={drop}
        onInput={(event) => onText(event.currentTarget.value)}
      />
    </div>
  );
}

/** @param {{file: Source, onClose: () => void}} props */
export function OpenFile({ file, onClose }) {
  return (
    <ul class="chips">
      <Chip source={file} onRemove={onClose} />
    </ul>
  );
}

/**
 * @param {object} props
 * @param {string} props.what
 * @param {Omit<EngineCalls["scoring.export"]["args"], "given" | "form">} props.options
 * @param {() => Handed | Promise<Handed>} props.input
 * @param {unknown} [props.of] What is downloaded. Once that changes, its last fault is dropped.
 */
export function Downloads({ what, options, input, of }) {
  const [error, attempt] = useAttempt();
  useEffect(() => void attempt(async () => {}), [of]);
  /** @param {"csv" | "json"} form @param {string} type */
  const link = (form, type) => {
    const save = async () => {
      const { given, blobs } = await input();
      const text = await engine.call("scoring.export", { ...options, given, form }, { blobs });
      download(`${options.tool}.${form}`, text, type);
    };
    const name = form.toUpperCase();
    return (
      <button
        type="button"
        class="link"
        aria-label={`Download ${what} as ${name}`}
        onClick={() => attempt(save)}
      >
        {name}
      </button>
    );
  };
  return (
    <>
      <p class="downloads hint">
        Download {what} as
        {link("csv", "text/csv")}
        or
        {link("json", "application/json")}
      </p>
      {error && <Alert>{error}</Alert>}
    </>
  );
}
