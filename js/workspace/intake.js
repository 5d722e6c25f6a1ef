/**
 * New rows entering the workspace: in place of the old, or joined to them. Python reads them
 * first, so a refusal changes nothing.
 */

import { goTo } from "../address.js";
import { askUser } from "../ask-user.js";
import { engine, Superseded } from "../engine/bridge.js";
import { sizeInWords } from "../numbers.js";
import { intakeEnded, runImport } from "./arrival.js";
/** @import { Choices, SourceChoices } from "../engine/protocol/check" */
/** @import { ImportResult, ImportJob } from "./arrival.js" */
/** @import { Source, Workspace } from "./format.js" */
/** @import { Purpose } from "./second-file.js" */
import { startAnswer } from "./ask.js";
import { askerOf } from "./asker.js";
import { addBatches } from "./batches.js";
import { withDropped } from "./entries.js";
import { isWorkspaceFile } from "./file.js";
import { MOST_BYTES } from "./folders.js";
import { fateOfEdits, followed, NO_COPY, namedRows } from "./following.js";
import { editedRows, emptyWorkspace, everySource, noRows } from "./format.js";
import { withLabelsMerged } from "./merging.js";
import { entriesOf, keptOf, reopened, withRaterChanges, withRaters } from "./recipe.js";
import { askPurpose, findingOf, refuseRepeats } from "./second-file.js";
import { editsWaitingFor } from "./set-aside.js";
import { bytesOf, letGo, sourceOfFile, sourceOfText } from "./sources.js";
import { saving, switchTo, unusedName, update, workspace } from "./store.js";
import { openWorkspaceFile } from "./switching.js";
import { READ_SETTINGS } from "./tables.js";
import { passingOver, undoable } from "./undo.js";

export { arriving, cancelIntake, intakeEnded } from "./arrival.js";
export { removeSource } from "./tables.js";

const PASTED = "labels.csv";
const KEEP_BOTH = "Open in a new workspace";

/** Put the box's text in place of the rows. @param {string} text */
export function checkText(text) {
  return importSources([sourceOfText(PASTED, text)], paste);
}

/** @param {{file: string, text: string, choices: Choices}} example */
export function loadExample({ file, text, choices }) {
  const source = { ...sourceOfText(file, text), made_up: true };
  return importSources([source], (given, job) => startAgain(given, choices, job));
}

/** Open a workspace file, or rows. Beside other rows, the user is asked what they are for.
 * @param {File[] | Promise<File[]>} files */
export function openFiles(files) {
  return importAnyFiles(files, open);
}

/** Add files to the rows. @param {File[] | Promise<File[]>} files
 * @param {Added} [purpose] What the button that was pressed says they are.
 * @param {SourceChoices} [own] What else it says of them. */
export function addFiles(files, purpose, own) {
  // Other input takes the place of what is still being read, but a batch comes after it.
  const due = purpose === "batch" ? intakeEnded().then(() => files) : files;
  return importAnyFiles(due, (given, job) => addAs(given, purpose, job, own));
}

/** Add a paste to the rows. @param {string} text @param {Added} [purpose]
 * @param {SourceChoices} [own] */
export function addText(text, purpose, own) {
  const { sources, batches } = workspace.value;
  const stem = !purpose ? "rows" : purpose === "labels" ? "human" : "verdicts";
  const name =
    purpose === "batch"
      ? `batch-${(batches.at(-1)?.number ?? 0) + 1}`
      : `${stem}-${sources.length + 1}`;
  const source = sourceOfText(`${name}.csv`, text);
  return importSources([source], (given, job) => addAs(given, purpose, job, own));
}

/** @typedef {Exclude<Purpose, "copy" | "other">} Added */
/** @typedef {(given: Source[], job: ImportJob) => Promise<void>} Importer */

/** @param {Source[]} given @param {Importer} take @returns {ImportResult} */
function importSources(given, take) {
  return runImport((job) => take(given, job).finally(() => letGoOfUnused(given)));
}

/** @param {File[] | Promise<File[]>} files A folder's are not there until it is zipped.
 * @param {Importer} take @returns {ImportResult} */
