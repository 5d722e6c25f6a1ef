"""What the user has decided about how the input is read. Every key is optional.

One entry in `Choices` makes an option. Its check, its flag, its place in `judgewise.check` and in
the command that the page shows all follow from that entry.
"""

import sys
from collections.abc import Callable, Mapping
from typing import (
    Annotated,
    Any,
    Literal,
    NamedTuple,
    NotRequired,
    TypeAlias,
    TypedDict,
    cast,
    get_args,
    get_type_hints,
)

from judgewise.base.dates import Period
from judgewise.base.errors import InputError
from judgewise.base.labels import Meaning

# A header, or a position from 1.
ColumnName: TypeAlias = str | int
Side: TypeAlias = Literal["human", "judge"]
Sample: TypeAlias = Literal["random", "by-human", "by-judge"]
# "own" keeps a label as a verdict of its own, whatever the vocabulary says.
Mapped: TypeAlias = Literal["pass", "fail", "missing", "own"]
Topic: TypeAlias = Literal["columns", "human", "judge", "mapping", "threshold", "id"]
Role: TypeAlias = Literal[
    "human", "judge", "swapped", "id", "count", "crash", "reason", "note", "none"
]
Test: TypeAlias = Callable[[Any], bool]

_LARGEST = sys.float_info.max
_MOST_UNLABELLED = 10**12


class Kind(NamedTuple):
    """What a choice's value must be, and how its flag spells it."""

    test: Test
    wanted: str
    spelling: Literal["text", "repeated", "number", "words", "counts", "switch"] = "text"
    placeholder: str = "X"


class Option(NamedTuple):
    kind: Kind
    help: str
    # Where --help lists its flag. An option with no group can only be given in --choices.
    group: Literal["columns", "labels", "analysis", "systems"] | None = None
    # Whether the files must be read again when it changes. Later steps are cached by the Plan.
    rereads: bool = False
    # For a switch, what its flag means with "--no-" before it, if it has that flag.
    negative: str = ""


def _is_number(value: object) -> bool:
    # Also false for NaN, and for a whole number that no float can hold.
    return type(value) is not bool and isinstance(value, int | float) and abs(value) <= _LARGEST


def _is_count(value: object) -> bool:
    return type(value) is int and 0 <= value <= _MOST_UNLABELLED


def _is_column(value: object) -> bool:
    return isinstance(value, str | int) and not isinstance(value, bool)


def _is_text(value: object) -> bool:
    return isinstance(value, str)


def _list_of(test: Test) -> Test:
    return lambda value: isinstance(value, list) and all(map(test, value))


def _object_of(test: Test) -> Test:
    return lambda value: isinstance(value, dict) and all(map(test, value.values()))


def _one_of(*words: str) -> Kind:
    wanted = f"{', '.join(words[:-1])} or {words[-1]}"
    return Kind(words.__contains__, wanted, placeholder=f"{{{','.join(words)}}}")


COLUMN = Kind(_is_column, "a header or a position from 1", placeholder="COL")
COLUMNS = Kind(_list_of(_is_column), "a list of headers or positions", "repeated", "COL")
SWITCH = Kind(lambda value: isinstance(value, bool), "true or false", "switch")
NUMBER = Kind(_is_number, "a number", "number")
SHARE = Kind(lambda value: _is_number(value) and 0 <= value <= 1, "a number from 0 to 1", "number")
_RATE = Kind(lambda value: _is_number(value) and 0 < value < 1, "above 0 and below 1", "number")
_SHEET = Kind(_is_text, "a sheet's name", placeholder="NAME")
_SAMPLE = _one_of("random", "by-human", "by-judge")
_MAPPING = Kind(
    _object_of(("pass", "fail", "missing", "own").__contains__),
    "an object that maps labels to pass, fail, missing or own",
)
_SPELLINGS = Kind(_object_of(_is_text), "an object that maps labels to labels")
_VOCABULARY = Kind(
    _object_of(("pass", "fail", "missing", "gap", "other").__contains__),
    "an object that maps labels to pass, fail, missing, gap or other",
)
_ORDER = Kind(
    lambda value: _list_of(_is_text)(value) and len(value) > 1,
    "two or more labels, lowest first",
    "words",
    "LOW,...,HIGH",
)
# The flag also takes a word of --order.
_THRESHOLD = NUMBER._replace(spelling="text")
_THRESHOLDS = Kind(_object_of(_is_number), "an object that maps columns to numbers")
_TWO_COUNTS = Kind(
    lambda value: _list_of(_is_count)(value) and len(value) == 2,
    "two counts up to a trillion: the rows that the judge passed, and those that it flagged",
    "counts",
    "PASSED,FLAGGED",
)
_TEXT = Kind(_is_text, "text")
_NAME = Kind(_is_column, "a system's name", placeholder="NAME")
_LOOKS = Kind(
    lambda value: _is_number(value) and value in range(1, 1_001),
    "a whole number from 1 to 1,000",
    "number",
    "K",
)
_MARGIN = SHARE._replace(wanted="a share from 0 to 1, such as 0.02 for two points")
_FILE = Kind(lambda value: type(value) is int and value > 0, "a file's position, from 1")
_ROLE = _one_of("human", "judge", "swapped", "count", "crash", "reason", "note", "none")
_SCALE = Kind(
    lambda value: _list_of(_is_number)(value) and len(value) == 2 and value[0] < value[1],
    "the lowest grade and the highest",
)
_OBJECTS = Kind(_object_of(lambda value: isinstance(value, dict)), "an object for each column")
_SOURCES = Kind(
    _list_of(lambda value: isinstance(value, dict)), "a list with one object for each source"
)


