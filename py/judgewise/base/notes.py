"""How the input was read, as a code with its arguments. `present/reading_notes.py` words it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from judgewise.base.row_text import from_row

RowsCode: TypeAlias = Literal[
    "title-rows", "units-row", "skipped-rows", "blank-rows", "comment-rows", "repeated-header",
    "totals-row", "footer-rows", "short-rows", "long-rows", "unnamed-cells", "lone-quote",
    "quoted-rows", "merged-cells", "hidden-rows", "unsaved-formulas",
]  # fmt: skip
PlainCode: TypeAlias = Literal[
    "unfinished-run", "judge-overwritten", "api-scores", "joined-to-repeats", "unmatched-ids",
    "no-judge", "by-position",
]  # fmt: skip
NamesCode: TypeAlias = Literal[
    "windows-1252", "encoding", "files-left-out", "similar-keys", "judge-under-test", "criteria",
    "counts", "other-ratings",
]  # fmt: skip


@dataclass(frozen=True)
class Note:
    """A note or a warning.

    code: its stable name, for programs
    text: what it says, for people; it may be reworded
    """

    code: str
    text: str


class Doubt(NamedTuple):
    """A question about a reading. Like an error, it is worded where it arises."""

    code: str
    text: str


class Excerpt(NamedTuple):
    """The first few of some cells, as text from a row."""

    first: Sequence[str]
    total: int


def excerpt(cells: Sequence[str]) -> Excerpt:
    return Excerpt([from_row(cell) for cell in cells[:8]], len(cells))


class Plain(NamedTuple):
    code: PlainCode


class OnRows(NamedTuple):
    code: RowsCode
    first: Sequence[int]
    total: int


class OnNames(NamedTuple):
    code: NamesCode
    names: Sequence[str]


class OnItems(NamedTuple):
    code: Literal["lines-gathered", "edited-scores", "cancelled-annotations"]
    ids: Excerpt


class OnRepeats(NamedTuple):
    code: Literal["repeated-ratings", "conflicting-ratings"]
    ids: Excerpt
    in_export: bool = False
    rater: str = ""


class Reshaped(NamedTuple):
    """So many records, lines, files or lists became so many rows or tables."""

    code: Literal["each", "long-format", "stacked", "sheet-chosen"]
    before: int
    after: int = 1
    columns: Sequence[str] = ()


class SheetChosen(NamedTuple):
    kind: Literal["sheet", "list"]
    chosen: str
    others: Sequence[str]
    code: Literal["sheet-chosen"] = "sheet-chosen"


class CriteriaAside(NamedTuple):
    compared: Sequence[str]
    aside: Sequence[str]
    code: Literal["several-criteria"] = "several-criteria"


class FailedRequests(NamedTuple):
    failed: int
    total: int
    first_error: str
    code: Literal["failed-requests"] = "failed-requests"


class RowsKept(NamedTuple):
    kept: int
    total: int
    where: Sequence[tuple[str, Excerpt]]
    code: Literal["rows-kept"] = "rows-kept"


class FilesJoined(NamedTuple):
    files: Sequence[int]
    # Empty for a join by position.
    keys: Sequence[str]
    matched: int
    code: Literal["joined"] = "joined"


class Unmatched(NamedTuple):
    file: int
    is_missing: bool
    ids: Excerpt
    code: Literal["unmatched-ids"] = "unmatched-ids"


class DeclaredMeaning(NamedTuple):
    judge: str
    meanings: Sequence[tuple[str, str]]
    is_flipped: bool
    code: Literal["declared-meaning"] = "declared-meaning"


class SetAside(NamedTuple):
    labels: int
    code: Literal["labels-without-rows"] = "labels-without-rows"


class InFile(NamedTuple):
    """A note on one of several files, which goes by its number, or in a folder by its name."""

    file: int | str
    note: "ReadingNote"

    @property
    def code(self) -> str:
        return self.note.code


ReadingNote: TypeAlias = (
    Plain | OnRows | OnNames | OnItems | OnRepeats | Reshaped | SheetChosen | CriteriaAside
    | FailedRequests | RowsKept | FilesJoined | Unmatched | DeclaredMeaning | SetAside | InFile
)  # fmt: skip
