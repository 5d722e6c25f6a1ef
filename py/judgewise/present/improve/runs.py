"""Reruns of one judge in words."""

from collections.abc import Sequence

from judgewise.base.wording import counted, quoted
from judgewise.present.improve.versions import columns_grid, main_figures, of_judges
from judgewise.present.phrases import percent, percent_range
from judgewise.present.sections.statistics import summaries_grid
from judgewise.present.view import Chart, Section, section
from judgewise.ratings.analysis import Analysis
from judgewise.results.runs import Reruns
from judgewise.results.scorecard import Scorecard
from judgewise.rows.query import RowList
from judgewise.stats.bar import Bar

_MAJORITY = (
    "The majority is the verdict that most runs gave, or their median grade. Where it does clearly "
    "better than one run, run the judge an odd number of times and use it. Ties are left out."
)


def runs_section(
    analysis: Analysis, found: Reruns, judges: Sequence[Scorecard], bar: Bar
) -> Section:
    runs, stability, _ = found
    flipped, compared, rate = stability.flipped, stability.compared, stability.flip_rate
    lead = rate.why or ""
    if compared:
        lead = (
            f"The {len(runs)} runs differ on {flipped:,} of the {counted(compared, 'row')}: "
            f"{percent(rate.value)} (likely {percent_range(rate)})."
        )
    majority = stability.majority
    charts: list[Chart] = []
    if len(runs) == len(judges) and majority:
        titles = {"Run": [analysis.title(run) for run in runs]}
        charts.append(columns_grid("Each run", titles | main_figures(judges, bar)))
    # Two runs have no majority but on the rows where they agree, which are the easy ones.
    if majority and len(runs) > 2:
        sides = {"The last run": judges[runs[-1]].evidence.summary, "The majority": majority}
        charts.append(summaries_grid("One run beside the majority", sides, bar))
    rows: RowList = {
        "title": "Rows that flip",
        "count": flipped,
        "hint": "The judge is unsure of these. Its prompt may not say what decides them.",
        "query": {"kind": "flips", "judge": runs[-1]},
    }
    remarks = [_MAJORITY] if majority and len(runs) > 2 else []
    made = section("runs", "Reruns", lead, *charts, remarks=remarks, lists=[rows])
    # The noise bears on every version.
    return of_judges(made, analysis, sorted({*runs, *analysis.versions_of(runs[0])}))


def noise_remark(analysis: Analysis, found: Reruns) -> str:
    return (
        f"Running {quoted(analysis.title(found.places[0]))} again, with nothing changed, fixed or "
        f"broke {counted(found.changed, 'row')}. That much change is noise."
    )
