"""A proposal while it is being made: the user's choices, and the doubts so far."""

from collections.abc import Iterable, Sequence
from typing import Any

from judgewise.base.errors import InputError
from judgewise.base.notes import Doubt
from judgewise.base.wording import quoted
from judgewise.recipe.choices import OPTIONS, Choices, ColumnName, SourceChoices
from judgewise.recipe.kinds import COLUMN, COLUMN_OR_NONE, COLUMNS, SOME_COLUMNS
from judgewise.shape.profiles import Profile, UnknownColumnError, found_in, matching


def as_list(value: Any) -> list[Any]:
    """A choice that may be one value, several, or the empty text for none."""
    return value if isinstance(value, list) else [] if value in (None, "") else [value]


def is_settled(given: SourceChoices) -> bool:
    return "ref" in given and "format" in given


class RecipeDraft:
    def __init__(
        self, choices: Choices, entries: Sequence[SourceChoices], *, lenient: bool
    ) -> None:
        self.choices, self.entries = choices, entries
        self.doubts: list[Doubt] = []
        self._lenient = lenient
        # The names that were chosen for all files, each with its error until a file has it.
        self._unfound: dict[ColumnName, InputError | None] = {}

    @property
    def is_open(self) -> bool:
        return not all(map(is_settled, self.entries))

    def doubt(self, code: str, text: str) -> None:
        if (doubt := Doubt(code, text)) not in self.doubts:
            self.doubts.append(doubt)

    def find(self, columns: Sequence[Profile], names: Iterable[ColumnName]) -> list[Profile]:
        """The columns that the user named."""
        found: list[Profile] = []
        for name in names:
            try:
                found += matching(columns, name)
            except UnknownColumnError as error:
                self.lost(name, error)
        return list(dict.fromkeys(found))

    def lost(self, name: ColumnName, error: InputError) -> None:
        """On the page a column goes when its table is read anew. That must not be a dead end."""
        if not self._lenient or not isinstance(error, UnknownColumnError):
            raise error
        self.doubt("column-gone", f"There is no longer a column {quoted(str(name))}.")

    def find_shared(self, columns: Sequence[Profile], names: Iterable[ColumnName]) -> list[Profile]:
        """Those of the columns named for all files that this one has."""
        found = []
        for name in names:
            found += (own := found_in(columns, name)[:1])
            self.looked_for(name, None if own else UnknownColumnError(name, columns))
        return found

    def chosen(self, columns: Sequence[Profile], given: Any, key: str) -> list[Profile] | None:
        """The columns that the user chose for one source, or else for all. None if they did not."""
        if key in given:
            return self.find(columns, as_list(given[key]))
        return self.find_shared(columns, as_list(self.choices.get(key))) or None

    def looked_for(self, name: ColumnName, error: InputError | None) -> None:
        """Record whether one file has a column or sheet that was named for all."""
        self._unfound[name] = error and self._unfound.get(name, error)

    def require_shared(self) -> None:
        """A name for all files need only be in one."""
        for name, error in self._unfound.items():
            if error:
                self.lost(name, error)

    def names_for(self, given: SourceChoices) -> list[str]:
        """Every name in the choices that may be one of a source's columns."""
        choices: Any = self.choices
        kinds = (COLUMN, COLUMN_OR_NONE, COLUMNS, SOME_COLUMNS)
        shared = [as_list(to) for key, to in choices.items() if OPTIONS[key].kind in kinds]
        own: Any = [given.get("id"), given.get("rater"), given.get("criterion"), given.get("label")]
        keyed = [*choices.get("where", ()), *given.get("where", ()), *given.get("columns", ())]
        names = [*(name for some in (*shared, *map(as_list, own)) for name in some), *keyed]
        return [name for name in dict.fromkeys(names) if isinstance(name, str)]
