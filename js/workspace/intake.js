/**
 * New rows entering the workspace: in place of the old, or joined to them. Python reads them
 * first, so a refusal changes nothing.
 */

import { goTo } from "../address.js";
import { askUser } from "../ask-user.js";
import { engine, Superseded } from "../engine/bridge.js";
import { sizeInWords } from "../numbers.js";
import { taking } from "./arrival.js";
/** @import { Choices } from "../engine/protocol/check" */
/** @import { Taken, Turn } from "./arrival.js" */
/** @import { Source, Workspace } from "./format.js" */
import { startAnswer } from "./ask.js";
import { standingReviews } from "./changes.js";
import { updateEdits } from "./edits.js";
import { isWorkspaceFile } from "./file.js";
import { fateOfEdits, followed, namedRows } from "./following.js";
import { editedRows, emptyWorkspace, everySource, noRows } from "./format.js";
import { withLabelsMerged } from "./merging.js";
import { kindOfLast, mayBeNextVersion, refuseRepeats } from "./next-version.js";
import { withChanges, withoutGuesses } from "./plan.js";
import { promptOfNextVersion } from "./prompt.js";
import { bytesOf, letGo, sourceOfFile, sourceOfText } from "./sources.js";
import { saving, switchTo, unusedName, update, workspace } from "./store.js";
import { openWorkspaceFile } from "./switching.js";
import { withOnly } from "./tables.js";
import { passingOver, undoable } from "./undo.js";

export { arriving, cancelIntake, intakeEnded } from "./arrival.js";
export { removeSource } from "./tables.js";

const PASTED = "labels.csv";
// As in limits.py. Refusing here spares copying the file to the worker first.
const MOST_BYTES = 200_000_000;
const KEEP_BOTH = "Open in a new workspace";

/** Put the box's text in place of the rows. @param {string} text */
export function checkText(text) {
  return takingSources([sourceOfText(PASTED, text)], replace);
}

/** @param {{file: string, text: string, choices: Choices}} example */
export function loadExample({ file, text, choices }) {
  const source = { ...sourceOfText(file, text), made_up: true };
  return takingSources([source], (given, turn) => startAgain(given, choices, turn));
}

/** Open a workspace file, the judge's next version, or files in place of the rows.
 * @param {File[]} files */
export function openFiles(files) {
  return withLabelsMerged(files, (rows) => takingFiles(rows, open));
}

/** Join files to the rows. @param {File[]} files @param {Source["added_as"]} [side] */
export function addFiles(files, side) {
  return withLabelsMerged(files, (rows) =>
    takingFiles(rows, (given, turn) => add(given, side, turn)),
  );
}

/** Join a paste to the rows. @param {string} text @param {Source["added_as"]} [side] */
export function addText(text, side) {
  const stem = side === "judge" ? "verdicts" : (side ?? "rows");
  const source = sourceOfText(`${stem}-${workspace.value.sources.length + 1}.csv`, text);
  return takingSources([source], (given, turn) => add(given, side, turn));
}

/** @typedef {(given: Source[], turn: Turn) => Promise<void>} Take */

/** @param {Source[]} given @param {Take} take @returns {Taken} */
function takingSources(given, take) {
  return taking((turn) => take(given, turn).finally(() => letGoOfUnused(given)));
}

/** @param {File[]} files @param {Take} take @returns {Taken} */
function takingFiles(files, take) {
  return taking(async (turn) => {
    const [first] = files;
    const huge = files.find(({ size }) => size > MOST_BYTES);
    const [isWorkspace, given] = await Promise.all([
      first && isWorkspaceFile(first),
      Promise.all(huge ? [] : files.map((file) => sourceOfFile(file.name, file))),
    ]).catch(() => {
      throw new Error(
        "That could not be read. If it is a folder, open a file in it; if not, choose it again.",
      );
    });
    try {
      turn.ensure();
      if (first && isWorkspace) return await openWorkspaceFile(first);
      if (!huge) return await take(given, turn);
    } finally {
      letGoOfUnused(given);
    }
    throw new Error(
      `“${huge.name}” is ${sizeInWords(huge.size)}, and the limit is ${sizeInWords(MOST_BYTES)} a ` +
        "file. Leave out its long text, or give counts: human, judge, count.",
    );
  });
}

