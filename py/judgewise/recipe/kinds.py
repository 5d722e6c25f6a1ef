"""What a choice's value must be, and how its flag spells it."""

import sys
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from judgewise.base.dates import is_date_format
from judgewise.recipe.recipe import CrashSignName, Doubted

Validator: TypeAlias = Callable[[Any], bool]

_LARGEST = sys.float_info.max
_MOST_UNLABELLED = 10**12


class OptionKind(NamedTuple):
    test: Validator
    wanted: str
    spelling: Literal["text", "repeated", "number", "whole", "words", "counts", "switch"] = "text"
    placeholder: str = "X"


class Option(NamedTuple):
    kind: OptionKind
    help: str
    # Where --help lists its flag. An option with no group can only be given in --choices.
    group: Literal["columns", "shape", "labels", "analysis", "systems", "batch"] | None = None
    # What its flag means with "--no-" before it, if it has that flag. The value is then false.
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


def _list_of(test: Validator) -> Validator:
    return lambda value: isinstance(value, list) and all(map(test, value))


def _one_or_list_of(test: Validator) -> Validator:
    return lambda value: test(value) or _list_of(test)(value)


def _object_of(test: Validator) -> Validator:
    return lambda value: isinstance(value, dict) and all(map(test, value.values()))


def one_of(*words: str) -> OptionKind:
    wanted = f"{', '.join(words[:-1])} or {words[-1]}"
    return OptionKind(words.__contains__, wanted, placeholder=f"{{{','.join(words)}}}")


COLUMN = OptionKind(_is_column, "a header or a position from 1", placeholder="COL")
COLUMN_OR_NONE = COLUMN._replace(test=lambda value: value is False or _is_column(value))
COLUMNS = OptionKind(_list_of(_is_column), "a list of headers or positions", "repeated", "COL")
SOME_COLUMNS = COLUMNS._replace(
    test=_one_or_list_of(_is_column), wanted="a header or a position, or a list of them"
)
COLUMN_PAIRS = OptionKind(
    _list_of(lambda pair: _list_of(_is_column)(pair) and len(pair) == 2),
    "a list of pairs: a column of the first source, and one of this source",
)
SWITCH = OptionKind(lambda value: isinstance(value, bool), "true or false", "switch")
NUMBER = OptionKind(_is_number, "a number", "number")
SHARE = OptionKind(
    lambda value: _is_number(value) and 0 <= value <= 1, "a number from 0 to 1", "number"
)
RATE = OptionKind(
    lambda value: _is_number(value) and 0 < value < 1, "above 0 and below 1", "number"
)
MARGIN = OptionKind(
    lambda value: _is_number(value) and value >= 0,
    "0 or more: a share from 0 to 1, such as 0.02 for two points, or for mean grades their points",
    "number",
)
BARS = OptionKind(
    _object_of(
        lambda bar: (
            _object_of(SHARE.test)(bar)
            and bar.keys() <= {"min_caught", "min_confirmed", "min_kappa"}
        )
    ),
    "an object that maps criteria to their min_caught, min_confirmed and min_kappa",
)
# The flag also takes a word of --order.
THRESHOLD = NUMBER._replace(spelling="text")
THRESHOLDS = OptionKind(_object_of(_is_number), "an object that maps columns to numbers")
TEXT = OptionKind(_is_text, "text", placeholder="NAME")
DATE_FORMAT = OptionKind(
    lambda value: _is_text(value) and is_date_format(value),
    "a format such as %d/%m/%Y, or iso, unix or serial",
    placeholder="FORMAT",
)
TEXTS = OptionKind(_list_of(_is_text), "a list of texts")
SYSTEM = OptionKind(_is_column, "a system's name", placeholder="NAME")
ROW = OptionKind(_is_count, "a row's number, or 0 for none", "whole", "N")
ROWS = OptionKind(_list_of(_is_count), "a list of rows' numbers")
POSITION = OptionKind(lambda value: type(value) is int and value > 0, "a position, from 1")
LOOKS = OptionKind(
    lambda value: _is_number(value) and value in range(1, 1_001),
    "a whole number from 1 to 1,000",
    "number",
    "K",
)
WHERE = OptionKind(
    _object_of(_one_or_list_of(_is_column)),
    "an object that maps columns to the values to keep",
    "repeated",
    "COL=VALUE",
)
MAPPING = OptionKind(
    _object_of(("pass", "fail", "missing", "own").__contains__),
    "an object that maps labels to pass, fail, missing or own",
)
SPELLINGS = OptionKind(
    _object_of(_is_text), "an object that maps labels to labels", "repeated", "LABEL=OTHER"
)
DOUBTED = OptionKind(
    _list_of(get_args(Doubted).__contains__),
    f"a list of some of {', '.join(get_args(Doubted))}",
    "repeated",
    "QUESTION",
)
VOCABULARY = OptionKind(
    _object_of(("pass", "fail", "missing", "gap", "other").__contains__),
    "an object that maps labels to pass, fail, missing, gap or other",
)
ORDER = OptionKind(
    lambda value: _list_of(_is_text)(value) and len(value) > 1,
    "two or more labels, lowest first",
    "words",
    "LOW,...,HIGH",
)
SCALE = OptionKind(
    lambda value: _list_of(_is_number)(value) and len(value) == 2 and value[0] < value[1],
    "the lowest grade and the highest",
)
TWO_COUNTS = OptionKind(
    lambda value: _list_of(_is_count)(value) and len(value) == 2,
    "two counts up to a trillion: the rows that the judge passed, and those that it flagged",
    "counts",
    "PASSED,FLAGGED",
)
CRASHES = OptionKind(
    _list_of(
        lambda crash: (
            isinstance(crash, dict)
            and _is_column(crash.get("column"))
            and crash.get("sign") in get_args(CrashSignName)
        )
    ),
    f"a list of objects with a column and a sign ({', '.join(get_args(CrashSignName))})",
)
REPORT = OptionKind(
    lambda value: isinstance(value, str | dict), "the path of a JSON report", placeholder="FILE"
)
OBJECTS = OptionKind(_object_of(lambda value: isinstance(value, dict)), "an object for each name")
RECORDS = OptionKind(_list_of(lambda value: isinstance(value, dict)), "a list of objects")
