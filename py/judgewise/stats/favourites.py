"""Whether a judge's picks differ from people's by more than its being sharper or noisier."""

from collections.abc import Sequence
from math import fsum, log, sqrt
from statistics import fmean
from typing import TypeAlias

from judgewise.stats.design import Design
from judgewise.stats.significance import LEVEL, mean_and_error, quantile, two_groups

# Whether the judge picked the output in question, and whether the people did.
Picks: TypeAlias = tuple[bool, bool]

# With fewer, no line through the others can do without one of them.
FEWEST_FOR_A_LINE = 5


def shares(picks: Design[Picks], added: float = 0) -> tuple[float, float]:
    """How often the judge picked it, and the people, with `added` rows each way."""
    rows, extra = picks.totals.items(), added / picks.kish
    total = sum(picks.totals.values()) + 2 * extra
    judge, people = (sum(n for own, n in rows if own[side]) + extra for side in (0, 1))
    return judge / total, people / total


def is_noise(picks: Design[Picks]) -> bool:
    """Whether random errors would give it: it is nearer to a half, and errs no more that way."""
    judge, people = shares(picks)
    if not min(0.5, people) <= judge <= max(0.5, people):
        return False
    # By whether people took the side that the judge is too hard on, and whether it erred.
    errs = picks.by(lambda own: (own[1] == (judge < people), own[0] != own[1]))
    sizes = errs.by(lambda row: row[0]).totals
    rates = [errs.totals.get((side, True), 0) / sizes.get(side, 1) for side in (True, False)]
    return len(sizes) < 2 or rates[0] <= rates[1] or two_groups(errs) >= LEVEL


def off_the_line(systems: Sequence[Design[Picks]]) -> list[bool]:
    """For each system, whether the judge picks it otherwise than the other systems predict.

    A judge with no favourite only stretches or shrinks people's log-odds. The system furthest
    from that line is set aside first, so that it does not bend the line for the rest.
    """
    # A quarter of the level, since log-odds of few picks have longer tails than a normal's.
    rest, critical = dict(enumerate(systems)), quantile(LEVEL / 4 / len(systems))
    while len(rest) >= FEWEST_FOR_A_LINE:
        offs = {at: _off(rest[at], [rest[o] for o in rest if o != at]) for at in rest}
        furthest = max(offs, key=offs.__getitem__)
        if offs[furthest] <= critical:
            break
        del rest[furthest]
    return [at not in rest for at in range(len(systems))]


def _off(own: Design[Picks], others: Sequence[Design[Picks]]) -> float:
    """Its distance from the others' line in standard errors, on the side where it differs."""
    (y, x), *points = ([log(p / (1 - p)) for p in shares(one, 0.5)] for one in (own, *others))
    mean_y, mean_x = map(fmean, zip(*points, strict=True))
    # Systems that people cannot tell apart say nothing of the slope, which is then 1.
    noise = fmean(_error(one, 1) ** 2 for one in others) + 1e-12
    spread = fsum((b - mean_x) ** 2 for _, b in points) + noise
    slope = max(0, (fsum((a - mean_y) * (b - mean_x) for a, b in points) + noise) / spread)
    leverage = 1 / len(others) + (x - mean_x) ** 2 / spread
    variance = _error(own, slope) ** 2 + leverage * fmean(_error(o, slope) ** 2 for o in others)
    # One system's pick is another's loss, so their errors pull apart.
    error = sqrt(variance * (1 + 1 / len(others))) + 1e-12
    return (y - mean_y - slope * (x - mean_x)) / error * (1 if y > x else -1)


def _error(picks: Design[Picks], slope: float) -> float:
    """That of the judge's log-odds less `slope` times the people's, by the delta method."""
    judge, people = (1 / (share * (1 - share)) for share in shares(picks, 0.5))
    return mean_and_error(picks.by(lambda own: own[0] * judge - slope * own[1] * people))[1]
