/** Parquet to the lines that py/judgewise/read/parquet.py reads. Runs in the worker. */

import { gunzipSync } from "fflate";
import { parquetMetadata, parquetRead, parquetSchema } from "hyparquet";
import { unzstd } from "./inbox.js";

const text = new TextDecoder("utf-8", { ignoreBOM: true });
const MILLISECONDS_A_DAY = 86_400_000;

const OPTIONS = {
  geoparquet: false,
  compressors: {
    ZSTD: unzstd,
    /** @param {Uint8Array} packed @param {number} size */
    GZIP: (packed, size) => gunzipSync(packed, { out: new Uint8Array(size) }),
  },
  parsers: {
    /** @param {number} days */
    dateFromDays: (days) => new Date(days * MILLISECONDS_A_DAY).toISOString().slice(0, 10),
    /** @param {Uint8Array} [bytes] */
    jsonFromBytes: (bytes) => bytes && text.decode(bytes),
  },
};

/**
 * A line of JSON that describes the file, and then one for each row. Past a limit there are no
 * rows, and Python says why.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {{rows: number, bytes: number}} most
 */
export async function parquetLines(bytes, most) {
  try {
    const file = bytes.buffer;
    const metadata = parquetMetadata(file, OPTIONS);
    const groups = metadata.row_groups;
    const about = {
      names: parquetSchema(metadata).children.map((child) => child.element.name),
      rows: Number(metadata.num_rows),
      bytes: groups.reduce((sum, group) => sum + Number(group.total_byte_size), 0),
      described: metadata.key_value_metadata?.find(({ key }) => key === "huggingface")?.value ?? "",
    };
    /** @type {string[]} */
    const lines = [];
    let size = 0;
    /** @param {unknown[][]} rows */
    const onComplete = (rows) => {
      // A dictionary's one long text may stand in every row.
      for (let at = 0; at < rows.length && size <= most.bytes; at++) {
        size += lines[lines.push(asJson(rows[at])) - 1].length;
      }
    };
    if (about.rows <= most.rows && about.bytes <= most.bytes) {
      await parquetRead({ ...OPTIONS, file, metadata, onComplete });
    }
    const first = JSON.stringify({ ...about, bytes: Math.max(about.bytes, size) });
    return encoded(size > most.bytes ? [first] : [first, ...lines]);
  } catch (error) {
    return encoded([JSON.stringify({ error: error instanceof Error ? error.message : "" })]);
  }
}

/** @param {string[]} lines */
function encoded(lines) {
  return new TextEncoder().encode(lines.join("\n")).buffer;
}

/** JSON.stringify has no 64-bit numbers, bytes or infinity. @param {unknown} value @returns {string} */
function asJson(value) {
  if (typeof value === "bigint") return String(value);
  if (typeof value === "number")
    return Number.isSafeInteger(value) ? `${value}` : value.toExponential();
  if (value instanceof Uint8Array) return JSON.stringify(text.decode(value));
  if (Array.isArray(value)) return `[${Array.from(value, asJson).join()}]`;
  if (typeof value !== "object" || !value || value instanceof Date) {
    return JSON.stringify(value ?? null);
  }
  const fields = Object.entries(value).map(
    ([key, each]) => `${JSON.stringify(key)}:${asJson(each)}`,
  );
  return `{${fields.join()}}`;
}
