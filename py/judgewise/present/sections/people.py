"""How well the people agree with one another, and how the judge stands beside them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Any

from judgewise.base.jobs import Job, in_steps
from judgewise.base.wording import counted, quoted
from judgewise.present.phrases import (
    UNWEIGHTED,
    decimal,
    kappa_chart,
    label_words,
    percent,
    point,
    range_of,
    share_chart,
)
from judgewise.present.view import Range, RowList, Section, grid, section
from judgewise.ratings.crowd import Given, given
from judgewise.ratings.pairing import Pairing, consensus
from judgewise.ratings.rating import Missing, Pattern, Rating, Ratings
from judgewise.results.population import Population
from judgewise.results.schema import AltTest, PairOfPeople, People
from judgewise.stats import people, scales
from judgewise.stats.counts import Counts
from judgewise.stats.kappa import kappa

DEFAULT_EPSILON = 0.15
_MOST_PAIRED = 10
_MOST_CHARTED = 50
_TIES = (
    "The chart leaves out rows on which the other people are tied, for person and judge alike, so "
    "its kappas run higher than alpha."
)
# Krippendorff's own marks for firm and for tentative conclusions.
_BANDS = ((0.8, "agree well"), (0.667, "agree fairly well"), (0.4, "often differ"))


def people_differ(pattern: Pattern) -> bool:
    return len(set(_unit(pattern.people))) > 1


def people_part(
    population: Population, check: int, criterion: str | None, *, picked: bool, blind: bool = False
) -> Job[tuple[People, Section]]:
    """The people's agreement and its section.

    `picked` is whether the rows were chosen by the judge's verdict. `blind` shows no judge.
    """
    ratings = population.check.ratings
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

    figures = [
        [f"Krippendorff's alpha ({result.alpha_level})", decimal(result.alpha)],
        [
            "Fleiss' kappa",
            decimal(result.fleiss)
            if result.fleiss is not None or result.alpha is None
            else "undefined: rows have unequal numbers of ratings",
        ],
        *([f"Kappa of {p.first} and {p.second}", decimal(p.kappa)] for p in result.pairs),
    ]
    items, standing = yield from _ceiling(ratings, ordinal=ordinal)
    measure = "quadratic kappa" if ordinal else "kappa"
    chart = kappa_chart(f"Each against the other people ({measure})", items, None)
    reference = (
        "A row's human grade is the median of the people's."
        if ordinal
        else "A row's human label is the people's majority"
        + (f"; {counted(result.ties, 'tie was', 'ties were')} left out." if result.ties else ".")
    )
    split: RowList = {
        "title": "Rows on which people differ",
        "count": sum(rows for unit, rows in real.items() if len(set(unit)) > 1),
        "hint": "Where people differ, the rubric is unclear to people too. Settle these first.",
        "query": {"kind": "split", "judge": check},
    }
    return result, section(
        f"people-{check}",
        f"The people{f', on {criterion}' if criterion else ''}",
        " ".join([_lead(result), *standing]),
        chart,
        grid("Agreement among the people", ["Figure", "Value"], figures),
        remarks=[
            reference if ratings.judges else "",
            _TIES if len(names) > 2 and not ordinal else "",
            UNWEIGHTED if picked and not population.weighted else "",
        ],
        lists=[split],
    )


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


def alt_test_part(
    population: Population, pairing: Pairing, epsilon: float
) -> Job[tuple[AltTest | None, Section]]:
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
    title = "Could it stand in for a person?"
    if own is None or lazy is None:
        lead = (
            "The alternative annotator test gives no result: it needs three people who each share "
            "30 independent rows with the judge and another person."
        )
        return None, section("alt-test", title, lead)

    always = quoted(label_words(pairing.label(lazy_label)))
    matched = round(own.winning_rate * own.people)
    how_many = {0: "any", own.people: "each"}.get(matched, str(matched))
    does = "does" if matched else "is not shown to do"
    wins = f"it {does} as well as {how_many} of the {own.people} people"
    if not own.passes:
        lead = f"No: {wins}, and the alternative annotator test asks for at least half."
    elif lazy.passes:
        lead = (
            f"The test cannot say. The judge passes, but so does a lazy judge that always says "
            f"{always}, so a pass means nothing on these rows. Label more of the rarer results."
        )
    else:
        lead = f"Yes, by the alternative annotator test: {wins}. A lazy judge does not pass."
    items = [
        range_of(
            name,
            point(test.winning_rate),
            f"{percent(test.winning_rate)}; advantage {decimal(test.advantage)}",
            marked=test is own,
        )
        for name, test in ((pairing.name, own), ("The lazy judge", lazy))
    ]
    remark = (
        f"Each person in turn is set aside, and they and the judge are scored against the rest. "
        f"The judge is allowed a margin of ε = {epsilon:g} for being cheaper. The advantage is the "
        "share of rows on which it does at least as well. Each column must be one person."
    )
    result = AltTest(
        winning_rate=own.winning_rate,
        advantage=own.advantage,
        passes=own.passes,
        lazy_passes=lazy.passes,
        lazy_winning_rate=lazy.winning_rate,
        lazy_advantage=lazy.advantage,
    )
    chart = share_chart("Winning rate", items, [{"at": 0.5, "label": "the pass mark, 50%"}])
    return result, section("alt-test", title, lead, chart, remarks=[remark])


def _lead(result: People) -> str:
    if result.alpha is None:
        return (
            "How well the people agree is undefined: no row has two ratings, or all ratings are "
            "the same."
        )
    band = next((words for least, words in _BANDS if result.alpha >= least), "hardly agree")
    return f"The {result.raters} people {band}: their alpha is {decimal(result.alpha)}."


def _ceiling(ratings: Ratings, *, ordinal: bool) -> Job[tuple[list[Range], list[str]]]:
    """Each person's kappa against the others, and each judge's in each person's place in turn."""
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
    ceiling = _mean(own)
    named = zip(ratings.people, own, strict=True)
    shown = named if len(own) <= _MOST_CHARTED else [("A person, on average", ceiling)]
    items = [range_of(name, point(value), decimal(value)) for name, value in shown]
    sentences: list[str] = []
    for name, table in zip(ratings.judges, tables[1:], strict=True):
        yield 1.0
        reached = _mean(kappas(table))
        items.append(range_of(f"{name} (judge)", point(reached), decimal(reached), marked=True))
        if reached is not None and ceiling is not None and len(sentences) < 3:
            sentences.append(f"{quoted(name)} reaches {decimal(reached, 2)}")
    if not sentences:
        return items, []
    return items, [
        f"Against the others a person reaches a kappa of {decimal(ceiling, 2)} on average, which "
        f"is a fair mark to hold a judge to; {', '.join(sentences)}."
    ]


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


def _rated(people: Sequence[Rating]) -> Given:
    return tuple([one for one in given(people) if not isinstance(one[1], Missing)])


def _unit(people: Sequence[Rating]) -> tuple[Any, ...]:
    """A row's ratings, whoever gave them."""
    return tuple(sorted([said for _, said in _rated(people)], key=str))


@lru_cache(4096)
def _others(unit: tuple[Rating, ...]) -> dict[Rating, Rating]:
    """For each rating in a row, what the rest say once one person who gave it is set aside."""
    places = {said: at for at, said in enumerate(unit)}
    return {said: consensus(unit[:at] + unit[at + 1 :]) for said, at in places.items()}
