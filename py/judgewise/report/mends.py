"""Warnings about how values were read. Each comes with buttons that would fix it."""

from collections.abc import Iterable, Iterator, Sequence

from judgewise.agreement.counts import agreement
from judgewise.base.jobs import finish
from judgewise.base.labels import FAIL, PASS, PLAIN_VERDICTS
from judgewise.base.wording import counted, listed, quoted
from judgewise.load.plan import Rater
from judgewise.ratings.analysis import Check
from judgewise.ratings.meanings import RaterMeanings
from judgewise.ratings.pairing import Pairing
from judgewise.ratings.rating import Missing
from judgewise.ratings.spans import Span, evident_scale
from judgewise.report.figures import Evidence
from judgewise.report.phrases import label_words, plain_number
from judgewise.report.population import Population
from judgewise.report.sections.scale import graded
from judgewise.report.view import Mend, RaterChange, ShownWarning, warning

_MOST_MENDED = 3
_MOST_NAMED = 20
_FEWEST_ERRORS = 10
_FEWEST_DISPUTES = 30
_FEWEST_COPIED = 30
_FEWEST_ZEROS = 5
# Among more judges than this, one or another dissents on nearly any row.
_MOST_DISPUTING = 5


def reading_warnings(check: Check, pairing: Pairing, evidence: Evidence) -> Iterator[ShownWarning]:
    values = _Values(check, pairing)
    yield from values.flipped(evidence)
    yield from _only_errors(pairing, evidence)
    yield from _maybe_a_copy(check, pairing)
    yield from _only_disputes(check)
    yield from values.better_when_low()
    yield from values.one_sided()
    for column in values.columns:
        yield from values.off_the_scale(column)
    yield from values.lone_zero()
    yield from values.two_scales()
    yield from values.unreachable_threshold()


def _only_errors(pairing: Pairing, evidence: Evidence) -> Iterator[ShownWarning]:
    # Pass and fail, or grades, more likely run the other way, which has its own warning.
    if evidence.pass_fail or pairing.kind == "scale" or pairing.counts.total < _FEWEST_ERRORS:
        return
    if agreement(pairing.counts).value == 0:
        yield warning(
            "no-row-agrees",
            "The person and the judge agree on no row. If these rows are only the judge's errors, "
            "every figure is wrong: give all the rows.",
        )


def _maybe_a_copy(check: Check, pairing: Pairing) -> Iterator[ShownWarning]:
    """A warning where the two sides never differ, on too many rows for that to be likely."""
    counts, judges = pairing.counts, check.criterion.judges
    own = judges[pairing.judge].column.source
    beside = [r for r in check.criterion.columns if r.column.source == own and not r.run]
    # A lone judge may well get a few dozen passes and fails right.
    fewest_labels = 2 if len(beside) > 2 and judges[1:] else 3
    if counts.total < _FEWEST_COPIED or len(counts.human_labels) < fewest_labels:
        return
    if agreement(counts).value == 1:
        yield warning(
            "every-row-agrees",
            "The two sides agree on every row. If one column is a copy of the other, its figures "
            "say nothing about a judge.",
        )


def _only_disputes(check: Check) -> Iterator[ShownWarning]:
    if len(check.ratings.judges) > _MOST_DISPUTING:
        return
    # Only verdicts count, since grades and scores may well differ on every row.
    rows = check.ratings.rows
    disputed = all(len({r for r in pattern.judges if isinstance(r, str)}) > 1 for pattern in rows)
    if disputed and sum(rows.values()) >= _FEWEST_DISPUTES:
        yield warning(
            "judges-always-differ",
            "On every row the judges differ from each other. If the rows were picked for that, "
            "every figure is wrong: give all the rows.",
        )


def _flippable(columns: Iterable[RaterMeanings]) -> list[RaterMeanings]:
    """The columns whose direction is open, as that of a literal "pass" or an author's is not."""
    in_files = (column for column in columns if column.rater.author is None)
    return [column for column in in_files if PLAIN_VERDICTS.isdisjoint(column.cells.words)]


