/** Moving saved work between keys, and deleting what is under a key that this page lacks. */

import { idOf } from "./cipher.js";
import { addKey, chooseUnencrypted, keyring } from "./keys.js";
import { lastUsed, lockedWork, records, rekey, savedWorkspaces } from "./saved.js";
import { deleteSourcesUnder } from "./source-store.js";
import { allSaved, save, saving, setSaving } from "./store.js";

/** Resolves to the workspace last used under this key, if it opened any. @param {string} key */
export async function unlock(key) {
  const ids = lockedWork().find(({ keyId }) => keyId === idOf(key))?.ids ?? [];
  // A file goes on, since sources may be left from a move that failed.
  if (!ids.length && keyring.value.home !== "file") return undefined;
  await rekeying(async () => {
    addKey(key);
    await records.reread(ids);
  });
  return lastUsed(savedWorkspaces().workspaces.filter(({ id }) => ids.includes(id)));
}

/** Whether a file with no key stores new work as it is. @param {boolean} unencrypted */
export function keepUnencrypted(unencrypted) {
  return rekeying(async () => chooseUnencrypted(unencrypted));
}

/** @param {import("./saved.js").Locked} locked */
export async function deleteLocked({ keyId, ids }) {
  const removals = Promise.all(ids.map((id) => records.remove(id)));
  setSaving({ tidying: true });
  await removals.then(() => deleteSourcesUnder(keyId)).catch(() => {});
  setSaving({ tidying: false });
  if (saving.value.failed) save();
}

/** @param {() => Promise<void>} changeKeys */
async function rekeying(changeKeys) {
  setSaving({ tidying: true });
  await changeKeys();
  // A source that is on its way is still under the old key.
  await allSaved();
  const moved = await rekey().then(
    () => true,
    () => false,
  );
  const { unreadable } = savedWorkspaces();
  setSaving({ tidying: false, unreadable, ...(!moved && { failed: true }) });
}
