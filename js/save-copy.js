import { download } from "./download.js";
import { assetMarkup } from "./engine/assets.js";
import { keyMarkup, keyWasSaved } from "./workspace/keys.js";

// Read before the app starts, so that nothing of the visitor's can get into a copy.
const policy = document.querySelector('meta[http-equiv="Content-Security-Policy"]');
const policyMarkup = `<meta http-equiv="Content-Security-Policy" content="${policy?.getAttribute("content")}">`;
const code = [
  `<style id="styles">${document.getElementById("styles")?.textContent}</style>`,
  `<script id="script">${document.getElementById("script")?.textContent}</script>`,
];

/** Download the built file, with this page's key in it. Waits until all of it has arrived, and
 * rejects with an EngineFault if it was cut short. */
export async function downloadCopy() {
  const assets = await assetMarkup();
  const filled = [policyMarkup + keyMarkup(), ...code, assets, ""];
  const parts = BUILT.shell.flatMap((part, index) => [part, filled[index] ?? ""]);
  download("judgewise.html", new Blob(parts, { type: "text/html" }));
  keyWasSaved();
}
