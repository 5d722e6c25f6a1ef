"""Each row's cluster and sampling weight, and the Design of any rows that they give."""

from array import array
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import count, repeat
from typing import NamedTuple, TypeVar

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.base.labels import normalise, number
from judgewise.base.wording import capitalised, quoted
from judgewise.read.table import Table
from judgewise.shape.row_ids import id_key
from judgewise.stats.design import UNIT, Cluster, Design, Key

Member = TypeVar("Member")

_LIGHTEST, _HEAVIEST = 1e-9, 1e9
_NO_CLUSTER = 0


class Survey(NamedTuple):
    # By row. None where no two rows share a cluster, and where there are no weights.
    clusters: "array[int] | None"
    weights: list[int] | None
    # How many rows each line stands for, where a column says so.
    sizes: Sequence[int] | None

    def design(
        self, keys: Sequence[Key | None], codes: Iterable[int], rows: Sequence[int] | None = None
    ) -> Design[Key]:
        """The design of some rows, or of all. Each one's code is the place of its key."""

        def of_rows(values: Sequence[int] | None, usual: int) -> Iterable[int]:
            if values is None:
                return repeat(usual)
            return values if rows is None else map(values.__getitem__, rows)

        clusters = of_rows(self.clusters, _NO_CLUSTER)
        if self.weights is None and self.sizes is None and self.clusters:
            return _unweighted(keys, codes, self.clusters if rows is None else [*clusters])
        entries = zip(codes, of_rows(self.weights, 1), of_rows(self.sizes, 1), strict=False)
        members = _members(clusters, entries)
        alone = Counter(members.pop(_NO_CLUSTER, ()))
        found: Counter[Cluster] = Counter(map(tuple, map(sorted, members.values())))
        for (code, weight, size), lines in alone.items():
            found[((code, weight, 1),)] += size * lines
        return Design.of(keys, +found, weighted=self.weights is not None)


def _unweighted(
    keys: Sequence[Key | None], codes: Iterable[int], clusters: Sequence[int]
) -> Design[Key]:
    """The usual design, whose rows need only their codes. One system's seldom share a cluster."""
    if len(set(clusters)) == len(clusters):
        return Design(Counter(codes)).by(keys.__getitem__)
    members = _members(clusters, codes)
    alike = Counter[tuple[int, ...]](zip(members.pop(_NO_CLUSTER, ())))
    alike.update(map(tuple, map(sorted, members.values())))
    found = {tuple([(code, 1, 1) for code in own]): times for own, times in alike.items()}
    return Design.of(keys, found, weighted=False)


def _members(clusters: Iterable[int], entries: Iterable[Member]) -> dict[int, list[Member]]:
    members: dict[int, list[Member]] = defaultdict(list)
    # Several times quicker than a loop.
    deque(map(list.append, map(members.__getitem__, clusters), entries), maxlen=0)
    return members


def read_clusters(table: Table, at: int, *, counted: bool) -> Job["array[int] | None"]:
    """Each row's cluster. A blank cell has none. `counted` lines may each hold several rows."""
    numbers: dict[str, int] = defaultdict(count(_NO_CLUSTER + 1).__next__, {"": _NO_CLUSTER})
    clusters = array("I")
    for block in table.rows.blocks([at]):
        clusters.extend(map(numbers.__getitem__, id_keys(block.cells[0])))
        yield block.done
    named = len(clusters) - clusters.count(_NO_CLUSTER)
    return clusters if counted or named >= len(numbers) else None


def id_keys(cells: Sequence[str]) -> Sequence[str]:
    """Each cell's `id_key`. Most blocks have nothing that it would change."""
    joined = "".join(cells)
    is_plain = joined.isprintable() and not any(mark in joined for mark in " .'")
    return cells if is_plain else [*map(id_key, cells)]


def read_weights(table: Table, at: int, is_labelled: Callable[[int], bool]) -> Job[list[int]]:
    """Each row's weight. Only a row with no label may lack one, and then stands for no row."""
    weights: list[int] = []
    weight_of = cache(_weight)
    for block in table.rows.blocks([at]):
        for cell in block.cells[0]:
            weight = weight_of(cell)
            if weight is None or (not weight and is_labelled(len(weights))):
                has = f"the weight {quoted(cell)}" if cell.strip() else "a label and no weight"
                raise InputError(
                    f"{capitalised(table.rows.place(len(weights)))} has {has} under "
                    f"{quoted(table.columns[at].name)}. A weight is how many rows a sampled row "
                    "stands for: a number above 0 and up to a billion, such as 20 or 1.5."
                )
            weights.append(weight)
        yield block.done
    return weights


def _weight(cell: str) -> int | None:
    text, meaning = normalise(cell)
    value = 0.0 if not text or meaning in ("missing", "gap") else number(text)
    if value is None or not (value == 0 or _LIGHTEST <= value <= _HEAVIEST):
        return None
    # In two steps, since a float cannot hold every digit of the product.
    return int(value) * UNIT + round(value % 1 * UNIT)
