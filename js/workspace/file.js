/** A workspace as one file, with every source inside it. */

/** @import { Source, Workspace } from "./format.js" */
import { download, fileName } from "../download.js";
import { fromArchive, isArchive, ownFiles, toArchive } from "./archive.js";
import { readEarlierFile } from "./earlier-file.js";
import { newKey, withEachSource } from "./format.js";
import { keyIn } from "./keys.js";
import { parseWorkspace } from "./parse.js";
import { RUN } from "./runs.js";
import { bytesOf, sourceOfFile, sourceOfText } from "./sources.js";

/** @param {Workspace} workspace */
export async function workspaceFile(workspace) {
  /** @param {Source} source */
  const read = async (source) => new Uint8Array(await (await bytesOf(source)).arrayBuffer());
  const zip = await toArchive(workspace, (source) => read(source).catch(() => undefined));
  return new Blob([/** @type {BlobPart} */ (zip)], { type: "application/zip" });
}

/** @param {Workspace} workspace */
export async function downloadWorkspace(workspace) {
  const name = `${fileName(workspace.name) || "workspace"}.judgewise.zip`;
  download(name, await workspaceFile(workspace));
}

/** @param {Workspace} workspace */
export function downloadOwnLabels(workspace) {
  const zip = /** @type {BlobPart} */ (ownFiles(workspace));
  download("my-labels.zip", new Blob([zip], { type: "application/zip" }));
}

/** A saved copy of the page counts, since its key opens workspaces. @param {Blob} file */
export async function isWorkspaceFile(file) {
  if (await keyIn(file)) return true;
  return /^\s*\{\s*"judgewise"\s*:/.test(await file.slice(0, 40).text()) || isArchive(file);
}

/**
 * It gets a new id and new keys in storage, so that it never overwrites the workspace that it was
 * saved from. The Recipe's refs and raters, by which the work names things, stay as they are.
 * @param {Blob} file
 * @returns {Promise<Workspace>}
 */
export async function readWorkspaceFile(file) {
  const opened = (await isArchive(file))
    ? fromArchive(new Uint8Array(await file.arrayBuffer()))
    : await fromJson(file);
  const workspace = await withEachSource(opened.workspace, async (source) => {
    const { text, base64, path, ...rest } = source;
    const about = path && RUN.test(path) ? { ...rest, path } : rest;
    const bytes = opened.bytesOf(source);
    if (!bytes) return about;
    if (!source.pasted) return { ...about, ...(await sourceOfFile(source.name, bytes)) };
    // A byte order mark is among the bytes that the rows' ids are made from.
    const pasted = new TextDecoder("utf-8", { ignoreBOM: true }).decode(await bytes.arrayBuffer());
    return { ...about, ...sourceOfText(source.name, pasted) };
  });
  return { ...workspace, id: newKey(), undo: [], redo: [] };
}

/** @param {Blob} file */
async function fromJson(file) {
  const { json, bytesOf } = await readEarlierFile(file);
  return { workspace: parseWorkspace(json), bytesOf };
}