class _Values:
    def __init__(self, check: Check, pairing: Pairing) -> None:
        self._check, self._pairing = check, pairing
        self.people, self.judge = check.meanings.people, check.meanings.judges[pairing.judge]
        self.columns = [*self.people, self.judge]

    def flipped(self, evidence: Evidence) -> Iterator[ShownWarning]:
        on_scale, rows = self._pairing.kind == "scale", Population(self._check, {})
        grades = finish(graded(rows, self._pairing.judge)) if on_scale else None
        kappa = grades.scale.quadratic_kappa if grades else evidence.kappa
        if (evidence.pass_fail or grades) and (kappa.high or 0) < 0:
            yield self._worse_than_chance(on_scale=bool(grades))

    def _worse_than_chance(self, *, on_scale: bool) -> ShownWarning:
        sides = [*filter(None, map(_flippable, ([self.judge], self.people)))] or [[self.judge]]
        lead = (
            "Does one scale run the other way? The judge's grades fall as the person's rise."
            if on_scale
            else "Are the labels the wrong way round? The judge agrees less often than chance "
            "would, as happens when one column's “yes” means a failure."
        )
        text = f"{lead} If so, flip {' or '.join(map(_names, sides))}."
        mends = [self._flip(s, f"Flip {_names(s)}" if sides[1:] else "Flip it") for s in sides]
        return warning("maybe-flipped", text, *mends)

    def better_when_low(self) -> Iterator[ShownWarning]:
        if self._check.criterion.judges[self._pairing.judge].low_is_good and not any(
            column.flipped for column in self.columns
        ):
            text = (
                f"Its tool says that {quoted(self.judge.name)} is better when low, but “yes” or a "
                "high number was read as good, as in the human labels. Is that right?"
            )
            mends = [self._flip([self.judge], "Flip it")]
            if all(person.rater.author is None for person in self.people):
                mends.append(self._flip(self.columns, "Flip both sides"))
            yield warning("lower-is-better", text, *mends)

    def one_sided(self) -> Iterator[ShownWarning]:
        counts = self._pairing.counts
        persons = [label for label in counts.human_labels if not counts.judge_total(label)]
        judges = [label for label in counts.judge_labels if not counts.human_total(label)]
        if self._pairing.kind == "scale" or not {*persons, *judges} - {PASS, FAIL}:
            return
        mends = [
            mend
            for labels, columns in ((persons, self.people), (judges, [self.judge]))
            for label in [label for label in labels if label not in (PASS, FAIL)][:_MOST_MENDED]
            for mend in self._other_meanings(label, columns)
        ]
        if persons and judges:
            text = (
                f"Only the person says {_labels(persons)}, and only the judge says "
                f"{_labels(judges)}. Do some of these mean the same? They count as disagreements "
                "until they are given one meaning."
            )
            yield warning("labels-differ", text, *mends)
            return
        odd = [label for label in persons or judges if label not in (PASS, FAIL)]
        rows = int(sum(counts.human_total(label) + counts.judge_total(label) for label in odd))
        text = (
            f"Only the {'person' if persons else 'judge'} says {_labels(odd)}, so "
            f"{counted(rows, 'row counts as a disagreement', 'rows count as disagreements')}. "
            "If it is a typo or means no label, give it another meaning."
        )
        yield warning("one-sided-label", text, *mends)

    def off_the_scale(self, column: RaterMeanings) -> Iterator[ShownWarning]:
        left_out = [t for t, r in column.ratings.items() if r == Missing("off-scale")]
        tokens = [t for t in dict.fromkeys([*column.strays, *left_out]) if isinstance(t, str)]
        tokens = tokens or self._beyond_the_people(column)
        if not tokens:
            return
        rows = counted(sum(column.cells.tokens[token] for token in tokens), "row")
        spelt = listed([quoted(column.cells.spellings[t]) for t in tokens], most=_MOST_NAMED)
        fate = "left out" if {*left_out}.issuperset(tokens) else "still counted"
        text = f"In {quoted(column.name)}, {spelt} is off the scale, and {fate} ({rows})."
        mends = [self._mend("Leave it out", [column], labels=dict.fromkeys(tokens, "missing"))]
        if (
            any(token in column.cells.numbers for token in tokens)
            and not column.rater.glossary.order
        ):
            whole = evident_scale(column.cells.numbers.values())
            name = f"The scale is {plain_number(whole.low)} to {plain_number(whole.high)}"
            mends.append(self._mend(name, [column], scale=list(whole)))
        yield warning("off-scale-value", text, *mends)

    def lone_zero(self) -> Iterator[ShownWarning]:
        """A warning where one side gives 0, and otherwise both give whole grades from 1."""
        for side, others in ((self.people, [self.judge]), ([self.judge], self.people)):
            grades, own = _grades(others), _grades(side)
            are_whole = all(map(float.is_integer, grades | own))
            if len(grades) < 3 or min(grades) != 1 or max(own, default=0) < 2 or not are_whole:
                continue
            unsaid = [c for c in side if not c.rater.glossary.scale and "0" not in c.strays]
            givers = [column for column in unsaid if column.ratings.get("0") == 0]
            if (rows := sum(column.cells.tokens["0"] for column in givers)) >= _FEWEST_ZEROS:
                text = (
                    f"Is 0 a grade in {_names(givers)}? It is counted as the lowest "
                    f"({counted(rows, 'time')}), but the other side's grades start at 1. If it "
                    "stands for no answer, leave it out."
                )
                whole = evident_scale(grades | own)
                leave = self._mend("Leave out 0", givers, labels={"0": "missing"})
                keep = self._mend("It is a grade", givers, scale=list(whole))
                yield warning("one-sided-zero", text, leave, keep)

    def two_scales(self) -> Iterator[ShownWarning]:
        spans = [(column.rater, column.span) for column in self.columns if column.span]
        # A judge that only says 0 and 1 may just be strict.
        if self._pairing.kind != "scale" or len(self.judge.cells.numbers) <= 2 or not spans[1:]:
            return
        theirs, own = max(span.high for _, span in spans[:-1]), spans[-1][1].high
        if max(theirs, own) >= 2 * min(theirs, own) > 0:
            text = (
                f"Are these two scales? The human grades run up to {plain_number(theirs)}, and "
                f"{quoted(self.judge.name)} up to {plain_number(own)}. If so, agreement, kappa and "
                "the verdict mean nothing. Go by the rank correlations, or give each a pass mark."
            )
            cuts = [self._change(rater, {"threshold": span.middle}) for rater, span in spans]
            yield warning("two-scales", text, {"text": "Cut each in the middle", "changes": cuts})

    def unreachable_threshold(self) -> Iterator[ShownWarning]:
        cuts = zip(self._check.meanings.columns, self._check.cuts, strict=True)
        off = [
            (column, cut.threshold, column.span)
            for column, cut in cuts
            if cut and column.span and not column.span.holds(cut.threshold)
            if any(column is own for own in self.columns)
        ]
        if off:
            column, threshold, span = off[0]
            text = (
                f"The threshold is {plain_number(threshold)}, but {quoted(column.name)} seems to "
                f"run from {plain_number(span.low)} to {plain_number(span.high)}, so every row "
                "falls on one side of it."
            )
            mend = self._mend(
                "Remove the threshold", [column for column, *_ in off], threshold=None
            )
            yield warning("threshold-off-scale", text, mend)

    def _beyond_the_people(self, column: RaterMeanings) -> list[str]:
        """A judge's few grades that the people's scale has no room for."""
        spans = [person.span for person in self.people if person.span]
        if column is not self.judge or not spans or column.rater.glossary.scale:
            return []
        span = Span(min(0, *(s.low for s in spans)), max(s.high for s in spans))
        beyond = [
            t for t, r in column.ratings.items() if isinstance(r, float) and not span.holds(r)
        ]
        # Many are a scale of its own, which a note speaks of.
        few = (
            10 * sum(column.cells.tokens[token] for token in beyond) <= column.cells.tokens.total()
        )
        return [token for token in beyond if isinstance(token, str) and few]

    def _other_meanings(self, label: str, columns: Sequence[RaterMeanings]) -> Iterator[Mend]:
        holders = [column for column in columns if label in column.cells.spellings]
        others = {t: r for c in self.columns for t, r in c.ratings.items() if isinstance(r, str)}
        spellings = [token for token in others if isinstance(token, str) and token != label]
        if not holders:
            return
        from difflib import get_close_matches

        if close := get_close_matches(label, spellings, n=1, cutoff=0.7):
            name = f"Read {quoted(label)} as {quoted(close[0])}"
            yield self._mend(name, holders, same={label: close[0]})
        elif {PASS, FAIL} <= {*others.values()}:
            for verdict, opposite in ((PASS, FAIL), (FAIL, PASS)):
                name = f"Count {quoted(label)} as {label_words(verdict)}"
                meaning = opposite if holders[0].flipped else verdict
                yield self._mend(name, holders, labels={label: meaning})
        yield self._mend(f"Leave out {quoted(label)}", holders, labels={label: "missing"})

    def _flip(self, columns: Sequence[RaterMeanings], text: str) -> Mend:
        changes = [self._change(c.rater, {"flip": not c.flipped}) for c in columns]
        return {"text": text, "changes": changes}

    def _mend(self, text: str, columns: Sequence[RaterMeanings], **choices: object) -> Mend:
        return {"text": text, "changes": [self._change(c.rater, choices) for c in columns]}

    def _change(self, rater: Rater, choices: dict[str, object]) -> RaterChange:
        return {"rater": rater.id, "choices": choices}


def _grades(columns: Sequence[RaterMeanings]) -> set[float]:
    return {r for column in columns for r in column.ratings.values() if isinstance(r, float)}


def _names(columns: Sequence[RaterMeanings]) -> str:
    return listed([quoted(column.name) for column in columns])


def _labels(labels: Sequence[str]) -> str:
    return listed([quoted(label_words(label)) for label in labels], most=50)
