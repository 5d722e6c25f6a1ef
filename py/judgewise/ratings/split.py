"""Which rows are test rows, and the ratings of one side without the other's."""

import zlib
from array import array
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import repeat
from operator import add, mul
from typing import Literal, NamedTuple, TypeAlias, TypedDict

from judgewise.base.caching import cached_by_first
from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.base.wording import capitalised, quoted
from judgewise.load.plan import Plan
from judgewise.propose.descriptive import input_candidates, shared_input
from judgewise.ratings.crowd import by_person, given
from judgewise.ratings.meanings import Meanings
from judgewise.ratings.rating import Pattern
from judgewise.ratings.survey import read_clusters
from judgewise.ratings.thresholds import Cutter
from judgewise.shape.profiles import Profile
from judgewise.shape.row_ids import RowIds, first_key

SplitPart: TypeAlias = Literal["dev", "test", "train"]

# Each row's part is kept as one byte: its place in PARTS.
PARTS: Sequence[SplitPart] = ("dev", "test", "train")
DEV, TEST, TRAIN = range(3)
SPELLINGS = {
    **dict.fromkeys(("dev", "development", "val", "valid", "validation", ""), DEV),
    **dict.fromkeys(("test", "testing", "holdout"), TEST),
    **dict.fromkeys(("train", "training"), TRAIN),
}


class Lock(TypedDict):
    """A test set that was drawn on the page."""

    seed: int
    share: float
    # The column that names each row's input, where inputs repeat.
    input: str | None
    # Row ids. Any other row goes with its input's rows, or else by `falls_in_test`.
    test: list[str]
    dev: list[str]
    # How many labelled rows had been looked at, and so could not be drawn.
    seen: int
    # The ids of the judges whose test figures have been shown.
    scored: list[str]


class SplitLists(TypedDict):
    """A Lock's lists."""

    test: list[str]
    dev: list[str]


class SplitLeak(NamedTuple):
    """The rows marked as test that have the same cell in a column as a row outside the test set."""

    column: str
    rows: int
    # Each row's part, once those are development rows.
    parts: bytes


def falls_in_test(key: str, seed: int, share: float) -> bool:
    # Stored locks rely on this, so it can never change. The product spreads keys that count up.
    mixed = zlib.crc32(f"{seed}:{key}".encode(errors="replace")) * 2_654_435_761 % 2**32
    return mixed < share * 2**32


def parts_of(plan: Plan, ids: RowIds, lock: Lock | None, total: int) -> Job[bytes]:
    """Each row's place in PARTS. Empty where there is no test set."""
    if plan.split:
        return (yield from _by_column(plan, plan.split))
    return (yield from _by_lock(plan, ids, lock, total)) if lock and lock["share"] else b""


def _by_column(plan: Plan, column: Profile) -> Job[bytes]:
    rows, parts = plan.dataset.table.rows, bytearray()
    for block in rows.blocks([column.at]):
        cells = block.cells[0]
        meant = {cell: SPELLINGS.get(cell.strip().casefold(), -1) for cell in dict.fromkeys(cells)}
        if stray := next((cell for cell in meant if meant[cell] < 0), None):
            raise InputError(
                f"{capitalised(rows.place(len(parts) + cells.index(stray)))} has {quoted(stray)} "
                f"under {quoted(column.name)}. To split the rows, each must say train, dev or test."
            )
        parts.extend(map(meant.__getitem__, cells))
        yield block.done
    if TEST not in parts:
        raise InputError(
            f"No row says test under {quoted(column.name)}, so there is no test set. "
            "Mark some rows as test, or check the judge without a split."
        )
    return bytes(parts)


def _by_lock(plan: Plan, ids: RowIds, lock: Lock, total: int) -> Job[bytes]:
    """Each row's part. A row that is listed never changes sides, and its input's rows follow it."""
    named = [column for column in plan.dataset.columns if column.name == lock["input"]]
    shared = next(iter(named), plan.id)
    keys = yield from input_keys(plan, shared, total)
    listed: dict[int, int] = {}
    by_input: dict[str, int] = {}
    for part, row_ids in ((TEST, lock["test"]), (DEV, lock["dev"])):
        listed |= dict.fromkeys((yield from ids.rows(row_ids, total)).values(), part)
        if shared == plan.id:
            # Reshaping gives rows other ids, and those still begin with their record's.
            by_input |= dict.fromkeys(map(first_key, row_ids), part)
    by_input |= {keys[row]: part for row, part in listed.items()}

    def part_of(row: int) -> int:
        part = listed.get(row, by_input.get(keys[row]))
        return falls_in_test(keys[row], lock["seed"], lock["share"]) if part is None else part

    return bytes(map(part_of, range(total)))


