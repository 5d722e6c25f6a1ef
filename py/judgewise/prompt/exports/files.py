"""What every export shares: a row on its way to a judge, the rows alone, and a folder as a zip."""

import io
import json
import zipfile
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from judgewise.base.errors import InputError
from judgewise.present.output.spreadsheet import as_csv
from judgewise.prompt.rubric import OutputFields
from judgewise.prompt.template import Fields, joined, orders


class RowToJudge(NamedTuple):
    id: str
    fields: Fields
    # Its part of the split, which goes beside the row and never into a prompt.
    part: str | None = None

    def placing(self, pair: OutputFields | None, *, swapped: bool) -> dict[str, str]:
        """Its part where there is a split, and its order where it is a pair."""
        order = {"order": "swapped" if swapped else "as given"} if pair else {}
        return {**({"split": self.part} if self.part else {}), **order}


def check_rows(rows: Sequence[RowToJudge]) -> None:
    if not rows:
        raise InputError("There are no rows to run the prompt on. Label some rows that have text.")


def as_jsonl(records: Sequence[Mapping[str, object]]) -> str:
    return "".join(json.dumps(record) + "\n" for record in records)


def as_table(records: Sequence[Mapping[str, str]]) -> str:
    head = list(dict.fromkeys(key for record in records for key in record))
    return as_csv([head, *([record.get(key, "") for key in head] for record in records)])


def row_records(
    rows: Sequence[RowToJudge], pair: OutputFields | None, *, by_field: bool
) -> list[dict[str, str]]:
    """A record for each row and order: where it belongs, and its text as one or by field."""
    check_rows(rows)
    records = []
    for row in rows:
        for fields, swapped in orders(row.fields, pair):
            record = {"id": row.id, **row.placing(pair, swapped=swapped)}
            for name, text in fields.items() if by_field else [("result", joined(fields))]:
                record[f"{name} (field)" if name in record else name] = text
            records.append(record)
    return records


def zipped(folder: str, files: Mapping[str, str]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, text in files.items():
            entry = zipfile.ZipInfo(f"{folder}/{name}")
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, text, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
