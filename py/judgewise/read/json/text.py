"""JSON text to values, and values to cells."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from judgewise.base import limits
from judgewise.base.errors import InputError
from judgewise.base.jobs import finish
from judgewise.read import bounds
from judgewise.read.json.nesting import check_brackets

GAP = re.compile(r"[\s\ufeff\x1e\x1a\0]*")
BETWEEN_LINES = re.compile(r"[\s,\ufeff\x1e\x1a\0]*")
_OPENS_A_VALUE = re.compile(
    r"""\{\s*["']|[\[\s]+(?:["'{\]\d-]|[Tt]rue|[Ff]alse|null|None|nan|np\.)"""
)
_SURROGATE = re.compile("[\ud800-\udfff]")
LONGEST_BY_HAND = 5_000_000
LONGEST_PYTHON = 1_000_000
_LONGEST_WRAPPED = 200


class JsonValue(NamedTuple):
    value: Any
    start: int
    end: int


class InvalidJsonError(InputError):
    # The character at which the parser gave up.
    found = ""


class RepeatedKeyError(Exception):
    pass


def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        for key, value in pairs:
            if record[key] != value:
                raise RepeatedKeyError(key)
    return record


# Not strict: a line break typed inside a string can mean only one thing.
DECODER = json.JSONDecoder(object_pairs_hook=unique, strict=False)
_ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False)


def check_nesting(data: bytes) -> None:
    finish(check_brackets(data))


def shallow(text: str) -> str:
    """The text, for a parser. Deep nesting is refused first, since it kills the page's Python."""
    if text.count("[") + text.count("{") > limits.NESTING:
        check_nesting(text.encode(errors="replace"))
    return text


def value_at(text: str, start: int) -> JsonValue:
    try:
        value, end = DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        raise _invalid_at(text, error.pos, error.msg) from None
    except RecursionError:
        raise bounds.too_deep() from None
    except RepeatedKeyError as error:
        raise _repeated_key(error, line_of(text, start)) from None
    except ValueError:
        raise _invalid_at(text, start, "A number is too long") from None
    return JsonValue(value, start, end)


def skip_gap(text: str, start: int, gap: re.Pattern[str] = GAP) -> int:
    found = gap.match(text, start)
    assert found
    return found.end()


def top_values(text: str, start: int = 0) -> Iterator[JsonValue]:
    """Each value of JSON Lines, or of documents set end to end."""
    while (start := skip_gap(text, start, BETWEEN_LINES)) < len(text):
        found = value_at(text, start)
        yield found
        start = found.end


def without_hand_edits(text: str) -> str:
    """The text with comments and trailing commas as spaces, so that all else keeps its place."""
    if len(text) > LONGEST_BY_HAND:
        return text

    def blanked(match: re.Match[str]) -> str:
        return match[1] + re.sub(r"[^\n]", " ", match[2])

    for marks, edit in (("/#", r"(?://|#)[^\n]*|/\*.*?(?:\*/|\Z)"), (",", r",(?=\s*+[\]}])")):
        kept = rf'(?:[^"{marks}]++|"[^"\\]*+(?:\\.[^"\\]*+)*+"?|(?!{edit}).)*+'
        text = re.sub(rf"({kept})({edit}|\Z)", blanked, text, flags=re.DOTALL)
    return text


def python_value(text: str) -> Any:
    """A list or a dictionary as Python prints it, or None."""
    import ast
    import warnings

    if len(text) > LONGEST_PYTHON or text.count("(") > limits.NESTING * 100:
        return None

    def plain(node: ast.expr) -> Any:
        if isinstance(node, ast.Dict):
            keys = [cell(plain(key)) if key else "" for key in node.keys]
            return unique(list(zip(keys, map(plain, node.values), strict=True)))
        if isinstance(node, ast.List | ast.Tuple):
            return list(map(plain, node.elts))
        if isinstance(node, ast.Name) and node.id == "nan":
            return float("nan")
        if isinstance(node, ast.Call) and len(node.args) == 1:
            # As in np.float64(0.5).
            return plain(node.args[0])
        value = node.value if isinstance(node, ast.Constant) else ast.literal_eval(node)
        if not isinstance(value, str | int | float | None):
            raise ValueError
        return value

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return plain(ast.parse(shallow(text.strip()), mode="eval").body)
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError, RepeatedKeyError):
        return None