def sides_kept(
    plan: Plan,
    ids: RowIds,
    total: int,
    lock: Lock,
    moved: Mapping[str, str],
    was_test: Mapping[str, bool],
) -> Job[SplitLists]:
    """The lock's lists for rows that were read anew, so that none changes sides.

    `moved` holds each old row's new id, and `was_test` its side. A row that is gone stays listed.
    """
    # A gone row's record number may name another row now, even one that has an id of its own.
    unmoved = [row for row in lock["test"] + lock["dev"] if row not in moved]
    taken = yield from ids.rows(unmoved, total)
    occupied = {*(yield from ids.rows(moved.values(), total)).values()}

    def renamed(listed: Sequence[str]) -> list[str]:
        return [
            moved.get(row, row) for row in listed if row in moved or taken.get(row) not in occupied
        ]

    sides: SplitLists = {"test": renamed(lock["test"]), "dev": renamed(lock["dev"])}
    parts = yield from _by_lock(plan, ids, {**lock, **sides}, total)
    wanted = {new: was_test[old] for old, new in moved.items() if old in was_test}
    rows = yield from ids.rows(wanted, total)
    if all((parts[index] == TEST) == wanted[row] for row, index in rows.items()):
        return sides
    # Rows that went by a key which has changed must now be listed.
    listed = dict.fromkeys(sides["test"], True) | dict.fromkeys(sides["dev"], False) | wanted
    return {
        "test": [row for row, is_test in listed.items() if is_test],
        "dev": [row for row, is_test in listed.items() if not is_test],
    }


def shared_column(plan: Plan) -> Job[Profile | None]:
    """The column that names each row's input, where inputs repeat."""
    if plan.cluster and (
        yield from read_clusters(plan.dataset.table, plan.cluster.at, counted=False)
    ):
        return plan.cluster
    candidates = input_candidates(plan)
    cells: list[list[str]] = [[] for _ in candidates]
    for block in plan.dataset.table.rows.blocks([c.at for c in candidates]) if candidates else ():
        for own, more in zip(cells, block.cells, strict=True):
            own += more
        yield block.done
    place = shared_input(candidates, cells)
    return None if place is None else candidates[place]


def overlap(plan: Plan, parts: bytes) -> Job[SplitLeak | None]:
    """The test rows whose input is also on the other side. Only a column's split can have any."""
    shared = (yield from shared_column(plan)) if plan.split else None
    if shared is None:
        return None
    keys = yield from input_keys(plan, shared, len(parts))
    tuned_on = {key for key, part in zip(keys, parts, strict=True) if part != TEST}
    kept = bytes(
        DEV if part == TEST and key in tuned_on else part
        for key, part in zip(keys, parts, strict=True)
    )
    if TEST not in kept:
        raise InputError(
            f"No test row is left: each has the same {quoted(shared.name)} as a row outside the "
            "test set, and a judge looks better on an input that it was tuned on. Put all the "
            "rows of one input in the same part."
        )
    rows = parts.count(TEST) - kept.count(TEST)
    return SplitLeak(shared.name, rows, kept) if rows else None


def input_keys(plan: Plan, shared: Profile | None, total: int) -> Job[list[str]]:
    """For each row, what names its input: the shared column, its id, or else its number."""
    columns = [column.at for column in (shared, plan.id) if column]
    keys: list[str] = []
    for block in plan.dataset.table.rows.blocks(columns) if columns else ():
        keys += (cells[0].strip() or cells[-1].strip() for cells in zip(*block.cells, strict=True))
        yield block.done
    return [key or f"#{row}" for row, key in enumerate(keys or repeat("", total))]


@cached_by_first
def one_side(meanings: Meanings, parts: bytes, test: bool) -> Cutter:
    """The test rows' ratings, or the others'. Any other row has a pattern that counts 0."""
    tally, codes_known = meanings.tally, len(meanings.patterns)
    elsewhere = parts.translate(bytes((part == TEST) != test for part in range(256)))
    codes = array("I", map(add, tally.codes, map(mul, elsewhere, repeat(codes_known))))
    counted = Counter(codes) if tally.weights is None else _weighted(codes, tally.weights)
    counts = [counted[code] for code in range(codes_known)] + [0] * codes_known
    patterns = list(_as_dealt(meanings)) if test else meanings.patterns
    rows: Counter[Pattern] = Counter()
    for pattern, count in zip(patterns, counts, strict=False):
        rows[pattern] += count
    tally = tally._replace(patterns=tally.patterns * 2, counts=counts, codes=codes)
    ratings = meanings.ratings._replace(rows=+rows, surveyed=tally.design(patterns * 2))
    return Cutter(replace(meanings, tally=tally, patterns=patterns * 2, ratings=ratings))


def _weighted(codes: Sequence[int], weights: Sequence[int]) -> Counter[int]:
    counted: Counter[int] = Counter()
    for code, weight in zip(codes, weights, strict=True):
        counted[code] += weight
    return counted


def _as_dealt(meanings: Meanings) -> Iterator[Pattern]:
    """The patterns without corrections or labels of picked rows, which lean towards the judge."""
    in_file = [person.rater.author is None for person in meanings.people]
    for pattern in meanings.patterns:
        people, edit = pattern.people, pattern.edit._replace(correction=None)
        if edit.picked:
            people = by_person(len(people), tuple(one for one in given(people) if in_file[one[0]]))
            edit = edit._replace(label=None, settled=None)
        yield pattern._replace(people=people, edit=edit)
