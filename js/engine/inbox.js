/** The worker's assets, which the page sends piece by piece. */

/** @import { AssetName } from "./messages" */
import { ZSTDDecoder } from "zstddec";
import { decode, joined } from "./decode.js";

/** An asset failed its checksum. */
export class Damaged extends Error {}

/** @type {Map<AssetName, Uint8Array[]>} */
const arriving = new Map();
/** @type {Map<AssetName, (packed: Uint8Array) => void>} */
const awaited = new Map();

const zstd = new ZSTDDecoder();
const zstdReady = withoutFetching(() => zstd.init());

/**
 * Libraries fetch their own parts, which the policy forbids even from a data: address. While
 * `start` runs, such an address is read here, and any other gives nothing.
 * @template Result
 * @param {() => Promise<Result>} start
 */
export async function withoutFetching(start) {
  const browserFetch = fetch;
  self.fetch = async (address) => {
    const binary = atob(String(address).split(";base64,")[1] ?? "");
    return new Response(Uint8Array.from(binary, (character) => character.charCodeAt(0)));
  };
  try {
    return await start();
  } finally {
    self.fetch = browserFetch;
  }
}

/** @param {AssetName} name @param {string} text @param {boolean} last */
export function receivePiece(name, text, last) {
  const pieces = [...(arriving.get(name) ?? []), decode(text, last)];
  arriving.set(name, last ? [] : pieces);
  if (last) awaited.get(name)?.(joined(pieces));
}

/** An asset, unpacked. Ask before its last piece arrives. @param {AssetName} name */
export async function asset(name) {
  /** @type {Uint8Array} */
  const packed = await new Promise((resolve) => awaited.set(name, resolve));
  awaited.delete(name);
  await zstdReady;
  const bytes = zstd.decode(packed);
  // This is how the decoder reports an error.
  if (!bytes.length) throw new Damaged(name);
  return /** @type {Uint8Array<ArrayBuffer>} */ (bytes);
}

/**
 * Python starts from assets, so the decoder is ready by its first call.
 * @param {Uint8Array} packed @param {number} size
 */
export function unzstd(packed, size) {
  return zstd.decode(packed, size);
}
