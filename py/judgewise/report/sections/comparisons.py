"""Several judges, or several versions of one: which differences are real."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from judgewise.agreement.counts import Cell
from judgewise.agreement.sampling import Moves, weighted_change_p, weighted_moves
from judgewise.agreement.significance import LEVEL, holm, mcnemar
from judgewise.agreement.two_judges import Lead, kappa_lead
from judgewise.base.labels import FAIL
from judgewise.base.wording import counted, quoted
from judgewise.ratings.pairing import LeftOut, Pairing
from judgewise.ratings.rating import Pattern
from judgewise.recipe.choices import Settings
from judgewise.report.figures import can_weight, strata_of, typed_counts
from judgewise.report.phrases import decimal, p_value
from judgewise.report.results import Change, Comparison, Outcome
from judgewise.report.view import RowList, Section, section

OUTCOME_NAMES: dict[Outcome, str] = {
    "better": "better",
    "worse": "worse",
    "trade-off": "a trade-off",
    "cannot-tell": "cannot tell",
}
_SAME_GRADE = (
    "Rows count as fixed or broken by whether the judge gives the person's own grade. The outcome "
    "follows quadratic kappa, which also credits a near miss."
)
_PICKED = (
    "The rows were picked by a judge's verdict, and are counted as they are. That overstates the "
    "false alarms that were fixed and the catches that were lost."
)


class Entrant(NamedTuple):
    place: int
    pairing: Pairing
    title: str
    # The judge by whose verdicts the rows may have been chosen.
    drawer: Pairing


class _Weighted(NamedTuple):
    """A Change, over all the rows that the sample was picked from."""

    fixed: Fraction
    broken: Fraction
    p_value: float
    covers_all: bool


def change(first: Pairing, second: Pairing, pattern: Pattern) -> Literal["fixed", "broken"] | None:
    return _change(first.counted_cell(pattern), second.counted_cell(pattern))


def _change(before: Cell | None, after: Cell | None) -> Literal["fixed", "broken"] | None:
    if not before or not after or (before[0] == before[1]) == (after[0] == after[1]):
        return None
    return "fixed" if after[0] == after[1] else "broken"


def compare_pairs(
    pairs: Sequence[tuple[Entrant, Entrant]], choices: Settings
) -> list[tuple[Comparison, Section]]:
    tallies = [_tally(first.pairing, second.pairing) for first, second in pairs]
    overall = holm([mcnemar(rows["fixed"], rows["broken"]) for rows, _ in tallies])
    on_failures = holm([mcnemar(rows["fixed"], rows["broken"]) for _, rows in tallies])
    picked = choices.get("sample") == "by-judge"
    results = []
    for (first, second), (rows, failed), p, p_failures, weighted, graded in zip(
        pairs, tallies, overall, on_failures, _weigh(pairs, choices), _on_scales(pairs), strict=True
    ):
        whole = Change(fixed=rows["fixed"], broken=rows["broken"], p_value=p)
        failures = Change(fixed=failed["fixed"], broken=failed["broken"], p_value=p_failures)
        outcome = _graded_outcome(graded) if graded else _outcome(whole, failures)
        # On a judge's own flags nearly any other judge looks better.
        overruled = bool(weighted and outcome not in ("cannot-tell", _outcome(*weighted)))
        comparison = Comparison(
            first=first.pairing.name,
            second=second.pairing.name,
            fixed=whole.fixed,
            broken=whole.broken,
            p_value=p,
            failures=failures,
            outcome="cannot-tell" if overruled else outcome,
            quadratic_p_value=graded.p_value if graded else None,
        )
        lead = _lead(comparison, first, second, rows.total(), weighted, overruled=overruled)
        if graded and rows.total():
            lead = _graded_lead(comparison, first, second, graded)
        if weighted and weighted[0].covers_all:
            lead += (
                f" Weighted back to all rows, it would fix about {round(weighted[0].fixed):,} and "
                f"break about {round(weighted[0].broken):,}."
            )
        made = _section(comparison, first, second, lead, len(pairs), picked=picked)
        results.append((comparison, made))
    return results


def lead_of(first: Pairing, second: Pairing) -> Lead:
    """How far the second's kappa leads on the rows that both judged. Quadratic on a scale."""
    quadratic = first.kind == second.kind == "scale"
    rows: Counter[tuple[object, object, object]] = Counter()
    for pattern, count in first.ratings.rows.items():
        ours, theirs = first.pair(pattern), second.pair(pattern)
        if not isinstance(ours, LeftOut) and not isinstance(theirs, LeftOut):
            rows[ours[0], ours[1], theirs[1]] += count
    return kappa_lead(
        rows, quadratic=quadratic and all(isinstance(x, float) for r in rows for x in r)
    )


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


def _graded_outcome(lead: Lead) -> Outcome:
    return "cannot-tell" if lead.p_value >= LEVEL else "better" if lead.difference > 0 else "worse"


def _graded_lead(found: Comparison, first: Entrant, second: Entrant, lead: Lead) -> str:
    old, new = quoted(first.title), quoted(second.title)
    gap = f"{decimal(abs(lead.difference), 2)} {'lower' if lead.difference < 0 else 'higher'}"
    moved = f"its quadratic kappa is {gap} on the rows that both graded"
    if found.outcome == "cannot-tell":
        return f"These labels cannot tell {new} from {old}: {moved}, which could be chance."
    return f"{new} is {found.outcome} than {old}: {moved}, which is more than chance."


