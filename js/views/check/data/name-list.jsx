/** A short list of names that the user builds, such as the columns of a key. */

/** @import { ComponentChildren } from "preact" */
import { Select } from "../../shared/controls.jsx";

/** @param {string[]} names @returns {[string, string][]} */
export function optionsOf(names) {
  return names.map((name) => [name, name]);
}

/** A long name, which wraps between its parts. @param {{name: string}} props */
export function Breakable({ name }) {
  return <>{name.split(/(?<=[._])/).flatMap((part, at) => [part, <wbr key={at} />])}</>;
}

/**
 * @param {object} props
 * @param {string} props.label
 * @param {string[]} props.names
 * @param {string[]} props.choices
 * @param {string} props.none What an empty list means.
 * @param {(names: string[]) => void} props.onChange
 */
export function NameList({ label, names, choices, none, onChange }) {
  const unused = choices.filter((name) => name && !names.includes(name));
  return (
    <div class="name-list">
      {[...names, ...(names.length ? [] : [""])].map((name, at) => (
        <Select
          key={at}
          label={at ? `${label} ${at + 1}` : label}
          value={name}
          options={[
            ["", names.length > 1 ? "Remove" : none],
            ...optionsOf(name ? [name, ...unused] : unused),
          ]}
          onChange={(next) => onChange(names.toSpliced(at, 1, ...(next ? [next] : [])))}
        />
      ))}
      {names.length > 0 && unused.length > 0 && (
        <Select
          label={`${label} ${names.length + 1}`}
          hideLabel
          value=""
          options={[["", "and…"], ...optionsOf(unused)]}
          onChange={(next) => onChange([...names, next])}
        />
      )}
    </div>
  );
}

/** Names that can each be removed. @param {{names: string[], onRemove: (name: string) => void}} props */
export function Tags({ names, onRemove }) {
  if (!names.length) return null;
  return (
    <ul class="chips">
      {names.map((name) => (
        <li key={name}>
          <code>{name}</code>
          <button type="button" aria-label={`Remove ${name}`} onClick={() => onRemove(name)}>
            ×
          </button>
        </li>
      ))}
    </ul>
  );
}

/** One way of reading or reshaping: its name and what it is for, beside its controls.
 * @param {{title: string, hint?: string, children: ComponentChildren}} props */
export function Setting({ title, hint, children }) {
  return (
    <div class="setting">
      <div>
        <h4>{title}</h4>
        {hint && <p class="hint">{hint}</p>}
      </div>
      <div>{children}</div>
    </div>
  );
}
