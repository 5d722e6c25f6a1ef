"""The columns that a question offers for a side, the likeliest first."""

from collections.abc import Sequence

from judgewise.base.pairs import pair_verdict
from judgewise.columns.guess import SIDES, Guess
from judgewise.columns.name_clues import criterion_of, is_a_measure, names_a_model, shares_values
from judgewise.recipe.choices import Side
from judgewise.shape.profiles import Profile


def offers(guess: Guess) -> dict[Side, list[Profile]]:
    """For each side that has no column, those that it may well be."""
    lacking = [side for side in SIDES if not guess.taken[side]]
    found = {}
    for side in lacking:
        possible, partners = guess.offered.get(side, []), guess.partners(side)
        likely = [c for c in possible if not _holds_something_else(c, possible, partners)]
        likely += [] if side in guess.chosen else _of_unheard_files(guess, likely, side)
        likely = likely if len(likely) >= len(lacking) else possible
        found[side] = _in_order(likely, side, guess)
    return found


def _of_unheard_files(guess: Guess, likely: Sequence[Profile], side: Side) -> list[Profile]:
    """What could rate in the files that have nothing likelier, as each was given for a reason."""
    if len({column.source for column in guess.columns}) < 2:
        return []
    heard = {column.source for column in (*likely, *guess.humans, *guess.judges)}
    return [
        column
        for column in guess.free
        if column.source not in heard and column.could_rate and column.copy_of is None
        if len(column.labels) > 1 and not column.numbers_rows and not is_a_measure(column)
        if column.named in (None, "text", "rating", side)
    ]


def _holds_something_else(
    column: Profile, possible: Sequence[Profile], partners: Sequence[Profile]
) -> bool:
    if column.role or column.named in ("human", "judge", "rating") or names_a_model(column):
        return False
    if column.is_called("status"):
        # Beside a list of named results, it mixes them all.
        return any(other.within is not None for other in possible)
    if column.holds == "labels":
        others = [other for other in (*possible, *partners) if other != column]
        return not shares_values(column, others)
    varies = len(column.labels) > 1
    return is_a_measure(column) and not (
        varies and (column.holds == "verdicts" or shares_values(column, partners))
    )


def _in_order(columns: Sequence[Profile], side: Side, guess: Guess) -> list[Profile]:
    partners = guess.partners(side)
    rated = {word for partner in partners for word in criterion_of(partner)}
    # The other side's file is the less likely. Failing that, people's labels tend to come first.
    usual = {c.source for c in partners} or {c.source for c in columns if side == "judge"} & {0}

    def signs(column: Profile) -> tuple[int, ...]:
        return (
            len(column.labels) > 1,
            side in (column.named, column.role) or (side == "judge" and names_a_model(column)),
            column.source not in usual,
            len(rated.intersection(criterion_of(column))),
            column.named == "rating" or any(map(pair_verdict, column.labels)),
            shares_values(column, partners),
            column.holds != "numbers",
        )

    return sorted(columns, key=signs, reverse=True)
