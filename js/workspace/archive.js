/**
 * A Workspace as a zip of a folder that suits git. The same work always gives the same bytes.
 *
 *   judgewise.json          all but what follows
 *   data/                   the sources, as they were given
 *   labels/<author>.jsonl   one entry a line, by criterion and row
 *   labels/<author>.json    where that person is in their labelling
 *   prompts/, runs/         each version's prompt, and the replies that `judgewise run` added
 *
 * Labelling changes no file but its author's, so that two people's work merges.
 */

/** @import { Edits, Shared, Source, Workspace } from "./format.js" */
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { fileName } from "../download.js";
import { deskOf, inFolder, NEW_DESK, userOf, withDesk } from "./authors.js";
import { FORMAT, newKey, withEachSource } from "./format.js";
import { parseJson, Unreadable, workspaceOf } from "./parse.js";
import { judgesOf } from "./prompt.js";
import { criterionOfFile } from "./quotes.js";
import { entriesOf } from "./recipe.js";
import { RUN, removedRuns, withEveryRun } from "./runs.js";
import { isRecord } from "./validity.js";

/** @typedef {Edits & Pick<Workspace, "batch_labels">} Entries */

const MAIN = "judgewise.json";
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
  "batch-label": "batch_labels",
});
const LEADING_KEYS = ["kind", "row", "criterion", "author", "judge", "label", "mark"];

/** What Undo would bring back is not handed on, and nor are this browser's own keys.
 * @param {Workspace} workspace
 * @param {(source: Source) => Promise<Uint8Array | undefined>} bytesOf */
export async function toArchive(workspace, bytesOf) {
  const folder = inFolder(workspace);
  const { id, undo, redo, shared, labelling, touched, ...rest } = withDesk(folder, undefined);
  /** @type {Record<string, Uint8Array>} */
  const files = {};
  const { judgewise, edits, batch_labels, ...main } = await withEachSource(rest, async (source) => {
    const { key, text, base64, ...about } = source;
    const [, stem = "", ending = ""] = /^(.*?)(\.\w{1,8})?$/s.exec(source.name) ?? [];
    const path =
      RUN.exec(source.path ?? "")?.[0] ??
      unusedPath(files, `data/${fileName(stem) || "rows"}`, ending);
    const bytes = await bytesOf(source);
    // Without a source that was lost, the labels and choices are still worth having.
    if (!bytes) return byKey(about);
    files[path] = bytes;
    return byKey({ ...about, path });
  });
  const desks = [{ ...deskOf(folder), author: "" }, ...folder.shared.desks];
  const texts = {
    ...promptFiles(workspace),
    ...peopleFiles({ ...edits, batch_labels }, desks, userOf(workspace)),
    ".gitattributes": AS_IS,
  };
  for (const [path, text] of Object.entries(texts)) files[path] = strToU8(text);
  // This browser adds a number to a name that it has already.
  const isNumbered = main.name.replace(/ \(\d+\)$/, "") === folder.shared.name;
  const name = isNumbered ? folder.shared.name : main.name;
  const parts = {
    ...main,
    name,
    removed_runs: removedRuns(workspace),
    tools: byKey(main.tools),
    edits: { examples: edits.examples },
  };
  return zipSync({ [MAIN]: strToU8(asJson({ judgewise, ...byKey(parts) })), ...files }, STORED);
}

/** Only the files that the user's labelling changes, so that no newer file of another is lost.
 * @param {Workspace} workspace */
export function ownFiles(workspace) {
  const [folder, user] = [inFolder(workspace), userOf(workspace) ?? ""];
  const desks = [{ ...deskOf(folder), author: "" }, ...folder.shared.desks];
  const texts = peopleFiles(
    { ...folder.edits, batch_labels: folder.batch_labels },
    desks,
    user,
    user,
  );
  const files = Object.entries(texts).map(([path, text]) => [path, strToU8(text)]);
  return zipSync(Object.fromEntries(files), STORED);
}

/** A run's prompt has the run's number. Any other has its place among the criterion's judges.
 * @param {Workspace} workspace */
