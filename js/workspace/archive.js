/**
 * A Workspace as a zip of a folder that suits git. The same work always gives the same bytes.
 *
 *   judgewise.json          all but what follows
 *   data/                   the sources, as they were given
 *   labels/<author>.jsonl   one entry a line, by criterion and row
 *   runs/, prompts/         the replies that `judgewise run` added, and a copy of each prompt
 */

/** @import { Edits, Source, Workspace } from "./format.js" */
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { fileName } from "../download.js";
import { FORMAT, newKey, withEachSource } from "./format.js";
import { parseJson, Unreadable, workspaceOf } from "./parse.js";
import { isRecord } from "./validity.js";

const MAIN = "judgewise.json";
/** A source at such a path keeps it, so that `judgewise run` can go on with it. */
export const RUN = /^runs\/([^/.\\]+\/v\d+)\.jsonl$/;
// Compressing would stall the page on a large source. The time is read as local, and so is fixed.
const STORED = /** @type {const} */ ({ level: 0, mtime: "2000-01-01T12:00" });
// Rows' ids are made from a source's bytes, so git must not change its line ends.
const AS_IS = "* -text\n";
const MOST_UNPACKED = 2_000_000_000;
const KINDS = /** @type {const} */ ({
  label: "labels",
  settled: "settled",
  correction: "corrections",
  review: "reviews",
});
const LEADING_KEYS = ["kind", "row", "criterion", "author", "judge", "label", "mark"];

/** What Undo would bring back is not handed on, and nor are this browser's own keys.
 * @param {Workspace} workspace
 * @param {(source: Source) => Promise<Uint8Array | undefined>} bytesOf */
export async function toArchive({ id, undo, redo, ...workspace }, bytesOf) {
  /** @type {Record<string, Uint8Array>} */
  const files = {};
  const { edits, ...main } = await withEachSource(workspace, async (source) => {
    const { key, text, base64, ...about } = source;
    const [, stem = "", ending = ""] = /^(.*?)(\.\w{1,8})?$/s.exec(source.name) ?? [];
    const run = RUN.exec(source.path ?? "");
    const path = run?.[0] ?? unusedPath(files, `data/${fileName(stem) || "rows"}`, ending);
    if (run) files[`prompts/${run[1]}.md`] = strToU8(source.prompt ?? "");
    const bytes = await bytesOf(source);
    // Without a source that was lost, the labels and choices are still worth having.
    if (!bytes) return about;
    files[path] = bytes;
    return { ...about, path };
  });
  for (const [author, lines] of linesByAuthor(edits)) {
    files[unusedPath(files, `labels/${fileName(author) || "me"}`, ".jsonl")] = strToU8(lines);
  }
  const { examples, skipped } = edits;
  const json = `${JSON.stringify({ ...main, edits: { examples, skipped } }, null, 2)}\n`;
  return zipSync({ [MAIN]: strToU8(json), ...files, ".gitattributes": strToU8(AS_IS) }, STORED);
}

/** @param {Uint8Array} zip
 * @returns {{workspace: Workspace, bytesOf: (source: Source) => Blob | undefined}} */
