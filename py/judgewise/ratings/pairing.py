"""One judge's verdicts beside the people's reference label."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple, TypeAlias

from judgewise.base import limits
from judgewise.base.labels import FAIL, PASS
from judgewise.ratings.crowd import given
from judgewise.ratings.rating import EMPTY, UNEDITED, Missing, Pattern, Rating, Ratings, Why
from judgewise.ratings.spans import evident_scale
from judgewise.stats.counts import Cell, Counts, is_pass_fail
from judgewise.stats.design import Design
from judgewise.stats.people import majority, median

RatingKind: TypeAlias = Literal["pass-fail", "named", "scale"]

# Up to this many fractional grades keep their own columns in the table.
_FEW_FRACTIONS = 2
_MOST_POINTS = 21


class LeftOut(NamedTuple):
    side: Literal["human", "judge"]
    why: Why


# A row that has a verdict and only waits for a person's label.
AWAITING = LeftOut("human", "empty")
_REASONS = {
    "human empty": "no human label",
    "judge empty": "no verdict",
    "human crash": "an error in place of a human label",
    "judge crash": "the judge crashed",
    "human marked": "a human label marked as missing",
    "judge marked": "a verdict marked as missing",
    "human off-scale": "a human label that is not on the scale",
    "judge off-scale": "a verdict that is not on the scale",
    "human repeats": "repeated labels that conflict",
    "judge repeats": "repeated verdicts that conflict",
    "human list": "a list in place of one human label",
    "judge list": "a list in place of one verdict",
    "judge no-verdict": "a reply with no verdict",
    "judge two-verdicts": "a reply with two verdicts that conflict",
    "human tie": "the people are tied",
    "judge changed": "a verdict on a text that has changed since",
    "judge tie": "the jury is tied",
    "judge quoted": "quoted in the prompt as an example",
}


def why_left_out(reason: LeftOut) -> str:
    return _REASONS[f"{reason.side} {reason.why}"]


def consensus(people: Sequence[Rating]) -> Rating:
    """The majority's label, or the median grade."""
    return people[0] if len(people) == 1 else _of_several(people)


@lru_cache(65_536)
def _of_several(people: Sequence[Rating]) -> Rating:
    said = [rating for _, rating in given(people)]
    grades = [rating for rating in said if isinstance(rating, float)]
    labels = [rating for rating in said if isinstance(rating, str)]
    if grades:
        return median(grades)
    if labels:
        return majority(labels) or Missing("tie")
    return next(iter(said), EMPTY)


def first_label(pattern: Pattern) -> Rating:
    """The human label as it stood before the user saw the judge's verdict."""
    agreed, edit = consensus(pattern.people), pattern.edit
    if edit.settled is not None:
        # What was settled does not overrule people who have come to agree, or one left alone.
        differing = {said for _, said in given(pattern.people) if _alike(edit.settled, said)}
        if len(differing) > 1:
            return edit.settled
    return edit.label if edit.label is not None and isinstance(agreed, Missing) else agreed


def reference(pattern: Pattern) -> Rating:
    if pattern.edit is UNEDITED:
        return consensus(pattern.people)
    label, correction = first_label(pattern), pattern.edit.correction
    return correction if correction is not None and _alike(correction, label) else label


def _alike(ours: Rating, theirs: Rating) -> bool:
    """Whether two ratings are of one kind.

    A pass or fail that was given under a threshold cannot stand for a grade without it.
    """
    return type(ours) is type(theirs)


def grade_name(grade: float, order: Sequence[str] = ()) -> str:
    if not order:
        return f"{grade + 0:.10g}"
    lower, upper = order[int(grade) - 1], order[int(grade + 0.5) - 1]
    return lower if lower == upper else f"{lower} to {upper}"


