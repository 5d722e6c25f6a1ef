/** The page's one status line, which screen readers announce. */

import { signal } from "@preact/signals";
import { engine } from "../../engine/bridge.js";

const announced = signal({ text: "", seen: false });

/** Tell screen readers of a result that is already on the screen. @param {string} text */
export function announce(text) {
  announced.value = { text, seen: false };
}

/** Tell everyone, for a moment, of something that shows nowhere else. @param {string} text */
export function confirmAloud(text) {
  const said = { text, seen: true };
  announced.value = said;
  setTimeout(() => announced.value === said && announce(""), 5000);
}

export function Status() {
  const { phase, progress, message } = engine.status.value;
  const { text, seen } = announced.value;
  const starting = phase === "loading" || phase === "restarting";
  return (
    <div role="status" class={starting || seen ? "toast" : "unseen"}>
      {starting ? message : text}
      {starting && <progress value={progress} aria-label="Python's start" />}
    </div>
  );
}