/** @param {Source[]} given */
function letGoOfUnused(given) {
  const used = everySource(workspace.value).map(({ key }) => key);
  letGo(given.filter(({ key }) => !used.includes(key)));
}

/** @type {Take} */
async function replace(given, turn) {
  const lost = await lostSources();
  turn.ensure();
  if (restore(lost, given)) return;
  const parts = await asNewCopy(given, turn);
  if (!parts) return startAgain(given, {}, turn);
  dropCheckedDraft(given);
  const fate = fateOfEdits(workspace.value.edits, parts.edits);
  undoable(`${replaced(given)}${fate}`, () => ({ ...parts, draft: null }));
}

/** The workspace's parts with its work on the given rows, if those are a new copy of its own.
 * @param {Source[]} given @param {Turn} turn */
async function asNewCopy(given, turn) {
  const { sources, touched, questions, fields } = workspace.value;
  const hasWork = touched || fields || questions.length || namedRows(workspace.value).length;
  const old = sources.length && (hasWork || sources[1]) && (await turn.remember(given.length));
  if (!old) return null;
  engine.forget();
  // The choices may name a column that the copy no longer has.
  for (const keepsChoices of [true, false]) {
    const copy = await turn.recognise(inPlaceOfFirst(given, keepsChoices), old);
    if (copy !== undefined) return copy && followed(inPlaceOfFirst(given, keepsChoices), copy);
  }
  return null;
}

/** The workspace with these in place of its first sources. Later ones stay beside an edited paste
 * or a file of the same name. @param {Source[]} given @param {boolean} keepsChoices */
function inPlaceOfFirst(given, keepsChoices) {
  const now = workspace.value;
  const edited = given.every(({ name, pasted }, at) =>
    pasted ? now.sources[at]?.pasted : name === now.sources[at]?.name,
  );
  const kept = withOnly(now, ({ file }) => edited || file <= given.length);
  const renewed = given.map((source, at) => {
    const { text, base64, pasted, made_up, ...about } = kept.sources[at] ?? source;
    return { ...about, ...source };
  });
  return {
    ...now,
    sources: [...renewed, ...kept.sources.slice(given.length)],
    choices: keepsChoices ? kept.choices : {},
    edits: { ...now.edits, ...kept.edits },
  };
}

/** Other data takes the place of everything about the rows.
 * @param {Source[]} sources @param {Choices} choices @param {Turn} turn */
async function startAgain(sources, choices, turn) {
  const fresh = { ...noRows(), sources, choices };
  // So that the old and the new are never in the worker's memory at once.
  if (workspace.value.sources.some(({ key }) => engine.holds(key))) engine.forget();
  const reading = await turn.read({ ...workspace.value, ...fresh });
  const rows = { ...fresh, choices: reading.choices };

  const edited = editedRows(workspace.value.edits).length;
  const answer = edited ? await askAboutEdits(edited) : "Replace";
  turn.ensure();
  if (!answer) throw new Superseded();
  await startAnswer({ ...workspace.value, ...rows }, reading);
  turn.ensure();
  dropCheckedDraft(sources);
  if (answer === KEEP_BOTH) return switchTo({ ...emptyWorkspace(unusedName()), ...rows });
  if (!holdsWork(workspace.value)) {
    return passingOver(`${described(sources)} replaced your earlier rows.`, () => rows);
  }
  undoable(replaced(sources), () => rows);
}

/** A draft that has just been checked lives on as the new source. @param {Source[]} given */
function dropCheckedDraft([first]) {
  if (first?.pasted && !first.made_up) update(() => ({ draft: null }));
}

/** @param {number} edited */
function askAboutEdits(edited) {
  return askUser(
    "Replace the rows that you have worked on?",
    `You have labelled or reviewed ${edited} of them. The new rows are other data, so that work ` +
      "cannot be carried over.",
    saving.value.on && !saving.value.failed ? ["Replace", KEEP_BOTH] : ["Replace"],
  );
}

