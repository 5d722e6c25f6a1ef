/** A record as storage holds it: encrypted or not, with the time of its writing at its end. */

import { decryptText, encryptText, idOf } from "./cipher.js";

/**
 * A whole is complete as of its own time. A journal counts only beside the whole with its tag.
 * @typedef {{whole: string | null, journal: string | null}} Forms
 * @typedef {{saved: number, tag: string}} Stamp An earlier release wrote neither.
 */

const STAMP = /(?:,"journal":"(\w+)")?,"saved":(\d+)}$/;
const LONGEST_STAMP = 80;
// Release 1 takes this for a newer version's work, and leaves it alone.
const ENCRYPTED = /^{"judgewise":3,"key":"([0-9a-f]+)","encrypted":"/;

/** Only what is encrypted has to be waited for.
 * @param {string} text A JSON object. @param {string} key @param {Stamp} stamp */
export function formOf(text, key, { saved, tag }) {
  const end = `${tag && `,"journal":"${tag}"`},"saved":${saved}}`;
  if (!key) return text.slice(0, -1) + end;
  const start = `{"judgewise":3,"key":"${idOf(key)}","encrypted":"`;
  return encryptText(text, key).then((encrypted) => `${start}${encrypted}"${end}`);
}

/** The text in a form that is not encrypted. @param {string} form */
export function plainText(form) {
  const stamp = STAMP.exec(form.slice(-LONGEST_STAMP));
  return stamp ? `${form.slice(0, -stamp[0].length)}}` : form;
}

/** What its own key cannot decrypt is given as it is stored.
 * @param {string} form @param {string} key */
export async function decryptedText(form, key) {
  try {
    return await decryptText(JSON.parse(form).encrypted, key);
  } catch {
    return form;
  }
}

/** Empty if it is not encrypted. @param {string | null} form */
export function keyIdOf(form) {
  return ENCRYPTED.exec(form ?? "")?.[1] ?? "";
}

/** @param {string | null} form @returns {Stamp} */
export function stampOf(form) {
  const [, tag = "", saved = 0] = STAMP.exec(form?.slice(-LONGEST_STAMP) ?? "") ?? [];
  return { saved: Number(saved), tag };
}

/** Without a journal that is left from another whole. @param {Forms} forms @returns {Forms} */
export function matched({ whole, journal }) {
  const [first, last] = [stampOf(whole), stampOf(journal)];
  const belongs = first.tag !== "" && last.tag === first.tag && last.saved > first.saved;
  return { whole, journal: belongs ? journal : null };
}

/** @param {Forms} forms */
export function savedAt(forms) {
  return stampOf(matched(forms).journal ?? forms.whole).saved;
}
