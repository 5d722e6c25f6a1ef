"""Which judges are runs of one judge."""

from judgewise.base.errors import InputError
from judgewise.base.wording import listed, quoted
from judgewise.ratings.analysis import Analysis


def reruns(analysis: Analysis) -> list[int]:
    """The places of the judges that are runs of one judge: all, or the last version run again."""
    judges = [judge for judge in analysis.plan.judges if not judge.members]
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
