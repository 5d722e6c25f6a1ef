/** Calls to Python about the workspace's rows. */

import { signal } from "@preact/signals";
/** @import { CallOptions } from "../engine/bridge.js" */
/** @import { Outcome, ShownReading } from "../engine/protocol/check" */
/** @import { Workspace } from "./format.js" */
/** @import { Meaning } from "../labels.js" */
import { engine, Superseded } from "../engine/bridge.js";
import { lookUp } from "../labels.js";
import { inputsOf } from "./changes.js";
import { bytesOf } from "./sources.js";
import { workspace } from "./store.js";

export const CHECK_LANE = "check";

/** The page's look-up of the labels in the current sources. @type {Record<string, Meaning>} */
let vocabulary = {};

/** @type {{inputs: string, reading: ShownReading, outcome: Promise<Outcome> | null,
 *   progress: import("@preact/signals").Signal<number>} | null} */
let started = null;

/** @param {Record<string, Meaning>} lookedUp */
export function setVocabulary(lookedUp) {
  vocabulary = lookedUp;
}

/**
 * Make a call whose `inputs` argument is the workspace as it now stands.
 * @template {keyof EngineCalls} Name
 * @param {Name} name
 * @param {Omit<EngineCalls[Name]["args"], "inputs">} args
 * @param {CallOptions} [options]
 * @returns {Promise<EngineCalls[Name]["result"]>}
 */
export async function ask(name, args, options = {}) {
  const keys = () => String(workspace.value.sources.map(({ key }) => key));
  const before = keys();
  const blobs = await blobsOf(workspace.value);
  if (keys() !== before) throw new Superseded();
  return call(workspace.value, name, args, { ...options, blobs });
}

/**
 * Make a call about a workspace that is not yet the open one.
 * @template {keyof EngineCalls} Name
 * @param {Workspace} candidate
 * @param {Name} name
 * @param {Omit<EngineCalls[Name]["args"], "inputs">} args
 * @param {CallOptions} options
 * @returns {Promise<EngineCalls[Name]["result"]>}
 */
export async function askAbout(candidate, name, args, options) {
  return call(candidate, name, args, { ...options, blobs: await blobsOf(candidate) });
}

/**
 * Have Python start on the answer for new rows while the page lays them out.
 * @param {Workspace} candidate @param {ShownReading} reading
 */
export async function startAnswer(candidate, reading) {
  const blobs = await blobsOf(candidate);
  setVocabulary(lookUp(reading.spellings));
  const progress = signal(0);
  const onProgress = (/** @type {number} */ share) => {
    progress.value = share;
  };
  const options = { lane: CHECK_LANE, blobs, onProgress };
  const outcome = reading.problem ? null : call(candidate, "check.report", {}, options);
  // The check that takes it over says what went wrong.
  outcome?.catch(() => {});
  started = { inputs: JSON.stringify(inputsOf(candidate)), reading, outcome, progress };
}

/** The answer that was started for the open workspace, if there is one. It is given once. */
export function takeStartedAnswer() {
  const found = started;
  started = null;
  return found?.inputs === JSON.stringify(inputsOf(workspace.value)) ? found : null;
}

/** @param {Workspace} about */
async function blobsOf({ sources }) {
  const blobs = await Promise.all(sources.map(async (one) => [one.key, await bytesOf(one)]));
  return Object.fromEntries(blobs);
}

/** @param {Workspace} about @param {any} name @param {object} args @param {CallOptions} options
 * @returns {Promise<any>} */
function call(about, name, args, options) {
  const inputs = inputsOf(about);
  inputs.choices = { ...inputs.choices, vocabulary };
  return engine.call(name, { ...args, inputs }, options);
}