function promptFiles(workspace) {
  const { sources, choices } = workspace;
  /** @type {Record<string, string>} */
  const files = {};
  const runs = sources.map(({ path = "" }) => RUN.exec(path)?.[1]);
  const rated = sources.map((_, at) => criterionOfFile(workspace, at + 1));
  for (const [at, { prompt }] of sources.entries()) {
    if (!prompt) continue;
    const before = entriesOf(choices, 0).flatMap(({ file, ref }) => (file <= at ? [ref] : []));
    const earlier = judgesOf(workspace, rated[at] ?? "").filter(
      ({ source, swapped_of }) => before.includes(source) && !swapped_of,
    );
    let number = earlier.length + 1;
    const stem = () => `${fileName(rated[at] ?? "").normalize() || "judge"}/v${number}`;
    while (runs.includes(stem()) || `prompts/${stem()}.md` in files) number++;
    files[`prompts/${runs[at] ?? stem()}.md`] = prompt;
  }
  return files;
}

/** Someone whose labels have gone, or have taken a name, gets an empty file in place of the old.
 * @param {Entries} edits @param {Shared["desks"]} desks @param {string | null} user
 * @param {string} [only] The one author whose files are wanted. */
function peopleFiles(edits, desks, user, only) {
  /** @type {Record<string, string>} */
  const files = {};
  const taken = /** @type {Record<string, true>} */ ({});
  const lines = new Map(linesByAuthor(edits));
  const used = desks.filter((one) => one.labelling || one.skipped.length || one.unfinished);
  const authors = [
    ...lines.keys(),
    ...desks.flatMap((one) => (one.author || user || used.includes(one) ? [one.author] : [])),
  ];
  for (const author of new Set(authors.sort())) {
    const path = unusedPath(taken, `labels/${fileName(author) || "me"}`, ".jsonl");
    taken[path] = true;
    if (only !== undefined && author !== only) continue;
    files[path] = lines.get(author) ?? "";
    const desk = used.find((one) => one.author === author);
    if (desk) files[path.slice(0, -1)] = asJson(byKey(desk));
  }
  return files;
}

/** @param {object} value */
function asJson(value) {
  return `${JSON.stringify(value, null, 2)}\n`;
}

/** In an order that does not depend on how it was made. @template {object} T @param {T} record
 * @returns {T} */
function byKey(record) {
  const entries = Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1));
  return /** @type {T} */ (Object.fromEntries(entries));
}

/** @param {Uint8Array} zip
 * @returns {{workspace: Workspace, bytesOf: (source: Source) => Blob | undefined}} */
export function fromArchive(zip) {
  const files = folderIn(zip);
  const whole = parseJson(strFromU8(files.get(MAIN) ?? new Uint8Array()));
  if (whole?.judgewise !== FORMAT || !Array.isArray(whole.sources)) workspaceOf(whole);
  const { removed_runs: runs = [], ...main } = whole;
  const inOrder = [...files].sort(([a], [b]) => (a < b ? -1 : 1));
  const desks = inOrder
    .filter(([path]) => /^labels\/[^/]+\.json$/.test(path))
    .map(([path, bytes]) => parseJson(strFromU8(bytes), `${path} is damaged`));
  const entries = inOrder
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
  const { batch_labels, ...listed } = Object.fromEntries(lists);
  const { shared, ...read } = workspaceOf({
    labelling: null,
    touched: true,
    ...main,
    shared: { name: main.name, user: null, desks, runs },
    id: newKey(),
    sources: main.sources.map(keyed),
    batches: [main.batches ?? []].flat().map((batch) => ({
      ...batch,
      file: keyed(batch?.file),
      ...(batch?.texts && { texts: keyed(batch.texts) }),
    })),
    tools: Object.fromEntries(tools),
    edits: { skipped: [], ...main.edits, ...listed },
    batch_labels,
    undo: [],
    redo: [],
  });
  const own = desks.find(({ author }) => !author);
  const named = new Set([...desks, ...entries].flatMap(({ author }) => author || []));
  const theirs = [...named].map(
    (author) => desks.find((desk) => desk.author === author) ?? { ...NEW_DESK, author },
  );
  const others = { name: read.name, user: null, desks: theirs, runs };
  const workspace = withEveryRun({ ...(own ? withDesk(read, own) : read), shared: others }, files);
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

/** @param {Entries} edits @returns {[author: string, lines: string][]} */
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
