"""The figures by group, with only real differences marked."""

from collections.abc import Sequence

from judgewise.base.wording import capitalised, listed, quoted
from judgewise.present.phrases import decimal, out_of, percent, range_of, share_chart
from judgewise.present.view import ChartMark, Ranges, Section, grid, section
from judgewise.results.groups import SMALL_GROUP, Grouped, GroupMeasure, Unevenness

_MOST_FINDINGS = 4
_MEASURES: dict[GroupMeasure, str] = {
    "failures_caught": "failures caught",
    "passes_confirmed": "passes confirmed",
    "agreement": "agreement",
}
_METHOD = (
    "Each group is tested against the rest with Fisher's exact test{} and Holm's correction. "
    f"Groups of under {SMALL_GROUP} rows are not tested."
)


def groups_section(found: Grouped, by: str, whose: str, uneven_judges: Sequence[str]) -> Section:
    """`whose` names the judge, where there are several. Groups stand out for `uneven_judges`."""
    rows = [
        [group.name, f"{group.compared:,}", percent(group.agreement.value), decimal(kappa)]
        for group, kappa, *_ in found.groups
    ]
    head = ["Group", "Rows", "Agreement", "Quadratic kappa" if found.on_scale else "Kappa"]
    if found.on_scale:
        head.append("Judge minus person")
        for row, own in zip(rows, found.groups, strict=True):
            row.append(_signed(own.group.mean_difference or 0))
    method = _METHOD.format(", Welch's test of the gap in grades," * found.on_scale)
    charts = [_chart(found, measure) for measure in found.overall]
    finding = _finding(found.unevenness)
    lead = f"For {quoted(whose)}, {finding}" if whose else capitalised(finding)
    if uneven_judges and not found.unevenness.groups:
        lead += f" Some groups do stand out for {listed([*map(quoted, uneven_judges)])}."
    table = grid("All groups", head, rows)
    return section("groups", f"By {by}", lead, *charts, table, remarks=[method])


def awaited_groups_section() -> Section:
    lead = "Groups could tell how the systems compare, so they come at the planned looks too."
    return section("groups", "By group", f"{lead} Go on under Systems.")


def _finding(uneven: Unevenness) -> str:
    if not uneven.tested:
        return f"no group can be tested: that needs {SMALL_GROUP} rows, and a second group."
    if not uneven.groups:
        return "no group differs from the rest by more than chance would give."
    said = [
        f"in {quoted(name)}, the judge's grade less the person's is {_signed(own)} against "
        f"{_signed(rest)} elsewhere"
        for name, own, rest in uneven.leans
    ]
    said += [
        f"in {quoted(name)}, {_MEASURES[measure]} is {percent(own.value)} against "
        f"{percent(rest.value)} elsewhere"
        for name, measure, own, rest in uneven.real
    ]
    if more := said[_MOST_FINDINGS:]:
        said[_MOST_FINDINGS:] = [f"and {len(more)} more"]
    return f"some differences are real: {'; '.join(said)}."


def _signed(gap: float) -> str:
    return f"{round(gap, 2) + 0:+.2f}".replace("-", "−")


def _chart(found: Grouped, measure: GroupMeasure) -> Ranges:
    real, items = {(each.name, each.measure) for each in found.unevenness.real}, []
    for group, _, as_counted, weighted in found.groups:
        share, marked = as_counted[measure], (group.name, measure) in real
        count = out_of(share) + " labelled, then weighted" * found.weighted
        text = f"{percent(weighted[measure].value)}, {count}" if share.of else "no such rows"
        figure = getattr(group, measure)
        items.append(range_of(group.name, figure, text + "; stands out" * marked, marked=marked))
    overall = found.overall[measure].value or 0
    line: ChartMark = {"at": float(overall), "label": f"all rows, {percent(overall)}"}
    return share_chart(capitalised(_MEASURES[measure]), items, [line])
