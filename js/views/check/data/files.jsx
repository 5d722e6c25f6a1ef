/** Each file or sheet, how it is read, and how the files fit together. */

/** @import { ShownReading, ShownSource, SourceRecipe } from "../../../engine/protocol/check" */
/** @import { Workspace } from "../../../workspace/format.js" */
import { useState } from "preact/hooks";
import { sizeInWords } from "../../../numbers.js";
import * as tables from "../../../workspace/tables.js";
import { Segments, Select } from "../../shared/controls.jsx";
import { Lines } from "./first-rows.jsx";
import { Join } from "./join.jsx";
import { NameList, optionsOf, Setting } from "./name-list.jsx";
import { EachOffers, Reshaping, Shape } from "./reshaping.jsx";
import { TextField } from "./text-field.jsx";

/** @typedef {{reading: ShownReading, at: number, source: ShownSource, entry: SourceRecipe}} FileProps */

/** @type {[string, string][]} */
const ENCODINGS = [
  ["utf-8", "UTF-8"],
  ["utf-16", "UTF-16"],
  ["utf-32", "UTF-32"],
  ["cp1252", "Western (Windows-1252)"],
  ["cp1250", "Central European (Windows-1250)"],
  ["cp1251", "Cyrillic (Windows-1251)"],
  ["cp932", "Japanese (Shift-JIS)"],
  ["gb18030", "Chinese (GB 18030)"],
  ["big5", "Chinese (Big5)"],
  ["cp949", "Korean (EUC-KR)"],
];
/** @type {[string, string][]} */
const SEPARATORS = [
  [",", "Comma"],
  [";", "Semicolon"],
  ["\t", "Tab"],
  ["|", "Bar"],
];
const HEADER_ROWS = 30;

/** @param {{reading: ShownReading, workspace: Workspace}} props */
export function Files({ reading, workspace }) {
  const { sources, recipe } = reading;
  return (
    <div class="files">
      {sources.length > 1 && (
        <Segments
          legend="How do the files fit together?"
          value={recipe.stack ? "stack" : "join"}
          options={[
            ["join", "The same rows, joined"],
            ["stack", "More rows, stacked"],
          ]}
          onChange={(way) => tables.setStacked(reading, way === "stack")}
        />
      )}
      {sources.map((source, at) => (
        <File
          key={at}
          entry={/** @type {SourceRecipe} */ (recipe.sources[at])}
          {...{ source, at, reading, workspace }}
        />
      ))}
    </div>
  );
}

/** @param {FileProps & {workspace: Workspace}} props */
function File({ workspace, ...props }) {
  const { source, at, reading, entry } = props;
  const [open, setOpen] = useState(false);
  const file = workspace.sources[source.file];
  if (!file) return null;
  const twins = reading.recipe.sources.filter((other) => other.file === entry.file);
  const name = twins.length > 1 ? `${file.name}, sheet ${entry.sheet}` : file.name;
  const unread = source.sheets.filter((sheet) => !twins.some((twin) => twin.sheet === sheet));
  const isUnsettled = !workspace.confirmed || reading.problem !== null;
  const alone = reading.sources.length === 1;
  return (
    <section class="file" aria-label={alone ? name : `File ${at + 1}: ${name}`}>
      <div class="file-head">
        <h3>{name}</h3>
        <span class="quiet">
          {source.format}, {sizeInWords(file.size)}
        </span>
        <button
          type="button"
          class="link"
          aria-label={`Remove ${name}`}
          onClick={() =>
            twins.length > 1 ? tables.removeSheet(reading, at, name) : tables.removeSource(file)
          }
        >
          Remove
        </button>
      </div>
      <Shape {...props} />
      {unread.length > 0 && (
        <div class="fields">
          <Select
            label="Sheet"
            value={entry.sheet ?? ""}
            options={optionsOf(
              source.sheets.filter((one) => one === entry.sheet || unread.includes(one)),
            )}
            onChange={(sheet) =>
              tables.setReading(reading, at, `The sheet “${sheet}” was chosen.`, { sheet })
            }
          />
          <Select
            label="Also read the sheet"
            value=""
            options={[["", "None"], ...optionsOf(unread)]}
            onChange={(sheet) => tables.addSheet(reading, at, sheet)}
          />
        </div>
      )}
      {at > 0 && !reading.recipe.stack && <Join {...props} />}
      {isUnsettled && !open && <EachOffers brief {...props} />}
      {!reading.columns.length && (
        <Lines label="The top of the file" lines={source.lines} {...{ reading, at }} />
      )}
      <details
        hidden={!reading.columns.length}
        onToggle={(event) => setOpen(event.currentTarget.open)}
      >
        <summary>Reshape it, or read it another way</summary>
        {open && (
          <>
            <Ids {...props} />
            <Reshaping {...props} />
            <ReadSettings {...props} />
          </>
        )}
      </details>
    </section>
  );
}

/** @param {FileProps} props */
function Ids({ reading, at, source, entry }) {
  if (at > 0 && reading.recipe.stack) return null;
  return (
    <Setting title="What names a row" hint="One column, or several together.">
      <NameList
        label="Id column"
        names={entry.id ?? []}
        choices={source.columns}
        none="None: rows go by number"
        onChange={(id) => tables.setId(reading, at, id)}
      />
    </Setting>
  );
}

/** @param {FileProps} props */
function ReadSettings({ reading, at, source, entry }) {
  const { header_row, encoding, separator } = entry;
  const rows = Array.from({ length: Math.max(HEADER_ROWS, header_row ?? 0) }, (_, n) => n + 1);
  /** @param {[string, string][]} options @param {string} value @returns {[string, string][]} */
  const including = (options, value) =>
    options.some(([one]) => one === value)
      ? options
      : [[value, value.trim() || "Spaces"], ...options];
  return (
    <Setting title="The file itself">
      <div class="fields">
        {header_row !== undefined && (
          <Select
            label="Header"
            value={String(header_row)}
            options={[
              ["0", "None"],
              ...rows.map((row) => /** @type {[string, string]} */ ([`${row}`, `Row ${row}`])),
            ]}
            onChange={(row) => {
              const text = row === "0" ? "No row is the header." : `Row ${row} is now the header.`;
              tables.setReading(reading, at, text, { header_row: Number(row) });
            }}
          />
        )}
        {separator !== undefined && (
          <Select
            label="Separator"
            value={separator}
            options={including(SEPARATORS, separator)}
            onChange={(to) =>
              tables.setReading(reading, at, "The separator was changed.", { separator: to })
            }
          />
        )}
        {encoding !== undefined && (
          <Select
            label="Encoding"
            value={encoding}
            options={including(ENCODINGS, encoding)}
            onChange={(to) =>
              tables.setReading(reading, at, "The encoding was changed.", { encoding: to })
            }
          />
        )}
        {header_row !== undefined && (
          <TextField
            label="Skipped rows"
            placeholder="None"
            value={(entry.skipped ?? []).join(", ")}
            onChange={(text) => {
              const skipped = text
                .split(/[\s,]+/)
                .filter(Boolean)
                .map(Number);
              if (!skipped.every((row) => Number.isInteger(row) && row > 0)) {
                return "Give rows' numbers, as in 2, 53.";
              }
              return tables.setForTable(reading, at, "Other rows are skipped.", { skipped });
            }}
          />
        )}
      </div>
      {source.lines.length > 0 && (
        <Lines label="The top of the file" lines={source.lines} {...{ reading, at }} />
      )}
    </Setting>
  );
}
