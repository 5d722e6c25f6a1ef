/** A workspace as one file, with every source inside it. */

/** @import { Source, Workspace } from "./format.js" */
import { download, fileName } from "../download.js";
import { liftLongValues, toBase64Parts } from "./base64.js";
import { newKey, toolFiles } from "./format.js";
import { parseWorkspace } from "./parse.js";
import { bytesOf, inlineBytes, isLarge, sourceOfFile, sourceOfText } from "./sources.js";

/** @param {Workspace} workspace */
export async function downloadWorkspace(workspace) {
  // A large source never becomes one string. It takes the place of a marker in the JSON.
  const marker = newKey();
  /** @type {Map<string, Blob>} */
  const encoded = new Map();
  // What was removed is not handed on.
  const marked = await withEachSource({ ...workspace, undo: [], redo: [] }, async (source) => {
    if (!isLarge(source)) return source;
    // Without a source that was lost, the labels and choices are still worth having.
    const bytes = await bytesOf(source).catch(() => undefined);
    if (!bytes) return source;
    const name = newKey();
    encoded.set(name, await toBase64Parts(bytes));
    return { ...source, base64: marker + name + marker };
  });
  const parts = JSON.stringify(marked)
    .split(marker)
    .map((part) => encoded.get(part) ?? part);
  const name = `${fileName(workspace.name) || "workspace"}.judgewise.json`;
  download(name, new Blob(parts, { type: "application/json" }));
}

/** @param {Blob} file */
export async function isWorkspaceFile(file) {
  return /^\s*\{\s*"judgewise"\s*:/.test(await file.slice(0, 40).text());
}

/**
 * It gets a new id, so that it never overwrites the workspace that it was saved from.
 * @param {Blob} file
 * @returns {Promise<Workspace>}
 */
export async function readWorkspaceFile(file) {
  const { json, lifted } = await liftLongValues(file);
  const workspace = await withEachSource(parseWorkspace(json), async (source) => {
    const { text, base64, ...about } = source;
    if (text !== undefined) return { ...about, ...sourceOfText(source.name, text) };
    const bytes = lifted.get(base64 ?? "") ?? inlineBytes(source);
    return { ...about, ...(bytes && (await sourceOfFile(source.name, bytes))) };
  });
  return { ...workspace, id: newKey(), undo: [], redo: [] };
}

/** @param {Workspace} workspace @param {(source: Source) => Promise<Source>} change */
async function withEachSource(workspace, change) {
  const sources = await Promise.all(workspace.sources.map(change));
  const tools = { ...workspace.tools };
  for (const { tool, state, file } of toolFiles(workspace)) {
    tools[tool] = { ...state, file: await change(file) };
  }
  return { ...workspace, sources, tools };
}
