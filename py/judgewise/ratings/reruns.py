"""Which judges are runs of one judge."""

from judgewise.base.errors import InputError
from judgewise.base.wording import listed, quoted
from judgewise.ratings.analysis import Analysis


def reruns(analysis: Analysis) -> list[list[int]]:
    """For each judge that was run again, the places of the runs of the last version that was."""
    judges = [judge for judge in analysis.plan.judges if not judge.members]
    if analysis.choices.get("runs"):
        if len(judges) < 2 or len(analysis.checks) > 1:
            raise InputError(
                "Reruns are two or more columns of one judge's verdicts on one criterion, and here "
                f"the verdicts are in {listed([quoted(j.name) for j in judges]) or 'no column'}.",
                flag_hint="Name each run with --judge, or give a file for each.",
            )
        return [list(range(len(judges)))]
    firsts = first_runs(analysis)
    repeated = ([firsts[at] for at in series if firsts[at] != at] for series in analysis.series)
    return [[at for at in sorted(firsts) if firsts[at] == own[-1]] for own in repeated if own]


def first_runs(analysis: Analysis) -> dict[int, int]:
    """For each judge's place, that of the judge which it is a rerun of, or else its own."""
    judges, found = analysis.plan.judges, {}
    if analysis.choices.get("runs"):
        return {at: at if judge.members else 0 for at, judge in enumerate(judges)}
    for series in analysis.series:
        first = series[0]
        for place in series:
            found[place] = first = first if judges[place].rerun else place
    return found


def runs_with(analysis: Analysis, place: int) -> list[int]:
    """The places of the runs that this judge is one of."""
    return next((runs for runs in reruns(analysis) if place in runs), [])


def in_check(analysis: Analysis, places: list[int]) -> list[int]:
    """The same judges, by their places among their criterion's."""
    judges = analysis.judges
    return [judges[place][1].judge for place in places]
