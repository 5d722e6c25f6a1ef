"""How well the people agree with one another, and how the judge stands beside them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple

from judgewise.base.jobs import Job, in_steps
from judgewise.ratings.analysis import Check
from judgewise.ratings.crowd import SparseRatings, given
from judgewise.ratings.pairing import Pairing, consensus
from judgewise.ratings.rating import Missing, Pattern, Rating, Ratings
from judgewise.recipe.choices import Settings
from judgewise.results.population import Population
from judgewise.results.schema.analyses import AltTest, PairOfPeople, People
from judgewise.stats import people, scales
from judgewise.stats.counts import Counts
from judgewise.stats.kappa import kappa

DEFAULT_EPSILON = 0.15
_MOST_PAIRED = 10


class Ceiling(NamedTuple):
    """Each person's kappa against the others, and each judge's in each person's place in turn."""

    people: list[tuple[str, float | None]]
    mean: float | None
    judges: list[tuple[str, float | None]]


class PeopleResult(NamedTuple):
    people: People
    criterion: str | None
    ceiling: Ceiling
    rows_differing: int
    # The rows were picked by the judge's verdict, and could not be weighted back.
    unweighted: bool


class AltTestResult(NamedTuple):
    # None where too few people share enough rows.
    test: AltTest | None
    people: int
    lazy_label: str
    epsilon: float


def people_result(check: Check, choices: Settings, *, blind: bool = False) -> Job[PeopleResult]:
    """`blind` leaves the judges out."""
    population, ratings = Population(check, choices), check.ratings
    ratings = ratings._replace(judges=[]) if blind else ratings
    by_people, units = yield from _units(ratings)
    real = units
    if population.weighted:
        rated = population.by(lambda pattern: pattern if _rated(pattern.people) else None)
        ratings = ratings._replace(rows=+Counter(rated.totals), surveyed=None)
        by_people, units = yield from _units(ratings)
    ordinal = any(isinstance(value, float) for unit in units for value in unit)
    names = ratings.people
    result = People(
        raters=len(names),
        ties=sum(rows for unit, rows in real.items() if consensus(unit) == Missing("tie")),
        alpha=people.ordinal_alpha(units) if ordinal else people.nominal_alpha(units),
        fleiss=people.fleiss_kappa(units),
        alpha_level="ordinal" if ordinal else "nominal",
        pairs=[
            PairOfPeople(
                first=names[a],
                second=names[b],
                kappa=_kappa(((g[a], g[b], rows) for g, rows in by_people.items()), ordinal=False),
            )
            for a, b in combinations(range(len(names) if len(names) <= _MOST_PAIRED else 0), 2)
        ],
    )
    ceiling = yield from _ceiling(ratings, ordinal=ordinal)
    differing = sum(rows for unit, rows in real.items() if len(set(unit)) > 1)
    unweighted = choices.get("sample") == "by-judge" and not population.weighted
    return PeopleResult(result, check.criterion.name, ceiling, differing, unweighted)


def alt_test(population: Population, pairing: Pairing, epsilon: float) -> Job[AltTestResult]:
    references: Counter[str | float] = Counter()
    pairs = population.by(pairing.compared).totals if population.weighted else pairing.pairs
    for (human, _), count in pairs.items():
        references[human] += count
    lazy_label = min(references, key=lambda label: (-references[label], str(label)), default="")

    def rated(pattern: Pattern) -> tuple[tuple[Any, ...], Any] | None:
        verdict, said = pattern.judges[pairing.judge], _rated(pattern.people)
        counts = said and not isinstance(verdict, Missing) and not pattern.edit.quoted
        return (said, verdict) if counts else None

    rows = population.by(rated)
    lazy_rows = rows.by(lambda row: (row[0], lazy_label))
    score: Any = people.closeness if pairing.kind == "scale" else people.share_alike
    yield 0.3
    own = people.alternative_annotator_test(rows, score, epsilon)
    yield 0.6
    lazy = people.alternative_annotator_test(lazy_rows, score, epsilon)
    label = pairing.label(lazy_label)
    if own is None or lazy is None:
        return AltTestResult(None, 0, label, epsilon)
    result = AltTest(
        winning_rate=own.winning_rate,
        advantage=own.advantage,
        passes=own.passes,
        lazy_passes=lazy.passes,
        lazy_winning_rate=lazy.winning_rate,
        lazy_advantage=lazy.advantage,
    )
    return AltTestResult(result, own.people, label, epsilon)


def _units(ratings: Ratings) -> Job[tuple[Counter[Sequence[Rating]], Counter[tuple[Any, ...]]]]:
    """The rows by each person's rating, and by their ratings whoever gave them."""
    by_people: Counter[Sequence[Rating]] = Counter()
    for pattern, rows in ratings.rows.items():
        by_people[pattern.people] += rows
    units: Counter[tuple[Any, ...]] = Counter()
    found = yield from in_steps(_unit, [*by_people])
    for unit, rows in zip(found, by_people.values(), strict=True):
        units[unit] += rows
    return by_people, units


def _ceiling(ratings: Ratings, *, ordinal: bool) -> Job[Ceiling]:
    # For the people, then each judge: by who is set aside, the others' label and the rival's.
    tables: list[Counter[tuple[int, Rating, Rating]]] = [Counter() for _ in (0, *ratings.judges)]

    def count(line: tuple[Pattern, int]) -> None:
        (pattern, rows), said = line, _rated(line[0].people)
        others = _others(_unit(pattern.people))
        for person, own in said:
            for table, rival in zip(tables, (own, *pattern.judges), strict=False):
                table[person, others[own], rival] += rows

    def kappas(table: Counter[tuple[int, Rating, Rating]]) -> list[float | None]:
        pairs: list[list[tuple[Rating, Rating, int]]] = [[] for _ in ratings.people]
        for (person, theirs, rival), rows in table.items():
            pairs[person].append((theirs, rival, rows))
        return [_kappa(own, ordinal=ordinal) for own in pairs]

    yield from in_steps(count, [*ratings.rows.items()])
    own = kappas(tables[0])
    judges = []
    for name, table in zip(ratings.judges, tables[1:], strict=True):
        yield 1.0
        judges.append((name, _mean(kappas(table))))
    return Ceiling([*zip(ratings.people, own, strict=True)], _mean(own), judges)


def _kappa(pairs: Iterable[tuple[Rating, Rating, int]], *, ordinal: bool) -> float | None:
    cells: Counter[tuple[Any, Any]] = Counter()
    for first, second, rows in pairs:
        if not isinstance(first, Missing) and not isinstance(second, Missing):
            cells[first, second] += rows
    labels = list({label for cell in cells for label in cell})
    if ordinal:
        graded = all(isinstance(label, float) for label in labels)
        return scales.weighted_kappa(scales.GradeTable(cells), 2) if graded else None
    value = kappa(Counts(labels, cells))
    return None if value is None else float(value)


def _mean(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return sum(known) / len(known) if known else None


def _rated(people: Sequence[Rating]) -> SparseRatings:
    return tuple([one for one in given(people) if not isinstance(one[1], Missing)])


def _unit(people: Sequence[Rating]) -> tuple[Any, ...]:
    """A row's ratings, whoever gave them."""
    return tuple(sorted([said for _, said in _rated(people)], key=str))


@lru_cache(4096)
def _others(unit: tuple[Rating, ...]) -> dict[Rating, Rating]:
    """For each rating in a row, what the rest say once one person who gave it is set aside."""
    places = {said: at for at, said in enumerate(unit)}
    return {said: consensus(unit[:at] + unit[at + 1 :]) for said, at in places.items()}
