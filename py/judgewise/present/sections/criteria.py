"""Several criteria in one table: how common each failure is, and whether its judge is trusted."""

from collections.abc import Sequence

from judgewise.base.wording import counted, quoted
from judgewise.present.phrases import VERDICT_NAMES, decimal, percent
from judgewise.present.redact import Quoting
from judgewise.present.view import Section, grid, section
from judgewise.results.criteria import CriterionResult
from judgewise.results.versions import is_graded, measure
from judgewise.stats.bar import USUAL

_HEAD = ("Criterion", "How common", "Verdict", "Caught", "Confirmed", "Kappa")
_NOT_A_SAMPLE = "The labelled rows are no random sample, so a count is not a share of all rows."


def criteria_section(results: Sequence[CriterionResult], quoting: Quoting) -> Section:
    found = [one._replace(name=quoting.shown(one.name)) for one in results]
    judges = [one.judge for one in found if one.judge]
    lines = [
        {"Criterion": one.name or "overall", "How common": _how_common(one), **_cells(one)}
        for one in found
    ]
    head = [name for name in _HEAD if any(line.get(name) for line in lines)]
    table = grid("The main figures", head, [[ln.get(name, "") for name in head] for ln in lines])
    table["opens"] = [[one.judge.place if one.judge else None] for one in found]
    remarks = [
        _NOT_A_SAMPLE * any(one.labelled and one.rate is None for one in found),
        "Each judge is held to its criterion's bar." * any(j.evidence.bar != USUAL for j in judges),
    ]
    return section("criteria", "Criterion by criterion", _lead(found), table, remarks=remarks)


def _lead(found: Sequence[CriterionResult]) -> str:
    verdicts = [one.judge.verdict for one in found if one.judge]
    trusted, first = verdicts.count("trust"), found[0]
    if verdicts[1:]:
        none = "None" if verdicts[2:] else "Neither"
        meet = f"{trusted or none} of the {counted(len(verdicts), 'judge')} meet"
        lead = f"{meet}{'s' * (trusted < 2)} the bar for trust."
    else:
        name = next(one.name or "overall" for one in found if one.judge)
        lead = f"Only {quoted(name)} has a judge so far, so the answer below is about that."
    rates = [one.rate for one in found if one.name]
    if rates[1:] and None not in rates and rates[0] != rates[1]:
        return f"{quoted(first.name)} is the commonest failure in these labels. {lead}"
    return lead


def _how_common(one: CriterionResult) -> str:
    count = f"{one.failures:,} of {one.labelled:,}" if one.labelled else ""
    return count if one.rate is None else f"{percent(one.rate, 0)} ({count})"


def _cells(one: CriterionResult) -> dict[str, str]:
    if (judge := one.judge) is None:
        return {"Verdict": "Only a tag so far" if one.is_tag else "No judge yet"}
    evidence, bar = judge.evidence, judge.evidence.bar
    shares = {"Caught": evidence.failures_caught, "Confirmed": evidence.passes_confirmed}
    return {
        "Verdict": VERDICT_NAMES[judge.verdict],
        **{name: percent(f.value, bar=bar) for name, f in shares.items() if f.value is not None},
        "Kappa": decimal(measure(judge).value, 2, bar=bar) + " (quadratic)" * is_graded(judge),
    }
