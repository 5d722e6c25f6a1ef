/** The worker: runs the page's calls in Python, a turn at a time. */

/** @import { CallMessage, FromWorker, Reply, ToWorker } from "./messages" */
import { Damaged, receivePiece } from "./inbox.js";
import { startPython } from "./python.js";

const UNREADABLE =
  "The browser can no longer read that file, which may have been moved or changed. Open it again.";
const PROGRESS_MILLISECONDS = 150;
/** The page's own calls count from 1. @type {CallMessage} */
const PRACTICE = {
  kind: "call",
  id: 0,
  name: "practice.check",
  args: '{"rows": 10000}',
  blobKeys: [],
};

/** @type {Map<string, {blob: Blob, loading?: Promise<boolean>}>} */
const sources = new Map();
/** The calls that are still wanted. @type {Set<number>} */
const wanted = new Set();
/** @type {Promise<void> | undefined} */
let installing;

/** @param {FromWorker} message @param {Transferable[]} [transfer] */
function post(message, transfer) {
  self.postMessage(message, { transfer });
}

/** @param {unknown} error */
function die(error) {
  const detail = String(error);
  const memory = /out of memory|MemoryError|alloc/i.test(detail);
  const cause = error instanceof Damaged ? "damaged" : memory ? "memory" : "other";
  post({ kind: "died", cause, detail });
}

const python = startPython();

const turns = new MessageChannel();
/** @type {((value: unknown) => void)[]} */
const waitingForTurn = [];
turns.port1.onmessage = () => waitingForTurn.shift()?.(undefined);

/** Lets waiting messages in. A timer would cost 4 ms each time. */
function nextTurn() {
  return new Promise((resolve) => {
    waitingForTurn.push(resolve);
    turns.port2.postMessage(null);
  });
}

/** @param {Blob} blob @returns {Promise<ArrayBuffer | null>} Null if it cannot be read. */
async function read(blob) {
  try {
    return await blob.arrayBuffer();
  } catch (error) {
    if (error instanceof RangeError) throw error;
    // On file://, WebKit lets only the page read a blob.
    const { port1, port2 } = new MessageChannel();
    post({ kind: "read", blob, replyTo: port2 }, [port2]);
    const reply = await new Promise((resolve) => {
      port1.onmessage = resolve;
    });
    port1.close();
    return reply.data;
  }
}

/** Hand a source to Python, once. False if it cannot be read. @param {string} key */
function load(key) {
  const source = sources.get(key);
  if (!source) return true;
  source.loading ??= Promise.all([read(source.blob), python]).then(([buffer, { page }]) => {
    if (!buffer) source.loading = undefined;
    else if (sources.get(key) === source) page.put_blob(key, buffer);
    return Boolean(buffer);
  });
  return source.loading;
}

/**
 * Step a call until it ends or is no longer wanted.
 * @param {CallMessage} call
 * @returns {Promise<Reply | undefined>}
 */
async function steps({ id, name, args }) {
  const { page } = await python;
  let reported = Number.NEGATIVE_INFINITY;
  page.begin(id, name, args);
  try {
    for (await nextTurn(); wanted.has(id); await nextTurn()) {
      /** @type {Reply} */
      const reply = JSON.parse(page.step(id));
      if (!("progress" in reply)) return reply;
      if (performance.now() - reported >= PROGRESS_MILLISECONDS) {
        reported = performance.now();
        post({ kind: "reply", id, reply });
      }
    }
  } finally {
    page.end(id);
  }
}

/** WebAssembly is slow until it has run for a while. A real call ends the practice at once. */
async function practise() {
  if (wanted.size) return;
  wanted.add(PRACTICE.id);
  await steps(PRACTICE);
  wanted.delete(PRACTICE.id);
}

async function installWheels() {
  const installed = (await python).installWheels();
  post({ kind: "want", asset: "wheels" });
  await installed;
}

/** @param {Extract<Reply, {needs: "parquet"}>} need */
async function decodeParquet({ digest, most }) {
  const [{ page }, { parquetLines }] = await Promise.all([python, import("./parquet.js")]);
  const file = page.undecoded(digest);
  if (!file) return;
  const bytes = file.toJs();
  file.destroy();
  page.put_decoded(digest, await parquetLines(bytes, most));
}

/** @param {CallMessage} call */
async function answer(call) {
  wanted.delete(PRACTICE.id);
  wanted.add(call.id);
  const readable = await Promise.all(call.blobKeys.map(load));
  let reply = readable.every(Boolean) ? await steps(call) : { refusal: UNREADABLE };
  let installed = false;
  while (reply && "needs" in reply && !(installed && reply.needs === "wheels")) {
    if (reply.needs === "parquet") await decodeParquet(reply);
    else {
      installing ??= installWheels();
      await installing;
      installed = true;
    }
    reply = await steps(call);
  }
  if (reply && "exhausted" in reply) throw new Error("MemoryError");
  if (wanted.delete(call.id) && reply) post({ kind: "reply", id: call.id, reply });
}

/** @param {ToWorker} message */
async function receive(message) {
  switch (message.kind) {
    case "piece":
      return receivePiece(message.asset, message.text, message.last);
    case "call":
      return answer(message);
    case "cancel":
      return wanted.delete(message.id);
    case "ping":
      return post({ kind: "pong" });
    case "blob":
      return sources.set(message.key, { blob: message.blob });
    case "drop":
      sources.delete(message.key);
      return (await python).page.drop_blob(message.key);
    case "forget":
      sources.clear();
      return (await python).page.forget();
  }
}

self.onmessage = ({ data }) => receive(data).catch(die);
self.onunhandledrejection = (event) => {
  event.preventDefault();
  die(event.reason);
};
python.then(practise).then(() => post({ kind: "ready" }), die);

// A worker that the browser ends raises no event, but it does let go of its locks.
const lock = `judgewise:worker:${Math.random()}`;
navigator.locks
  ?.request(lock, () => new Promise(() => post({ kind: "alive", lock })))
  .catch(() => {});
