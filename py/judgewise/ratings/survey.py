"""Each row's cluster and sampling weight, and the Design of any rows that they give."""

from array import array
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import count, repeat
from typing import NamedTuple

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.base.labels import normalise, number
from judgewise.base.wording import capitalised, quoted
from judgewise.read.table import Table
from judgewise.shape.row_ids import id_key
from judgewise.stats.design import UNIT, Cluster, Design, Key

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

        entries = zip(codes, of_rows(self.weights, 1), of_rows(self.sizes, 1), strict=False)
        members: dict[int, list[tuple[int, int, int]]] = defaultdict(list)
        # Several times quicker than a loop.
        lists = map(members.__getitem__, of_rows(self.clusters, _NO_CLUSTER))
        deque(map(list.append, lists, entries), maxlen=0)
        alone = Counter(members.pop(_NO_CLUSTER, ()))
        clusters: Counter[Cluster] = Counter(map(tuple, map(sorted, members.values())))
        for (code, weight, size), lines in alone.items():
            clusters[((code, weight, 1),)] += size * lines
        return Design.of(keys, +clusters, weighted=self.weights is not None)


def read_clusters(table: Table, at: int, *, counted: bool) -> Job["array[int] | None"]:
    """Each row's cluster. A blank cell has none. `counted` lines may each hold several rows."""
    numbers: dict[str, int] = defaultdict(count(_NO_CLUSTER + 1).__next__, {"": _NO_CLUSTER})
    number_of = cache(lambda cell: numbers[id_key(cell)])
    clusters = array("I")
    for block in table.rows.blocks([at]):
        clusters.extend(map(number_of, block.cells[0]))
        yield block.done
    named = len(clusters) - clusters.count(_NO_CLUSTER)
    return clusters if counted or named >= len(numbers) else None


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
