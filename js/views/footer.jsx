import { version } from "../engine/about.js";
import { eraseEverything, keyPlace, saving } from "../workspace/store.js";
import { saveCopy } from "./keep-work.jsx";
import { askUser } from "./shared/dialog.jsx";
import { confirmAloud } from "./shared/status.jsx";

async function erase() {
  const text =
    "Every workspace in this browser will be gone, locked ones too, with its rows, labels and prompts. So will any labels that you gave in a packet.";
  if (!(await askUser("Erase everything?", text, ["Erase"]))) return;
  await eraseEverything();
  confirmAloud("Everything is erased.");
}

function whereWorkIs() {
  const { on, pending, tidying, failed } = saving.value;
  const place = keyPlace();
  if (!on) return "Saving is off.";
  if (place === "tab" && !failed) return "Your work lasts until you close this tab.";
  if (pending || tidying) return "Saving…";
  if (failed) return "Your work is not saved.";
  if (place === "copy") return "Your work is kept for your saved copy.";
  const readable = place === "none" ? " Other local files can read it." : "";
  return `Your work is saved in this browser.${readable}`;
}

export function Footer() {
  return (
    <footer>
      <p>
        Judgewise {version}. Nothing leaves this page. {whereWorkIs()}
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
