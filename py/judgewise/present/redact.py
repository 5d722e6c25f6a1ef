"""A report without the rows' text, which ids and the names of groups may be too."""

import re
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from judgewise.base.notes import Note
from judgewise.base.wording import quoted
from judgewise.results.schema import Results
from judgewise.shape.row_ids import reads_as_text

Shown = TypeVar("Shown")

_QUOTING_IDS = ("unmatched-ids", "repeated-ratings", "joined-rows-differ")
_QUOTATION = re.compile(r"“.*?”(?=[,.;:)]|\s|$)")


def withheld(shown: Shown, results: Results) -> Shown:
    """The Answer, or the results as a dictionary, with such groups numbered and such ids unsaid."""
    names = dict.fromkeys(g.name for judge in results.judges for g in judge.groups or ())
    numbered = _numbered(names)
    quotations = {quoted(name): quoted(number) for name, number in numbered.items()}

    def text(said: str) -> str:
        for old, new in quotations.items() if "“" in said else ():
            said = said.replace(old, new)
        return numbered.get(said, said)

    result: Shown = _rewritten(shown, text)
    return result


def _numbered(names: Iterable[str]) -> dict[str, str]:
    made_here = re.compile(r"\(.*\)|[-\d,.e+]+( to [-\d,.e+]+)?( characters)?")
    own = [name for name in names if not made_here.fullmatch(name)]
    if not any(map(reads_as_text, own)):
        return {}
    return {name: f"Group {number}" for number, name in enumerate(own, start=1)}


def _rewritten(value: Any, text: Callable[[str], str]) -> Any:
    if isinstance(value, Note):
        return Note(value.code, _note_text(value.code, text(value.text)))
    if isinstance(value, dict):
        new = {key: _rewritten(item, text) for key, item in value.items()}
        return new | {"text": _note_text(new["code"], new["text"])} if "code" in new else new
    if isinstance(value, list):
        return [_rewritten(item, text) for item in value]
    return text(value) if isinstance(value, str) else value


def _note_text(code: str, text: str) -> str:
    found = _QUOTATION.findall(text) if code in _QUOTING_IDS else ()
    return _QUOTATION.sub("“…”", text) if any(reads_as_text(q[1:-1]) for q in found) else text
