/** `#privacy`: what is kept where, the switch for saving, and the licences. */

import { useState } from "preact/hooks";
import { notices } from "../engine/about.js";
import { keyring, storesByPath } from "../workspace/keys.js";
import { keepUnencrypted } from "../workspace/locked.js";
import { saving, turnSaving } from "../workspace/store.js";
import { Checkbox } from "./shared/controls.jsx";

const READERS = {
  host: "They are not encrypted. A browser shares its storage among all pages of one origin, which on GitHub Pages is every project page of the same account. Any of those could read what is saved here. If that matters, work in a saved copy, or turn saving off.",
  path: "They are not encrypted, since this browser lets no other file read this file's storage.",
  file: "They are encrypted, since other HTML files on your disk can read the same storage. The key is in this file, so keep the file: without it your work cannot be opened. A newer copy opens your work if it has the same key, or once you drop this file on it.",
  tab: "Other HTML files on your disk can read the same storage, so new work is encrypted. This file has no key of its own, and the one in use goes when you close the tab. “Keep my work” and “Save a copy” give you a copy of this file with that key in it.",
};

/** How this browser loses work that others keep, if it does. */
export function BrowserLimits() {
  if (storesByPath()) {
    return (
      <p class="hint">
        Firefox keeps saved work by this file's name and folder, so a copy that is moved or renamed
        shows none. Put it back, or carry your work over with “Save as a file”.
      </p>
    );
  }
  if (!navigator.vendor.startsWith("Apple")) return null;
  return (
    <p class="hint">
      Safari may erase saved work after seven days in which you use it but not this page. “Save as a
      file”, under Workspaces, keeps it for good.
    </p>
  );
}

export function Privacy() {
  const { on } = saving.value;
  const { home, unencrypted } = keyring.value;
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
        Your rows, labels and choices are saved in this browser's storage as you work, so that
        neither a refresh nor a crash loses them.{" "}
        {READERS[home !== "origin" ? home : storesByPath() ? "path" : "host"]}
      </p>
      {home === "tab" && (
        <Checkbox
          label="Keep new workspaces here unencrypted, where other local files can read them"
          checked={unencrypted}
          onChange={keepUnencrypted}
        />
      )}
      <Checkbox label="Save my work in this browser" checked={on} onChange={turnSaving} />
      <p class="hint">
        Turning it off takes the open workspace out of storage, and it then lasts until you close or
        refresh the page. “Erase everything”, at the foot of the page, removes all workspaces, and
        any labels that you gave in a packet.
      </p>
      <BrowserLimits />
      <h2>Licences</h2>
      <details class="fold" onToggle={async () => setLicences(await notices())}>
        <summary>Judgewise and what it bundles</summary>
        <pre>{licences}</pre>
      </details>
    </>
  );
}
