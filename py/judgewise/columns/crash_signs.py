"""Columns that say a judge crashed, while a fallback such as "fail" or 0 stands in its own cell."""

from collections.abc import Callable, Sequence

from judgewise.base import crashes
from judgewise.base.labels import is_crash, normalise
from judgewise.base.names import JUDGE_WORDS, words
from judgewise.columns.chosen import Chosen
from judgewise.columns.name_clues import criterion_of, may_rate
from judgewise.columns.plan import CrashSign, Rater
from judgewise.read.table import Row, Table
from judgewise.shape.profiles import Profile

_CALL_WORDS = frozenset({"parse", "parsing", "parsed", "api", "call", "request"})
_ERROR_WORDS = frozenset({"error", "errors", "err", "errored", "exception", "traceback"})
_FLAG_WORDS = _ERROR_WORDS | {
    "failed",
    "failure",
    "crash",
    "crashed",
    "fallback",
    "timeout",
    "timed",
}
_FINE_WORDS = frozenset({"ok", "success", "succeeded", "valid", "parsed"})
_DESCRIBING = frozenset(
    {"type", "category", "mode", "analysis", "span", "spans", "class", "description"}
)
_OWN_WORDS = (
    _CALL_WORDS
    | _FLAG_WORDS
    | _FINE_WORDS
    | {"status", "state", "message", "msg", "used", "out", "had", "has"}
)


def possible_signs(columns: Sequence[Profile], chosen: Chosen) -> list[Profile]:
    """The columns beside a judge's that seem to record its crashes, and so are not ratings."""
    judges, humans = chosen.having("judge"), chosen.having("human")
    signs = [c for c in columns if _test_for(c) and not any(_rates_like(c, h) for h in humans)]
    beside = (c for c in columns if c not in signs and (may_rate(c) or c.crashed))
    has_judge = judges or any(c.named == "judge" or c.is_called("verdict", "score") for c in beside)
    return signs if has_judge else []


def _rates_like(column: Profile, human: Profile) -> bool:
    """Whether the fault in its name is what the person rated, as in `gpt4_factual_error`."""
    rated = {*criterion_of(human)}
    return bool(rated & _FLAG_WORDS and rated - _OWN_WORDS) and rated <= {*words(column.stem)}


def with_crash_signs(
    judge: Rater, rest: Sequence[Profile], chosen: Chosen, humans: Sequence[Profile], table: Table
) -> Rater:
    """The judge with the columns that record its crashes. An export's reader finds its own."""
    if judge.column.role is not None and not chosen.having("crash"):
        return judge
    free = [column for column in rest if chosen.role(column) is None]
    signs = _signs(judge.column, free, chosen.having("crash"), humans, table.rows.sample())
    reasons = [column for column in judge.reasons if all(column != s.column for s in signs)]
    texts = [column for column in reasons if column.holds in ("text", "labels", "nothing")]
    signs += [CrashSign(c, crashes.opens_as_crash) for c in texts if judge.column.role is None]
    return judge._replace(reasons=reasons, crash_signs=signs)


def _signs(
    judge: Profile,
    columns: Sequence[Profile],
    given: Sequence[Profile],
    humans: Sequence[Profile],
    sample: Sequence[Row],
) -> list[CrashSign]:
    found = []
    for column in (c for c in [*given, *columns] if c.source == judge.source):
        test = _test_for(column)
        # `gpt4_error` says nothing of `claude`.
        about = {*words(column.stem)} - _OWN_WORDS - {"judge", "llm", "grader", "eval", "is"}
        if test is None and column in given:
            marked = crashes.says_yes if column.holds == "verdicts" else crashes.holds_a_message
            found.append(CrashSign(column, marked))
        elif test and about <= {*words(judge.stem)}:
            sign = CrashSign(column, test)
            found += [sign] * (column in given or _marks_fallbacks(sign, judge, humans, sample))
    return found


def _test_for(column: Profile) -> Callable[[str], bool] | None:
    """How a cell of the column would say that the judge crashed."""
    name = {*words(column.stem)}
    if column.role is not None or column.paired or column.named == "human":
        return None
    its_own = bool(name & (JUDGE_WORDS - {"model"} | _CALL_WORDS))
    if name & {"status", "state"}:
        return crashes.is_bad_status if any(map(crashes.is_good_status, column.labels)) else None
    if column.holds == "verdicts":
        return _test_for_a_flag(name, its_own=its_own)
    if name & _ERROR_WORDS and column.holds != "numbers" and not name & _DESCRIBING:
        # A bare "error" may as well describe what was wrong with the result.
        return crashes.holds_a_message if its_own else crashes.opens_as_crash
    return None


def _test_for_a_flag(name: set[str], *, its_own: bool) -> Callable[[str], bool] | None:
    if name & _FLAG_WORDS:
        return crashes.says_yes if its_own or name & {"fallback", "crashed"} else None
    return crashes.says_no if name & _CALL_WORDS and name & _FINE_WORDS else None


def _marks_fallbacks(
    sign: CrashSign, judge: Profile, humans: Sequence[Profile], sample: Sequence[Row]
) -> bool:
    """Whether the marked rows share one verdict, and the mark is not just that verdict again."""

    def said(row: Row, column: Profile) -> str:
        text, meaning = normalise("" if is_crash(row[column.at]) else row[column.at][:200])
        return text if meaning == "other" else meaning

    marks = [sign.says_so(row[sign.column.at]) for row in sample]
    fallbacks = {said(row, judge) for row, mark in zip(sample, marks, strict=True) if mark} - {
        "missing"
    }
    if sign.says_so is crashes.opens_as_crash or not fallbacks:
        return True
    same = [said(row, judge) in fallbacks for row in sample]
    echoes = (
        judge.holds == "verdicts" and marks == same and sign.says_so is not crashes.holds_a_message
    )
    wrong = [[said(row, judge) != said(row, human) for row in sample] for human in humans[:1]]
    return len(fallbacks) == 1 and not echoes and not (marks in wrong and sum(marks) > 2)
