"""The figures by group, with only real differences marked."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from judgewise.base.labels import FAIL, PASS
from judgewise.base.wording import listed, quoted
from judgewise.present.phrases import decimal, out_of, percent, range_of, share_chart
from judgewise.present.view import Chart, JudgeView, Section, grid, section
from judgewise.ratings.pairing import Pairing
from judgewise.results.figures import Evidence
from judgewise.results.population import Population
from judgewise.results.schema import Figure, Group, Judge
from judgewise.stats.counts import Cell, Counts, Share, agreement, recall
from judgewise.stats.design import Design
from judgewise.stats.posterior import DRAWS, FEWEST_DRAWS
from judgewise.stats.scales import GradeTable, weighted_kappa
from judgewise.stats.significance import LEVEL, holm, two_groups

SMALL_GROUP = 10
_MOST_FINDINGS = 4

_Measure = Callable[[Counts], Share]
PASS_FAIL: dict[str, _Measure] = {
    "Failures caught": partial(recall, label=FAIL),
    "Passes confirmed": partial(recall, label=PASS),
}


class Unevenness(NamedTuple):
    # By a group's name and a measure's: the group's own share, and that of the rest.
    tests: dict[tuple[str, str], tuple[Share, Share]]
    # Those that differ by more than chance would give.
    real: list[tuple[str, str]]

    @property
    def findings(self) -> list[str]:
        said = [
            f"in {quoted(name)}, {title.lower()} is {percent(own.value)} against "
            f"{percent(rest.value)} elsewhere"
            for name, title in self.real[:_MOST_FINDINGS]
            for own, rest in [self.tests[name, title]]
        ]
        more = len(self.real) - len(said)
        return [*said, f"and {more} more"] if more else said


def unevenness(
    rows: Design[tuple[str, Cell]], measures: Mapping[str, _Measure], names: Sequence[str]
) -> Unevenness:
    """The groups that differ from the rest, by Fisher's exact test with Holm's correction."""
    sizes = rows.by(lambda row: row[0]).rows
    hits = {title: _hits(rows, measure) for title, measure in measures.items()}
    tests, p_values = {}, []
    for name, title in product(
        [name for name in names if sizes.get(name, 0) >= SMALL_GROUP], measures
    ):
        sides = hits[title].by(partial(_beside_the_rest, name))
        totals = Counter(sides.totals)
        own, rest = (
            Share(totals[side, True], totals[side, True] + totals[side, False])
            for side in (True, False)
        )
        if own.of and rest.of:
            tests[name, title] = own, rest
            p_values.append(two_groups(sides))
    real = [key for key, p in zip(tests, holm(p_values), strict=True) if p < LEVEL]
    return Unevenness(tests, real)


def _hits(rows: Design[tuple[str, Cell]], measure: _Measure) -> Design[tuple[str, bool]]:
    """The rows that a measure counts, by their group and whether the judge got them right."""

    def hit(row: tuple[str, Cell]) -> tuple[str, bool] | None:
        share = measure(Counts(row[1][:1], {row[1]: 1}))
        return (row[0], bool(share.part)) if share.of else None

    return rows.by(hit)


def _beside_the_rest(name: str, row: tuple[str, bool]) -> tuple[bool, bool]:
    return row[0] == name, row[1]


def groups_part(
    population: Population, pairing: Pairing, names: Sequence[str], by: str, whose: str
) -> tuple[list[Group], Section]:
    """The figures by group. `whose` names the judge, where there are several."""
    pairs = population.by(lambda p: (p.group, pair) if (pair := pairing.compared(p)) else None)
    rows = pairs.by(lambda row: (row[0], (pairing.label(row[1][0]), pairing.label(row[1][1]))))
    members = rows.split(lambda row: [row])
    tables = {name: pairing.table(members[name]) for name in names if name in members}
    measures = PASS_FAIL if pairing.kind == "pass-fail" else {"Agreement": agreement}

    tests, real = uneven = unevenness(rows, measures, names)

    draws = max(FEWEST_DRAWS, min(DRAWS, 3 * DRAWS // (len(tables) or 1)))
    groups = []
    for name, counts in tables.items():
        evidence = Evidence(counts, draws=draws)
        kappa = evidence.kappa
        groups.append(
            Group(
                name=name,
                compared=int(counts.total),
                agreement=evidence.agreement,
                kappa=Figure(value=kappa.value, low=kappa.low, high=kappa.high, why=kappa.why),
                failures_caught=evidence.failures_caught,
                passes_confirmed=evidence.passes_confirmed,
                stands_out=any(name == group for group, _ in real),
            )
        )

    charts: list[Chart] = []
    for title, measure in measures.items():
        items = []
        for group in groups:
            figure: Figure = getattr(group, title.lower().replace(" ", "_"))
            share, marked = measure(tables[group.name]), (group.name, title) in real
            value = percent(measure(tables[group.name].weighted).value)
            count = out_of(share) + " labelled, then weighted" * rows.weighted
            text = f"{value}, {count}" if share.of else "no such rows"
            items.append(
                range_of(group.name, figure, text + "; stands out" * marked, marked=marked)
            )
        overall = measure(pairing.table(rows.by(lambda row: row[1])).weighted).value or 0
        line = f"all rows, {percent(overall)}"
        charts.append(share_chart(title, items, [{"at": float(overall), "label": line}]))
    on_scale = pairing.kind == "scale"
    grades = pairs.split(lambda row: [row]) if on_scale else {}
    kappas = {g.name: _quadratic(grades[g.name]) if on_scale else g.kappa.value for g in groups}
    rows_of = [
        [g.name, f"{g.compared:,}", percent(g.agreement.value), decimal(kappas[g.name])]
        for g in groups
    ]
    charts.append(
        grid(
            "All groups",
            ["Group", "Rows", "Agreement", "Quadratic kappa" if on_scale else "Kappa"],
            rows_of,
        )
    )
    lead = (
        f"Some differences are real: {'; '.join(uneven.findings)}."
        if real
        else "No group differs from the rest by more than chance would give."
        if tests
        else f"No group can be tested: that needs {SMALL_GROUP} rows, and a second group."
    )
    lead = f"For {quoted(whose)}, {lead[0].lower()}{lead[1:]}" if whose else lead
    remarks = [
        f"Each group is tested against the rest with Fisher's exact test and Holm's correction. "
        f"Groups of under {SMALL_GROUP} rows are not tested.",
    ]
    return groups, section("groups", f"By {by}", lead, *charts, remarks=remarks)


def uneven_elsewhere(views: Sequence[JudgeView], judges: Sequence[Judge]) -> None:
    """Add a remark to a judge whose groups are even, where another judge's are not."""
    uneven = [
        v for v, j in zip(views, judges, strict=True) if any(g.stands_out for g in j.groups or ())
    ]
    names = listed([quoted(view["name"]) for view in uneven])
    for view in views if uneven else ():
        for made in view["sections"]:
            if made["key"] == "groups" and not any(view is other for other in uneven):
                made["lead"] += f" Some groups do stand out for {names}."


def _quadratic(pairs: Design[tuple[str | float, str | float]]) -> float | None:
    grades = {
        (human, verdict): rows
        for (human, verdict), rows in pairs.totals.items()
        if isinstance(human, float) and isinstance(verdict, float) and rows
    }
    return weighted_kappa(GradeTable(grades), 2)
