/** The lists and objects that a cell's text may hold. */

import { withCommas } from "../../numbers.js";

// In a value as Python prints it: a string in either kind of quotes, or a word.
const PYTHON_TOKEN = /'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*"|\b(?:True|False|None)\b/g;
const PYTHON_ESCAPE = /\\(x[\da-f]{2}|u[\da-f]{4}|U[\da-f]{8}|.)/g;
/** @type {Record<string, string>} */
const PYTHON_WORDS = { True: "true", False: "false", None: "null" };
/** @type {Record<string, string>} */
const ESCAPED = { n: "\n", r: "\r", t: "\t", "\\": "\\", "'": "'", '"': '"' };

/** A number that JavaScript would write differently, such as an id of twenty digits. */
export class WrittenNumber {
  /** @param {string} digits */
  constructor(digits) {
    this.digits = digits;
  }

  toString() {
    return this.digits;
  }
}

/** The list or object in a text, as JSON or as Python prints it, or undefined.
 * @param {string} text @returns {unknown} */
export function structured(text) {
  if (!/^\s*[[{]/.test(text)) return undefined;
  for (const asJson of [String, pythonAsJson]) {
    try {
      const json = asJson(text);
      const value = JSON.parse(json, keepDigits);
      // Of a key that is written twice, parsing keeps one value.
      return keysIn(value) === json.replace(PYTHON_TOKEN, "").split(":").length - 1
        ? value
        : undefined;
    } catch {
      // Prose may start with a bracket too.
    }
  }
  return undefined;
}

/** @param {unknown} value @returns {value is Record<string, any>} */
export function isRecord(value) {
  return value instanceof Object && !Array.isArray(value) && !(value instanceof WrittenNumber);
}

/** @param {unknown} value */
export function isEmpty(value) {
  if (Array.isArray(value) || isRecord(value)) return Object.keys(value).length === 0;
  return value === null || value === undefined || value === "";
}

/** The start of a text, on one line. @param {string} text */
export function firstWords(text) {
  return text.slice(0, 200).replace(/\s+/g, " ").trim();
}

/** A line that hints at what a folded value holds. @param {unknown} value */
export function previewOf(value) {
  if (typeof value === "string") return firstWords(value);
  if (Array.isArray(value))
    return `${withCommas(value.length)} ${value.length === 1 ? "item" : "items"}`;
  if (!isRecord(value)) return leafText(value);
  const shown = Object.entries(value).slice(0, 6);
  /** @param {unknown} inner */
  const brief = (inner) => (hasBranches(inner) ? "…" : firstWords(leafText(inner)));
  return firstWords(shown.map(([key, inner]) => `${key}: ${brief(inner)}`).join(", "));
}

/** JSON is often written in a string of other JSON. @param {unknown} value */
export function opened(value) {
  return typeof value === "string" ? (structured(value) ?? value) : value;
}

/** @param {unknown} value @returns {value is object} */
export function hasBranches(value) {
  return (Array.isArray(value) || isRecord(value)) && !isEmpty(value);
}

/** @param {unknown} value */
export function leafText(value) {
  return isEmpty(value) ? JSON.stringify(value ?? null) : String(value);
}

/** @param {unknown} value @returns {number} */
function keysIn(value) {
  if (!hasBranches(value)) return 0;
  const inside = Object.values(value);
  return inside.reduce((sum, item) => sum + keysIn(item), isRecord(value) ? inside.length : 0);
}

/** @param {string} _key @param {unknown} value @param {{source?: string}} [context] */
function keepDigits(_key, value, context) {
  const changed = typeof value === "number" && context?.source && context.source !== String(value);
  return changed ? new WrittenNumber(String(context.source)) : value;
}

/** @param {string} text */
function pythonAsJson(text) {
  /** @param {string} whole @param {string} code */
  const character = (whole, code) =>
    code.length > 1
      ? String.fromCodePoint(Number.parseInt(code.slice(1), 16))
      : (ESCAPED[code] ?? whole);
  return text.replace(
    PYTHON_TOKEN,
    (token) =>
      PYTHON_WORDS[token] ?? JSON.stringify(token.slice(1, -1).replace(PYTHON_ESCAPE, character)),
  );
}
