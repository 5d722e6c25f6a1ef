"""What the user has decided: any part of a Recipe, or short keys that stand for parts of one.

One entry in `Settings` or `Choices` makes an option. Its check, its flag, its place in
`judgewise.check` and in the command that the page shows all follow from that entry.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, TypeAlias, TypedDict, cast, get_type_hints

from judgewise.base.dates import Period
from judgewise.base.errors import InputError
from judgewise.base.labels import Meaning
from judgewise.recipe import kinds
from judgewise.recipe.kinds import (
    COLUMN,
    COLUMNS,
    SHARE,
    SOME_COLUMNS,
    SWITCH,
    TEXT,
    Option,
    one_of,
)
from judgewise.recipe.mend import Mend
from judgewise.recipe.recipe import Doubted, Mapped, RaterRecipe, SourceRecipe

# A header, or a position from 1.
ColumnName: TypeAlias = str | int
Sample: TypeAlias = Literal["random", "by-human", "by-judge", "other-batch"]
Topic: TypeAlias = Literal[
    "human", "judge", "mapping", "threshold", "scale", "direction", "sample", "unlabelled", "export"
]
Role: TypeAlias = Literal[
    "human", "judge", "swapped", "id", "count", "crash", "reason", "note", "none"
]
Adds: TypeAlias = Literal["labels", "version", "judge", "rows"]
Where: TypeAlias = dict[str, ColumnName | list[ColumnName]]

_ROLE = one_of("human", "judge", "swapped", "count", "crash", "reason", "note", "none")
_ADDS = one_of("labels", "version", "judge", "rows")
_SAMPLE = one_of("random", "by-human", "by-judge", "other-batch")


class ColumnChoices(TypedDict, total=False):
    role: Annotated[Role, Option(_ROLE, "what the column is used for")]
    criterion: Annotated[str, Option(TEXT, "what it rates")]
    labels: Annotated[dict[str, Mapped], Option(kinds.MAPPING, "each label's meaning, unflipped")]
    same: Annotated[dict[str, str], Option(kinds.SPELLINGS, "labels that are another's spelling")]
    flip: Annotated[bool, Option(SWITCH, "read it the other way round")]
    order: Annotated[list[str], Option(kinds.ORDER, "the words of its scale")]
    sets: Annotated[bool, Option(SWITCH, "a cell holds several labels, in any order")]
    names_slot: Annotated[bool, Option(SWITCH, "this swapped run names the slot that won")]
    scale: Annotated[list[float], Option(kinds.SCALE, "the ends of its scale")]
    rescale: Annotated[bool, Option(SWITCH, "bring its grades to the people's scale")]
    threshold: Annotated[float, Option(kinds.NUMBER, "at or above this is a pass")]
    as_is: Annotated[list[Doubted], Option(kinds.DOUBTED, "what is right as it stands")]
    unlabelled: Annotated[list[int], Option(kinds.TWO_COUNTS, "further rows passed and flagged")]


class SourceChoices(TypedDict, total=False):
    """A source with a `ref` and a `format` is settled. In any other, absent keys are proposed."""

    ref: Annotated[str, Option(TEXT, "what raters call it")]
    file: Annotated[int, Option(kinds.POSITION, "the file that it reads, if not the next")]
    name: Annotated[str, Option(TEXT, "what its version of the judge is called")]
    adds: Annotated[Adds, Option(_ADDS, "what it adds to the sources before it")]
    version_of: Annotated[str, Option(TEXT, "the id of the judge that its version follows")]
    rates: Annotated[str, Option(TEXT, "the criterion that all its ratings are of")]
    rerun: Annotated[bool, Option(SWITCH, "it is the version before it, run again")]
    format: Annotated[str, Option(TEXT, "its format")]
    encoding: Annotated[str, Option(TEXT, "its encoding")]
    separator: Annotated[str, Option(TEXT, "what parts its cells")]
    sheet: Annotated[str, Option(TEXT, "its sheet")]
    header: Annotated[bool, Option(SWITCH, "it has a header")]
    header_row: Annotated[int, Option(kinds.ROW, "its header's row")]
    skipped: Annotated[list[int], Option(kinds.ROWS, "rows that are not data")]
    left_out: Annotated[list[str], Option(kinds.TEXTS, "a folder's files that are not read")]
    files: Annotated[dict[str, dict[str, Any]], Option(kinds.OBJECTS, "how each of them is read")]
    parts: Annotated[list[str], Option(kinds.TEXTS, "paths into cells")]
    each: Annotated[list[str], Option(kinds.TEXTS, "names or paths with a star")]
    where: Annotated[Where, Option(kinds.WHERE, "the rows to keep")]
    id: Annotated[ColumnName | list[ColumnName], Option(SOME_COLUMNS, "what names each row")]
    rater: Annotated[ColumnName, Option(COLUMN, "who gave each line's rating")]
    criterion: Annotated[ColumnName, Option(COLUMN, "what each line's rating is of")]
    label: Annotated[ColumnName | list[ColumnName], Option(SOME_COLUMNS, "each line's ratings")]
    numbered: Annotated[bool, Option(SWITCH, "an item's results are named by number")]
    merge: Annotated[bool, Option(SWITCH, "the lines of one id are one row")]
    on: Annotated[list[list[str]], Option(kinds.COLUMN_PAIRS, "what it is joined on")]
    texts: Annotated[list[str], Option(COLUMNS, "the columns to show with each row")]
    columns: Annotated[dict[str, ColumnChoices], Option(kinds.OBJECTS, "by name, or by position")]


class Settings(TypedDict, total=False):
    """The choices that a Recipe holds as they are."""

    stack: Annotated[
        bool,
        Option(SWITCH, "the files are more rows of one table", "shape", "join the files on an id"),
    ]
    count: Annotated[ColumnName, Option(COLUMN, "how many rows each line stands for", "columns")]

    sample: Annotated[Sample, Option(_SAMPLE, "how the rows were chosen", "analysis")]
    failure_rate: Annotated[
        float, Option(kinds.RATE, "the real share of failures, 0 to 1", "analysis")
    ]
    unlabelled: Annotated[
        list[int],
        Option(
            kinds.TWO_COUNTS, "how many other rows the first judge passed and flagged", "analysis"
        ),
    ]
    cluster: Annotated[
        ColumnName | Literal[False],
        Option(
            kinds.COLUMN_OR_NONE,
            "rows that share its value are not independent",
            "analysis",
            "every row is independent",
        ),
    ]
    weight: Annotated[
        ColumnName | Literal[False],
        Option(
            kinds.COLUMN_OR_NONE,
            "how many rows each sampled row stands for",
            "analysis",
            "no column holds sampling weights",
        ),
    ]
    by: Annotated[
        ColumnName, Option(COLUMN, "give the figures for each value of a column", "analysis")
    ]
    by_length: Annotated[
        ColumnName, Option(COLUMN, "give the figures by length of text", "analysis")
    ]
    epsilon: Annotated[
        float, Option(SHARE, "the alternative annotator test's margin (0.15)", "analysis")
    ]
    min_caught: Annotated[
        float,
        Option(SHARE, "the share of failures that a trusted judge must catch (0.8)", "analysis"),
    ]
    min_confirmed: Annotated[
        float, Option(SHARE, "the share of passes that it must confirm (0.8)", "analysis")
    ]
    min_kappa: Annotated[float, Option(SHARE, "the kappa that it must reach (0.6)", "analysis")]
    bars: Annotated[
        dict[str, dict[str, float]], Option(kinds.BARS, "each criterion's own, where none is set")
    ]
    split: Annotated[
        ColumnName,
        Option(COLUMN, "says train, dev or test; gives the test rows' figures", "analysis"),
    ]
    runs: Annotated[bool, Option(SWITCH, "the judges are reruns of one judge", "analysis")]
    patterns: Annotated[bool, Option(SWITCH, "look for where the errors gather", "analysis")]
    jury: Annotated[bool, Option(SWITCH, "add the judges' majority as a last judge", "analysis")]
    max_wrong: Annotated[
        float, Option(kinds.RATE, "the share of unread verdicts that may be wrong", "analysis")
    ]
    confidence: Annotated[
        ColumnName, Option(COLUMN, "with --max-wrong: how sure each verdict is", "analysis")
    ]

    checked: Annotated[
        dict[str, Any],
        Option(kinds.REPORT, "the JSON report of an earlier check of this judge", "batch"),
    ]
    steady: Annotated[bool, Option(SWITCH, "the gate: the batch may not have moved", "batch")]
    min_pass_rate: Annotated[
        float, Option(SHARE, "the gate: the true pass rate's low end must reach this", "batch")
    ]

    system: Annotated[
        ColumnName | list[ColumnName],
        Option(SOME_COLUMNS, "names each row's system; for pairs, A's and then B's", "systems"),
    ]
    input: Annotated[ColumnName, Option(COLUMN, "what the systems have in common, or nothing")]
    baseline: Annotated[
        str | int,
        Option(kinds.SYSTEM, "the system that the others are compared with (the first)", "systems"),
    ]
    period: Annotated[
        Period,
        Option(one_of("day", "week", "month"), "the system column holds dates", "systems"),
    ]
    date_format: Annotated[
        str,
        Option(kinds.DATE_FORMAT, "how its dates are written", "systems"),
    ]
    looks: Annotated[
        float,
        Option(kinds.LOOKS, "how often you will look; the level is 0.05 over this", "systems"),
    ]
    no_worse_than: Annotated[
        float, Option(kinds.MARGIN, "the gate: no system may be worse by more than this", "systems")
    ]


class Recipe(Settings):
    sources: list[SourceRecipe]
    raters: list[RaterRecipe]


class Choices(Settings, total=False):
    sources: Annotated[list[SourceChoices], Option(kinds.RECORDS, "each source's own choices")]
    raters: Annotated[list[RaterRecipe], Option(kinds.RECORDS, "each person and judge")]

    human: Annotated[list[ColumnName], Option(COLUMNS, "a person's labels", "columns")]
    judge: Annotated[list[ColumnName], Option(COLUMNS, "a judge's verdicts", "columns")]
    id: Annotated[
        ColumnName | list[ColumnName],
        Option(SOME_COLUMNS, "what names each row, and joins the files", "columns"),
    ]
    note: Annotated[
        list[ColumnName], Option(COLUMNS, "text to show with a disagreement", "columns")
    ]
    versions: Annotated[bool, Option(SWITCH, "the judges are versions of one judge")]

    where: Annotated[Where, Option(kinds.WHERE, "keep only those rows", "shape")]
    rater: Annotated[
        ColumnName, Option(COLUMN, "who rated, where each line is one rating", "shape")
    ]
    label: Annotated[
        ColumnName | list[ColumnName],
        Option(SOME_COLUMNS, "the rating, where each line is one rating", "shape"),
    ]
    criterion: Annotated[
        ColumnName, Option(COLUMN, "in a long table, one check for each value", "shape")
    ]
    sheet: Annotated[str, Option(TEXT, "a workbook's sheet, or a list in JSON", "shape")]
    header: Annotated[bool, Option(SWITCH, "there is a header", "shape", "the first row is data")]
    header_row: Annotated[int, Option(kinds.ROW, "the row that is the header", "shape")]
    encoding: Annotated[str, Option(TEXT, "such as utf-8 or cp1252", "shape")]

    labels: Annotated[dict[str, Mapped], Option(kinds.MAPPING, "each label's meaning")]
    same: Annotated[
        dict[str, str], Option(kinds.SPELLINGS, "a label that is another's spelling", "labels")
    ]
    vocabulary: Annotated[
        dict[str, Meaning], Option(kinds.VOCABULARY, "the page's look-up of labels")
    ]
    flip: Annotated[
        list[ColumnName], Option(COLUMNS, "read this column the other way round", "labels")
    ]
    threshold: Annotated[
        float, Option(kinds.THRESHOLD, "a grade or score at or above this is a pass", "labels")
    ]
    thresholds: Annotated[dict[str, float], Option(kinds.THRESHOLDS, "a threshold for each column")]
    order: Annotated[list[str], Option(kinds.ORDER, "the words of a scale", "labels")]
    rescale: Annotated[
        list[ColumnName], Option(COLUMNS, "bring this judge's grades to the people's", "labels")
    ]
    as_is: Annotated[
        list[Doubted], Option(kinds.DOUBTED, "what was asked about is right as it stands", "labels")
    ]

    swapped: Annotated[
        ColumnName, Option(COLUMN, "the judge's verdicts with the pair's order swapped", "analysis")
    ]
    swapped_names_slot: Annotated[
        bool,
        Option(
            SWITCH, "the swapped column names the slot that won", "analysis", "it names the output"
        ),
    ]


def _options(record: type) -> dict[str, Option]:
    hints = get_type_hints(record, include_extras=True)
    return {name: hint.__metadata__[0] for name, hint in hints.items()}


OPTIONS = _options(Choices)
SETTINGS = tuple(Settings.__annotations__)
_SOURCE_OPTIONS = _options(SourceChoices)
_COLUMN_OPTIONS = _options(ColumnChoices)
_RATER_OPTIONS = {
    **{name: option for name, option in _COLUMN_OPTIONS.items() if name != "role"},
    **{name: Option(TEXT, "") for name in ("id", "source", "author", "swapped_of")},
    **{name: Option(COLUMN, "") for name in ("column", "conditions")},
    "side": Option(one_of("human", "judge"), ""),
    "version": Option(kinds.POSITION, ""),
    "version_of": Option(TEXT, ""),
    "rerun": Option(SWITCH, ""),
    "checked_as": Option(kinds.POSITION, ""),
    "reasons": Option(COLUMNS, ""),
    "crashes": Option(kinds.CRASHES, ""),
}


def flag_of(name: str) -> str:
    return f"--{name.replace('_', '-')}"


class NeedsChoice(InputError):
    """There is no right answer until the user has said more. The page asks, with `mends`."""

    def __init__(
        self, topic: Topic, message: str, *, flag_hint: str, mends: Sequence[Mend] = ()
    ) -> None:
        super().__init__(message, flag_hint=flag_hint)
        self.topic: Topic = topic
        self.mends = list(mends)


def checked(choices: object) -> Choices:
    """The choices, validated. Raises InputError, naming any that is invalid."""
    if not isinstance(choices, dict):
        raise InputError('The choices must be a JSON object, such as {"human": ["gold"]}.')
    _check(choices, OPTIONS)
    for number, source in enumerate(choices.get("sources", []), start=1):
        _check(source, _SOURCE_OPTIONS, f" for source {number}")
        for name, column in source.get("columns", {}).items():
            _check(column, _COLUMN_OPTIONS, f" for the column “{name}”")
    for number, rater in enumerate(choices.get("raters", []), start=1):
        _check(rater, _RATER_OPTIONS, f" for rater {number}")
        if not any(rater.keys() >= {"id", "side", *k} for k in (["author"], ["source", "column"])):
            raise InputError(
                f"Rater {number} needs an id, a side, and an author or else a source and a column."
            )
    return cast(Choices, choices)


def _check(given: Mapping[str, Any], options: Mapping[str, Option], where: str = "") -> None:
    for key, value in given.items():
        if key not in options:
            known = ", ".join(options)
            raise InputError(f"There is no choice “{key}”{where}. The choices are {known}.")
        kind = options[key].kind
        if not kind.test(value):
            raise InputError(f"The choice “{key}”{where} must be {kind.wanted}, not {value!r}.")
