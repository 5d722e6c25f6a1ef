/** AES-256-GCM by Web Crypto. A key is 80 hex digits: 16 that name it in storage, then its secret. */

const ID_DIGITS = 16;
const KEY_BYTES = 40;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
// A large file is encrypted a piece at a time, so the page stays small and awake.
const PIECE_BYTES = 2 ** 22;

/** @type {Map<string, Promise<CryptoKey>>} */
const imported = new Map();

export function randomKey() {
  return hex(crypto.getRandomValues(new Uint8Array(KEY_BYTES)));
}

/** The key that whoever knows this text can make again. @param {string} text */
export async function keyFrom(text) {
  const digest = await crypto.subtle.digest("SHA-512", new TextEncoder().encode(text));
  return hex(new Uint8Array(digest, 0, KEY_BYTES));
}

/** @param {unknown} value @returns {value is string} */
export function isKey(value) {
  return typeof value === "string" && /^[0-9a-f]{80}$/.test(value);
}

/** The empty key, of what is not encrypted, has the empty id. @param {string} key */
export function idOf(key) {
  return key.slice(0, ID_DIGITS);
}

/** As base64. @param {string} text @param {string} key */
export async function encryptText(text, key) {
  const bytes = await encrypt(new TextEncoder().encode(text), key);
  let binary = "";
  // A call takes only so many arguments.
  for (let at = 0; at < bytes.length; at += 2 ** 14) {
    binary += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + 2 ** 14));
  }
  return btoa(binary);
}

/** @param {string} base64 @param {string} key */
export async function decryptText(base64, key) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
  return new TextDecoder().decode(await decrypt(bytes, key));
}

/** @param {Blob} blob @param {string} key */
export function encryptBlob(blob, key) {
  return mapPieces(blob, PIECE_BYTES, (piece) => encrypt(piece, key));
}

/** @param {Blob} blob @param {string} key */
export function decryptBlob(blob, key) {
  return mapPieces(blob, NONCE_BYTES + PIECE_BYTES + TAG_BYTES, (piece) => decrypt(piece, key));
}

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/** @param {Blob} blob @param {number} size @param {(piece: Bytes) => Promise<BlobPart>} change */
async function mapPieces(blob, size, change) {
  const pieces = [];
  for (let at = 0; at < blob.size; at += size) {
    const piece = new Uint8Array(await blob.slice(at, at + size).arrayBuffer());
    pieces.push(new Blob([await change(piece)]));
  }
  return new Blob(pieces);
}

/** A fresh nonce, then the ciphertext. @param {Bytes} bytes @param {string} key */
export async function encrypt(bytes, key) {
  const iv = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
  const ciphertext = await crypto.subtle.encrypt({ name: "AES-GCM", iv }, await secret(key), bytes);
  const joined = new Uint8Array(NONCE_BYTES + ciphertext.byteLength);
  joined.set(iv);
  joined.set(new Uint8Array(ciphertext), NONCE_BYTES);
  return joined;
}

/** @param {Bytes} bytes @param {string} key */
export async function decrypt(bytes, key) {
  const [iv, ciphertext] = [bytes.subarray(0, NONCE_BYTES), bytes.subarray(NONCE_BYTES)];
  return crypto.subtle.decrypt({ name: "AES-GCM", iv }, await secret(key), ciphertext);
}

/** @param {string} key */
function secret(key) {
  let found = imported.get(key);
  if (!found) {
    const pairs = key.slice(ID_DIGITS).match(/../g) ?? [];
    const bytes = Uint8Array.from(pairs, (pair) => Number.parseInt(pair, 16));
    found = crypto.subtle.importKey("raw", bytes, "AES-GCM", false, ["encrypt", "decrypt"]);
    imported.set(key, found);
  }
  return found;
}

/** @param {Uint8Array} bytes */
function hex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
