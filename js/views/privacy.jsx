/** `#privacy`: what is kept where, the switch for saving, and the licences. */

import { useState } from "preact/hooks";
import { notices } from "../engine/about.js";
import { saving, turnSaving } from "../workspace/store.js";
import { Checkbox } from "./shared/controls.jsx";

export function Privacy() {
  const { on } = saving.value;
  const [licences, setLicences] = useState("");
  return (
    <>
      <h1>Privacy and saving</h1>
      <p class="lede">Nothing that you paste or open leaves this page.</p>
      <p>
        All the work is done in your browser. The page's security policy allows no connection of any
        kind, so the browser itself would block one. There are no accounts, no cookies and no
        analytics, and the page works with the network off.
      </p>
      <h2>What is saved</h2>
      <p>
        Your rows, labels and choices are saved in this browser's storage as you work, so that a
        refresh loses nothing. They are not encrypted.
      </p>
      <p>
        A browser shares its storage among all pages of one origin. On GitHub Pages that is every
        project page of the same account, and in Chromium it is every HTML file that you open from
        disk. Any of those pages could read what is saved here. If that matters, turn saving off.
      </p>
      <Checkbox label="Save my work in this browser" checked={on} onChange={turnSaving} />
      <p class="hint">
        Turning it off takes the open workspace out of storage, and it then lasts until you close or
        refresh the page. “Erase everything”, at the foot of the page, removes all workspaces.
      </p>
      <h2>Licences</h2>
      <details class="fold" onToggle={async () => setLicences(await notices())}>
        <summary>Judgewise and what it bundles</summary>
        <pre>{licences}</pre>
      </details>
    </>
  );
}
