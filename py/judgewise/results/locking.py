"""Drawing a test set: a seeded share of the inputs that nobody has looked at, by label."""

from collections import Counter
from collections.abc import Collection
from math import ceil
from random import Random
from typing import NamedTuple

from judgewise.base.jobs import Job
from judgewise.base.labels import FAIL, PASS
from judgewise.ratings.analysis import Analysis, Check
from judgewise.ratings.pairing import first_label
from judgewise.ratings.rating import Missing, Rating
from judgewise.ratings.split import TEST, Lock, falls_in_test, input_keys, parts_of, shared_column
from judgewise.stats.bar import ADVISED_FAILURES, FEWEST_ROWS
from judgewise.stats.counts import Counts

# Past this many labelled inputs chance alone balances the labels, and no list of them is stored.
_MOST_LISTED = 5_000


class Drawn(NamedTuple):
    lock: Lock
    # The labels of the test rows, and of all rows.
    test: Counter[Rating]
    everything: Counter[Rating]
    # How many more labels would bring the test set up to size.
    lacking: int
    clustered: bool
    pass_fail: bool


def draw_test_set(
    analysis: Analysis,
    seen_ids: Collection[str],
    share: float,
    seed: int,
    former: Lock | None = None,
) -> Job[Drawn]:
    """A test set, which is not yet locked. `seen_ids` were reviewed or quoted.

    A `former` test set of this share comes back, less the rows that have been seen since.
    """
    checks, total = analysis.every_check, len(analysis.checks[0].tally.codes)
    shared = yield from shared_column(analysis.plan)
    keys = yield from input_keys(analysis.plan, shared, total)
    seen_rows = {*(yield from analysis.ids.rows(seen_ids, total)).values()}
    for check in checks:
        seen_rows.update(
            check.rows_where(lambda p: p.edit.correction or p.edit.quoted or p.edit.picked)
        )
    seen = {keys[row] for row in seen_rows}
    # The criterion with the fewest failures is balanced first, and says how large the set must be.
    by_check = sorted(
        ((check, _labels(check)) for check in checks), key=lambda own: _rarity(own[1])
    )
    (check, labels), labelled = by_check[0], {row for _, own in by_check for row in own}
    unseen: dict[str, list[tuple[str, ...]]] = {}
    for row in sorted(labelled):
        if keys[row] not in seen:
            unseen.setdefault(keys[row], []).append(tuple(str(own.get(row)) for _, own in by_check))

    few = len(unseen) <= _MOST_LISTED
    drawn = _by_label(unseen, share, seed) if few else _by_chance(unseen, share, seed)
    listed = {*seen_rows, *(labelled if few else ())}
    if former and former["share"] == share:
        parts = yield from parts_of(analysis.plan, analysis.ids, former, total)
        drawn = {key for key, part in zip(keys, parts, strict=True) if part == TEST} - seen
        rows = yield from analysis.ids.rows(former["test"] + former["dev"], total)
        listed, seed = {*listed, *rows.values()}, former["seed"]
    lock: Lock = {
        "seed": seed,
        "share": share,
        "input": shared.name if shared else None,
        "test": [],
        "dev": [],
        "seen": sum(keys[row] in seen for row in labelled),
        "scored": [],
    }
    for row in sorted(listed):
        (lock["test"] if keys[row] in drawn else lock["dev"]).append(analysis.ids.of(row))
    test = Counter(label for row, label in labels.items() if keys[row] in drawn)
    everything = Counter(labels.values())
    counts = check.pairings[0].counts if check.pairings else Counts((), {})
    pass_fail = bool(everything) and everything.keys() <= {PASS, FAIL}
    lacking = _lacking(test, everything, share, counts, pass_fail=pass_fail)
    return Drawn(lock, test, everything, lacking, counts.design.clustered, pass_fail)


def _labels(check: Check) -> dict[int, Rating]:
    rows = check.rows_where(lambda pattern: not isinstance(first_label(pattern), Missing))
    return {row: first_label(check.pattern(row)) for row in rows}


def _rarity(labels: dict[int, Rating]) -> tuple[bool, bool, int]:
    failures = [*labels.values()].count(FAIL)
    return not labels, not failures, failures


def _by_label(inputs: dict[str, list[tuple[str, ...]]], share: float, seed: int) -> set[str]:
    """The test inputs, taken at even steps from a line-up by label, shuffled within each label."""
    order, random = sorted(inputs), Random(seed)
    random.shuffle(order)
    order.sort(key=lambda key: sorted(inputs[key]))
    start = random.random()
    steps = [int(start + share * at) for at in range(len(order) + 1)]
    return {key for at, key in enumerate(order) if steps[at + 1] > steps[at]}


def _by_chance(inputs: Collection[str], share: float, seed: int) -> set[str]:
    return {key for key in inputs if falls_in_test(key, seed, share)}


def _lacking(
    test: Counter[Rating],
    everything: Counter[Rating],
    share: float,
    counts: Counts,
    *,
    pass_fail: bool,
) -> int:
    """How many more labels would bring the test set up to size, if failures stay as common.

    `counts` are the compared rows, whose clusters say how many rows are worth an independent one.
    """
    more = (FEWEST_ROWS * counts.design.effect - test.total()) / share
    if pass_fail:
        failure_rate = (everything[FAIL] or 0.5) / everything.total()
        more = max(
            more, (ADVISED_FAILURES * counts.effect(FAIL) - test[FAIL]) / share / failure_rate
        )
    return max(0, ceil(round(more, 6)))
