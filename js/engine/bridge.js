/** The page's one way to Python: typed calls into a worker that is replaced if it dies. */

import { signal } from "@preact/signals";
/** @import { CallMessage, Death, Reply } from "./messages" */
import { DAMAGED, wholeFile } from "./assets.js";
import { EngineFault, Refusal, Superseded } from "./errors.js";
import { Link } from "./link.js";

export { EngineFault, Refusal, Superseded };

/**
 * @typedef {object} Status
 * @property {"loading" | "ready" | "restarting" | "failed"} phase
 * @property {number} progress From 0 to 1.
 * @property {string} message Empty when ready.
 * @property {number} restarts
 *
 * @typedef {object} CallOptions
 * @property {string} [lane] A new call in a lane supersedes the one before it.
 * @property {Record<string, Blob>} [blobs] The sources that the call needs. One key always means
 *   the same bytes.
 * @property {(share: number) => void} [onProgress]
 *
 * @typedef {CallOptions & {message: CallMessage, resolve: (result: any) => void,
 *   reject: (error: Error) => void}} PendingCall
 */

const MOST_RESTARTS = 5;
const CANCEL_MILLISECONDS = 300;
// The rest of the bar is for Python to wake once it has arrived.
const ARRIVAL_SHARE = 0.9;
const SAY = {
  loading: "Starting Python…",
  other: "Python stopped unexpectedly and was started again. Your work is kept. Try once more.",
  memory:
    "The browser ran out of memory. Your work is kept. Close other tabs and try again, or use " +
    "a smaller file or the judgewise command.",
  givenUp: "Python keeps stopping. Reload the page. If that does not help, use a smaller file.",
  noStart:
    "Python could not start in this browser. Close other tabs and reload the page, or open it " +
    "in a current Chrome, Edge, Firefox or Safari.",
};

/** @type {Link | undefined} */
let link;
let lastId = 0;
/** @type {Map<number, PendingCall>} */
const pending = new Map();
/** The keys of the blobs that the worker has. @type {Set<string>} */
const sent = new Set();
/** The blobs that each lane last named. @type {Map<string | undefined, string[]>} */
const named = new Map();

export const engine = {
  status: signal(
    /** @type {Status} */ ({ phase: "loading", progress: 0, message: SAY.loading, restarts: 0 }),
  ),

  /**
   * Rejects with a Refusal, Superseded or an EngineFault.
   * @template {keyof EngineCalls} Name
   * @param {Name} name
   * @param {EngineCalls[Name]["args"]} args
   * @param {CallOptions} [options]
   * @returns {Promise<EngineCalls[Name]["result"]>}
   */
  call(name, args, options = {}) {
    return new Promise((resolve, reject) => {
      const { phase, message } = engine.status.value;
      if (phase === "failed") throw new EngineFault(message);
      const json = JSON.stringify(args);
      if (options.lane !== undefined) engine.cancel(options.lane);
      const id = ++lastId;
      const blobKeys = Object.keys(options.blobs ?? {});
      /** @type {PendingCall} */
      const call = {
        ...options,
        message: { kind: "call", id, name, args: json, blobKeys },
        resolve,
        reject,
      };
      pending.set(id, call);
      send(call);
    });
  },

  /** @param {string} lane */
  cancel(lane) {
    for (const [id, call] of pending) if (call.lane === lane) supersede(id);
  },

  /**
   * For a press of Cancel: replace a worker that is stuck in a long step, and give the new one the
   * calls that are still wanted. Other cancelled calls are waited for, to keep what was read.
   */
  async free() {
    const asked = link;
    if (!asked || engine.status.value.phase !== "ready") return;
    if ((await asked.answersWithin(CANCEL_MILLISECONDS)) || link !== asked) return;
    asked.end();
    connect();
    setStatus({ phase: "loading", progress: 0, message: SAY.loading });
    for (const call of pending.values()) send(call);
  },

  /** Whether the worker has a source's bytes. @param {string} key */
  holds: (key) => sent.has(key),

  /** Drop every source and cache in the worker, and supersede the calls that use a source. */
  forget() {
    for (const [id, call] of pending) if (call.blobs) supersede(id);
    sent.clear();
    named.clear();
    link?.post({ kind: "forget" });
  },
};

/** Called once, before any call is made. */
export function startEngine() {
  connect();
  wholeFile().catch((error) => fail(error.message));
}

function connect() {
  sent.clear();
  link = new Link({
    loading: (share) => setStatus({ progress: share * ARRIVAL_SHARE }),
    ready: () => setStatus({ phase: "ready", progress: 1, message: "" }),
    reply: settle,
    died: recover,
  });
}

/** @param {Partial<Status>} change */
function setStatus(change) {
  engine.status.value = { ...engine.status.value, ...change };
}

/** @param {PendingCall} call */
function send({ lane, blobs, message }) {
  if (blobs) sendBlobs(lane, blobs);
  link?.post(message);
}

/** @param {number} id */
function supersede(id) {
  pending.get(id)?.reject(new Superseded());
  pending.delete(id);
  link?.post({ kind: "cancel", id });
}

/** @param {string | undefined} lane @param {Record<string, Blob>} blobs */
function sendBlobs(lane, blobs) {
  named.set(lane, Object.keys(blobs));
  // Dropping comes first, so that two large files are not in memory at once.
  dropUnusedBlobs();
  for (const [key, blob] of Object.entries(blobs)) {
    if (!sent.has(key)) link?.post({ kind: "blob", key, blob });
    sent.add(key);
  }
}

function dropUnusedBlobs() {
  const inUse = [...pending.values()].map((call) => Object.keys(call.blobs ?? {}));
  const kept = new Set([...named.values(), ...inUse].flat());
  for (const key of sent) {
    if (kept.has(key)) continue;
    sent.delete(key);
    link?.post({ kind: "drop", key });
  }
}

/** @param {number} id @param {Reply} reply */
function settle(id, reply) {
  const call = pending.get(id);
  if (!call) return;
  if ("progress" in reply) return call.onProgress?.(reply.progress);
  pending.delete(id);
  dropUnusedBlobs();
  if ("result" in reply) return call.resolve(reply.result);
  if ("refusal" in reply) return call.reject(new Refusal(reply.refusal));
  const { fault, detail } = "fault" in reply ? reply : { fault: "ImportError", detail: "openpyxl" };
  console.error(detail);
  const message =
    `Judgewise has a bug (${fault}). Your work is kept. Try the data in another ` +
    "form, such as CSV, and please report this with the details from the browser's console.";
  call.reject(new EngineFault(message, { cause: detail }));
}

/** @param {Death | Error} cause @param {string} detail */
function recover(cause, detail) {
  console.error(detail);
  if (cause instanceof EngineFault) return fail(cause.message);
  if (cause === "damaged") return fail(DAMAGED);
  const { phase, restarts } = engine.status.value;
  // One more try is worth it at the start, since memory may have been short for a moment.
  if (phase === "restarting") return fail(SAY.noStart);
  if (restarts >= MOST_RESTARTS) return fail(SAY.givenUp);
  const message = cause === "memory" ? SAY.memory : SAY.other;
  rejectPending(message);
  connect();
  setStatus({ phase: "restarting", progress: 0, message, restarts: restarts + 1 });
}

/** @param {string} message */
function fail(message) {
  link?.end();
  link = undefined;
  rejectPending(message);
  setStatus({ phase: "failed", message });
}

/** @param {string} message */
function rejectPending(message) {
  for (const call of pending.values()) call.reject(new EngineFault(message));
  pending.clear();
}
