"""Rules for files that each hold one side's ratings, in columns that do not say whose."""

from collections.abc import Sequence

from judgewise.base.names import Named, suggested_role
from judgewise.columns.by_values import in_order
from judgewise.columns.guess import Guess
from judgewise.columns.name_clues import (
    comparable,
    criterion_of,
    is_a_measure,
    may_rate,
    shares_labels,
)
from judgewise.read.table import Row
from judgewise.recipe.choices import Side
from judgewise.shape.dataset import Dataset
from judgewise.shape.profiles import Profile, likeliest


def sides_in_names(dataset: Dataset) -> list[Named | None]:
    return [suggested_role(part.source.name.rpartition(".")[0]) for part in dataset.parts]


def twins_of_named_files(dataset: Dataset, columns: Sequence[Profile]) -> dict[Profile, Profile]:
    """For each column of a file such as `manual.csv`, the one of `llm.csv` that rates the same."""
    named = sides_in_names(dataset)
    if named not in (["human", "judge"], ["judge", "human"]):
        return {}
    rating = [column for column in columns if may_rate(column) and not is_a_measure(column)]
    judges = [column for column in rating if named[column.source] == "judge"]
    twins = {c: twin for c in rating if c not in judges and (twin := _twin(c, judges))}
    alone = [c for c in rating if c not in twins and c not in twins.values()]
    # Where both files have other verdicts too, those may be the ratings.
    if len({c.source for c in alone if c.holds == "verdicts" and len(c.labels) > 1}) > 1:
        return {}
    sample = dataset.table.rows.sample()
    return {human: twin for human, twin in twins.items() if _are_opinions(human, twin, sample)}


def _twin(human: Profile, judges: Sequence[Profile]) -> Profile | None:
    rated = criterion_of(human)
    found = likeliest(
        [column for column in judges if comparable(column, [human])],
        lambda c: c.stem == human.stem,
        lambda c: criterion_of(c) == rated,
        lambda c: rated and {*rated} < {*criterion_of(c)} and shares_labels(c, [human]),
    )
    return found[0] if len(found) == 1 else None


def _are_opinions(human: Profile, judge: Profile, rows: Sequence[Row]) -> bool:
    """False for a fact about the item, which both files repeat, or about the whole file."""
    varies = len(human.labels) > 1 or len(judge.labels) > 1
    return varies and any("" != row[human.at] != row[judge.at] != "" for row in rows)


def people_of_named_file(guess: Guess) -> list[Profile]:
    twins = guess.twins.items()
    found = [human for human, twin in twins if guess.lacks("judge") or twin in guess.judges]
    judges = {guess.twins[human] for human in found}
    # Each judge needs a person, and a criterion that sets it apart from the others.
    told_apart = len({*map(criterion_of, judges)}) == len(judges)
    return found if told_apart and {*guess.judges} <= judges else []


def judges_of_named_file(guess: Guess) -> list[Profile]:
    if not {*guess.humans} <= guess.twins.keys():
        return []
    return sorted({guess.twins[human] for human in guess.humans})


def last_of_each_file(guess: Guess, side: Side) -> list[Profile]:
    """The grades of qrels, where the columns before them only name the row."""
    columns = sorted([*in_order(guess), *guess.humans, *guess.judges])
    lasts = list({column.source: column for column in columns}.values())
    if len(lasts) < 2 or any(last.own_at != lasts[0].own_at or last.own_at < 2 for last in lasts):
        return []
    # The "0" of qrels stands apart from the grade. Right before it, one value may be a person's.
    leading = [c for c in columns if c not in lasts]
    leading = [c for c in leading if len(c.labels) > 1 or c.own_at == lasts[0].own_at - 1]
    if any(comparable(column, lasts) and not is_a_measure(column) for column in leading):
        return []
    if not all(shares_labels(last, lasts[:1]) for last in lasts):
        return []
    return [last for last in (lasts[:1] if side == "human" else lasts[1:]) if last in guess.free]