/** False for an empty page, and for an example that was only looked at. @param {Workspace} now */
function holdsWork(now) {
  const worked = now.touched || now.questions.length || namedRows(now).length;
  return Boolean(now.draft?.trim() || worked || now.sources.some(({ made_up }) => !made_up));
}

/** @param {Source[]} given */
function replaced(given) {
  const what = workspace.value.sources.length ? "your earlier rows" : "the text in the box";
  return `${described(given)} replaced ${what}.`;
}

/** @param {Source[]} sources */
function described(sources) {
  const [first] = sources;
  if (!first || sources.length > 1) return `${sources.length} files`;
  return first.made_up ? "The example" : first.pasted ? "The paste" : `“${first.name}”`;
}

/** @param {Source[]} added @param {Source["added_as"]} side @param {Turn} turn */
async function add(added, side, turn) {
  const candidate = withAdded(added, side);
  await turn.read(candidate);
  const kind = side === "judge" && added.length === 1 && (await kindOfLast(candidate, turn, false));
  await join(added, side, kind === "system", turn);
}

/** A file with the rows' own ids and new verdicts joins them, and any other replaces them.
 * @type {Take} */
async function open(given, turn) {
  const worthALook = mayBeNextVersion(workspace.value, given) && !(await lostSources()).length;
  const kind = worthALook ? await kindOfLast(withAdded(given, "judge"), turn, true) : "other";
  if (kind === "other") return replace(given, turn);
  await join(given, "judge", kind === "system", turn);
}

/** @param {Source[]} added @param {Source["added_as"]} side @param {boolean} asSystem
 * @param {Turn} turn */
async function join(added, side, asSystem, turn) {
  if (side === "judge") await refuseRepeats(workspace.value, added);
  turn.ensure();
  const carried = side === "judge" && !asSystem ? await turn.carry(withAdded(added, side)) : [];
  const cut = carried.length ? " Its threshold follows the last version's." : "";
  const text = `${described(added)} ${added.length > 1 ? "were" : "was"} added.${cut}`;
  const { sources, choices: own } = withAdded(added, asSystem ? undefined : side);
  const choices = withChanges(own, sources.length, carried);
  // The new source must not inherit the reviews of one that stood in its place.
  updateEdits(() => ({ reviews: standingReviews(workspace.value) }));
  const systems = asSystem && { stack: true, system: "file" };
  undoable(text, () => ({ sources, choices: { ...choices, ...systems } }));
  if (asSystem) goTo("#check/systems");
}

/** @param {Source[]} added @param {Source["added_as"]} side @returns {Workspace} */
function withAdded(added, side) {
  const now = workspace.value;
  const about = {
    ...(side && { added_as: side }),
    ...(side === "judge" && promptOfNextVersion(now)),
  };
  // "No such column" no longer holds for a side that may be being added.
  const left = Object.entries(now.choices).filter(
    ([key, to]) => !(key === (side ?? key) && Array.isArray(to) && !to.length),
  );
  return {
    ...now,
    sources: [...now.sources, ...added.map((one) => ({ ...one, ...about }))],
    choices: withoutGuesses(Object.fromEntries(left)),
  };
}

/** A source that never reached storage and is given again takes its old place, under the edits.
 * @param {Source[]} lost @param {Source[]} given */
function restore(lost, given) {
  /** @param {Source} old @param {Source} again */
  const same = (old, again) => old.size === again.size && (old.name === again.name || again.pasted);
  const found = new Map(lost.map((old) => [old.key, given.find((again) => same(old, again))]));
  if (![...found.values()].some(Boolean)) return false;
  update(({ sources }) => ({
    draft: null,
    sources: sources.map((old) => {
      const again = found.get(old.key);
      if (!again) return old;
      const { text, base64, ...about } = old;
      return { ...about, ...again, name: old.name };
    }),
  }));
  return true;
}

async function lostSources() {
  const { sources } = workspace.value;
  const found = await Promise.allSettled(sources.map(bytesOf));
  return sources.filter((_, at) => found[at]?.status === "rejected");
}
