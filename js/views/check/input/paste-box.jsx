/** The box for rows, the files beside it, and the buttons that start a check. */

import { useLayoutEffect, useState } from "preact/hooks";
/** @import { Source, Workspace } from "../../../workspace/format.js" */
import { EXAMPLES, SUPPORT_BOT } from "../../../examples/examples.js";
import { MOST_IN_THE_BOX, pastedText } from "../../../paste.js";
import { setDraft } from "../../../workspace/changes.js";
import { checkText, loadExample, openFiles, removeSource } from "../../../workspace/intake.js";
import { boxTextOf } from "../../../workspace/sources.js";
import { Chip, FileButton } from "../../shared/controls.jsx";
import { FolderLink } from "./folder-link.jsx";

const PLACEHOLDER = `human, judge, note
pass, pass, Found the order
fail, pass, Promised a refund that we do not give`;

/**
 * Put a paste in a box as its cells really are, or hand over one that is too big for a box.
 * @param {ClipboardEvent & {currentTarget: HTMLTextAreaElement}} event
 * @param {(text: string) => void} onBig
 */
export function takePaste(event, onBig) {
  const { clipboardData, currentTarget: box } = event;
  const text = clipboardData ? pastedText(clipboardData) : "";
  if (text.length > MOST_IN_THE_BOX) {
    event.preventDefault();
    onBig(box.value.slice(0, box.selectionStart) + text + box.value.slice(box.selectionEnd));
  } else if (text && text !== clipboardData?.getData("text/plain")) {
    event.preventDefault();
    box.setRangeText(text, box.selectionStart, box.selectionEnd, "end");
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

/** The text of a paste that fits in the box, or null. @param {Source | undefined} source */
function useBoxText(source) {
  const [, redraw] = useState({});
  const text = source ? boxTextOf(source) : null;
  useLayoutEffect(() => {
    if (text instanceof Promise) text.then(() => redraw({}));
  }, [source?.key]);
  return text instanceof Promise ? null : text;
}

/**
 * @param {object} props
 * @param {Workspace} props.workspace
 * @param {(problem: string | null) => void} props.onGiven Called when the user asks for an answer.
 */
export function PasteBox({ workspace: { sources, draft, split, choices }, onGiven }) {
  // A paste holds its test rows' verdicts, so it stays out of the box while they are locked away.
  const locked = split !== null || choices.split !== undefined;
  const checked = useBoxText(locked ? undefined : sources[0]);
  const text = draft ?? checked ?? "";

  /** @param {string} given */
  const check = async (given) => onGiven(await checkText(given));
  function press() {
    if (text.trim() && text !== checked) return check(text);
    const empty = !text.trim() && (checked !== null || !sources.length);
    onGiven(empty ? "The box is empty. Paste your rows, open a file, or load the example." : "");
  }
  /** @param {typeof SUPPORT_BOT} example */
  const load = async (example) => onGiven(await loadExample(example));

  const chips = sources.filter((_, at) => at > 0 || checked === null);
  return (
    <>
      <label for="labels" class="box-label">
        Labels
      </label>
      <p id="labels-hint" class="hint">
        One row a result: the human label, the judge's verdict, then any note. Paste from a
        spreadsheet, or drop a file: CSV, Excel, JSON or an eval tool's export. Or{" "}
        <FolderLink
          label="open a folder"
          onFiles={async (files) => onGiven(await openFiles(files))}
        />
        .
      </p>
      <textarea
        id="labels"
        class="data"
        rows={sources.length && !text ? 3 : 7}
        aria-describedby="labels-hint"
        placeholder={sources.length ? "Paste here to start again with other rows" : PLACEHOLDER}
        // A spelling check may send the text to the browser's maker.
        spellcheck={false}
        autocomplete="off"
        autocapitalize="off"
        value={text}
        onInput={({ currentTarget: { value } }) => setDraft(value === checked ? null : value)}
        onPaste={(event) => takePaste(event, check)}
        onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && press()}
      />
      {chips.length > 0 && (
        <ul class="chips">
          {chips.map((source) => (
            <Chip key={source.key} source={source} onRemove={() => removeSource(source)}>
              {sources.length > 1 && <span class="quiet">File {sources.indexOf(source) + 1}</span>}
            </Chip>
          ))}
        </ul>
      )}
      <div class="actions">
        <button type="button" class="primary" onClick={press}>
          Check agreement
        </button>
        <button type="button" onClick={() => load(SUPPORT_BOT)}>
          Load the support bot example
        </button>
        <FileButton
          label="Open a file"
          multiple
          onFiles={async (files) => onGiven(await openFiles(files))}
        />
      </div>
      <p class="hint examples">
        More made-up examples:{" "}
        {EXAMPLES.map((example) => (
          <button key={example.file} type="button" class="link" onClick={() => load(example)}>
            {example.title}
          </button>
        ))}
      </p>
    </>
  );
}
