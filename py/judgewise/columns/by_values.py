"""Rules that find a side's columns by their place and their values, where no name says."""

from collections.abc import Sequence

from judgewise.base.names import HUMAN_WORDS, JUDGE_WORDS, words
from judgewise.columns.guess import Guess
from judgewise.columns.name_clues import (
    comparable,
    criterion_of,
    is_only_a_models_name,
    may_be_a_person,
    names_a_model,
    shares_labels,
)
from judgewise.recipe.choices import Side
from judgewise.shape.profiles import Profile


def in_order(guess: Guess) -> list[Profile]:
    return [column for column in guess.free if column.role not in ("id", "other")]


def next_column(guess: Guess) -> list[Profile]:
    return in_order(guess)[:1]


def plausible_columns(guess: Guess, side: Side) -> list[Profile]:
    if side in guess.chosen:
        return []
    found = [column for column in guess.rest if _plausible(column, guess.partners(side), side)]
    if side == "judge" and all(column.named is None for column in found):
        # A model may have words of its own for the person's labels.
        found = sorted({*found, *filter(is_only_a_models_name, guess.rest)})
    return [column for column in found if not _is_a_setting(column, side)] or found


def _is_a_setting(column: Profile, side: Side) -> bool:
    """Whether it is one value throughout, as `max_score` is, under a name that is no rater's."""
    is_rater = column.named == side or column.role or names_a_model(column)
    is_constant = len(column.labels) == 1 and not column.unique and column.holds != "verdicts"
    return is_constant and not is_rater and bool(criterion_of(column))


def only_one_left(guess: Guess, side: Side) -> list[Profile]:
    others = guess.partners(side)
    plausible = plausible_columns(guess, side) if others else []
    plausible = _likeliest_by_labels(plausible, others, side)
    if len(plausible) != 1:
        return []
    (only,) = plausible
    # A tool's export is full of variables that are nobody's rating.
    by_values = shares_labels(only, others) and all(other.role is None for other in others)
    if side == "human" and _seems_another_judge(only, guess):
        return []
    by_name = criterion_of(only) == () if side == "human" else only.named in ("rating", "judge")
    return plausible if by_name or by_values else []


def _likeliest_by_labels(
    plausible: list[Profile], others: Sequence[Profile], side: Side
) -> list[Profile]:
    """Those that share the other side's labels, if any does, and those that are as likely."""
    if sharing := [column for column in plausible if shares_labels(column, others)]:
        # Where no name speaks for either, "yes" and "no" are as likely as "pass" and "fail".
        nameless = all(column.named is None for column in sharing)
        plausible = [
            c
            for c in plausible
            if c in sharing
            or (nameless and c.holds == "verdicts")
            # It spells the verdicts on pairs in a way of its own.
            or (c.named == side and c.holds == "labels")
            or (side == "judge" and is_only_a_models_name(c))
        ]
    return plausible


def _seems_another_judge(column: Profile, guess: Guess) -> bool:
    """Whether it is in one object with several judges, while the people have a list elsewhere."""
    # A judge's own name may have a dot, as "gpt-3.5" does.
    path = column.stem.rpartition(".")[0] + "."
    judges = [c for c in guess.columns if c.named == "judge" or names_a_model(c)]
    among_judges = sum(judge.stem.startswith(path) for judge in {*judges, *guess.judges}) > 1
    return among_judges and guess.people_list is not None and column.named is None


def namesake_of_person(guess: Guess) -> list[Profile]:
    """`verdict` beside `human_verdict`, where no other column is named for a judge or a rating."""
    plausible = plausible_columns(guess, "judge") if len(guess.humans) == 1 else []
    named = [c for c in plausible if c.named or names_a_model(c)]
    alike = [c for c in plausible if _what_is_rated(c) == _what_is_rated(guess.humans[0])]
    # A plain "label" is as likely a data set's own.
    if len(alike) != 1 or {*named} - {*alike} or _what_is_rated(alike[0]) <= {"label"}:
        return []
    return alike if shares_labels(alike[0], guess.humans) else []


def _what_is_rated(column: Profile) -> set[str]:
    return {*words(column.stem)} - HUMAN_WORDS - JUDGE_WORDS - {"is"}


def first_files_ratings(guess: Guess) -> list[Profile]:
    its = [column for column in plausible_columns(guess, "human") if column.source == 0]
    return its if guess.first_file_is_headless and guess.judges and len(its) == 1 else []


def _plausible(column: Profile, others: Sequence[Profile], side: Side) -> bool:
    if column.named == ("judge" if side == "human" else "human"):
        return False
    if side == "human" and (column.holds == "replies" or not may_be_a_person(column)):
        return False
    if column.named in (side, "rating") and column.holds != "labels":
        return True
    stray_numbers = column.holds == "numbers" and all(o.holds != "numbers" for o in others)
    return not others or (comparable(column, others) and not (stray_numbers and side == "human"))
