import { download } from "../download.js";
import { version } from "../engine/about.js";
import { pageCopy } from "../save-copy.js";
import { eraseEverything, saving } from "../workspace/store.js";
import { askUser } from "./shared/dialog.jsx";
import { confirmAloud } from "./shared/status.jsx";

async function saveCopy() {
  try {
    download("judgewise.html", await pageCopy());
    confirmAloud("Saved. The copy works offline, and has none of your data in it.");
  } catch (error) {
    confirmAloud(/** @type {Error} */ (error).message);
  }
}

async function erase() {
  const text = "Every workspace in this browser will be gone, with its rows, labels and prompts.";
  if (!(await askUser("Erase everything?", text, ["Erase"]))) return;
  await eraseEverything();
  confirmAloud("Everything is erased.");
}

export function Footer() {
  const { on, pending, failed } = saving.value;
  const kept = failed ? "Your work is not saved." : "Your work is saved in this browser.";
  return (
    <footer>
      <p>
        Judgewise {version}. Nothing leaves this page.{" "}
        {!on ? "Saving is off." : pending ? "Saving…" : kept}
      </p>
      <div class="links">
        <a href="#privacy">Privacy and saving</a>
        <button type="button" class="link" onClick={saveCopy}>
          Save a copy
        </button>
        <button type="button" class="link" onClick={erase}>
          Erase everything
        </button>
      </div>
    </footer>
  );
}
