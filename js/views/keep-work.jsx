/** What a file with no key says about the work in it, and the way to a copy that has one. */

import { downloadCopy } from "../save-copy.js";
import { keyring } from "../workspace/keys.js";
import { keepUnencrypted } from "../workspace/locked.js";
import { keyPlace, saving } from "../workspace/store.js";
import { confirmAloud } from "./shared/status.jsx";

export async function saveCopy() {
  try {
    await downloadCopy();
    confirmAloud(
      "The copy is in your downloads. It works offline, and has none of your data in it.",
    );
  } catch (error) {
    confirmAloud(/** @type {Error} */ (error).message);
  }
}

const SAID = {
  tab: "This file keeps your work only until you close the tab. Save a copy of it that keeps your work, encrypted.",
  copy: "From now on, open your saved copy of Judgewise: your work is there. This file forgets it when you close the tab.",
  none: "Other HTML files on this computer can read this workspace. Save a copy of this file and open it, to encrypt your work.",
};

export function KeepWork() {
  const place = keyPlace();
  if (!place || !saving.value.on || (place === "none" && keyring.value.unencrypted)) return null;
  return (
    <section class="notice keep-work" aria-label="Keeping your work">
      <p aria-live="polite">{SAID[place]}</p>
      <button type="button" onClick={saveCopy}>
        {place === "copy" ? "Save the copy again" : "Keep my work"}
      </button>
      {place !== "copy" && (
        <button type="button" class="link" onClick={() => keepUnencrypted(true)}>
          Keep it here, where other local files can read it
        </button>
      )}
    </section>
  );
}
