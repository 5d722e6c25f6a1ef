/** The buttons that give a label, and the progress towards a goal. */

/** @import { ComponentChildren } from "preact" */
/** @import { Goal, AnswerOption } from "../../engine/protocol/label" */

/**
 * The keys are only shown here: the screen that holds the buttons listens for them.
 * @param {object} props
 * @param {AnswerOption[]} props.options
 * @param {string | undefined} props.value
 * @param {(label: string) => void} props.onGive
 * @param {string} [props.legend]
 * @param {boolean} [props.disabled]
 */
export function Answers({ options, value, onGive, legend = "Your label", disabled = false }) {
  return (
    <fieldset class="answers" aria-label={legend} disabled={disabled}>
      {options.map(({ label, words, key }) => (
        <KeyButton key={label} shortcut={key} pressed={label === value} act={() => onGive(label)}>
          {words}
        </KeyButton>
      ))}
    </fieldset>
  );
}

/**
 * @param {object} props
 * @param {string} props.shortcut
 * @param {() => void} props.act
 * @param {boolean} [props.pressed]
 * @param {boolean} [props.disabled]
 * @param {ComponentChildren} props.children
 */
export function KeyButton({ shortcut, act, pressed, disabled = false, children }) {
  return (
    <button
      type="button"
      aria-keyshortcuts={shortcut || undefined}
      aria-pressed={pressed}
      disabled={disabled}
      // The second click of a double click would fall on a row that nobody has read.
      onClick={({ detail }) => detail < 2 && act()}
    >
      <span>{children}</span>{" "}
      {shortcut && shortcut !== children && <kbd>{shortcut.toUpperCase()}</kbd>}
    </button>
  );
}

/** @param {{name: string, goal: Goal}} props */
export function Progress({ name, goal: { done, wanted } }) {
  return (
    <label class="goal">
      <span>
        <b>{done}</b> {done < wanted ? `of ${wanted} ${name}` : `${name} ✓`}
      </span>
      <progress value={done} max={wanted} />
    </label>
  );
}
