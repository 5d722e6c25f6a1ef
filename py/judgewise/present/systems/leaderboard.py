"""The one leaderboard, of pass rates, mean grades or ratings."""

from collections.abc import Callable, Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from judgewise.base.wording import counted
from judgewise.present.phrases import plain_number
from judgewise.present.systems.units import rate
from judgewise.present.view import ChartMark, Leaderboard, Section, Standing, section
from judgewise.results.schema.figures import Figure
from judgewise.results.schema.systems import System

_MOST_STEPS = 4
# A smaller saving is within the noise of its own estimate.
_LEAST_SAVING = 0.05
_RANKS = (
    "A range of ranks holds every place that the labels leave open, for all systems at once. "
    "Only across a line is every system above surely ahead of every one below."
)


class RankedBy(NamedTuple):
    """What the systems are ranked by."""

    title: str
    of: Callable[[System], Figure | None]
    written: Callable[[float], str]
    tick: Callable[[float], str] = plain_number


PASS_RATE = RankedBy("True pass rate", lambda s: s.pass_rate, rate, lambda at: f"{at:.0%}")
RATING = RankedBy("Rating", lambda s: s.rating, lambda value: plain_number(round(value)))


def leaderboard_section(
    systems: Sequence[System], measure: RankedBy, lead: str, *remarks: str
) -> Section:
    """The systems' names and reasons must have been through `Quoting.shown`."""
    chart = leaderboard(systems, measure)
    tied = any(system.rank and system.rank[0] != system.rank[1] for system in systems)
    return section("leaderboard", "Leaderboard", lead, chart, remarks=[_RANKS * tied, *remarks])


def leaderboard(systems: Sequence[System], measure: RankedBy) -> Leaderboard:
    """Sorted from the best down, with the unranked last, in the judge's order."""
    found = [(system, _standing(system, measure)) for system in systems]
    found.sort(key=lambda both: (not both[0].rank, -_sorted_by(both[1])))
    worst = 0
    for place, (system, standing) in enumerate(found):
        standing["apart"] = bool(system.rank) and 0 < worst == place
        worst = max(worst, system.rank[1] if system.rank else 0)
    standings = [standing for _, standing in found]
    drawn = [at for s in standings for at in (s["low"], s["high"], s["beside"]) if at is not None]
    return {
        "kind": "leaderboard",
        "title": measure.title,
        "standings": standings,
        "ticks": round_ticks(min(drawn, default=0), max(drawn, default=1), measure.tick),
    }


def labels_saved(labels: int, worth: float) -> str:
    """`worth` is how many labels people alone would need for ranges as narrow.

    >>> labels_saved(100, 131.6)
    'The judge saves about 32 labels: people alone would need 132 for ranges as narrow, not 100.'
    """
    if worth < max(labels + 1, labels * (1 + _LEAST_SAVING)):
        alone = f"the {counted(labels, 'label')} alone would give ranges about as narrow"
        return f"The judge saves no labels here: {alone}."
    return (
        f"The judge saves about {counted(round(worth) - labels, 'label')}: people alone would "
        f"need {round(worth):,} for ranges as narrow, not {labels:,}."
    )


def round_ticks(low: float, high: float, label: Callable[[float], str]) -> list[ChartMark]:
    """A few evenly spaced round numbers, from at most `low` to at least `high`.

    >>> [tick["label"] for tick in round_ticks(812, 1234, plain_number)]
    ['800', '1000', '1200', '1400']
    """
    power = 10.0 ** floor(log10(max(high - low, 0.04) / _MOST_STEPS))
    for step in (power * times for times in (1, 2, 2.5, 5, 10, 20)):
        first, last = floor(low / step + 1e-9), ceil(high / step - 1e-9)
        if last - first <= _MOST_STEPS and (step >= 0.1 or round(100 * step, 9) % 1 == 0):
            break
    first -= first == last > 0
    places = (round(step * at, 10) for at in range(first, max(last, first + 1) + 1))
    return [{"at": at, "label": label(at)} for at in places]


def _sorted_by(standing: Standing) -> float:
    return next((at for at in (standing["value"], standing["beside"]) if at is not None), -1e300)


def _standing(system: System, measure: RankedBy) -> Standing:
    figure, written = measure.of(system) or Figure(value=None, low=None, high=None), measure.written
    value, low, high = figure.value, figure.low, figure.high
    return {
        "name": system.name,
        "rank": "–".join(map(str, dict.fromkeys(system.rank or ()))),
        "apart": False,
        "value": value,
        "low": low,
        "high": high,
        "beside": system.judge_says,
        "figure": "" if value is None else written(value),
        "likely": "" if low is None or high is None else f"{written(low)} to {written(high)}",
        "judge": "none" if system.judge_says is None else written(system.judge_says),
        "why": figure.why or "",
    }