function importAnyFiles(files, take) {
  return Promise.resolve(files).then(
    (all) => withLabelsMerged(all, (rows) => importFiles(rows, take)),
    (error) => error.message,
  );
}

/** @param {File[]} files @param {Importer} take @returns {ImportResult} */
function importFiles(files, take) {
  return runImport(async (job) => {
    const [first] = files;
    const huge = files.find(({ size }) => size > MOST_BYTES);
    const [isWorkspace, given] = await Promise.all([
      first && isWorkspaceFile(first),
      Promise.all(huge ? [] : files.map((file) => sourceOfFile(file.name, file))),
    ]).catch(() => {
      throw new Error("That could not be read. Choose it again.");
    });
    try {
      job.ensure();
      if (first && isWorkspace) return await openWorkspaceFile(first);
      if (!huge) return await take(given, job);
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

/** The box says that a paste starts again, so it asks only where work might belong to its rows.
 * @type {Importer} */
async function paste(given, job) {
  if (await restored(given, job)) return;
  const { sources, touched, questions, fields } = workspace.value;
  const hasWork = touched || fields || questions.length || namedRows(workspace.value).length;
  const copy = sources.length && (hasWork || sources[1]) ? await asCopy(given, 0, job) : null;
  if (!copy?.found) return startAgain(given, {}, job);
  if (!copy.byText) {
    const found = "Its rows look like yours, but they have no text that would prove it.";
    const purpose = await askPurpose("is this paste", { found, offers: ["copy", "other"] }, job);
    if (purpose === "other") return startAgain(given, {}, job);
  }
  return takeCopy(given, copy, job);
}

/** @type {Importer} */
async function open(given, job) {
  if (await restored(given, job)) return;
  if (!holdsWork({ ...workspace.value, draft: null }) || !workspace.value.sources.length) {
    return startAgain(given, {}, job);
  }
  return addAs(given, undefined, job);
}

/** A button that says what the files are is believed, unless their rows' text is not the same, or
 * they repeat an open file's verdicts beside other labels.
 * @param {Source[]} given @param {Added | undefined} said @param {ImportJob} job
 * @param {SourceChoices} [own] */
async function addAs(given, said, job, own) {
  if (said === "batch") return addBatches(given, job);
  const finding = await findingOf(workspace.value, given, job);
  const what = given.length > 1 ? `are these ${given.length} files` : `is ${named(given)}`;
  // The first verdicts are no new version, and stacked files take no further columns.
  const meant = said === "version" && !finding.offers.includes(said) ? "judge" : said;
  const mends = finding.offers[0] === "copy" && finding.other_labels;
  const doubted = finding.other_text || (meant === "version" && mends);
  const believed = meant && finding.offers.includes(meant) && !doubted;
  const purpose = believed ? meant : await askPurpose(what, finding, job);
  if (purpose === "other") return startAgain(given, {}, job);
  if (purpose === "batch") return addBatches(given, job);
  if (purpose !== "copy") return join(given, purpose, job, purpose === meant ? own : {});
  return takeCopy(given, await asCopy(given, finding.replaces, job), job);
}

/** The workspace with these in place of its files from `first` on, and where its rows then are.
 * @param {Source[]} given @param {number} first @param {ImportJob} job */
async function asCopy(given, first, job) {
  const now = workspace.value;
  const end = first + given.length;
  const old = await job.remember(end);
  engine.forget();
  const renewed = given.map((source, at) => {
    const { text, base64, pasted, made_up, ...about } = now.sources[first + at] ?? source;
    return { ...about, ...source };
  });
  const entries = entriesOf(now.choices, now.sources.length).map((entry) =>
    entry.file > first && entry.file <= end ? reopened(entry, READ_SETTINGS) : entry,
  );
  const sources = now.sources.toSpliced(first, given.length, ...renewed);
  const candidate = { ...now, sources, choices: { ...now.choices, sources: entries } };
  const found = old && (await job.recognise(candidate, old));
  return { candidate, found, byText: Boolean(old?.texts.length) };
}

/** @param {Source[]} given @param {Awaited<ReturnType<typeof asCopy>>} copy @param {ImportJob} job */
async function takeCopy(given, { candidate, found }, job) {
  const kept = keptOf(candidate, await job.read(candidate));
  const parts = followed({ ...candidate, ...kept }, found ?? NO_COPY);
  dropCheckedDraft(given);
  const fate = fateOfEdits(workspace.value.edits, found ?? NO_COPY);
  undoable(`${replaced(given)}${fate}`, () => ({ ...kept, ...parts, draft: null }));
}

/** Other data takes the place of everything about the rows.
 * @param {Source[]} sources @param {Choices} choices @param {ImportJob} job */
async function startAgain(sources, choices, job) {
  const fresh = { ...noRows(), sources, choices };
  // So that the old and the new are never in the worker's memory at once.
  if (workspace.value.sources.some(({ key }) => engine.holds(key))) engine.forget();
  // A paste is mended in its box, and rows that are there never give way to unreadable ones.
  const mayLackHeader = !sources[0]?.pasted && !holdsWork(workspace.value);
  const reading = await job.read({ ...workspace.value, ...fresh }, mayLackHeader);
  const read = { ...fresh, ...keptOf(fresh, reading) };
  const rows = { ...read, edits: await editsWaitingFor({ ...workspace.value, ...read }) };

  const edited =
    editedRows(withDropped(workspace.value.edits, rows.edits)).length +
    workspace.value.batch_labels.length;
  const answer = edited ? await askAboutEdits(edited) : "Replace";
  job.ensure();
  if (!answer) throw new Superseded();
  await startAnswer({ ...workspace.value, ...rows }, reading);
  job.ensure();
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

/** @param {Source[]} sources */
function named([first]) {
  return first?.pasted ? "this paste" : `“${first?.name}”`;
}

/** @param {Source[]} added @param {Exclude<Added, "batch">} purpose @param {ImportJob} job
 * @param {SourceChoices} [own] */
async function join(added, purpose, job, own) {
  await refuseRepeats(workspace.value, added);
  const askers = [];
  for (const file of purpose === "version" || purpose === "judge" ? added : []) {
    askers.push(await askerOf(file, own, job));
  }
  const candidate = withAdded(added, purpose, askers);
  const reading = await job.read(candidate);
  const { choices, confirmed } = keptOf(candidate, reading);
  const read = { ...candidate, choices: reading.recipe, confirmed: true };
  const carried = purpose === "version" ? await job.carry(read) : [];
  const cut = carried.length ? " Its threshold follows the last version's." : "";
  undoable(`${described(added)} ${added.length > 1 ? "were" : "was"} added.${cut}`, () => ({
    sources: candidate.sources,
    choices: cut ? withRaterChanges(withRaters(choices, reading.recipe), carried) : choices,
    confirmed,
  }));
  if (purpose === "system") goTo("#check/systems");
}

/** @param {Source[]} added @param {Exclude<Added, "batch">} purpose
 * @param {import("./asker.js").Asker[]} askers @returns {Workspace} */
function withAdded(added, purpose, askers) {
  const now = workspace.value;
  // "No such column" no longer holds for a side that may be being added.
  const { human, judge, ...rest } = now.choices;
  const stacks = purpose === "rows" || purpose === "system";
  const entries = added.map((_, at) => ({
    file: now.sources.length + at + 1,
    adds: stacks ? /** @type {const} */ ("rows") : purpose,
    ...askers[at]?.entry,
  }));
  return {
    ...now,
    sources: [...now.sources, ...added.map((one, at) => ({ ...one, ...askers[at]?.about }))],
    choices: {
      ...rest,
      sources: [...entriesOf(rest, now.sources.length), ...entries],
      stack: stacks,
      ...(purpose === "system" && { system: "file" }),
    },
  };
}

/** A source that never reached storage and is given again takes its old place, under the edits.
 * @param {Source[]} given @param {ImportJob} job */
async function restored(given, job) {
  const lost = await lostSources();
  job.ensure();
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
