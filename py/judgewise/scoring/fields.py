"""A record as one flat row of known fields, whether it came as nested JSON or from a table."""

import re
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from judgewise.base.notes import Note
from judgewise.base.wording import listed, quoted
from judgewise.scoring.values import FieldError, as_text, described, is_absent

_NAMING = ("name", "title", "case", "id")
# How alike two names must be for one to pass for a slip, and for it to be worth suggesting.
_SLIP, _NEAR = 0.8, 0.6


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """
    >>> folded("Creative work") == folded("CREATIVE_WORK"), folded("Agree %")
    (True, 'agreepct')
    """
    return re.sub(r"[\W_]", "", name.casefold().replace("%", "pct"))


class Names:
    """The known names of one kind of thing, found in any letter case."""

    def __init__(self, noun: str, known: Iterable[str], also: Mapping[str, str] = {}) -> None:
        self._noun = noun
        self._known = list(known)
        spellings = {name: name for name in self._known} | dict(also)
        self._by_fold = {folded(spelling): name for spelling, name in spellings.items()}

    def find(self, given: object) -> str | None:
        return self._by_fold.get(folded(given)) if isinstance(given, str) else None

    def get(self, given: object, field: str = "") -> str:
        if name := self.find(given):
            return name
        raise self.unknown(given, field)

    def unknown(self, given: object, field: str = "") -> FieldError:
        near = self.nearest(as_text(given), _NEAR)
        choices = f"Use {listed(self._known, most=12, last='or')}."
        advice = f"Did you mean {near}?" if near else choices
        if self._noun.endswith("field"):
            advice += " If it is only for your records, remove it or put “note” in its name."
        return FieldError(f"There is no {self._noun} {_named(given)}. {advice}", field)

    def nearest(self, given: str, likeness: float = _SLIP) -> str | None:
        return _nearest(self, given[:100], likeness)

    def entries(self, value: object, what: str) -> Iterator[tuple[str, object]]:
        """The values of an object whose keys must all be known."""
        if not is_absent(value):
            for key, inner in as_record(value, what).items():
                yield self.get(key), inner


class InputRecord:
    """One record. `cells` holds known fields under their own names, and others as they came."""

    def __init__(self) -> None:
        self.cells: dict[str, object] = {}
        self.unused: list[str] = []

    def put(self, field: str, value: object) -> None:
        if is_absent(self.cells.get(field)):
            self.cells[field] = value
        elif not is_absent(value) and value != self.cells[field]:
            raise FieldError(f"{field} is given twice, with different values. Remove one.", field)

    def get(self, field: str) -> object:
        value = self.cells.get(field)
        return None if is_absent(value) else value

    def carry(self, key: str, value: object) -> None:
        """Keep what plays no part in the score, so that it can be given back."""
        if not isinstance(value, Mapping | list):
            self.cells[key] = value
        if folded(key) not in _NAMING:
            self.unused.append(key)

    def name(self) -> str | None:
        given = {folded(key): as_text(value).strip() for key, value in self.cells.items()}
        return next((given[key] for key in _NAMING if given.get(key)), None)

    def texts(self) -> dict[str, str]:
        return {field: as_text(value) for field, value in self.cells.items()}


def as_record(value: object, what: str) -> Mapping[Any, object]:
    if not isinstance(value, Mapping):
        raise FieldError(f"{what} must be an object of names and values, not {described(value)}.")
    return value


def unused_notes(keys: Iterable[str]) -> list[Note]:
    names = [quoted(key, most=30) for key in dict.fromkeys(keys)]
    plays = "plays" if len(names) == 1 else "play"
    return [Note("unused", f"{listed(names)} {plays} no part in the result.")] if names else []


@lru_cache(maxsize=1024)
def _nearest(names: Names, given: str, likeness: float) -> str | None:
    matches = get_close_matches(folded(given), list(names._by_fold), n=1, cutoff=likeness)
    return names._by_fold[matches[0]] if matches else None


def _named(given: object) -> str:
    return f"that is {described(given)}" if isinstance(given, Mapping | list) else described(given)
