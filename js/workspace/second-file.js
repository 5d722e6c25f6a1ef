/** What a file is to the rows that are open. The page says what it found, and the user decides. */

/** @import { Arrival } from "../engine/protocol/check" */
/** @import { ImportJob } from "./arrival.js" */
/** @import { Source, Workspace } from "./format.js" */
import { askUser } from "../ask-user.js";
import { Superseded } from "../engine/bridge.js";
import { isSameFile } from "./sources.js";

/** @typedef {Arrival["offers"][number]} Purpose */

/** Each purpose's button, and what pressing it does. @type {Record<Purpose, [string, string]>} */
const OFFERS = {
  labels: ["Labels", "A person's labels for these rows."],
  version: ["A new version", "The same judge, changed. See what it fixed and broke."],
  judge: ["Another judge", "A judge's verdicts on these rows."],
  rows: ["More rows", "They go below these, in the same columns."],
  batch: ["The next batch", "The same judge on new rows. See whether it has moved."],
  system: ["Another system", "Other outputs for the same inputs, to compare."],
  copy: ["A corrected copy", "It replaces the file, and your work follows its rows."],
  other: ["Other data", "It replaces the rows, and nothing is carried over."],
};

// Comparing holds all the files in memory at once. Past this the user is asked with no finding.
const MOST_BYTES_COMPARED = 40_000_000;

/** @param {Workspace} now @param {Source[]} given @param {ImportJob} job @returns {Promise<Arrival>} */
export async function findingOf({ sources }, given, job) {
  const bytes = [...sources, ...given].reduce((sum, { size }) => sum + size, 0);
  if (bytes <= MOST_BYTES_COMPARED) return job.compare(given);
  return {
    found: "The files are large, so they have not been compared.",
    offers: ["other", "batch", "copy", "version", "judge", "labels", "rows"],
    other_text: false,
    replaces: 0,
  };
}

/**
 * Rejects as superseded if the user cancels.
 * @param {string} what The file, in words. @param {Pick<Arrival, "found" | "offers">} finding
 * @param {ImportJob} job @returns {Promise<Purpose>}
 */
export async function askPurpose(what, { found, offers }, job) {
  const answers = offers.map((offer) => OFFERS[offer][0]);
  const hints = offers.map((offer) => OFFERS[offer][1]);
  const answer = await job.waitFor(askUser(`What ${what}?`, found, answers, hints));
  const purpose = offers[answers.indexOf(answer)];
  if (!purpose) throw new Superseded();
  return purpose;
}

/** A file that is added twice says nothing new. @param {Workspace} now @param {Source[]} given */
export async function refuseRepeats({ sources }, given) {
  for (const earlier of sources) {
    for (const source of given) {
      if (!(await isSameFile(earlier, source))) continue;
      throw new Error(
        `“${source.name}” has been added already, and has not changed. If it is another run ` +
          "that gave the same verdicts, rename the file and add it again.",
      );
    }
  }
}
