"""Columns that say a judge crashed, while a fallback such as "fail" or 0 stands in its own cell."""

from collections.abc import Sequence

from judgewise.base import crashes
from judgewise.base.labels import is_crash, normalise
from judgewise.propose.clues import clue, has_word
from judgewise.propose.given import Given
from judgewise.propose.names import group, words
from judgewise.read.table import Row
from judgewise.recipe.recipe import CrashSignName
from judgewise.shape.profiles import Profile


def is_a_sign(column: Profile, people: Sequence[Profile]) -> bool:
    """Whether it seems to record crashes. `judge_error` beside `human_error` is a criterion."""
    if not _sign_in(column):
        return False
    topic = {*clue(column.stem).topic}
    rated = (clue(person.stem).topic for person in people)
    return not any(own and {*own} <= topic for own in rated)


def crash_signs(
    given: Given,
    judge: Profile,
    humans: Sequence[Profile],
    free: Sequence[Profile],
    reasons: Sequence[Profile],
) -> dict[Profile, CrashSignName]:
    """The signs that the user named, and those among the columns. An export finds its own."""
    found: dict[Profile, CrashSignName] = {}
    said, sample = given.having("crash"), given.dataset.table.rows.sample()
    for column in (
        c for c in [*said, *(() if judge.declared_role else free)] if c.source == judge.source
    ):
        sign = _sign_in(column)
        # `gpt4_error` says nothing of `claude`.
        about = {*words(column.stem)} - group("call", "error", "flag", "fine", "about a crash")
        if sign is None and column in said:
            found[column] = "yes" if column.content_type == "verdicts" else "message"
        elif (
            sign
            and about <= {*words(judge.stem)}
            and (column in said or _marks_fallbacks(column, sign, judge, humans, sample))
        ):
            found[column] = sign
    for column in () if judge.declared_role else reasons:
        if column.content_type in ("text", "labels", "nothing"):
            found.setdefault(column, "opening")
    return found


def _sign_in(column: Profile) -> CrashSignName | None:
    """How a cell of the column would say that the judge crashed."""
    name = column.stem
    if column.declared_role is not None or clue(name).side == "human":
        return None
    its_own = has_word(name, "call") or (clue(name).side == "judge" and "model" not in words(name))
    if {"status", "state"} & {*words(name)}:
        return "status" if any(map(crashes.is_good_status, column.labels)) else None
    if column.content_type == "verdicts" and has_word(name, "error", "flag"):
        return "yes" if its_own or {"fallback", "crashed"} & {*words(name)} else None
    if column.content_type == "verdicts":
        return "no" if has_word(name, "call") and has_word(name, "fine") else None
    if (
        has_word(name, "error")
        and column.content_type != "numbers"
        and not has_word(name, "describing")
    ):
        # A bare "error" may as well describe what was wrong with the result.
        return "message" if its_own else "opening"
    return None


def _marks_fallbacks(
    column: Profile,
    sign: CrashSignName,
    judge: Profile,
    humans: Sequence[Profile],
    sample: Sequence[Row],
) -> bool:
    """Whether the marked rows share one verdict, and the mark is not just that verdict again."""

    def said(row: Row, rater: Profile) -> str:
        text, meaning = normalise("" if is_crash(row[rater.at]) else row[rater.at][:200])
        return text if meaning == "other" else meaning

    marks = [crashes.SIGNS[sign](row[column.at]) for row in sample]
    fallbacks = {said(row, judge) for row, mark in zip(sample, marks, strict=True) if mark}
    if sign == "opening" or not (fallbacks := fallbacks - {"missing"}):
        return True
    same = [said(row, judge) in fallbacks for row in sample]
    echoes = judge.content_type == "verdicts" and marks == same and sign != "message"
    wrong = [[said(row, judge) != said(row, human) for row in sample] for human in humans[:1]]
    return len(fallbacks) == 1 and not echoes and not (marks in wrong and sum(marks) > 2)
