"""What each column seems to hold, from a sample of its cells."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from operator import itemgetter
from typing import Literal, NamedTuple, TypeAlias

from judgewise.base import limits
from judgewise.base.crashes import is_crash_word
from judgewise.base.errors import InputError
from judgewise.base.grades import numbered_grade
from judgewise.base.labels import FAIL, PASS, NormalisedLabel, is_crash, normalise, number
from judgewise.base.pairs import pair_verdict
from judgewise.base.wording import listed, quoted
from judgewise.read.json.text import dotted, unwrapped
from judgewise.read.replies import is_list, is_long, read_reply
from judgewise.read.table import DeclaredRole, Table
from judgewise.recipe.choices import ColumnName

ContentType: TypeAlias = Literal["nothing", "verdicts", "numbers", "labels", "replies", "text"]

_ONLY_TEXT: tuple[ContentType, frozenset[str]] = ("text", frozenset())
_LOOKED_AT = limits.LABELS + 10
# Long cells say no more of a column for being many.
_MOST_CHARACTERS = 250_000


class Profile(NamedTuple):
    at: int
    name: str
    declared_role: DeclaredRole | None
    content_type: ContentType
    labels: frozenset[str]
    # No two sampled rows have the same cell.
    unique: bool
    # The name as its own file has it, its position there, and that file's among the sources.
    stem: str
    own_at: int
    source: int = 0
    # How many sampled rows it numbers one after another, if it does so for all.
    counted: int = 0
    # Every cell that it has is an error.
    crashed: bool = False
    # The position of an earlier file's column that has the same name and the same cells.
    copy_of: int | None = None
    # The position of the column whose cells it is a part of.
    within: int | None = None
    has_ratings_inside: bool = False
    holds_lists: bool = False
    spread_from: str = ""

    @property
    def could_rate(self) -> bool:
        bookkeeping = self.declared_role not in (None, "human", "judge")
        return self.content_type not in ("nothing", "text") and not bookkeeping


class _Profiles(list[Profile]):
    """A table's own profiles. A crowd has one for each person, and each is looked up by name."""

    @cached_property
    def by_name(self) -> dict[str, list[Profile]]:
        found: dict[str, list[Profile]] = {}
        for column in self:
            found.setdefault(column.name, []).append(column)
        return found


class UnknownColumnError(InputError):
    def __init__(self, wanted: ColumnName, columns: Sequence[Profile]) -> None:
        names = listed([quoted(column.name) for column in columns], most=20)
        super().__init__(f"There is no column {quoted(str(wanted))}. The columns are {names}.")


def profiles(table: Table) -> list[Profile]:
    sample = table.rows.sample()
    found = []
    for at, column in enumerate(table.columns):
        cells = list(filter(None, map(itemgetter(at), sample)))
        distinct = Counter(cells)
        looked_at = _looked_at(distinct)
        lists = _holds_lists(looked_at)
        content_type, labels = _ONLY_TEXT if lists else _content_type(looked_at)
        name, role = column.name, column.declared_role
        unique = len(distinct) == len(cells) > 0
        counted = len(cells) if unique and _counts_up(cells) else 0
        crashed = bool(cells) and all(is_crash(c) or is_crash_word(c.lower()) for c in cells)
        found.append(
            Profile(
                at,
                name,
                role,
                content_type,
                labels,
                unique,
                name,
                at,
                counted=counted,
                crashed=crashed,
                holds_lists=lists,
                spread_from=table.columns[at].spread_from,
            )
        )
    return _Profiles(_linked(found, table))


def _linked(found: list[Profile], table: Table) -> list[Profile]:
    """The profiles, with each part of a cell tied to the column of the whole."""
    places = {column.name: at for at, column in enumerate(table.columns)}
    for at, column in enumerate(table.columns):
        if (whole := places.get(column.within or "", at)) != at:
            found[at] = found[at]._replace(within=whole)
            if column.declared_role is None or found[at].content_type in ("verdicts", "replies"):
                found[whole] = found[whole]._replace(has_ratings_inside=True)
    return found


def _looked_at(distinct: Counter[str]) -> Counter[str]:
    rows: Counter[str] = Counter()
    characters = 0
    for cell, count in islice(distinct.items(), _LOOKED_AT):
        rows[unwrapped(cell)] += count
        if (characters := characters + len(cell)) > _MOST_CHARACTERS:
            break
    return rows


def _holds_lists(rows: Counter[str]) -> bool:
    bracketed = [cell for cell in rows if cell.startswith("[")]
    mostly = 2 * sum(rows[cell] for cell in bracketed) > rows.total() - rows[""]
    # A list of one object is read as a reply, if it has a verdict.
    has_objects = any(cell[1:].lstrip().startswith("{") for cell in bracketed)
    is_unread = has_objects and not any(read_reply(cell).label for cell in bracketed)
    return mostly and (is_unread or any(map(is_list, bracketed)))


