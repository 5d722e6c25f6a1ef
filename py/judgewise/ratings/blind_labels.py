"""The labels that a rate may use: those from the file, and those given to dealt rows."""

from judgewise.ratings.analysis import Check
from judgewise.ratings.pairing import consensus, first_label
from judgewise.ratings.rating import EMPTY, Pattern, Rating


class BlindLabels:
    """The labels that were given without sight of a verdict.

    Corrections and picked rows gather where the judge seemed wrong, and would bias a rate.
    """

    def __init__(self, check: Check) -> None:
        # The people in the file come before those who labelled on the page.
        self._in_file = sum(rater.author is None for rater in check.criterion.humans)

    def of(self, pattern: Pattern) -> Rating:
        if pattern.edit.picked:
            return consensus(pattern.people[: self._in_file])
        return first_label(pattern)

    def is_chosen(self, pattern: Pattern) -> bool:
        """Whether someone chose to label the row, as opposed to the page dealing it."""
        return pattern.edit.picked or consensus(pattern.people[: self._in_file]) != EMPTY

    def is_dealt(self, pattern: Pattern) -> bool:
        """Whether the row was labelled on the page, after it was dealt."""
        by_authors = any(said != EMPTY for said in pattern.people[self._in_file :])
        return (by_authors or pattern.edit.label is not None) and not pattern.edit.picked