class Pairing:
    def __init__(
        self, ratings: Ratings, judge: int, human: Callable[[Pattern], Rating] = reference
    ) -> None:
        self.ratings, self.judge, self.human = ratings, judge, human
        self.name = ratings.judges[judge]
        self.left_out: Counter[LeftOut] = Counter()
        # The judge's verdicts on rows that have no reference label.
        self.unlabelled: Counter[Rating] = Counter()
        self.pairs: Counter[tuple[str | float, str | float]] = Counter()
        for pattern, rows in ratings.rows.items():
            pair = self.pair(pattern)
            if not isinstance(pair, LeftOut):
                self.pairs[pair] += rows
                continue
            self.left_out[pair] += rows
            if pair.side == "human":
                self.unlabelled[pattern.judges[judge]] += rows

        self.grades = {
            (h, j): rows
            for (h, j), rows in self.pairs.items()
            if isinstance(h, float) and isinstance(j, float)
        }
        self.points, self.rounded = (
            _scale_points(self.grades, ratings) if self.grades else ([], False)
        )
        self._names = {point: grade_name(point, ratings.order) for point in self.points}
        # A median's halves are points too, but no grade is rounded to one.
        whole = [point for point in self.points if point.is_integer()]
        only_halves = all((2 * point).is_integer() for point in self.points)
        self._rounded_to = whole if only_halves and len(whole) > 1 else self.points
        design = ratings.surveyed.by(self.compared) if ratings.surveyed else Design(self.pairs)
        self.counts = self.table(design.by(lambda pair: (self.label(pair[0]), self.label(pair[1]))))
        self.kind: RatingKind = (
            "scale" if self.grades else "pass-fail" if is_pass_fail(self.counts) else "named"
        )

    def pair(self, pattern: Pattern) -> tuple[str | float, str | float] | LeftOut:
        human, verdict = self.human(pattern), pattern.judges[self.judge]
        if pattern.edit.quoted:
            return LeftOut("judge", "quoted")
        if isinstance(verdict, Missing):
            return LeftOut("judge", verdict.why)
        if isinstance(human, Missing):
            return LeftOut("human", human.why)
        if human == pattern.edit.label and isinstance(verdict, float) and isinstance(human, str):
            # It was labelled pass or fail under a threshold that has since been taken back.
            return LeftOut("human", "off-scale")
        return human, verdict

    def compared(self, pattern: Pattern) -> tuple[str | float, str | float] | None:
        pair = self.pair(pattern)
        return None if isinstance(pair, LeftOut) else pair

    def cell(self, pattern: Pattern) -> Cell | None:
        """Where a row is listed and charted, if it is compared.

        Where the people's median is a half, the grade on either side of it is no mistake.
        """
        cell, verdict = self.counted_cell(pattern), pattern.judges[self.judge]
        if cell and isinstance(verdict, float) and len(pattern.people) > 1:
            human = self.human(pattern)
            near = isinstance(human, float) and human % 1 == 0.5 and abs(human - verdict) <= 0.5
            if near and human not in pattern.people:
                return cell[1], cell[1]
        return cell

    @cached_property
    def charted(self) -> Counts:
        """The counts by `cell`."""
        if not self.points or len(self.ratings.people) < 2:
            return self.counts
        cells: Counter[Cell] = Counter()
        for pattern, count in self.ratings.rows.items():
            if cell := self.cell(pattern):
                cells[cell] += count
        used = {label for cell in cells for label in cell}
        shown = [name for point, name in self._names.items() if point.is_integer() or name in used]
        return Counts(shown, cells)

    def counted_cell(self, pattern: Pattern) -> Cell | None:
        """Where a row falls in the table that the figures come from, if it is compared."""
        pair = self.pair(pattern)
        return None if isinstance(pair, LeftOut) else (self.label(pair[0]), self.label(pair[1]))

    @cached_property
    def counted_cells(self) -> list[Cell | None]:
        """That of each pattern in the ratings' design, in order."""
        return [*map(self.counted_cell, self.ratings.design.rows)]

    def label(self, rating: str | float) -> str:
        if isinstance(rating, str):
            return rating
        point = self.point(rating)
        return self._names.get(point) or grade_name(point, self.ratings.order)

    def point(self, grade: float) -> float:
        """The point of the scale that is nearest a grade. Halves go up."""
        if not self.points or grade in self._names:
            return grade
        points = self._rounded_to
        above = min(bisect_left(points, grade), len(points) - 1)
        low, high = points[max(above - 1, 0)], points[above]
        return low if grade - low < high - grade else high

    def table(self, design: Design[Cell]) -> Counts:
        cells = design.rows
        if self.points:
            return Counts([self.label(point) for point in self.points], cells, design)
        humans, judges = {h for h, _ in cells}, {j for _, j in cells}
        both = (PASS, FAIL)
        first = (
            both if is_pass_fail(Counts((), cells)) else [x for x in both if x in humans | judges]
        )
        others = [*sorted(humans - {*both}), *sorted(judges - humans - {*both})]
        return Counts([*first, *others] or both, cells, design)


def _scale_points(
    grades: Mapping[tuple[float, float], int], ratings: Ratings
) -> tuple[list[float], bool]:
    """The scale in order, unused points included, and whether grades are rounded to it."""
    humans, judges = {h for h, _ in grades}, {j for _, j in grades}
    if ratings.order:
        return sorted({*map(float, range(1, len(ratings.order) + 1)), *humans}), False
    strays = {grade for grade in judges - humans if not grade.is_integer()}
    rounded = len(strays) > _FEW_FRACTIONS
    whole_steps = all((2 * grade).is_integer() for grade in humans) and max(humans) > 1
    if rounded:
        judges = (judges - strays) | {
            float(int(g + 0.5 if g > 0 else g - 0.5)) for g in strays if whole_steps
        }
    points = humans | judges
    if whole_steps and max(points) - min(points) < _MOST_POINTS:
        low, high = int(min(points)), int(max(points))
        points |= {float(point) for point in range(low, high + 1) if point >= min(points)}
    if len(points) <= limits.LABELS:
        return sorted(points), rounded
    span = evident_scale(points | strays)
    return [round(span.low + (span.high - span.low) * step / 10, 10) for step in range(11)], True
