/** The workspace file of formats 1 and 2: one JSON text, with its sources inside as base64. */

/** @import { Source } from "./format.js" */
import { newKey } from "./format.js";
import { inlineBytes } from "./sources.js";

// Base64 spells three bytes in four letters, so pieces of this size join up.
const PIECE = 3 * 2 ** 20;
const KEY = '"base64":"';

/**
 * The file's JSON, and the way to each source's bytes. Long values are decoded apart, since a few
 * large sources are more than one string can hold.
 * @param {Blob} file
 */
export async function readEarlierFile(file) {
  /** @type {Map<string | undefined, Blob>} */
  const lifted = new Map();
  /** @type {BlobPart[]} */
  const parts = [];
  let [kept, end] = [0, 0];
  for (;;) {
    const start = (await find(file, KEY, end)) + KEY.length;
    end = await find(file, '"', start);
    if (end >= file.size) break;
    if (end - start < PIECE) continue;
    const name = newKey();
    lifted.set(name, await decoded(file.slice(start, end)));
    parts.push(file.slice(kept, start), name);
    kept = end;
  }
  return {
    json: await new Blob([...parts, file.slice(kept)]).text(),
    bytesOf: (/** @type {Source} */ source) => lifted.get(source.base64) ?? inlineBytes(source),
  };
}

/** Where ASCII text next stands in a file, or else the file's size.
 * @param {Blob} file @param {string} text @param {number} from */
async function find(file, text, from) {
  // One letter a byte, so that a place in the text is a place in the file.
  const decoder = new TextDecoder("latin1");
  for (let start = from; start < file.size; start += PIECE) {
    const piece = await file.slice(start, start + PIECE + text.length).arrayBuffer();
    const at = decoder.decode(piece).indexOf(text);
    if (at >= 0) return start + at;
  }
  return file.size;
}

/** @param {Blob} base64 */
async function decoded(base64) {
  const pieces = [];
  for (let at = 0; at < base64.size; at += PIECE) {
    pieces.push(inlineBytes({ base64: await base64.slice(at, at + PIECE).text() }) ?? "");
  }
  return new Blob(pieces);
}
