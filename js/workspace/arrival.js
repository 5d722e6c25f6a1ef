/** Input that Python reads before the workspace takes it. One is read at a time: the newest. */

import { signal } from "@preact/signals";
/** @import { Source, Workspace } from "./format.js" */
import { engine, Refusal, Superseded } from "../engine/bridge.js";
import { askAbout } from "./ask.js";
import { inputsOf } from "./changes.js";
import { namedRows } from "./following.js";
import { workspace } from "./store.js";

/** What went wrong; "" if the input was taken; null if it was cancelled or overtaken.
 * @typedef {Promise<string | null>} ImportResult */

const LANE = "intake";

/** How much of the new input has been read. Null while none is being read. */
export const arriving = signal(/** @type {number | null} */ (null));

let latest = 0;

export function cancelIntake() {
  latest++;
  engine.cancel(LANE);
  arriving.value = null;
}

/** Resolves once no new input is being read. @returns {Promise<void>} */
export function intakeEnded() {
  return new Promise((done) => {
    if (arriving.value === null) return done();
    const stop = arriving.subscribe((share) => {
      if (share !== null) return;
      stop();
      done();
    });
  });
}

/** One input's import, which ends when another is given or another workspace is opened. */
export class ImportJob {
  #number = ++latest;
  #workspace = workspace.value.id;

  get isLatest() {
    return this.#number === latest;
  }

  /** Throws once the job has ended. */
  ensure() {
    if (!this.isLatest || this.#workspace !== workspace.value.id) throw new Superseded();
  }

  /** Rejects where Python refuses the candidate. @param {Workspace} candidate
   * @param {boolean} [mayLackHeader] Rows that fit no header are taken, to be given one. */
  async read(candidate, mayLackHeader = false) {
    const reading = await this.#ask(candidate, "check.read", {});
    if (!reading.columns.length && !mayLackHeader) throw new Refusal(reading.problem?.message);
    return reading;
  }

  /** What these files may be to the open rows. @param {Source[]} given */
  compare(given) {
    const all = { ...workspace.value, sources: [...workspace.value.sources, ...given] };
    return this.#ask(all, "check.arrival", { added: given.length });
  }

  /** The thresholds that the candidate's new versions take from the earlier ones.
   * @param {Workspace} candidate */
  async carry(candidate) {
    const { choices, sources } = workspace.value;
    if (!choices.raters?.some(({ threshold }) => threshold !== undefined)) return [];
    return this.#ask(candidate, "improve.carried", { old_files: sources.length });
  }

  /** What a batch of the latest judge's verdicts is compared with. */
  earlierCheck() {
    return this.#ask(workspace.value, "batch.earlier", { judge: null });
  }

  /** Those of a call that is a part of this job. */
  get options() {
    const onProgress = (/** @type {number} */ done) => {
      if (this.isLatest) arriving.value = done;
    };
    return { lane: LANE, onProgress };
  }

  /** The user's answer, if the job has not ended meanwhile. @param {Promise<string>} question */
  async waitFor(question) {
    const answer = await question;
    this.ensure();
    return answer;
  }

  /** Fingerprints of the rows in the first files, or null if they cannot be read.
   * @param {number} files */
  remember(files) {
    const rows = namedRows(workspace.value);
    return this.#ask(workspace.value, "copies.remember", { rows, files }).catch((error) => {
      if (error instanceof Superseded) throw error;
      return null;
    });
  }

  /** Null for other data, and undefined where Python refuses the candidate.
   * @param {Workspace} candidate @param {import("../engine/protocol/copies").Memory} old */
  recognise(candidate, old) {
    return this.#ask(candidate, "copies.recognise", { old }).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      return undefined;
    });
  }

  /** Where the named rows are in the rest of the files. Undefined where Python refuses.
   * @param {Workspace} rest */
  remain(rest) {
    const args = { rest: inputsOf(rest), rows: namedRows(workspace.value) };
    return this.#ask(workspace.value, "copies.remain", args).catch((error) => {
      if (error instanceof Superseded) throw error;
      return undefined;
    });
  }

  /**
   * @template {keyof EngineCalls} Name
   * @param {Workspace} about @param {Name} name
   * @param {Omit<EngineCalls[Name]["args"], "inputs">} args
   */
  async #ask(about, name, args) {
    this.ensure();
    const result = await askAbout(about, name, args, this.options);
    this.ensure();
    return result;
  }
}

/** @param {(job: ImportJob) => Promise<string | void>} take @returns {ImportResult} */
export async function runImport(take) {
  engine.cancel(LANE);
  const job = new ImportJob();
  arriving.value = 0;
  try {
    return (await take(job)) ?? "";
  } catch (error) {
    if (error instanceof Superseded || !job.isLatest) return null;
    const kept = workspace.value.sources.length ? " Nothing was changed." : "";
    return /** @type {Error} */ (error).message + kept;
  } finally {
    if (job.isLatest) arriving.value = null;
  }
}