def _is_kept(kept: Any) -> bool:
    def is_guess(guess: Any) -> bool:
        texts = isinstance(guess, dict) and all(map(_is_text, [*guess.values(), guess.get("rule")]))
        return texts and guess.get("role") in get_args(Role)

    tests = {"sheet": _is_text, "id": _is_column, "columns": _object_of(is_guess)}
    return isinstance(kept, dict) and all(tests.get(k, SWITCH.test)(v) for k, v in kept.items())


_KEPT = Kind(_is_kept, "as the page wrote it, or left out")


class ColumnChoices(TypedDict, total=False):
    role: Annotated[Role, Option(_ROLE, "what the column is used for")]
    criterion: Annotated[str, Option(_TEXT, "what it rates")]
    labels: Annotated[dict[str, Mapped], Option(_MAPPING, "each label's meaning, before a flip")]
    same: Annotated[dict[str, str], Option(_SPELLINGS, "labels that are another's spelling")]
    flip: Annotated[bool, Option(SWITCH, "read it the other way round")]
    order: Annotated[list[str], Option(_ORDER, "the words of its scale")]
    names_slot: Annotated[bool, Option(SWITCH, "this swapped run names the slot that won")]
    scale: Annotated[list[float], Option(_SCALE, "the ends of its scale")]
    threshold: Annotated[float, Option(NUMBER, "at or above this is a pass")]
    unlabelled: Annotated[list[int], Option(_TWO_COUNTS, "further rows that it passed and flagged")]


class KeptColumn(TypedDict):
    role: Role
    # The name of the rule that gave it the role.
    rule: str
    criterion: NotRequired[str]


class Kept(TypedDict, total=False):
    """The guesses about one source, as they were last made."""

    sheet: str
    header: bool
    id: ColumnName
    stack: bool
    columns: dict[str, KeptColumn]


class SourceChoices(TypedDict, total=False):
    file: Annotated[int, Option(_FILE, "the file that it reads, if not the next", rereads=True)]
    name: Annotated[str, Option(_TEXT, "what its version of the judge is called")]
    rerun: Annotated[bool, Option(SWITCH, "it is the version before it, run again")]
    sheet: Annotated[str, Option(_SHEET, "its sheet", rereads=True)]
    header: Annotated[bool, Option(SWITCH, "row 1 is the header", rereads=True)]
    id: Annotated[ColumnName, Option(COLUMN, "what names each row", rereads=True)]
    rater: Annotated[ColumnName, Option(COLUMN, "who gave each line's rating", rereads=True)]
    label: Annotated[ColumnName, Option(COLUMN, "each line's rating", rereads=True)]
    columns: Annotated[dict[str, ColumnChoices], Option(_OBJECTS, "by name, or by position")]
    kept: Annotated[Kept, Option(_KEPT, "used in place of new guesses while every source has it")]


class Place(TypedDict):
    """Where a column's choices stand: its source, from 0, and its key in that one's `columns`."""

    source: int
    column: str


class Change(TypedDict):
    """Choices to merge into a column's or else a source's. None removes a choice."""

    source: int
    column: NotRequired[str]
    choices: dict[str, Any]


