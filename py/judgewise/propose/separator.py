"""Which character separates the cells."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from judgewise.base.errors import InputError
from judgewise.read.cells import is_blank, is_rating
from judgewise.read.delimited.quotes import CsvRecord, Parser
from judgewise.read.delimited.text_grid import DECLARED
from judgewise.read.table import Row

# On a tie the earlier wins, since commas are the likeliest to be part of the text.
SEPARATORS = "\t;|,"
# A table of one column is split on a character that text does not hold.
NO_SEPARATOR = "\x1f"

_UNSPLIT = re.compile(r"^[^\s,;|]{1,30}[,;|\t][^\s\d]")
_HEAD_BYTES = 1_000_000
_HEAD_ROWS = 50


def propose_separator(text: bytes) -> str:
    if declared := DECLARED.match(text):
        return declared[1].decode()
    head = text[:_HEAD_BYTES].decode(errors="ignore").encode()
    scores = {mark: _score(head, mark) for mark in SEPARATORS if mark.encode() in head}
    best = max(scores, key=scores.__getitem__, default=NO_SEPARATOR)
    return best if scores.get(best) else NO_SEPARATOR


def _score(head: bytes, separator: str) -> float:
    """A score that is high where every row has equally many cells, many of them ratings."""
    try:
        records = (record for record in Parser(head, separator).records(0) if record.cells != [""])
        taken = list(islice(records, _HEAD_ROWS))
    except InputError:
        # Too many columns: reading it again with this separator says so.
        return 0.1
    rows = [record.cells for record in taken if not is_blank(record.cells)]
    split = [row for row in rows if len(row) > 1]
    if not split:
        return 0 if rows else 0.1
    cells = [cell for row in split for cell in row[:50]]
    rated = sum(map(is_rating, cells)) / len(cells)
    if len(split) < len(rows) / 2 and len(rows[0]) == 1 and rated < 0.5:
        return 0
    alike = Counter(map(len, split)).most_common(1)[0][1]
    broken = _badly_split(taken, split)
    return (2 * len(split) + alike - broken / 2) / len(rows) + 2 * rated


def _badly_split(records: Sequence[CsvRecord], rows: Sequence[Row]) -> int:
    broken = sum("lone-quote" in record.remarks for record in records)
    # "A,B,too long; rude" is not split at its semicolon.
    broken += sum(bool(_UNSPLIT.search(row[0])) and not is_rating(row[0]) for row in rows)
    return broken
