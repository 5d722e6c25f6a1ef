"""The Recipe: how some files are read. Nothing else but their bytes goes into a reading.

It is the complete form of `choices.json`. A key that is absent means "none", never "guess".
"""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

Side: TypeAlias = Literal["human", "judge"]
# "own" keeps a label as a verdict of its own, whatever the vocabulary says.
Mapped: TypeAlias = Literal["pass", "fail", "missing", "own"]
# How a column says that a judge crashed: by yes, by no, by any message, by a bad status, or by
# opening as an error message does.
CrashSignName: TypeAlias = Literal["yes", "no", "message", "status", "opening"]
# What was asked about, where the answer is that it is right as it stands.
Doubted: TypeAlias = Literal[
    "maybe-flipped",
    "lower-is-better",
    "two-scales",
    "one-sided-zero",
    "off-scale-value",
    "threshold-off-scale",
    "no-row-agrees",
    "judges-always-differ",
    "labels-alike",
    "hidden-crashes",
    "saw-the-judge",
]

# Stands for each item of a list, key of an object or part of a name.
STAR = "*"
# The columns that reshaping adds: what a star matched and where, a row's file, and its id.
EACH, RECORD, FILE, ROW_ID = "each", "from record", "file", "row id"


class ReadSettings(TypedDict, total=False):
    """How bytes become a table. A format has only the keys that it needs."""

    format: str
    encoding: str
    separator: str
    # A workbook's sheet, or the path of a list in JSON.
    sheet: str
    # Rows are numbered as in a spreadsheet. A header row of 0 means that there is none.
    header_row: int
    skipped: list[int]
    # In a folder or a zip of several files: those that are not read, and those that are read
    # otherwise than the keys above say.
    left_out: list[str]
    files: dict[str, dict[str, Any]]


class SourceRecipe(ReadSettings):
    """One table. It is read, and then reshaped in the order of these keys.

    A column goes by its name, or by its position from 1 where that name is not enough.
    """

    # Names the source for good, whatever is added or removed beside it.
    ref: str
    # Its file's place among those given, from 1.
    file: int
    name: NotRequired[str]
    # Paths into cells that become columns, such as "judgments.0.decision".
    parts: NotRequired[list[str]]
    # Names or paths with a star. Each match is a row.
    each: NotRequired[list[str]]
    # Only the rows that have one of these values in each of these columns are kept.
    where: NotRequired[dict[str, list[str]]]
    # The columns that together name a row.
    id: list[str]
    # A pivot: the lines of one id become one row, with a column for each rater, label column and
    # criterion. With `label` alone, an id's first line is one rater's and its second another's.
    rater: NotRequired[str]
    criterion: NotRequired[str]
    label: NotRequired[list[str]]
    # A pivot's rows go by their first id cell and a count, as "q7 / 2": files may refer to those.
    numbered: NotRequired[bool]
    # The lines of one id become one row, with the same columns.
    merge: NotRequired[bool]
    # In a join, the first source's columns, each with its partner here. With none, by position.
    on: NotRequired[list[list[str]]]
    # The columns that are shown with each row.
    texts: list[str]


class MeaningChoices(TypedDict, total=False):
    """What one rater's values mean."""

    labels: dict[str, Mapped]
    same: dict[str, str]
    flip: bool
    order: list[str]
    scale: list[float]
    # A judge's grades are brought from its own scale to the people's.
    rescale: bool
    threshold: float
    as_is: list[Doubted]


class Crash(TypedDict):
    column: str
    sign: CrashSignName


class RaterRecipe(MeaningChoices):
    """A person or a judge. Their ratings are a source's column, or an author's labels."""

    # Stays the same for as long as the rater is there.
    id: str
    side: Side
    source: NotRequired[str]
    column: NotRequired[str]
    author: NotRequired[str]
    criterion: NotRequired[str]
    # A cell holds several labels, in any order.
    sets: NotRequired[bool]
    # The rest is for judges. `version` counts from 1, and a rerun is the version before it again.
    version: NotRequired[int]
    rerun: NotRequired[bool]
    # Where its criterion has other judges too: the id of an earlier version, usually the first.
    version_of: NotRequired[str]
    # Columns of the same source.
    reasons: NotRequired[list[str]]
    conditions: NotRequired[str]
    crashes: NotRequired[list[Crash]]
    # The id of the judge whose run this is, with each pair shown in the other order.
    swapped_of: NotRequired[str]
    names_slot: NotRequired[bool]
    # How many further rows it passed and flagged.
    unlabelled: NotRequired[list[int]]
    # In a batch, its place among the judges of the earlier check, from 1.
    checked_as: NotRequired[int]
