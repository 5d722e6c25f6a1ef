/** A folder is one source: a zip of its files, which Python reads as one table. */

import { zipSync } from "fflate";
import { sizeInWords } from "../numbers.js";

// As in limits.py. Refusing here spares copying the files to the worker first.
export const MOST_BYTES = 200_000_000;
// The same files must give the same bytes, since rows' ids are made from those.
const STORED = /** @type {const} */ ({ level: 0, mtime: "2000-01-01T12:00" });

/** @typedef {[path: string, file: File]} Member */

/** The folder that a file input was given. @param {File[]} files */
export async function chosenFolder(files) {
  const paths = files.map((file) => file.webkitRelativePath.split("/"));
  /** @type {Member[]} */
  const members = files.map((file, at) => [paths[at]?.slice(1).join("/") ?? "", file]);
  return [await zipped(paths[0]?.[0] ?? "folder", members)];
}

/** What was dropped, with each folder zipped. It must be called during the drop's event.
 * @param {DataTransfer} dropped @returns {Promise<File[]>} */
export function droppedFiles({ items }) {
  const given = [...items].flatMap((item) => {
    const entry = item.webkitGetAsEntry();
    if (!entry?.isDirectory) return item.getAsFile() ?? [];
    // Chromium reads no entry on a page that was opened from the disk, and only it has handles.
    const handle = /** @type {any} */ (item).getAsFileSystemHandle?.();
    const members =
      handle?.then((/** @type {any} */ own) => within(own, "")) ?? membersOf(entry, "");
    return members.then((/** @type {Member[]} */ all) => zipped(entry.name, all));
  });
  return Promise.all(given);
}

/** @param {any} handle A file's or a folder's. @param {string} path @returns {Promise<Member[]>} */
async function within(handle, path) {
  if (isHidden(path)) return [];
  if (handle.kind === "file") return [[path, await handle.getFile()]];
  const inner = [];
  for await (const one of handle.values())
    inner.push(within(one, path ? `${path}/${one.name}` : one.name));
  return (await Promise.all(inner)).flat();
}

/** @param {FileSystemEntry} entry @param {string} path @returns {Promise<Member[]>} */
async function membersOf(entry, path) {
  if (isHidden(path)) return [];
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return [[path, await new Promise((done, fail) => file.file(done, fail))]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const members = [];
  // A browser hands over a folder's entries a batch at a time.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (!batch.length) return members;
    const inner = batch.map((one) => membersOf(one, path ? `${path}/${one.name}` : one.name));
    members.push(...(await Promise.all(inner)).flat());
  }
}

/** @param {string} name @param {Member[]} all */
async function zipped(name, all) {
  const members = all.filter(([path]) => !isHidden(path)).sort(([a], [b]) => (a < b ? -1 : 1));
  const size = members.reduce((sum, [, file]) => sum + file.size, 0);
  if (!members.length) throw new Error(`The folder “${name}” has no files. Choose another.`);
  if (size > MOST_BYTES) {
    throw new Error(
      `The folder “${name}” holds ${sizeInWords(size)}, and the limit is ` +
        `${sizeInWords(MOST_BYTES)}. Choose the folder within it that has the ratings.`,
    );
  }
  const read = members.map(async ([path, file]) => [
    path,
    new Uint8Array(await file.arrayBuffer()),
  ]);
  const bytes = zipSync(Object.fromEntries(await Promise.all(read)), STORED);
  return new File([/** @type {BlobPart} */ (bytes)], `${name}.zip`);
}

/** Such as `.git` and `.DS_Store`. @param {string} path */
function isHidden(path) {
  return /(^|\/)\./.test(path);
}
