/**
 * Each workspace's last answer, to show while Python starts. It is only a cache, so a failure to
 * keep or read it is silent. It quotes rows, and so lies among the sources, under their key.
 */

/** @import { Answer, Outcome } from "../engine/protocol/check" */
import { keyFrom } from "./cipher.js";
import { keyOfWorkspace, records } from "./saved.js";
import { deleteSource, readText, writeText } from "./source-store.js";

/** @typedef {{answer: Answer, values: Outcome["values"]}} LastAnswer */

/** Counts the deletions, so that one overtakes a write that is still on its way. */
let forgotten = 0;
/** @type {{id: string, text: string} | undefined} */
let fetched;

/** @param {string} id */
const nameOf = (id) => `answer:${id}`;
/** @param {string} inputs */
const digestOf = (inputs) => keyFrom(`${BUILT.python} ${inputs}`);

/** @param {string} id The workspace's. @param {string} inputs All that the answer depends on.
 * @param {LastAnswer} last */
export async function keepAnswer(id, inputs, last) {
  const [turn, key] = [forgotten, keyOfWorkspace(id)];
  function isWanted() {
    records.refresh([id]);
    const isSaved = typeof records.entries.get(id)?.text === "string";
    return isSaved && turn === forgotten && key === keyOfWorkspace(id);
  }
  try {
    const text = JSON.stringify({ digest: await digestOf(inputs), last });
    await writeText(nameOf(id), text, key, isWanted);
  } catch {
    // The next visit waits for Python.
  }
}

/** Read it beside the workspaces, so that it is in the first screen. @param {string | null} id */
export async function fetchAnswer(id) {
  const text = id && (await readText(nameOf(id)).catch(() => ""));
  fetched = id && text ? { id, text } : undefined;
}

/** Null unless this same Python made it from these same inputs.
 * @param {string} id @param {string} inputs @returns {Promise<LastAnswer | null>} */
export async function readAnswer(id, inputs) {
  const text = fetched?.id === id ? fetched.text : undefined;
  fetched = undefined;
  try {
    const { digest, last } = JSON.parse(text ?? (await readText(nameOf(id))));
    return digest === (await digestOf(inputs)) ? last : null;
  } catch {
    return null;
  }
}

/** @param {string} id */
export function forgetAnswer(id) {
  forgotten++;
  fetched = undefined;
  return deleteSource(nameOf(id)).catch(() => {});
}
