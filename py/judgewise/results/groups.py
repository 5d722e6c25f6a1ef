"""The figures by group, and which of their differences are real."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from judgewise.base.labels import FAIL, PASS
from judgewise.ratings.pairing import Pairing
from judgewise.results.figures import Evidence
from judgewise.results.population import Population
from judgewise.results.schema.analyses import Group
from judgewise.results.schema.figures import Figure
from judgewise.stats.counts import Cell, Counts, Share, agreement, recall
from judgewise.stats.design import Design
from judgewise.stats.posterior import DRAWS, FEWEST_DRAWS
from judgewise.stats.scales import GradeTable, weighted_kappa
from judgewise.stats.significance import LEVEL, holm, mean_and_error, two_groups, two_means

Value = TypeVar("Value")

SMALL_GROUP = 10

GroupMeasure: TypeAlias = Literal["failures_caught", "passes_confirmed", "agreement"]

PASS_FAIL: tuple[GroupMeasure, ...] = ("failures_caught", "passes_confirmed")
_SHARES: dict[GroupMeasure, Callable[[Counts], Share]] = {
    "failures_caught": partial(recall, label=FAIL),
    "passes_confirmed": partial(recall, label=PASS),
    "agreement": agreement,
}


class Contrast(NamedTuple):
    """A group beside the rest."""

    name: str
    measure: GroupMeasure
    own: Share
    rest: Share


class Lean(NamedTuple):
    """On a scale, the judge's mean grade less the person's, in a group and in the rest."""

    name: str
    own: float
    rest: float


class Unevenness(NamedTuple):
    tested: bool
    # The contrasts and the leans that are more than chance would give.
    real: list[Contrast]
    leans: Sequence[Lean] = ()

    @property
    def groups(self) -> set[str]:
        """Those that stand out."""
        return {one.name for one in self.real} | {one.name for one in self.leans}


class GroupResult(NamedTuple):
    group: Group
    # Quadratic on a scale.
    kappa: float | None
    counted: dict[GroupMeasure, Share]
    weighted: dict[GroupMeasure, Share]


class Grouped(NamedTuple):
    groups: list[GroupResult]
    overall: dict[GroupMeasure, Share]
    unevenness: Unevenness
    weighted: bool
    on_scale: bool


def unevenness(
    rows: Design[tuple[str, Cell]],
    measures: Sequence[GroupMeasure],
    names: Sequence[str],
    gaps: Design[tuple[str, float]] | None = None,
) -> Unevenness:
    """The groups that differ from the rest, by Fisher's exact test with Holm's correction.

    `gaps` has each row's group and the judge's grade less the person's, for Welch's test too.
    """
    sizes = rows.by(lambda row: row[0]).rows
    large = [name for name in names if sizes.get(name, 0) >= SMALL_GROUP]
    hits = {measure: _hits(rows, measure) for measure in measures}
    tests, p_values = [], []
    for name, measure in product(large, measures):
        sides = hits[measure].by(partial(_beside_the_rest, name))
        totals = Counter(sides.totals)
        own, rest = (
            Share(totals[side, True], totals[side, True] + totals[side, False])
            for side in (True, False)
        )
        if own.of and rest.of:
            tests.append(Contrast(name, measure, own, rest))
            p_values.append(two_groups(sides))
    leans = [*_leans(gaps, large)] if gaps else []
    adjusted = holm([*p_values, *(p for _, p in leans)])
    real = [test for test, p in zip(tests, adjusted, strict=False) if p < LEVEL]
    leaning = [one for (one, _), p in zip(leans, adjusted[len(tests) :], strict=True) if p < LEVEL]
    return Unevenness(bool(tests), real, leaning)


def _leans(gaps: Design[tuple[str, float]], names: Sequence[str]) -> Iterator[tuple[Lean, float]]:
    for name in names:
        sides = gaps.by(partial(_beside_the_rest, name)).split(lambda row: [row])
        if False in sides and sum(sides[False].rows.values()) >= SMALL_GROUP:
            own, rest = sides[True], sides[False]
            yield Lean(name, _mean(own), _mean(rest)), two_means(own, rest)


def _mean(values: Design[float]) -> float:
    return mean_and_error(values)[0]


def _hits(rows: Design[tuple[str, Cell]], measure: GroupMeasure) -> Design[tuple[str, bool]]:
    """The rows that a measure counts, by their group and whether the judge got them right."""

    def hit(row: tuple[str, Cell]) -> tuple[str, bool] | None:
        share = _SHARES[measure](Counts(row[1][:1], {row[1]: 1}))
        return (row[0], bool(share.part)) if share.of else None

    return rows.by(hit)


def _beside_the_rest(name: str, row: tuple[str, Value]) -> tuple[bool, Value]:
    return row[0] == name, row[1]


def grouped(population: Population, pairing: Pairing) -> Grouped:
    names = population.check.cells.groups
    pairs = population.by(lambda p: (p.group, pair) if (pair := pairing.compared(p)) else None)
    rows = pairs.by(lambda row: (row[0], (pairing.label(row[1][0]), pairing.label(row[1][1]))))
    members = rows.split(lambda row: [row])
    tables = {name: pairing.table(members[name]) for name in names if name in members}
    measures = PASS_FAIL if pairing.kind == "pass-fail" else ("agreement",)
    on_scale, gaps = pairing.kind == "scale", pairs.by(_gap)
    uneven, own_gaps = (
        unevenness(rows, measures, names, gaps if on_scale else None),
        gaps.split(lambda row: [row]),
    )
    grades = pairs.split(lambda row: [row]) if on_scale else {}

    def shares(counts: Counts) -> dict[GroupMeasure, Share]:
        return {measure: _SHARES[measure](counts) for measure in measures}

    draws = max(FEWEST_DRAWS, min(DRAWS, 3 * DRAWS // (len(tables) or 1)))
    groups = []
    for name, counts in tables.items():
        evidence = Evidence(counts, draws=draws)
        kappa = evidence.kappa
        group = Group(
            name=name,
            compared=int(counts.total),
            agreement=evidence.agreement,
            kappa=Figure(value=kappa.value, low=kappa.low, high=kappa.high, why=kappa.why),
            failures_caught=evidence.failures_caught,
            passes_confirmed=evidence.passes_confirmed,
            stands_out=name in uneven.groups,
            mean_difference=_mean(own_gaps[name]) if name in own_gaps else None,
        )
        value = _quadratic(grades[name]) if on_scale else kappa.value
        groups.append(GroupResult(group, value, shares(counts), shares(counts.weighted)))
    overall = shares(pairing.table(rows.by(lambda row: row[1])).weighted)
    return Grouped(groups, overall, uneven, rows.weighted, on_scale)


def _gap(row: tuple[str, tuple[str | float, str | float]]) -> tuple[str, float] | None:
    name, (human, verdict) = row
    graded = isinstance(human, float) and isinstance(verdict, float)
    return (name, float(verdict) - float(human)) if graded else None


def _quadratic(pairs: Design[tuple[str | float, str | float]]) -> float | None:
    grades = {
        (human, verdict): rows
        for (human, verdict), rows in pairs.totals.items()
        if isinstance(human, float) and isinstance(verdict, float) and rows
    }
    return weighted_kappa(GradeTable(grades), 2)