def nested_value(text: str) -> Any:
    """The list or dictionary that a cell holds, in JSON or in Python's notation, or None."""
    if not text.startswith(("[", "{")):
        return None
    shallow(text)
    try:
        return DECODER.decode(text)
    except RepeatedKeyError:
        return None
    except ValueError:
        return python_value(text)


def held_value(text: str) -> Any:
    """As `nested_value`, for a cell that may hold any text: it is quick, and refuses nothing."""
    text = text.strip()
    if not (text.endswith(("]", "}")) and _OPENS_A_VALUE.match(text)):
        return None
    try:
        # A copy from a web page may have spaces that JSON does not allow.
        return nested_value(text.replace("\u00a0", " "))
    except (InputError, RecursionError):
        return None


def unwrapped(text: str) -> str:
    """The cell, with a list of one plain value as that value and an empty list as nothing."""
    if (
        text.startswith("[")
        and len(text) < _LONGEST_WRAPPED
        and (items := held_value(text)) is not None
    ):
        if not items:
            return ""
        if len(items) == 1 and not isinstance(items[0], list | dict):
            return cell(items)
    return text


def dotted(path: str) -> str:
    """The path with each place in a list after a dot.

    >>> dotted("judgments[0].decision")
    'judgments.0.decision'
    """
    return re.sub(r"\[(-?\d+)\]", r".\1", path)


def line_of(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def cell(value: Any) -> str:
    """A JSON value as the text of one cell.

    >>> [cell(value) for value in (True, None, 1.0, ["pass"], ["a", 1])]
    ['true', '', '1.0', 'pass', '["a", 1]']
    """
    if isinstance(value, str):
        return value if value.isascii() else clean(value)
    if value is None:
        return ""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int):
        return str(value)
    if isinstance(value, list) and len(value) == 1 and not isinstance(value[0], list | dict):
        return cell(value[0])
    return clean(_ENCODER.encode(value))


def clean(text: str) -> str:
    """The text without half an emoji, which a cut can leave and which cannot be written out."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return _SURROGATE.sub("\ufffd", text)
    return text


def flatten(record: dict[str, Any]) -> dict[str, str]:
    """The record's cells, with nested keys joined by dots."""
    return {
        name: value if type(value) is str and value.isascii() else cell(value)
        for name, value in leaves(record).items()
    }


def leaves(record: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """The record's values that are not objects, with nested keys joined by dots."""
    if not prefix and dict not in map(type, record.values()):
        return record
    found: dict[str, Any] = {}
    for key, value in record.items():
        name = prefix + key
        if isinstance(value, dict):
            for inner, leaf in leaves(value, f"{name}.").items():
                found[_unused(inner, found)] = leaf
        else:
            found[_unused(name, found) if name in found else name] = value
    return found


def _unused(name: str, found: dict[str, Any]) -> str:
    # "a.b" can be both a key and a path.
    while name in found:
        name += " (2)"
    return name


def _repeated_key(error: RepeatedKeyError, line: int) -> InputError:
    return InputError(
        f"The JSON that starts on line {line} has the key “{clean(error.args[0])[:80]}” twice in "
        "one object, with different values. Rename or remove one."
    )


def _invalid(reason: str, line: int, column: int, found: str) -> InputError:
    """The refusal for a parser's `reason`. `found` is the next character, if there is one."""
    if not found or reason.startswith("Unterminated"):
        return InputError(
            f"The JSON stops in the middle of a value on line {line}, so it may be cut short. "
            "Export or copy it again, or remove the unfinished record."
        )
    reason = reason.removesuffix(" at")
    error = InvalidJsonError(
        f"The JSON is not valid on line {line}, at character {column:,}: "
        f"{reason[0].lower()}{reason[1:]}. Fix it there, or export it again."
    )
    error.found = found
    return error


def _invalid_at(text: str, offset: int, reason: str) -> InputError:
    column, after = offset - text.rfind("\n", 0, offset), skip_gap(text, offset)
    return _invalid(reason, line_of(text, offset), column, text[after : after + 1])
