"""What to know before a test set is locked."""

from collections.abc import Collection
from typing import TypedDict

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.base.labels import FAIL
from judgewise.base.wording import counted, quoted
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.split import Lock
from judgewise.results.locking import Drawn, draw_test_set
from judgewise.stats.bar import ADVISED_FAILURES, FEWEST_ROWS


class LockProposal(TypedDict):
    # None where no labelled row could be drawn.
    lock: Lock | None
    text: str
    warnings: list[str]


def propose(
    analysis: Analysis,
    seen_ids: Collection[str],
    share: float,
    seed: int,
    former: Lock | None = None,
) -> Job[LockProposal]:
    if analysis.checks[0].tally.weights:
        raise InputError("These lines are counts, so single rows cannot be locked away.")
    drawn = yield from draw_test_set(analysis, seen_ids, share, seed, former)
    return {
        "lock": drawn.lock if drawn.test else None,
        "text": _account(drawn),
        "warnings": [*_too_small(drawn), *seen_warnings(drawn.lock)],
    }


def seen_warnings(lock: Lock) -> list[str]:
    if not lock["seen"]:
        return []
    return [
        f"{counted(lock['seen'], 'labelled row')} that you had reviewed or quoted cannot be in the "
        "test set. Such rows are mostly the judge's mistakes, so the test rows are easier than new "
        "rows will be."
    ]


def _account(drawn: Drawn) -> str:
    test, everything, shared = drawn.test, drawn.everything, drawn.lock["input"]
    if not test:
        return "No labelled row is left that you have not looked at. Label some new rows first."
    among = f", with {counted(test[FAIL], 'failure')} among them" if everything[FAIL] else ""
    together = f" Rows with the same {quoted(shared)} stay together." if shared else ""
    return (
        f"This locks away {test.total():,} of the {counted(everything.total(), 'labelled row')}"
        f"{among}, and leaves {everything.total() - test.total():,} to work on.{together}"
    )


def _too_small(drawn: Drawn) -> list[str]:
    if not drawn.lacking:
        return []
    needs = f"{FEWEST_ROWS} {'independent ' * drawn.clustered}rows"
    needs += f" and {ADVISED_FAILURES} failures" * drawn.pass_fail
    return [
        f"That is too few to prove much: a test set needs {needs}. That means about "
        f"{counted(drawn.lacking, 'more label')}, which you can also give after locking."
    ]
