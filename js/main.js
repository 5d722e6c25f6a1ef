import { mount } from "./app.jsx";
import { guardDoubleClicks } from "./double-click.js";
import { startEngine } from "./engine/bridge.js";
import { openSaved } from "./workspace/store.js";

const STILL_COPY =
  "This is a still picture of Judgewise, made by the browser's “Save page”, so its buttons do " +
  "nothing. For a copy that works, open the original page and press “Save a copy”.";

/** What this browser lacks, as a sentence. */
function obstacle() {
  if (typeof WebAssembly !== "object") {
    return (
      "Judgewise needs WebAssembly, which is missing or turned off in this browser. Allow it " +
      "for this page, or open the page in a current Chrome, Edge, Firefox or Safari."
    );
  }
  if (typeof Worker !== "function" || typeof DecompressionStream !== "function") {
    return "This browser is too old for Judgewise. Use a current Chrome, Edge, Firefox or Safari.";
  }
  return "";
}

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
const notice = /** @type {HTMLElement} */ (document.querySelector("not-running"));
// A copy made by "Save page" arrives with the screen as it was.
root.replaceChildren();

const missing = obstacle();
if (missing) {
  notice.setAttribute("role", "alert");
  notice.textContent = missing;
} else {
  startEngine();
  guardDoubleClicks();
  openSaved().then(() => mount(root));
  // Defining the element hides it, so this sentence shows only where the script has not run.
  customElements.define("not-running", class extends HTMLElement {});
  notice.textContent = STILL_COPY;
}
