"""Grades and scores cut into pass and fail. At or above the threshold is a pass."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from judgewise.base.labels import FAIL, PASS
from judgewise.load.plan import Rater
from judgewise.ratings.crowd import by_person, given
from judgewise.ratings.meanings import Meanings, RaterMeanings
from judgewise.ratings.rating import UNEDITED, Pattern, Rating, Ratings


class Cut(NamedTuple):
    threshold: float
    # A flipped score, where the higher is the worse.
    upside_down: bool = False

    def verdict(self, score: float) -> str:
        return PASS if (score >= self.threshold) != self.upside_down else FAIL


class Cutter:
    """Sorts the scores once into running counts, so that a new threshold costs next to nothing."""

    def __init__(self, meanings: Meanings) -> None:
        self.meanings = meanings
        self.spans = {at: c.span for at, c in enumerate(meanings.columns) if c.span}
        self._runs: list[tuple[Pattern, int, list[float], list[int]]] | None = None
        self._others: list[tuple[Pattern, int]] = []

    def cuts(self, raters: Sequence[Rater]) -> list[Cut | None]:
        """For each rating column, where it is cut, if at all."""
        people = self.meanings.people
        graded = any(person.numeric for person in people)
        marks = [(raters[at].threshold, p.span) for at, p in enumerate(people) if p.numeric]
        mark, its_span = next((m for m in marks if m[0] is not None), (None, None))

        def cut(at: int, column: RaterMeanings) -> Cut | None:
            own, span = raters[at].threshold, column.span
            if span is None or (graded and own is None and mark is None):
                return None
            if own is None:
                # A person's pass mark serves for the others who grade on the same scale.
                alike = mark is not None and its_span and its_span.high == span.high
                own = mark if mark is not None and alike else span.middle
            return Cut(own, column.flipped and not graded)

        return [cut(at, column) for at, column in enumerate(self.meanings.columns)]

    def ratings(self, cuts: Sequence[Cut | None]) -> Ratings:
        whole = self.meanings.ratings
        if not any(cuts):
            return whole
        rows: Counter[Pattern] = Counter()
        for pattern, at, scores, running in self._sorted_runs():
            below = running[bisect_left(scores, cut.threshold)] if (cut := cuts[at]) else 0
            for score, count in ((scores[0], below), (scores[-1], running[-1] - below)):
                if count:
                    rows[cut_pattern(_with_rating(pattern, at, score), cuts)] += count
        for pattern, count in self._others:
            rows[cut_pattern(pattern, cuts)] += count
        surveyed = whole.surveyed and whole.surveyed.by(lambda pattern: cut_pattern(pattern, cuts))
        return whole._replace(rows=rows, order=(), surveyed=surveyed)

    def _sorted_runs(self) -> list[tuple[Pattern, int, list[float], list[int]]]:
        """Patterns that differ only in one score, together."""
        if self._runs is None:
            alike: dict[tuple[Pattern, int], list[tuple[float, int]]] = {}
            for pattern, count in self.meanings.ratings.rows.items():
                scores = [(at, r) for at, r in _ratings(pattern) if isinstance(r, float)]
                if len(scores) == 1:
                    at, score = scores[0]
                    alike.setdefault((_with_rating(pattern, at, 0.0), at), []).append(
                        (score, count)
                    )
                else:
                    self._others.append((pattern, count))
            self._runs = []
            for (pattern, at), scored in alike.items():
                scored.sort()
                running = list(accumulate((count for _, count in scored), initial=0))
                self._runs.append((pattern, at, [score for score, _ in scored], running))
        return self._runs


def cut_pattern(pattern: Pattern, cuts: Sequence[Cut | None]) -> Pattern:
    def verdict(at: int, rating: Rating) -> Rating:
        return cut.verdict(rating) if isinstance(rating, float) and (cut := cuts[at]) else rating

    if pattern.edit is not UNEDITED and (
        mark := next(filter(None, cuts[: len(pattern.people)]), None)
    ):
        edit = pattern.edit.with_labels(lambda x: mark.verdict(x) if isinstance(x, float) else x)
        pattern = pattern._replace(edit=edit)
    return _changed(pattern, verdict)


def _ratings(pattern: Pattern) -> list[tuple[int, Rating]]:
    """Each rating that was given, with its column's place."""
    others = enumerate((*pattern.judges, *pattern.swapped), start=len(pattern.people))
    return [*given(pattern.people), *others]


def _with_rating(pattern: Pattern, place: int, rating: Rating) -> Pattern:
    return _changed(pattern, lambda at, own: rating if at == place else own)


def _changed(pattern: Pattern, change: Callable[[int, Rating], Rating]) -> Pattern:
    people, judges = len(pattern.people), len(pattern.judges)
    said = tuple([(at, change(at, own)) for at, own in given(pattern.people)])
    others = enumerate((*pattern.judges, *pattern.swapped), start=people)
    rest = tuple([change(at, own) for at, own in others])
    return Pattern(by_person(people, said), rest[:judges], rest[judges:], *pattern[3:])
