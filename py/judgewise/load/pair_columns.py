"""What two columns say of each pair: whose its outputs are, and which is the longer."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import count
from typing import Any, NamedTuple, TypeAlias

from judgewise.base import limits
from judgewise.base.caching import cached_by_first
from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.base.labels import normalise, number
from judgewise.base.wording import listed, quoted
from judgewise.load.plan import ColumnRater
from judgewise.read.table import Rows
from judgewise.recipe.choices import Recipe
from judgewise.shape.dataset import Dataset
from judgewise.shape.profiles import Profile, matching

# The column about each pair's first output, and that about its second.
PairColumns: TypeAlias = tuple[Profile, Profile]

_NOT_FOR_PAIRS = ("no_worse_than", "baseline", "period", "date_format")


class PairedSystems(NamedTuple):
    """Row i is of the two systems `pairs[codes[i]]`. A blank cell gives the name ""."""

    pairs: list[tuple[str, str]]
    codes: "array[int]"


def pair_columns(
    dataset: Dataset, recipe: Recipe, raters: Sequence[ColumnRater]
) -> PairColumns | None:
    """The two columns of systems, where the Recipe has two."""
    if not isinstance(names := recipe.get("system"), list):
        return None
    columns = [matching(dataset.columns, name)[0] for name in names]
    if len(columns) != 2 or columns[0] == columns[1]:
        raise InputError(
            f"The systems are to be named by {listed([quoted(c.name) for c in columns])}. Choose "
            "one column, or for pairs two different ones: the first output's and the second's."
        )
    if rated := [column for column in columns if column.at in {rater.at for rater in raters}]:
        raise InputError(
            f"The column {quoted(rated[0].name)} holds ratings, so it cannot name the systems too. "
            "Choose the columns that name each pair's two models or prompts."
        )
    if given := [name for name in _NOT_FOR_PAIRS if name in recipe]:
        raise InputError(
            f"The choice “{given[0]}” is for rows that have one output each, and these are pairs, "
            "whose systems are all ranked together. Leave it out."
        )
    return columns[0], columns[1]


def paired_systems(rows: Rows, columns: PairColumns) -> Job[PairedSystems | None]:
    """Each row's two systems, spelt as they first were. None where there are too many."""
    return _kept(rows, _read_systems, columns)


def longer_outputs(rows: Rows, columns: PairColumns) -> Job["array[int]"]:
    """For each row, 1 if the first output is the longer, -1 if the second is, and else 0.

    The columns hold the outputs, or their lengths.
    """
    return _kept(rows, _read_lengths, columns)


def _read_systems(rows: Rows, columns: PairColumns) -> Job[PairedSystems | None]:
    coder: dict[tuple[str, ...], int] = defaultdict(count().__next__)
    spellings, codes = {"": ""}, array("I")
    name = cache(lambda cell: spellings.setdefault(cell.strip().casefold(), cell.strip()))
    pairs: list[tuple[str, str]] = []
    for block in rows.blocks([column.at for column in columns]):
        codes.extend(map(coder.__getitem__, zip(*block.cells, strict=True)))
        pairs += [(name(first), name(second)) for first, second in [*coder][len(pairs) :]]
        if len(spellings) - 1 > limits.SYSTEMS:
            return None
        yield block.done
    return PairedSystems(pairs, codes)


def _read_lengths(rows: Rows, columns: PairColumns) -> Job["array[int]"]:
    are_lengths = all(column.content_type == "numbers" for column in columns)
    length = cache(_number) if are_lengths else _characters
    signs = array("b")
    for block in rows.blocks([column.at for column in columns]):
        both = zip(*(map(length, cells) for cells in block.cells), strict=True)
        signs.extend((a > b) - (a < b) if a and b else 0 for a, b in both)
        yield block.done
    return signs


def _number(cell: str) -> float:
    return number(normalise(cell).text) or 0


def _characters(cell: str) -> float:
    return len(cell.strip())


@cached_by_first
def _read_so_far(_: object) -> dict[object, Any]:
    return {}


def _kept(
    rows: Rows, read: Callable[[Rows, PairColumns], Job[Any]], columns: PairColumns
) -> Job[Any]:
    """One pass serves the proposal, every judge and every later label."""
    known, key = _read_so_far(rows), (read, columns)
    if key not in known:
        known[key] = yield from read(rows, columns)
    return known[key]