class Choices(TypedDict, total=False):
    human: Annotated[list[ColumnName], Option(COLUMNS, "a person's labels", "columns")]
    judge: Annotated[list[ColumnName], Option(COLUMNS, "a judge's verdicts", "columns")]
    id: Annotated[ColumnName, Option(COLUMN, "what names each row", "columns", rereads=True)]
    note: Annotated[
        list[ColumnName], Option(COLUMNS, "text to show with a disagreement", "columns")
    ]
    count: Annotated[ColumnName, Option(COLUMN, "how many rows each line stands for", "columns")]
    rater: Annotated[
        ColumnName,
        Option(COLUMN, "who rated, where each line is one rating", "columns", rereads=True),
    ]
    label: Annotated[
        ColumnName,
        Option(COLUMN, "the rating, where each line is one rating", "columns", rereads=True),
    ]
    sheet: Annotated[str, Option(_SHEET, "the sheet of a workbook", "columns", rereads=True)]
    header: Annotated[
        bool,
        Option(SWITCH, "row 1 is the header", "columns", rereads=True, negative="row 1 is data"),
    ]
    stack: Annotated[
        bool,
        Option(
            SWITCH,
            "the files are more rows of one table",
            "columns",
            rereads=True,
            negative="join the files on an id",
        ),
    ]
    sources: Annotated[list[SourceChoices], Option(_SOURCES, "each source's own choices")]

    labels: Annotated[dict[str, Mapped], Option(_MAPPING, "each label's meaning")]
    same: Annotated[dict[str, str], Option(_SPELLINGS, "labels that are another's spelling")]
    vocabulary: Annotated[dict[str, Meaning], Option(_VOCABULARY, "the page's look-up of labels")]
    flip: Annotated[
        list[ColumnName], Option(COLUMNS, "read this column the other way round", "labels")
    ]
    threshold: Annotated[
        float, Option(_THRESHOLD, "a grade or score at or above this is a pass", "labels")
    ]
    thresholds: Annotated[dict[str, float], Option(_THRESHOLDS, "a threshold for each column")]
    order: Annotated[list[str], Option(_ORDER, "the words of a scale", "labels")]

    sample: Annotated[Sample, Option(_SAMPLE, "how the rows were chosen", "analysis")]
    failure_rate: Annotated[float, Option(_RATE, "the real share of failures, 0 to 1", "analysis")]
    unlabelled: Annotated[
        list[int],
        Option(_TWO_COUNTS, "how many other rows the first judge passed and flagged", "analysis"),
    ]
    by: Annotated[
        ColumnName, Option(COLUMN, "give the figures for each value of a column", "analysis")
    ]
    by_length: Annotated[
        ColumnName, Option(COLUMN, "give the figures by length of text", "analysis")
    ]
    swapped: Annotated[
        ColumnName, Option(COLUMN, "the judge's verdicts with the pair's order swapped", "analysis")
    ]
    swapped_names_slot: Annotated[
        bool,
        Option(SWITCH, "the swapped column names the slot that won, not the output", "analysis"),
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
    split: Annotated[
        ColumnName,
        Option(COLUMN, "says train, dev or test; gives the test rows' figures", "analysis"),
    ]
    runs: Annotated[bool, Option(SWITCH, "the judges are reruns of one judge", "analysis")]
    patterns: Annotated[bool, Option(SWITCH, "look for where the errors gather", "analysis")]

    system: Annotated[
        ColumnName, Option(COLUMN, "compare the systems that this column names", "systems")
    ]
    baseline: Annotated[
        str | int,
        Option(_NAME, "the system that the others are compared with (the first)", "systems"),
    ]
    period: Annotated[
        Period,
        Option(_one_of("day", "week", "month"), "the system column holds dates", "systems"),
    ]
    looks: Annotated[
        float,
        Option(_LOOKS, "how often you will look; the level is 0.05 divided by this", "systems"),
    ]
    no_worse_than: Annotated[
        float, Option(_MARGIN, "the gate: no system may be worse by more than this", "systems")
    ]


def _options(record: type) -> dict[str, Option]:
    hints = get_type_hints(record, include_extras=True)
    return {name: hint.__metadata__[0] for name, hint in hints.items()}


OPTIONS = _options(Choices)
SOURCE_OPTIONS = _options(SourceChoices)
COLUMN_OPTIONS = _options(ColumnChoices)


def each_source(choices: Choices, files: int) -> list[SourceChoices]:
    """The choices of each table to be read. A file that has none is read once, after the others."""
    entries = choices.get("sources", [])
    read = [entry.get("file", number) for number, entry in enumerate(entries, start=1)]
    if max(read, default=0) > files:
        raise InputError(
            f"The choices refer to file {max(read)}, and {files} {'was' if files == 1 else 'were'} "
            "given. Give the files that the choices were made for."
        )
    unread = [file for file in range(1, files + 1) if file not in read]
    more: list[SourceChoices] = [
        {} if file == number else {"file": file}
        for number, file in enumerate(unread, start=len(entries) + 1)
    ]
    return [*entries, *more]


def flag_of(name: str) -> str:
    return f"--{name.replace('_', '-')}"


class NeedsChoice(InputError):
    """The input can be read in more than one way, or lacks a side. The page asks."""

    def __init__(self, topic: Topic, message: str, *, flag_hint: str) -> None:
        super().__init__(message, flag_hint=flag_hint)
        self.topic: Topic = topic


def checked(choices: object) -> Choices:
    """The choices, validated. Raises InputError, naming any that is invalid."""
    if not isinstance(choices, dict):
        raise InputError('The choices must be a JSON object, such as {"human": ["gold"]}.')
    _check(choices, OPTIONS)
    for number, source in enumerate(choices.get("sources", []), start=1):
        _check(source, SOURCE_OPTIONS, f" for source {number}")
        for name, column in source.get("columns", {}).items():
            _check(column, COLUMN_OPTIONS, f" for the column “{name}”")
    return cast(Choices, choices)


def _check(given: Mapping[str, object], options: Mapping[str, Option], where: str = "") -> None:
    for key, value in given.items():
        if key not in options:
            known = ", ".join(options)
            raise InputError(f"There is no choice “{key}”{where}. The choices are {known}.")
        kind = options[key].kind
        if not kind.test(value):
            raise InputError(f"The choice “{key}”{where} must be {kind.wanted}, not {value!r}.")
