"""The rows that wait for a label, and the progress, kept up to date a label at a time.

A new Analysis costs a step for every label so far. Labelling the next row needs none.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from judgewise.base.labels import FAIL
from judgewise.labelling.queue import NamedGoal
from judgewise.ratings.analysis import Check
from judgewise.ratings.crowd import given
from judgewise.ratings.edits import ME, Label
from judgewise.ratings.pairing import reference
from judgewise.ratings.rating import UNEDITED, Pattern, Rating

_ROWS_AHEAD = 20


class RunningQueue:
    def __init__(
        self,
        check: Check,
        waiting: Iterator[tuple[str, int]],
        goals: list[NamedGoal],
        examples: Mapping[str, int],
    ) -> None:
        """`waiting` gives each row's id and index, in the order of labelling.

        `examples` has a row for each label that the user has given.
        """
        self._check, self._waiting, self.goals = check, waiting, goals
        self.ahead = dict(islice(waiting, _ROWS_AHEAD))
        # The labels since the Analysis was made, each with its row's index.
        self.added: list[tuple[Label, int]] = []
        self._meanings = {label: _lone_label(check.pattern(row)) for label, row in examples.items()}

    def add(self, known: int, labels: Sequence[Label]) -> bool:
        """Count the labels that follow the first `known`. False if that takes a new Analysis.

        The page sends a label again if it stopped waiting for the reply.
        """
        counted = [label for label, _ in self.added[known:]]
        if known > len(self.added) or counted != labels[: len(counted)]:
            return False
        return all(map(self._add, labels[len(counted) :]))

    def _add(self, label: Label) -> bool:
        row, meaning = self.ahead.get(label["row"]), self._meanings.get(label["label"])
        # A label that is new to the rater may change what the others mean.
        if row is None or not isinstance(meaning, str | float):
            return False
        is_ours = (label["author"], label["criterion"]) == (ME, self._check.key)
        if not is_ours or self._check.pattern(row).edit != UNEDITED:
            return False
        del self.ahead[label["row"]]
        self.ahead.update(islice(self._waiting, 1))
        self.added.append((label, row))
        rows = self._check.weight(row)
        self.goals = [
            {**named, "goal": {**named["goal"], "done": named["goal"]["done"] + more}}
            for named, more in zip(self.goals, (rows, rows * (meaning == FAIL)), strict=False)
        ]
        return True


def _lone_label(pattern: Pattern) -> Rating | None:
    edit = pattern.edit
    ratings = len([*given(pattern.people)]) + (edit.label is not None)
    is_alone = ratings == 1 and edit.correction is None and edit.settled is None
    return reference(pattern) if is_alone else None
