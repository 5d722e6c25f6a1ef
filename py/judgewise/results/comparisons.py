"""Several judges, or several versions of one: which differences are real."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple, TypeAlias

from judgewise.base.labels import FAIL
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.pairing import Pairing
from judgewise.ratings.rating import Pattern
from judgewise.ratings.reruns import first_runs
from judgewise.recipe.choices import Settings
from judgewise.results.figures import can_weight, picked_by, pool_of, strata_of, typed_counts
from judgewise.results.schema.analyses import Change, Comparison, ComparisonOutcome
from judgewise.rows.outcomes import cell_change
from judgewise.stats.counts import Cell
from judgewise.stats.design import Design
from judgewise.stats.sampling import Moves, stratified_shrinkage, weighted_change_p, weighted_moves
from judgewise.stats.significance import LEVEL, holm, sign_test
from judgewise.stats.two_judges import Lead, kappa_lead

_SIGNS = {"fixed": 1, "broken": -1, None: 0}


class _Row(NamedTuple):
    """A row that the first judge of all gave `verdict`."""

    verdict: object
    # 1 if it was fixed, -1 if broken, and None unless both judges can be compared on it.
    sign: int | None
    is_failure: bool

    def on_all(self) -> int | None:
        return self.sign

    def on_failures(self) -> int | None:
        return self.sign and self.sign * self.is_failure


_SignOf: TypeAlias = Callable[[_Row], int | None]


class Entrant(NamedTuple):
    place: int
    pairing: Pairing
    title: str
    # The judge by whose verdicts the rows may have been chosen.
    drawer: Pairing
    # The place of the judge that it is a rerun of, or else its own.
    first_run: int


class WeightedChange(NamedTuple):
    """A Change, over all the rows that the sample was picked from."""

    fixed: Fraction
    broken: Fraction
    p_value: float
    covers_all: bool


class Matchup(NamedTuple):
    first: Entrant
    second: Entrant
    comparison: Comparison
    # The labelled rows that both judged.
    shared: int
    # On all rows, and on the failures alone.
    weighted: tuple[WeightedChange, WeightedChange] | None
    # On a scale.
    lead: Lead | None
    # The labelled rows show a difference that their weights do not bear out.
    overruled: bool
    # The rows were picked by a judge's verdict.
    picked: bool
    # How many pairs Holm's correction allows for.
    among: int

    @property
    def is_rerun(self) -> bool:
        return self.first.first_run == self.second.first_run


def entrants(analysis: Analysis, places: Iterable[int]) -> list[Entrant]:
    judges, firsts = analysis.judges, first_runs(analysis)
    return [
        Entrant(at, judges[at][1], analysis.title(at), judges[at][0].pairings[0], firsts[at])
        for at in places
    ]


def compare_pairs(pairs: Sequence[tuple[Entrant, Entrant]], choices: Settings) -> list[Matchup]:
    designs = [_rows(first, second) for first, second in pairs]
    wholes, on_failures = (_changes(designs, sign) for sign in (_Row.on_all, _Row.on_failures))
    results = []
    for (first, second), rows, whole, failures, weighted, graded in zip(
        pairs,
        designs,
        wholes,
        on_failures,
        _weigh(pairs, designs, choices),
        _on_scales(pairs),
        strict=True,
    ):
        shared = sum(count for row, count in rows.rows.items() if row.sign is not None)
        outcome = _graded_outcome(graded) if graded else _outcome(whole, failures)
        if first.first_run == second.first_run:
            # Nothing was changed, so whatever differs is noise.
            outcome = "cannot-tell"
        # On a judge's own flags nearly any other judge looks better.
        overruled = bool(
            weighted and not graded and outcome not in ("cannot-tell", _outcome(*weighted))
        )
        if weighted:
            # A difference must show both ways, so its test is the weaker of the two.
            whole, failures = (
                replace(real, p_value=max(real.p_value, own.p_value))
                for real, own in zip((whole, failures), weighted, strict=True)
            )
        comparison = Comparison(
            first=first.pairing.name,
            second=second.pairing.name,
            fixed=whole.fixed,
            broken=whole.broken,
            p_value=whole.p_value,
            failures=failures,
            outcome="cannot-tell" if overruled else outcome,
            quadratic_p_value=graded.p_value if graded else None,
        )
        picked = picked_by(choices, first.pairing.ratings) == "by-judge"
        results.append(
            Matchup(
                first, second, comparison, shared, weighted, graded, overruled, picked, len(pairs)
            )
        )
    return results


def lead_of(first: Pairing, second: Pairing) -> Lead:
    """How far the second's kappa leads on the rows that both judged. Quadratic on a scale."""
    quadratic = first.kind == second.kind == "scale"

    def triple(pattern: Pattern) -> tuple[object, object, object] | None:
        ours, theirs = first.compared(pattern), second.compared(pattern)
        return ours and theirs and (*ours, theirs[1])

    rows = first.ratings.design.by(triple)
    graded = all(isinstance(rating, float) for row in rows.rows for rating in row)
    return kappa_lead(rows, quadratic=quadratic and graded)


