/**
 * Which of the stored edits count. Nothing is deleted when its row changes or a later decision
 * overrules it, so it counts again once that is undone. `ratings/edits.py` does the same.
 */

/** @import { Edits, OfRow } from "./format.js" */
import { signal } from "@preact/signals";

/** The rows, with their fingerprints, that Python has found to be gone or changed. */
const unmatched = signal(/** @type {Set<string>} */ (new Set()));

/** @param {OfRow} entry */
export const seenKey = ({ row, fingerprint = "" }) => `${fingerprint} ${row}`;
/** @param {{row: string, criterion: string}} entry */
const decisionKey = ({ row, criterion }) => JSON.stringify([row, criterion]);
/** @param {{row: string, criterion: string, author?: string}} entry */
const authorsKey = ({ row, criterion, author = "" }) => JSON.stringify([row, criterion, author]);

/** @param {OfRow[]} rows */
export function setAside(rows) {
  if (rows.length || unmatched.value.size) unmatched.value = new Set(rows.map(seenKey));
}

/** @param {OfRow} entry */
export function isSetAside(entry) {
  return unmatched.value.size > 0 && unmatched.value.has(seenKey(entry));
}

/** @template {OfRow} T @param {T[]} list */
export function ofTheseRows(list) {
  return unmatched.value.size ? list.filter((entry) => !isSetAside(entry)) : list;
}

/** A settled label lapses when a label under it changes. @param {Edits} edits */
export function standingSettled({ settled, labels }) {
  return unlessOverruled(settled, labels);
}

/** A correction lapses when its author labels its row anew, or the row is settled.
 * @param {Edits} edits */
export function standingCorrections({ corrections, settled, labels }) {
  return unlessOverruled(unlessOverruled(corrections, settled), labels, authorsKey);
}

/** The number of the next decision. @param {Edits} edits */
export function nextSerial({ labels, corrections, settled, reviews }) {
  let last = 0;
  for (const list of [labels, corrections, settled, reviews]) {
    for (const { serial = 0 } of list) last = Math.max(last, serial);
  }
  return last + 1;
}

/** Labels, then settled labels, then corrections, so that none of these overrules another.
 * @template {Pick<Edits, "labels" | "settled" | "corrections">} T
 * @param {T} edits @param {number} first @returns {T} */
export function numbered(edits, first) {
  let serial = first;
  const [labels, settled, corrections] = [edits.labels, edits.settled, edits.corrections].map(
    (list) => list.map((entry) => ({ serial: serial++, ...entry })),
  );
  return { ...edits, labels, settled, corrections };
}

/** @param {Edits["settled"]} decisions @param {Edits["settled"]} others */
function unlessOverruled(decisions, others, key = decisionKey) {
  if (!decisions.length) return decisions;
  const latest = new Map();
  for (const other of ofTheseRows(others)) {
    latest.set(key(other), Math.max(other.serial ?? 0, latest.get(key(other)) ?? 0));
  }
  return ofTheseRows(decisions).filter((one) => (one.serial ?? 0) >= (latest.get(key(one)) ?? 0));
}