def _tally(
    first: Pairing, second: Pairing, patterns: Iterable[tuple[Pattern, int]] | None = None
) -> tuple[Counter[str], Counter[str]]:
    """The rows fixed and broken, among all that both judged and among the failures alone."""
    rows: Counter[str] = Counter()
    failures: Counter[str] = Counter()
    for pattern, count in first.ratings.rows.items() if patterns is None else patterns:
        if (cell := first.counted_cell(pattern)) and (after := second.counted_cell(pattern)):
            changed = _change(cell, after) or "same"
            rows[changed] += count
            failures[changed] += count * (cell[0] == FAIL and first.kind == "pass-fail")
    return rows, failures


def _weigh(
    pairs: Sequence[tuple[Entrant, Entrant]], choices: Settings
) -> list[tuple[_Weighted, _Weighted] | None]:
    """The weighted changes of each pair that has them: on all rows, and on the failures alone."""
    moves = [_moves(first, second, choices) for first, second in pairs]
    wholes, failures = (
        [
            _Weighted(*weighted_moves(strata), p, all(s.compared for s in strata))
            for strata, p in zip(side, holm([*map(weighted_change_p, side)]), strict=True)
        ]
        for side in ([whole for whole, _ in moves], [failed for _, failed in moves])
    )
    return [
        (whole, failed) if strata else None
        for (strata, _), whole, failed in zip(moves, wholes, failures, strict=True)
    ]


def _moves(first: Entrant, second: Entrant, choices: Settings) -> tuple[list[Moves], list[Moves]]:
    drawer, patterns = first.drawer, first.pairing.ratings.rows.items()
    wholes: list[Moves] = []
    failures: list[Moves] = []
    if can_weight(first.pairing, choices, drawer):
        for verdict, size, _ in strata_of(drawer, drawer, typed_counts(choices)):
            own = [(p, count) for p, count in patterns if p.judges[drawer.judge] == verdict]
            rows, failed = _tally(first.pairing, second.pairing, own)
            wholes.append(Moves(size, rows.total(), rows["fixed"], rows["broken"]))
            failures.append(Moves(size, rows.total(), failed["fixed"], failed["broken"]))
    return wholes, failures


def _outcome(whole: Change | _Weighted, failures: Change | _Weighted) -> Outcome:
    gain, failures_gain = whole.fixed - whole.broken, failures.fixed - failures.broken
    if whole.p_value < LEVEL and gain * failures_gain >= 0:
        return "better" if gain > 0 else "worse"
    real = min(whole.p_value, failures.p_value) < LEVEL
    return "trade-off" if real and failures_gain * (gain - failures_gain) < 0 else "cannot-tell"


def _lead(
    found: Comparison,
    first: Entrant,
    second: Entrant,
    shared: int,
    weighted: tuple[_Weighted, _Weighted] | None,
    *,
    overruled: bool,
) -> str:
    old, new, failures = quoted(first.title), quoted(second.title), found.failures
    moved = f"it fixed {counted(found.fixed, 'row')} and broke {found.broken:,}"
    caught = failures.fixed - failures.broken
    others = found.fixed - found.broken - caught
    catches = f"catches {abs(caught):,} {'more' if caught > 0 else 'fewer'} of the failures"
    if found.outcome == "trade-off":
        return (
            f"{new} is a trade-off against {old}: it {catches}, but gets {abs(others):,} "
            f"{'more' if others > 0 else 'fewer'} of the other rows right. In all, {moved}."
        )
    if found.outcome != "cannot-tell":
        return f"{new} is {found.outcome} than {old}: {moved}, which is more than chance."
    lead = f"These labels cannot tell {new} from {old}: "
    if not shared:
        return f"{lead}no labelled row has a verdict from both."
    if not found.fixed and not found.broken:
        return f"{lead}they are right on the same rows."
    why = "could be due to how the rows were picked" if overruled else "could be chance"
    lead += f"{moved}, which {why}."
    if failures.p_value < LEVEL and (
        not weighted
        or (weighted[1].p_value < LEVEL and caught * (weighted[1].fixed - weighted[1].broken) > 0)
    ):
        lead += f" On failures alone the change is real: it {catches}."
    return lead


def _section(
    found: Comparison, first: Entrant, second: Entrant, lead: str, among: int, *, picked: bool
) -> Section:
    old, new, failures = quoted(first.title), quoted(second.title), found.failures
    test = "McNemar's exact test" + ", with Holm's correction" * (among > 1)
    test += f": {p_value(found.p_value)} on the rows that both judged"
    if found.quadratic_p_value is not None:
        test = "A paired test of the two kappas" + ", with Holm's correction" * (among > 1)
        test += f": {p_value(found.quadratic_p_value)}"
    elif first.pairing.kind == "pass-fail":
        test += (
            f"; {p_value(failures.p_value)} on the failures alone, of which it fixed "
            f"{failures.fixed:,} and broke {failures.broken:,}"
        )

    def rows(kind: Literal["fixed", "broken"], count: int, hint: str) -> RowList:
        return {
            "title": kind.capitalize(),
            "count": count,
            "hint": hint,
            "query": {"kind": kind, "judge": second.place, "against": first.place},
        }

    return section(
        f"comparison-{first.place}-{second.place}",
        f"From {first.title} to {second.title}: {OUTCOME_NAMES[found.outcome]}",
        lead,
        remarks=[
            f"{test}.",
            _SAME_GRADE if first.pairing.kind == "scale" else "",
            _PICKED if picked and first.pairing.kind == "pass-fail" else "",
        ],
        lists=[
            rows("fixed", found.fixed, f"{old} had these wrong, and {new} has them right."),
            rows("broken", found.broken, f"{old} had these right, and {new} has them wrong."),
        ],
    )
