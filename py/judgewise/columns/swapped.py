"""Which columns are judges' second runs, with each pair shown in the other order."""

from collections import Counter
from collections.abc import Iterator, Sequence

from judgewise.base.errors import InputError
from judgewise.base.labels import normalise
from judgewise.base.names import JUDGE_WORDS, words
from judgewise.base.pairs import pair_verdict
from judgewise.base.wording import quoted
from judgewise.columns.chosen import Chosen
from judgewise.columns.guess import Guess
from judgewise.columns.name_clues import judge_of, name_pattern
from judgewise.columns.plan import SwappedRun
from judgewise.read.replies import read_reply
from judgewise.shape.dataset import Dataset
from judgewise.shape.profiles import Profile

_SWAP_WORDS = frozenset({"swapped", "swap", "reversed", "reverse", "flipped", "ba"})
_ORDER_WORDS = frozenset({"order", "position", "positions", "run", "original", "ab", "winner"})
_NUMBERED = {"1": "a", "2": "b", "0": "tie"}
_ROWS_LOOKED_AT = 500
# Chi-squared with one degree of freedom, at the 5% level.
_BEYOND_CHANCE = 3.84


def take_swapped_runs(dataset: Dataset, chosen: Chosen, guess: Guess) -> list[SwappedRun]:
    """The swapped runs, at most one a judge. One that was guessed to be a judge loses that role."""
    found = _chosen_runs(chosen, guess)
    for column in () if chosen.has_kept else _candidates(dataset, chosen):
        free = [j for j in guess.judges if j not in found and j != column and _rates_pairs(j)]
        judge = None if column in guess.humans or column in found else _namesake(column, free)
        if judge and _is_second_run(dataset, judge, column):
            found[judge] = column
            guess.taken["judge"] = [other for other in guess.judges if other != column]
    return [_run(dataset, chosen, judge, column) for judge, column in found.items()]


def is_named_as_swapped(column: Profile, columns: Sequence[Profile]) -> bool:
    """Whether it is named as the swapped run of another column, and so is no rival to that one."""
    pairs = [each for each in columns if _rates_pairs(each)] if _says_swapped(column) else []
    return column in pairs and _namesake(column, pairs) is not None


def _candidates(dataset: Dataset, chosen: Chosen) -> Iterator[Profile]:
    for column in dataset.own_columns:
        if column.at not in chosen.spoken_for and column.could_rate and _rates_pairs(column):
            yield column


def _rates_pairs(column: Profile) -> bool:
    if "2" in column.labels and column.labels <= {*_NUMBERED, "tie"}:
        return True
    return 2 * sum(map(bool, map(pair_verdict, column.labels))) > len(column.labels)


def _says_swapped(column: Profile) -> bool:
    return not _SWAP_WORDS.isdisjoint(words(column.stem))


def _namesake(column: Profile, judges: Sequence[Profile]) -> Profile | None:
    """The one judge that the column is named after, in its own file if there are several."""
    alike = _named_alike(column, [judge for judge in judges if not _says_swapped(judge)])
    alike = [judge for judge in alike if judge.source == column.source] or alike
    return alike[0] if len(alike) == 1 else None


def _named_alike(column: Profile, judges: Sequence[Profile]) -> list[Profile]:
    def name(of: Profile) -> list[str]:
        parts = judge_of(of._replace(name=of.stem)) if _says_swapped(column) else name_pattern(of)
        return [word for word in parts if word not in _SWAP_WORDS | _ORDER_WORDS]

    alike = [judge for judge in judges if name(judge) == name(column)]
    if not alike and _says_swapped(column) and not {*name(column)} - {"judge"}:
        alike = [j for j in judges if len(judges) == 1 or {*name(j)} <= JUDGE_WORDS]
    return alike


def _is_second_run(dataset: Dataset, judge: Profile, column: Profile) -> bool:
    """Whether its name says so, or it follows the judge and goes against its verdicts."""
    if _says_swapped(column):
        return any(None not in both for both in _winners(dataset, judge, column))
    return judge.at < column.at and _association(dataset, judge, column) < -_BEYOND_CHANCE


def _run(dataset: Dataset, chosen: Chosen, judge: Profile, column: Profile) -> SwappedRun:
    said = chosen.names_slot(column)
    if said is not None or dataset.table.columns[column.at].names_slot:
        return SwappedRun(column, judge, said is not False, uncertain=False)
    association = _association(dataset, judge, column)
    opposed = association < -_BEYOND_CHANCE
    if column.at in chosen.roles:
        return SwappedRun(column, judge, names_slot=False, uncertain=opposed)
    return SwappedRun(column, judge, opposed, uncertain=abs(association) <= _BEYOND_CHANCE)


def _association(dataset: Dataset, first: Profile, second: Profile) -> float:
    """Chi-squared of two runs' winners, and negative where they go against each other.

    Plain agreement would not do: a judge that favours one position disagrees with itself too.
    """
    rows = _winners(dataset, first, second)
    aa, ab, ba, bb = (rows[one, other] for one in "ab" for other in "ab")
    lead, margins = aa * bb - ab * ba, (aa + ab) * (ba + bb) * (aa + ba) * (ab + bb)
    return lead * abs(lead) * (aa + ab + ba + bb) / margins if margins else 0.0


def _winners(dataset: Dataset, *runs: Profile) -> Counter[tuple[str | None, ...]]:
    sample = dataset.table.rows.sample()[:_ROWS_LOOKED_AT]
    return Counter(tuple(_winner(row[run.at]) for run in runs) for row in sample)


def _winner(cell: str) -> str | None:
    label = read_reply(cell).label or normalise(cell[:100]).text
    return pair_verdict(label) or _NUMBERED.get(label)


def _chosen_runs(chosen: Chosen, guess: Guess) -> dict[Profile, Profile]:
    """By judge, the swapped run that the user named, or that was kept."""
    found: dict[Profile, Profile] = {}
    for column in chosen.having("swapped") if guess.judges else ():
        free = [judge for judge in guess.judges if judge not in found]
        if judge := _namesake(column, free) or (free[0] if len(free) == 1 else None):
            found[judge] = column
        elif column.at in chosen.roles:
            raise InputError(
                f"Whose run in the swapped order is {quoted(column.name)}? Name it after its "
                f"judge, as in {quoted(f'{guess.judges[0].stem}_swapped')}, or choose one judge."
            )
    return found
