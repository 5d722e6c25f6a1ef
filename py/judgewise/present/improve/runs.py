"""Reruns of one judge: how often they differ, and how their majority does."""

from collections.abc import Sequence

from judgewise.base.errors import InputError
from judgewise.base.wording import counted, listed, quoted
from judgewise.present.improve.versions import columns_grid, main_figures
from judgewise.present.phrases import percent, percent_range
from judgewise.present.sections.statistics import summaries_grid
from judgewise.present.view import Chart, RowList, Section, section
from judgewise.ratings.analysis import Analysis, Check
from judgewise.ratings.pairing import Pairing, consensus
from judgewise.ratings.rating import Missing, Pattern
from judgewise.results.figures import evidence_for, share_of, undefined
from judgewise.results.population import Population
from judgewise.results.schema import Judge, Stability, Summary
from judgewise.stats.bar import Bar

_MAJORITY = (
    "The majority is the verdict that most runs gave, or their median grade. Where it does clearly "
    "better than one run, run the judge an odd number of times and use it. Ties are left out."
)


def reruns(analysis: Analysis) -> list[int]:
    """The places of the judges that are runs of one judge: all, or the last version run again."""
    judges = analysis.plan.judges
    if analysis.choices.get("runs"):
        if len(judges) < 2 or len(analysis.checks) > 1:
            raise InputError(
                "Reruns are two or more columns of one judge's verdicts on one criterion, and here "
                f"the verdicts are in {listed([quoted(j.name) for j in judges]) or 'no column'}.",
                flag_hint="Name each run with --judge, or give a file for each.",
            )
        return list(range(len(judges)))
    again = [place for place, judge in enumerate(judges) if judge.rerun and place]
    if not analysis.has_versions or not again:
        return []
    first = next(place for place in range(again[-1], -1, -1) if place not in again)
    return list(range(first, again[-1] + 1))


def flips(pattern: Pattern, runs: Sequence[int]) -> bool | None:
    """Whether the runs differ on a row. None where fewer than two gave a verdict."""
    given = [v for run in runs if not isinstance(v := pattern.judges[run], Missing)]
    return len(set(given)) > 1 if len(given) > 1 else None


def stability_part(
    analysis: Analysis, runs: Sequence[int], judges: Sequence[Judge], bar: Bar
) -> tuple[Stability, Section]:
    check = analysis.checks[0]
    flipped = check.count_where(lambda pattern: flips(pattern, runs))
    compared = check.count_where(lambda pattern: flips(pattern, runs) is not None)
    rate = undefined("No row has a verdict from two runs.")
    lead = rate.why or ""
    if compared:
        rate = share_of(Population(check, analysis.choices).by(lambda p: flips(p, runs)))
        lead = (
            f"The {len(runs)} runs differ on {flipped:,} of the {counted(compared, 'row')}: "
            f"{percent(rate.value)} (likely {percent_range(rate)})."
        )
    majority = _majority(analysis, check, runs)
    charts: list[Chart] = []
    if len(runs) == len(judges) and majority:
        titles = {"Run": [analysis.title(run) for run in runs]}
        charts.append(columns_grid("Each run", titles | main_figures(judges, bar)))
    # Two runs have no majority but on the rows where they agree, which are the easy ones.
    if majority and len(runs) > 2:
        last = evidence_for(check.pairings[runs[-1]], analysis.choices, check.pairings[0])
        sides = {"The last run": last.summary, "The majority": majority}
        charts.append(summaries_grid("One run beside the majority", sides, bar))
    rows: RowList = {
        "title": "Rows that flip",
        "count": flipped,
        "hint": "The judge is unsure of these. Its prompt may not say what decides them.",
        "query": {"kind": "flips", "judge": runs[-1]},
    }
    remarks = [_MAJORITY] if majority and len(runs) > 2 else []
    result = Stability(
        runs=len(runs), compared=compared, flipped=flipped, flip_rate=rate, majority=majority
    )
    return result, section("runs", "Reruns", lead, *charts, remarks=remarks, lists=[rows])


def noise_remark(analysis: Analysis, runs: Sequence[int]) -> str:
    """How many labelled rows change between two runs of one version, to set beside a new one's."""
    check = analysis.checks[0]
    earlier, later = (check.pairings[run] for run in runs[-2:])

    def changed(pattern: Pattern) -> bool:
        before, after = earlier.cell(pattern), later.cell(pattern)
        return bool(before and after and (before[0] == before[1]) != (after[0] == after[1]))

    return (
        f"Running {quoted(analysis.title(runs[0]))} again, with nothing changed, fixed or broke "
        f"{counted(check.count_where(changed), 'row')}. That much change is noise."
    )


def _majority(analysis: Analysis, check: Check, runs: Sequence[int]) -> Summary | None:
    def voted(pattern: Pattern) -> Pattern:
        # The first judge stays, as the rows may have been chosen by its verdicts.
        majority = consensus(tuple(pattern.judges[run] for run in runs))
        return pattern._replace(judges=(pattern.judges[0], majority))

    design = check.ratings.design.by(voted)
    ratings = check.ratings._replace(
        judges=("first", "majority"), rows=design.rows, surveyed=design
    )
    evidence = evidence_for(Pairing(ratings, 1), analysis.choices, Pairing(ratings, 0))
    return evidence.summary if evidence.counts.total else None