def _counts_up(cells: Sequence[str]) -> bool:
    numbers = [cell.strip().removesuffix(".0") for cell in cells]
    if not (numbers[0].isdecimal() and len(numbers[0]) < 16):
        return False
    start = int(numbers[0])
    return (start < 2 or len(cells) > 10) and numbers == [str(start + n) for n in range(len(cells))]


def matching(columns: Sequence[Profile], wanted: ColumnName) -> list[Profile]:
    """The column that the user named. It is several if in several files, or spread by criterion."""
    if isinstance(wanted, str):
        if isinstance(columns, _Profiles):
            columns = columns.by_name.get(wanted, columns)
        for fits in (
            lambda column: wanted in (column.name, column.stem),
            lambda column: column.name.strip().casefold() == wanted.strip().casefold(),
            lambda column: column.stem.strip().casefold() == wanted.strip().casefold(),
            lambda column: f"{column.stem} (file {column.source + 1})" == wanted,
            lambda column: column.stem.casefold() == dotted(wanted.strip()).casefold(),
            # Messages show a line break in a name as a space.
            lambda column: column.name.casefold().split() == wanted.casefold().split(),
        ):
            found = [column for column in columns if fits(column)]
            if len(found) > len({column.source for column in found}):
                places = listed([str(column.at + 1) for column in found])
                raise InputError(
                    f"{quoted(wanted)} is the name of columns {places}. "
                    "Choose one by its position, or rename it."
                )
            if found:
                return found
        if spread := [c for c in columns if c.spread_from.casefold() == wanted.casefold() != ""]:
            return spread
    position = str(wanted)
    if position.isascii() and position.isdigit() and 0 < int(position[:9]) <= len(columns):
        return [columns[int(position[:9]) - 1]]
    raise UnknownColumnError(wanted, columns)


def found_in(columns: Sequence[Profile], wanted: ColumnName) -> list[Profile]:
    """As `matching`, but with no column where there is none of that name."""
    try:
        return matching(columns, wanted)
    except UnknownColumnError:
        return []


def same_name(a: Profile, b: Profile) -> bool:
    return a.stem.strip().casefold() == b.stem.strip().casefold()


def _content_type(rows: Mapping[str, int]) -> tuple[ContentType, frozenset[str]]:
    cleaned = {cell: normalise(cell) for cell in rows if not is_crash(cell)}
    given = {cell: label for cell, label in cleaned.items() if label.meaning != "missing"}
    labels = frozenset(label.text for label in given.values())
    if not given:
        return "nothing", labels
    rated = {cell: rows[cell] for cell in given if given[cell].meaning != "gap"}
    return _kind_of_ratings(rated, given, labels) or (_labels_or_text(given, rated, labels), labels)


def _kind_of_ratings(
    rows: Mapping[str, int], given: Mapping[str, NormalisedLabel], labels: frozenset[str]
) -> tuple[ContentType, frozenset[str]] | None:
    """What most of the rows hold, if that is any known kind of rating."""

    def share(test: Callable[[str], object]) -> float:
        return sum(map(rows.__getitem__, filter(test, rows))) / (sum(rows.values()) or 1)

    grades = {cell: g for cell in rows if (g := numbered_grade(given[cell].text)) is not None}
    if share(grades.__contains__) > 0.5:
        return "numbers", frozenset(map("{:g}".format, grades.values()))
    if share(lambda cell: number(given[cell].text) is not None) > 0.5:
        return "verdicts" if labels - {"none", "na"} <= {"0", "1"} else "numbers", labels
    if share(lambda cell: given[cell].meaning in (PASS, FAIL)) >= 0.5:
        return "verdicts", labels
    if share(lambda cell: pair_verdict(given[cell].text)) > 0.5:
        return "labels", frozenset(label.strip("[]") for label in labels)
    replies = {cell: read_reply(cell).label for cell in given}
    if share(lambda cell: replies[cell] is not None) >= 0.5:
        return "replies", frozenset(filter(None, replies.values()))
    return None


def _labels_or_text(
    cells: Collection[str], rows: Mapping[str, int], labels: frozenset[str]
) -> ContentType:
    seen = sum(rows.values())
    wordy = 2 * sum(map(is_long, cells)) > len(cells)
    varied = len(labels) > limits.LABELS or (seen > 12 and 2 * len(labels) > seen)
    repeats = seen >= 3 * len(labels) and len(labels) <= 7
    return "text" if varied or (wordy and not repeats) else "labels"


def column_name(names: Sequence[str], at: int) -> ColumnName:
    """How the Choices refer to a column: by its name, or by position where that is not enough."""
    name = names[at].strip().casefold()
    alike = _spellings(tuple(names))[name]
    return names[at] if name and alike == 1 and not name.startswith("-") else at + 1


@lru_cache(8)
def _spellings(names: tuple[str, ...]) -> Counter[str]:
    return Counter(name.strip().casefold() for name in names)