def _on_scales(pairs: Sequence[tuple[Entrant, Entrant]]) -> list[Lead | None]:
    """The lead in quadratic kappa, for the pairs that grade on a scale."""
    leads = {
        at: lead_of(first.pairing, second.pairing)
        for at, (first, second) in enumerate(pairs)
        if first.pairing.kind == second.pairing.kind == "scale"
    }
    adjusted = zip(leads.items(), holm([lead.p_value for lead in leads.values()]), strict=True)
    leads = {at: lead._replace(p_value=p) for (at, lead), p in adjusted}
    return [leads.get(at) for at in range(len(pairs))]


def _graded_outcome(lead: Lead) -> ComparisonOutcome:
    return "cannot-tell" if lead.p_value >= LEVEL else "better" if lead.difference > 0 else "worse"


def _rows(first: Entrant, second: Entrant) -> Design[_Row]:
    @cache
    def row(verdict: object, before: Cell | None, after: Cell | None) -> _Row:
        if not before or not after:
            return _Row(verdict, None, is_failure=False)
        is_failure = before[0] == FAIL and first.pairing.kind == "pass-fail"
        return _Row(verdict, _SIGNS[cell_change(before, after)], is_failure)

    design, drawer = first.pairing.ratings.design, first.drawer.judge
    verdicts = [None if own.edit.quoted else own.judges[drawer] for own in design.rows]
    cells = first.pairing.counted_cells, second.pairing.counted_cells
    return design.rekeyed([*map(row, verdicts, *cells)])


def _changes(designs: Sequence[Design[_Row]], sign_of: _SignOf) -> list[Change]:
    """The change on the real rows of each pair, with Holm's correction."""
    signs = [rows.unweighted.by(sign_of) for rows in designs]
    return [
        Change(fixed=own.rows.get(1, 0), broken=own.rows.get(-1, 0), p_value=p)
        for own, p in zip(signs, holm([*map(sign_test, signs)]), strict=True)
    ]


def _weigh(
    pairs: Sequence[tuple[Entrant, Entrant]], designs: Sequence[Design[_Row]], choices: Settings
) -> list[tuple[WeightedChange, WeightedChange] | None]:
    """The weighted changes of each pair that has them: on all rows, and on the failures alone."""
    sides = []
    for sign_of in (_Row.on_all, _Row.on_failures):
        both = zip(pairs, designs, strict=True)
        found = [_weighted(first, rows, sign_of, choices) for (first, _), rows in both]
        adjusted = zip(found, holm([own.p_value if own else 1.0 for own in found]), strict=True)
        sides.append([own and own._replace(p_value=p) for own, p in adjusted])
    return [whole and failed and (whole, failed) for whole, failed in zip(*sides, strict=True)]


def _weighted(
    first: Entrant, rows: Design[_Row], sign_of: _SignOf, choices: Settings
) -> WeightedChange | None:
    if rows.weighted:
        signs = rows.by(sign_of)
        fixed, broken = (Fraction(signs.totals.get(sign, 0), rows.unit) for sign in (1, -1))
        return WeightedChange(fixed, broken, sign_test(signs), covers_all=True)
    if not can_weight(first.pairing, choices, first.drawer):
        return None
    strata = strata_of(pool_of(first.drawer, first.drawer), typed_counts(choices))
    valued = rows.by(lambda row: (row.verdict, sign_of(row)))
    counts = Counter(valued.rows)
    moves = [
        Moves(int(size), sum(counts[v, sign] for sign in (1, -1, 0)), counts[v, 1], counts[v, -1])
        for v, size, _ in strata
    ]
    shrinkage = stratified_shrinkage(valued, {s.verdict: s.rows for s in strata})
    p = weighted_change_p(moves, shrinkage)
    return WeightedChange(*weighted_moves(moves), p, all(own.compared for own in moves))


def _outcome(
    whole: Change | WeightedChange, failures: Change | WeightedChange
) -> ComparisonOutcome:
    gain, failures_gain = whole.fixed - whole.broken, failures.fixed - failures.broken
    if whole.p_value < LEVEL and gain * failures_gain >= 0:
        return "better" if gain > 0 else "worse"
    real = min(whole.p_value, failures.p_value) < LEVEL
    return "trade-off" if real and failures_gain * (gain - failures_gain) < 0 else "cannot-tell"
