"""Lists that rate several things in one row, such as each claim of an answer."""

from collections import Counter
from collections.abc import Sequence

from judgewise.base.wording import quoted
from judgewise.columns.guess import SIDES, Guess
from judgewise.read.json.text import held_value
from judgewise.recipe.choices import NeedsChoice
from judgewise.shape.dataset import Dataset
from judgewise.shape.profiles import Profile

_ROWS_LOOKED_AT = 200
# In fewer rows than this, two lists may be cut short together by chance.
_FEWEST_UNUSUAL = 2


def question_about_lists(dataset: Dataset, guess: Guess) -> NeedsChoice | None:
    """The question, where the places in two lists would be taken for people and judges."""
    humans, judges = (guess.taken[side] or guess.offered.get(side, []) for side in SIDES)
    wholes = list(filter(None, (_list_of(humans, dataset), _list_of(judges, dataset))))
    if len({*wholes}) < 2 or len(humans + judges) < 3 or len(guess.chosen) == 2:
        return None
    rows = dataset.table.rows.sample()[:_ROWS_LOOKED_AT]
    lengths = Counter(tuple(_length(row[whole.at]) for whole in wholes) for row in rows)
    if not _vary_together(lengths):
        return None
    return NeedsChoice(
        "columns",
        f"The lists in {quoted(wholes[0].name)} and {quoted(wholes[1].name)} grow and shrink "
        "together, so each place in them seems to rate a different thing, such as one claim. "
        "Give each thing a row of its own, as pandas' explode does, or choose one place in each.",
        flag_hint="Choose with --human and --judge, such as "
        f"{quoted(humans[0].name)} and {quoted(judges[0].name)}.",
    )


def _list_of(raters: Sequence[Profile], dataset: Dataset) -> Profile | None:
    """The one column whose parts they all are, if they go by their places and not by names."""
    wholes = {rater.within for rater in raters}
    if len(wholes) != 1 or (at := wholes.pop()) is None:
        return None
    whole = dataset.columns[at]
    steps = (rater.stem.removeprefix(f"{whole.stem}.").partition(".")[0] for rater in raters)
    return whole if all(map(str.isdecimal, steps)) else None


def _length(cell: str) -> int:
    value = held_value(cell)
    # The JSON reader gives a list of one plain value as that value.
    return len(value) if isinstance(value, list) else int(bool(cell))


def _vary_together(lengths: Counter[tuple[int, ...]]) -> bool:
    """Whether the two lists are as long as each other, even where that length is unusual."""
    unusual = [entry for entry in lengths.most_common() if all(entry[0])][1:]
    alike = sum(rows for (ours, theirs), rows in unusual if ours == theirs)
    return alike >= _FEWEST_UNUSUAL and 5 * alike >= 4 * sum(rows for _, rows in unusual)
