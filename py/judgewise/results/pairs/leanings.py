"""Whether the judge picks the longer output, or any one system, more often than people do."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple, TypeVar

from judgewise.base.jobs import Job
from judgewise.load.pair_columns import longer_outputs
from judgewise.propose.pairs import length_columns
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.contests import Contests, PairRecord, beside_codes, outcomes
from judgewise.results.figures import picked_by
from judgewise.results.population import Population
from judgewise.results.schema.analyses import Bias
from judgewise.stats.design import Design, Key
from judgewise.stats.favourites import FEWEST_FOR_A_LINE, Picks, is_noise, off_the_line, shares
from judgewise.stats.sampling import weighted_back
from judgewise.stats.significance import LEVEL, holm, sign_test

About = TypeVar("About")

_FEWEST_PAIRS = 10


class Leaning(NamedTuple):
    bias: Bias
    # The pairs in which both sides picked a winner.
    pairs: int
    # A judge with no favourite, only sharper or noisier than people, would differ as much.
    is_explained: bool

    @property
    def differs(self) -> bool:
        return self.bias.p_value < LEVEL


def leanings(
    analysis: Analysis, place: int, population: Population, contests: Contests | None
) -> Job[list[Leaning]]:
    """All are tested together, so that any is claimed by chance one time in twenty at most."""
    check, pairing = analysis.judges[place]
    said = outcomes(check, pairing.judge)
    if picked_by(analysis.choices, check.ratings) == "by-human" or not any(map(_picks, said)):
        return []
    tests: list[tuple[str | None, Design[Picks]]] = []
    if columns := length_columns(analysis.plan):
        longer = yield from longer_outputs(analysis.dataset.table.rows, columns)
        rows = beside_codes(check, longer)
        both = _decided(rows, lambda row: (row[0], said[row[1]]), population.sizes)
        tests.append((None, both.by(lambda row: _of(row[1], row[0] > 0) if row[0] else None)))
    if contests:
        met = _decided(contests.rows, lambda row: (row[:2], row[2]), population.sizes)
        tests += [(contests.titles[at], own) for at, own in sorted(met.split(_each_side).items())]
    return tested([test for test in tests if sum(test[1].rows.values()) >= _FEWEST_PAIRS])


def tested(tests: list[tuple[str | None, Design[Picks]]]) -> list[Leaning]:
    """McNemar's exact test of each system's picks. Those of the longer output have no name."""
    p_values = holm([sign_test(own.by(lambda picks: picks[0] - picks[1])) for _, own in tests])
    systems = {name: own for name, own in tests if name is not None}
    off = off_the_line([*systems.values()]) if len(systems) >= FEWEST_FOR_A_LINE else []
    stand_out: dict[str | None, bool] = dict(zip(systems, off, strict=False))
    found = []
    for (name, own), p_value in zip(tests, p_values, strict=True):
        judge, people = shares(own)
        is_explained = not stand_out[name] if name in stand_out else is_noise(own)
        bias = Bias(
            kind="length" if name is None else "system",
            name="longer" if name is None else name,
            judge=judge,
            people=people,
            p_value=p_value,
        )
        found.append(Leaning(bias, sum(own.rows.values()), is_explained))
    return found


def _picks(outcome: PairRecord | None) -> Picks | None:
    """Whether each side picked the first output, where both picked one."""
    if outcome and outcome.judge in (0, 1) and outcome.people in (0, 1):
        return outcome.judge == 1, outcome.people == 1
    return None


def _decided(
    rows: Design[Key],
    parted: Callable[[Key], tuple[About, PairRecord | None]],
    sizes: Mapping[str, int],
) -> Design[tuple[About, Picks]]:
    """The pairs that both sides decided, weighted back to any strata of those `sizes`."""

    def labelled(row: Key) -> tuple[str, tuple[About, Picks | None]] | None:
        about, outcome = parted(row)
        if not outcome or outcome.people is None or (sizes and outcome.stratum not in sizes):
            return None
        return outcome.stratum, (about, _picks(outcome))

    strata = rows.by(labelled)
    every = weighted_back(strata, sizes) if sizes else strata.by(lambda row: row[1])
    return every.by(lambda row: row[1] and (row[0], row[1]))


def _of(picks: Picks, is_first: bool) -> Picks:
    return picks[0] == is_first, picks[1] == is_first


def _each_side(row: tuple[tuple[int, int], Picks]) -> Iterator[tuple[int, Picks]]:
    (first, second), picks = row
    yield first, picks
    yield second, _of(picks, is_first=False)
