"""What could make a comparison of systems mislead: one type for each warning."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from judgewise.ratings.pairing import reference
from judgewise.results.groups import Contrast, Unevenness
from judgewise.results.schema.systems import Difference
from judgewise.results.systems.comparing import Compared, Rival
from judgewise.results.systems.lost import Lost, lost_outputs_matter

_TOO_MANY_FOR_CHANCE = 5


class NoSystem(NamedTuple):
    rows: int
    column: str


class NoVerdictUnlabelled(NamedTuple):
    # Each system's outputs that have neither.
    outputs: list[tuple[str, int]]


class LabelsNotBlind(NamedTuple):
    labels: int


class InputsUnanswered(NamedTuple):
    # A system, how many inputs it lacks, of how many, and whose those are.
    lacking: list[tuple[str, int, int, str]]


class LabelsAlike(NamedTuple):
    systems: list[str]


class JudgePointsWrongWay(NamedTuple):
    found: list[Difference]


class JudgeChanged(NamedTuple):
    contrasts: list[Contrast]


SystemsWarning: TypeAlias = (
    Lost
    | NoSystem
    | NoVerdictUnlabelled
    | LabelsNotBlind
    | InputsUnanswered
    | LabelsAlike
    | JudgePointsWrongWay
    | JudgeChanged
)


def systems_warnings(
    compared: Compared, uneven: Unevenness, margin: float | None
) -> Iterator[SystemsWarning]:
    judged, roster, found = compared.judged, compared.roster, compared.differences
    for each, lost in zip(found, compared.lost, strict=True):
        if lost_outputs_matter(each, margin):
            yield lost
    if roster.unnamed:
        yield NoSystem(roster.unnamed, roster.column)
    # A system with no verdict at all has that as its reason.
    partly = [system for system in roster.systems if judged.outputs(system)]
    if unseen := [(compared.title(s), n) for s in partly if (n := judged.unseen(s))]:
        yield NoVerdictUnlabelled(unseen)
    if chosen := judged.check.count_where(lambda p: reference(p) != judged.labels.of(p)):
        yield LabelsNotBlind(chosen)
    if lacking := _unanswered(compared):
        yield InputsUnanswered(lacking)
    if alike := [r for r in compared.rivals if judged_apart(r).total() >= _TOO_MANY_FOR_CHANCE]:
        yield LabelsAlike([compared.title(rival.system) for rival in alike])
    if wrong := [*filter(points_other_way, found)]:
        yield JudgePointsWrongWay(wrong)
    if uneven.real and roster.period:
        yield JudgeChanged(uneven.real)


def points_other_way(found: Difference) -> bool:
    """Whether the labels settle a gap that the judge alone has the wrong way round."""
    agreement = (found.judge_says or 0) * (found.difference.value or 0)
    return found.outcome != "cannot-tell" and agreement < 0


def judged_apart(rival: Rival) -> Counter[bool]:
    """Where no labels differ, the inputs on which the verdicts do, by whether the rival leads."""
    pairs = rival.pairs if rival.gap else {}
    both = {(a, b): n for (a, b), n in pairs.items() if None not in (a.human, b.human)}
    leans: Counter[bool] = Counter()
    if all(a.human == b.human for a, b in both):
        for (a, b), inputs in both.items():
            if a.judge is not None and b.judge is not None:
                leans[b.judge > a.judge] += inputs * (a.judge != b.judge)
    return leans


def _unanswered(compared: Compared) -> list[tuple[str, int, int, str]]:
    """Where a system lacks another's inputs, as when its failed runs are lost."""
    roster, baseline = compared.roster, compared.baseline
    return [
        (compared.title(own), missing, len(other.first_runs), compared.title(other))
        for system in (rival.system for rival in compared.rivals)
        if not roster.period and roster.is_paired(baseline, system)
        for own, other in ((system, baseline), (baseline, system))
        if (missing := len(other.first_runs) - len(roster.shared(baseline, system)[0]))
    ]
