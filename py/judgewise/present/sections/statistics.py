"""The figures under their technical names, the table of counts, and each label's own figures."""

from judgewise.base.wording import counted
from judgewise.present.phrases import (
    VERDICT_NAMES,
    bar_in_words,
    decimal,
    needed,
    out_of,
    percent,
    range_of,
    share_chart,
    with_range,
)
from judgewise.present.redact import Quoting
from judgewise.present.view import ChartMark, Heat, Section, ShownGrid, grid, section
from judgewise.results.figures import Evidence
from judgewise.results.schema.figures import Figure, Summary
from judgewise.stats.bar import Bar
from judgewise.stats.counts import Counts, lazy_agreement, precision, recall


def heat(counts: Counts, judge: int, quoting: Quoting) -> Heat:
    return {
        "kind": "heat",
        "title": "Rows by the person's label and the judge's verdict",
        "judge": judge,
        "labels": [*map(quoting.key, counts.labels)],
        "shown": [quoting.label(label) for label in counts.labels],
        "counts": counts.matrix(),
    }


def statistics_section(evidence: Evidence, judge: int, quoting: Quoting) -> Section:
    def row(name: str, figure: Figure, *, share: bool = True) -> list[str]:
        return [
            name,
            f"undefined. {quoting.shown(figure.why)}"
            if figure.why
            else with_range(figure, share=share, bar=evidence.bar),
        ]

    kappa, large = evidence.kappa, evidence.kappa.large_sample
    rows = [
        row("Cohen's kappa", kappa, share=False),
        row("Agreement (accuracy)", evidence.agreement),
        ["The lazy judge's agreement", percent(lazy_agreement(evidence.counts).value)],
    ]
    if large.low is not None:
        span = f"{decimal(large.low)} to {decimal(large.high)}"
        rows.insert(1, ["Kappa's large-sample interval", span])
    if evidence.pass_fail:
        rows += [
            row("Failures caught (recall on failures)", evidence.failures_caught),
            row("Flags right (precision on failures)", evidence.flags_right),
            row("Passes confirmed (recall on passes)", evidence.passes_confirmed),
            row("Passes right (precision on passes)", evidence.passes_right),
        ]
    lead = (
        f"Kappa is undefined. {quoting.shown(kappa.why)}"
        if kappa.why
        else f"Cohen's kappa is {decimal(kappa.value, bar=evidence.bar)}. "
        "It is the agreement that is left once chance is taken away: 0 is no better than chance, "
        "and 1 is perfect."
    )
    figures = grid("Figures", ["Figure", "Value (95% interval)"], rows)
    table = [heat(evidence.labelled, judge, quoting)] if evidence.pass_fail else []
    remarks = [bar_in_words(evidence.bar, pass_fail=evidence.pass_fail), _method(evidence)]
    return section("statistics", "Statistics", lead, figures, *table, remarks=remarks)


def _method(evidence: Evidence) -> str:
    if not evidence.weighted and not evidence.clustered:
        return (
            "Shares have Wilson intervals. Kappa's interval is the central 95% of tables drawn "
            "from the Dirichlet posterior of the counts. The large-sample interval is the one that "
            "R and statsmodels print; with few rows or few failures it is too narrow."
        )
    drawn = (
        "tables drawn from the posterior" if evidence.strata else "a Bayesian bootstrap of the rows"
    )
    drawn = "a Bayesian bootstrap of whole clusters" if evidence.clustered else drawn
    if not evidence.weighted:
        return f"Every interval comes from {drawn}, and holds the one for independent rows."
    how = "back to each verdict's share of all rows" if evidence.strata else "as their column says"
    return (
        f"The rows were weighted {how}, and every interval comes from {drawn}. The table of counts "
        "holds the real rows."
    )


def labels_section(evidence: Evidence, judge: int, quoting: Quoting) -> Section:
    counts = evidence.labelled
    mix_ups = [cell for cell in sorted(counts.cells) if cell[0] != cell[1]]
    lead = "The judge gave every row the person's label."
    if mix_ups:
        human, verdict = max(mix_ups, key=counts.__getitem__)
        lead = (
            f"Its commonest mix-up is to say {quoting.quoted(verdict)} where the person said "
            f"{quoting.quoted(human)}, on {counted(int(counts[human, verdict]), 'row')}."
        )
    found = [
        range_of(
            quoting.label(x),
            evidence.recall(x),
            with_range(evidence.recall(x), share=True, bar=evidence.bar),
        )
        for x in counts.human_labels
    ]
    rows = [
        [quoting.label(label), out_of(recall(counts, label)), out_of(precision(counts, label))]
        for label in counts.labels
    ]
    least = evidence.bar.caught
    line: ChartMark = {"at": float(least), "label": f"the bar for trust, {needed(least)}"}
    return section(
        "labels",
        "Label by label",
        lead,
        heat(counts, judge, quoting),
        share_chart("How much of each label the judge found", found, [line]),
        grid("Counts", ["Label", "Found (recall)", "Right when said (precision)"], rows),
    )


def summaries_grid(title: str, summaries: dict[str, Summary], bar: Bar) -> ShownGrid:
    """The main figures side by side, one column an assumption."""
    sides = summaries.values()
    shares = {
        "Agreement": [side.agreement for side in sides],
        "Failures caught": [side.failures_caught for side in sides],
        "Flags right": [side.flags_right for side in sides],
        "Passes confirmed": [side.passes_confirmed for side in sides],
    }
    rows = [
        [name, *(percent(value, bar=bar) for value in values)]
        for name, values in shares.items()
        if any(value is not None for value in values)
    ]
    rows.append(["Kappa", *(decimal(side.kappa, bar=bar) for side in sides)])
    rows.append(["Verdict", *(VERDICT_NAMES[side.verdict] for side in sides)])
    return grid(title, ["Figure", *summaries], rows)
