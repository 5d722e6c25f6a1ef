/** A batch as it is kept in the workspace, and as it is handed to Python. */

/** @import { BatchInput } from "../../engine/protocol/scoring" */
/** @import { Source } from "../../workspace/format.js" */
import { Superseded } from "../../engine/bridge.js";
import { everySource } from "../../workspace/format.js";
import { bytesOf } from "../../workspace/sources.js";
import { workspace } from "../../workspace/store.js";

/**
 * @typedef {{text: string, file: Source | null}} Batch An open file stands in for the text.
 * @typedef {{given: BatchInput, blobs: Record<string, Blob>}} Handed
 */

/** @type {Batch} */
export const NO_BATCH = { text: "", file: null };

/** @param {Batch} batch */
export function isEmpty({ text, file }) {
  return !file && !text.trim();
}

/** @param {Batch} batch @returns {Promise<Handed>} */
export async function handed({ text, file }) {
  if (!file) return { given: { text }, blobs: {} };
  const ready = await handedFile(file);
  // One that was closed while it came from storage must not overtake what took its place.
  if (!everySource(workspace.value).some(({ key }) => key === file.key)) throw new Superseded();
  return ready;
}

/** @param {Source} file @returns {Promise<Handed>} */
export async function handedFile(file) {
  return { given: { key: file.key }, blobs: { [file.key]: await bytesOf(file) } };
}
