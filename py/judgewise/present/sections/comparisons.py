"""Two judges, or two versions of one, in words."""

from typing import Literal

from judgewise.base.wording import counted, quoted
from judgewise.present.phrases import decimal, p_value
from judgewise.present.view import Section, section
from judgewise.results.comparisons import Matchup
from judgewise.results.schema.analyses import ComparisonOutcome
from judgewise.rows.query import RowList
from judgewise.stats.significance import LEVEL
from judgewise.stats.two_judges import Lead

OUTCOME_NAMES: dict[ComparisonOutcome, str] = {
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
_WEIGHTED = "Fixed and broken count the labelled rows. The test and the outcome allow for weights."


def comparison_section(matchup: Matchup) -> Section:
    first, second, found, *_ = matchup
    made = section(
        f"comparison-{first.place}-{second.place}",
        f"From {first.title} to {second.title}: {OUTCOME_NAMES[found.outcome]}",
        comparison_lead(matchup),
        remarks=comparison_remarks(matchup),
        lists=[*changed_rows(matchup).values()],
    )
    return {**made, "judges": [first.place, second.place]}


def comparison_lead(matchup: Matchup) -> str:
    if matchup.is_rerun:
        first, second, found, *_ = matchup
        return (
            f"{quoted(second.title)} is {quoted(first.title)} run again, with nothing changed: "
            f"it fixed {counted(found.fixed, 'row')} and broke {found.broken:,}."
        )
    graded, weighted = matchup.lead, matchup.weighted
    lead = _graded_lead(matchup, graded) if graded and matchup.shared else _lead(matchup)
    if weighted and weighted[0].covers_all:
        lead += (
            f" Weighted back to all rows, it would fix about {round(weighted[0].fixed):,} and "
            f"break about {round(weighted[0].broken):,}."
        )
    return lead


def _graded_lead(matchup: Matchup, lead: Lead) -> str:
    old, new, found = quoted(matchup.first.title), quoted(matchup.second.title), matchup.comparison
    gap = f"{decimal(abs(lead.difference), 2)} {'lower' if lead.difference < 0 else 'higher'}"
    moved = f"its quadratic kappa is {gap} on the rows that both graded"
    if found.outcome == "cannot-tell":
        return f"These labels cannot tell {new} from {old}: {moved}, which could be chance."
    return f"{new} is {found.outcome} than {old}: {moved}, which is more than chance."


def _lead(matchup: Matchup) -> str:
    first, second, found, shared, weighted, _, overruled, *_ = matchup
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


def comparison_remarks(matchup: Matchup) -> list[str]:
    first, found, among = matchup.first, matchup.comparison, matchup.among
    if matchup.is_rerun:
        return []
    failures = found.failures
    test = "McNemar's exact test" + " on effective rows" * first.pairing.counts.design.clustered
    test += ", with Holm's correction" * (among > 1)
    test += f": {p_value(found.p_value)} on the rows that both judged"
    if found.quadratic_p_value is not None:
        test = "A paired test of the two kappas" + ", with Holm's correction" * (among > 1)
        test += f": {p_value(found.quadratic_p_value)}"
    elif first.pairing.kind == "pass-fail":
        test += (
            f"; {p_value(failures.p_value)} on the failures alone, of which it fixed "
            f"{failures.fixed:,} and broke {failures.broken:,}"
        )
    kind = first.pairing.kind
    picked = _PICKED * (matchup.picked and kind == "pass-fail")
    return [f"{test}.", _SAME_GRADE * (kind == "scale"), _WEIGHTED if matchup.weighted else picked]


def changed_rows(matchup: Matchup) -> dict[str, RowList]:
    """The rows that were fixed, and those that were broken."""
    first, second, found, *_ = matchup
    old, new = quoted(first.title), quoted(second.title)

    def rows(kind: Literal["fixed", "broken"], count: int, hint: str) -> RowList:
        return {
            "title": kind.capitalize(),
            "count": count,
            "hint": hint,
            "query": {"kind": kind, "judge": second.place, "against": first.place},
        }

    return {
        "fixed": rows("fixed", found.fixed, f"{old} had these wrong, and {new} has them right."),
        "broken": rows("broken", found.broken, f"{old} had these right, and {new} has them wrong."),
    }
