/** Leaving the open workspace for another: a saved one, a new one, or a file. */

/** @import { Workspace } from "./format.js" */
import { askUser } from "../ask-user.js";
import { onPage, userOf } from "./authors.js";
import { readWorkspaceFile } from "./file.js";
import { keyIn } from "./keys.js";
import { unlock } from "./locked.js";
import { savedWorkspaces } from "./saved.js";
import { hasWork, saving, switchTo, unusedName, workspace } from "./store.js";

/** Switch, asking first if this workspace is saved nowhere. @param {Workspace} next */
export async function leaveFor(next) {
  const { on, failed } = saving.value;
  const unsaved = (!on || failed) && hasWork(workspace.value);
  const text = "It is not saved in this browser, so it will be lost unless you save it as a file.";
  if (unsaved && !(await askUser("Leave this workspace?", text, ["Leave it"]))) return;
  switchTo(next);
  location.hash = "#check";
}

/** Resolves to what went wrong, or to "". @param {string} name @param {string} [key] */
async function openWorkOfCopy(name, key) {
  const last = key && (await unlock(key));
  if (!last)
    return `“${name}” holds no key to any locked work in this browser. Nothing was changed. Try the copy of Judgewise in which you did that work.`;
  await leaveFor(last);
  return "";
}

/** A browser that has worked on these rows knows who its user is. @param {Workspace} opened */
function forUser(opened) {
  const known = [...savedWorkspaces().workspaces, workspace.value].findLast(
    (one) => one.dataset === opened.dataset && userOf(one) !== null,
  );
  return known && opened.shared ? onPage(opened, userOf(known) ?? "") : opened;
}

/** A workspace file, or the saved copy whose key some work is under. Resolves to what went wrong,
 * or to "". @param {File} file */
export async function openWorkspaceFile(file) {
  try {
    const key = await keyIn(file);
    if (key || /\.html?$/i.test(file.name)) return await openWorkOfCopy(file.name, key);
    const opened = await readWorkspaceFile(file);
    await leaveFor({ ...forUser(opened), name: unusedName(opened.name) });
    return "";
  } catch (error) {
    const why =
      error instanceof DOMException ? "it is damaged" : /** @type {Error} */ (error).message;
    return `“${file.name}” cannot be opened as a workspace, because ${why}. Nothing was changed. Save it again where it came from, or use the newest Judgewise.`;
  }
}