export function fromArchive(zip) {
  const files = folderIn(zip);
  const main = parseJson(strFromU8(files.get(MAIN) ?? new Uint8Array()));
  if (main?.judgewise !== FORMAT || !Array.isArray(main.sources)) workspaceOf(main);
  const entries = [...files]
    .filter(([path]) => /^labels\/[^/]+\.jsonl$/.test(path))
    .flatMap(([path, bytes]) => entriesIn(path, strFromU8(bytes)))
    .sort((first, second) => (first.serial ?? 0) - (second.serial ?? 0));
  const lists = Object.entries(KINDS).map(([wanted, list]) => [
    list,
    entries.flatMap(({ kind, ...entry }) => (kind === wanted ? [entry] : [])),
  ]);
  /** @param {unknown} source */
  const keyed = (source) => (isRecord(source) ? { ...source, key: newKey() } : source);
  const tools = Object.entries(main.tools ?? {}).map(([tool, state]) => [
    tool,
    state?.file ? { ...state, file: keyed(state.file) } : state,
  ]);
  const workspace = workspaceOf({
    ...main,
    id: newKey(),
    sources: main.sources.map(keyed),
    batches: [main.batches ?? []].flat().map((batch) => ({ ...batch, file: keyed(batch?.file) })),
    tools: Object.fromEntries(tools),
    edits: { ...main.edits, ...Object.fromEntries(lists) },
    undo: [],
    redo: [],
  });
  /** @param {Source} source */
  const bytesOf = ({ path }) => {
    const bytes = files.get(path ?? "");
    if (path && !bytes) throw new Unreadable(`it lacks the file ${path}`);
    return bytes && new Blob([/** @type {BlobPart} */ (bytes)]);
  };
  return { workspace, bytesOf };
}

/** Whether a zip lists a workspace's main file: at its end, or first, if it is cut short.
 * @param {Blob} file */
export async function isArchive(file) {
  if ((await file.slice(0, 2).text()) !== "PK") return false;
  const ends = await new Blob([file.slice(0, 50), file.slice(-(2 ** 18))]).text();
  return /[^\w. -]judgewise\.json/.test(ends);
}

/** The files by their paths from the main one, since a folder is often zipped with its own name.
 * @param {Uint8Array} zip */
function folderIn(zip) {
  let size = 0;
  /** @param {{originalSize: number}} file */
  function filter({ originalSize }) {
    size += originalSize;
    if (size > MOST_UNPACKED) throw new Unreadable("it holds more than 2 GB");
    return true;
  }
  try {
    const files = Object.entries(unzipSync(zip, { filter }));
    const mains = files.map(([path]) => path).filter((path) => `/${path}`.endsWith(`/${MAIN}`));
    const root = mains.sort((a, b) => a.length - b.length)[0]?.slice(0, -MAIN.length) ?? "";
    const within = files.filter(([path]) => path.startsWith(root));
    return new Map(within.map(([path, bytes]) => [path.slice(root.length).normalize(), bytes]));
  } catch (error) {
    throw error instanceof Unreadable ? error : new Unreadable("it is damaged or cut short");
  }
}

/** @param {Edits} edits @returns {[author: string, lines: string][]} */
function linesByAuthor(edits) {
  /** @type {Record<string, any>[]} */
  const entries = Object.entries(KINDS).flatMap(([kind, list]) =>
    edits[list].map((entry) => ({ kind, ...entry })),
  );
  const authors = [...new Set(entries.map(({ author = "" }) => author))].sort();
  return authors.map((wanted) => {
    const own = entries.filter(({ author = "" }) => author === wanted);
    const lines = own.map((entry) => {
      const line = JSON.stringify(entry, [...LEADING_KEYS, ...Object.keys(entry).sort()]);
      return `${entry.criterion ?? ""}\0${entry.row}\0${line}\n`;
    });
    const sorted = lines.sort().map((line) => line.slice(line.lastIndexOf("\0") + 1));
    return [wanted, sorted.join("")];
  });
}

/** @param {string} path @param {string} text @returns {Record<string, any>[]} */
function entriesIn(path, text) {
  return text.split("\n").flatMap((line, at) => {
    if (!line.trim()) return [];
    const why = `line ${at + 1} of ${path} is damaged`;
    const entry = parseJson(line, why);
    if (!Object.hasOwn(KINDS, entry?.kind)) throw new Unreadable(why);
    return [entry];
  });
}

/** Some disks do not tell capitals from small letters.
 * @param {object} files @param {string} stem @param {string} ending */
function unusedPath(files, stem, ending) {
  const taken = Object.keys(files).map((path) => path.toLowerCase());
  for (let number = 1; ; number++) {
    const path = `${stem}${number > 1 ? `-${number}` : ""}${ending}`.normalize();
    if (!taken.includes(path.toLowerCase())) return path;
  }
}
