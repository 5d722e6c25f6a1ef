/** Small controls that every tool uses. */

/** @import { ComponentChildren } from "preact" */
import { useId } from "preact/hooks";
import { copy } from "../../download.js";
import { sizeInWords } from "../../numbers.js";
import { confirmAloud } from "./status.jsx";
import { usePick } from "./use-pick.js";

/** @param {{children: ComponentChildren}} props */
export function Alert({ children }) {
  return (
    <div role="alert" class="alert">
      {children}
    </div>
  );
}

/** @param {{label: string, multiple?: boolean, onFiles: (files: File[]) => void}} props */
export function FileButton({ label, multiple = false, onFiles }) {
  return (
    <label class="button">
      {label}
      <input
        type="file"
        class="unseen"
        multiple={multiple}
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          // So that the same file can be chosen again once it is mended.
          currentTarget.value = "";
          if (files.length) onFiles(files);
        }}
      />
    </label>
  );
}

/** An open file, in a list of class "chips".
 * @param {{source: {name: string, size: number}, onRemove: () => void, children?: ComponentChildren}} props */
export function Chip({ source: { name, size }, onRemove, children }) {
  return (
    <li>
      {children}
      <b>{name}</b>
      <span class="quiet">{sizeInWords(size)}</span>
      <button type="button" aria-label={`Remove ${name}`} onClick={onRemove}>
        ×
      </button>
    </li>
  );
}

/** @param {{label: string, text: () => string | Promise<string>}} props */
export function CopyButton({ label, text }) {
  const press = async () => {
    const copied = await copy(await text());
    confirmAloud(copied ? "Copied." : "The browser would not copy. Select or download it instead.");
  };
  return (
    <button type="button" onClick={press}>
      {label}
    </button>
  );
}

/**
 * Radio buttons, side by side.
 * @template {string} Value
 * @param {object} props
 * @param {string} props.legend
 * @param {boolean} [props.hideLegend]
 * @param {Value | undefined} props.value
 * @param {[Value, string][]} props.options
 * @param {(value: Value) => void} props.onChange
 */
export function Segments({ legend, hideLegend = false, value, options, onChange }) {
  const name = useId();
  const [shown, pick] = usePick(value, (option) => onChange(/** @type {Value} */ (option)));
  return (
    <fieldset class="segments">
      <legend class={hideLegend ? "unseen" : ""}>{legend}</legend>
      <div>
        {options.map(([option, words]) => (
          <label key={option}>
            <input
              type="radio"
              name={name}
              checked={option === shown}
              onChange={() => pick(option)}
            />
            <span>{words}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

/**
 * @template {string} Value
 * @param {object} props
 * @param {string} props.label
 * @param {boolean} [props.hideLabel]
 * @param {Value} props.value
 * @param {[Value, string][]} props.options
 * @param {(value: Value) => void} props.onChange
 */
export function Select({ label, hideLabel = false, value, options, onChange }) {
  const id = useId();
  const [shown, pick] = usePick(value, onChange);
  return (
    <div class="field">
      <label for={id} class={hideLabel ? "unseen" : ""}>
        {label}
      </label>
      <select
        id={id}
        value={shown}
        onChange={(event) => pick(/** @type {Value} */ (event.currentTarget.value))}
      >
        {options.map(([option, words]) => (
          <option key={option} value={option}>
            {words}
          </option>
        ))}
      </select>
    </div>
  );
}

/** @param {{label: string, checked: boolean, onChange: (checked: boolean) => void}} props */
export function Checkbox({ label, checked, onChange }) {
  const [shown, pick] = usePick(checked, onChange);
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        checked={shown}
        onChange={(event) => pick(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

/** A table that scrolls by itself on a narrow screen, by keyboard too.
 * @param {{label: string, children: ComponentChildren}} props */
export function Scroller({ label, children }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can only scroll what it can focus
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for form controls
    <div class="scroller" role="group" aria-label={label} tabIndex={0}>
      {children}
    </div>
  );
}
