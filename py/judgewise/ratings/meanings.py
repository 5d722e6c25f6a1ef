"""What each cleaned value means, given its column, the other columns and the user's choices."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from judgewise.base import limits
from judgewise.base.crashes import is_crash_word
from judgewise.base.jobs import Job, in_steps
from judgewise.base.labels import FAIL, PASS, Meaning, normalise, number
from judgewise.base.pairs import PairVerdict
from judgewise.base.wording import listed, quoted
from judgewise.load.plan import Criterion, LabelMapping, Plan, Rater
from judgewise.ratings.cells import Cells, RaterCells, Token
from judgewise.ratings.crowd import by_person
from judgewise.ratings.pairs import exchanged, in_one_spelling
from judgewise.ratings.rating import EMPTY, Missing, Pattern, Rating, Ratings
from judgewise.ratings.spans import Span, evident_scale, strays
from judgewise.ratings.tally import Tally
from judgewise.ratings.usual_meanings import with_usual_meanings
from judgewise.recipe.choices import NeedsChoice

_OPPOSITE = {PASS: FAIL, FAIL: PASS}
_BINARY = frozenset({0.0, 1.0})
# Beside 0 and 1, whole numbers up to this are a short scale, and higher ones a score.
_SHORT_SCALE = 3
# A scale from bad to good, or pass and fail with -1 for a crash: the user must say which.
_SIGNS = frozenset({-1.0, 0.0, 1.0})


class RaterMeanings(NamedTuple):
    rater: Rater
    cells: RaterCells
    ratings: dict[Token, Rating]
    numeric: bool
    # For grades and scores: their scale, and the few that lie far off it.
    span: Span | None = None
    strays: Sequence[str] = ()
    # For pairs, its labels in the spelling that all raters share.
    respelt: Mapping[Token, PairVerdict] | None = None
    # Its own scale, where its grades were brought to the people's.
    rescaled_from: Span | None = None

    @property
    def name(self) -> str:
        return self.rater.name

    @property
    def flipped(self) -> bool:
        return self.rater.mapping.flipped


@dataclass(frozen=True, eq=False)
class Meanings:
    """One criterion's ratings, as far as they go without a threshold."""

    cells: Cells
    # The cells' tally, with each row's Edit added.
    tally: Tally
    people: list[RaterMeanings]
    judges: list[RaterMeanings]
    swapped: list[RaterMeanings]
    # By the code of the tally.
    patterns: list[Pattern]
    ratings: Ratings

    @property
    def columns(self) -> list[RaterMeanings]:
        return [*self.people, *self.judges, *self.swapped]


def meanings_key(plan: Plan) -> object:
    """All that `interpret` takes from a Plan. A threshold is applied later."""
    return (
        [[replace(rater, threshold=None) for rater in c.raters] for c in plan.criteria],
        [{**record, "threshold": None} for record in plan.recipe["raters"] if "author" in record],
    )


def interpret(criterion: Criterion, cells: Cells) -> Job[Meanings]:
    """The ratings that the cells mean. Their tally ends with each row's Edit."""
    tally = cells.tally
    raters = with_usual_meanings(list(zip(criterion.raters, cells.columns, strict=True)))
    people = len(cells.people)
    columns = _as_written(raters, people)
    _refuse_people_off_the_order(columns[:people])
    for judge in columns[people:]:
        _leave_out_crashes(judge, cells.people)
    columns = _on_their_scales(columns, people)
    columns[people:] = [_rescaled(judge, columns[:people]) for judge in columns[people:]]
    _flip(columns, people)
    swapped = columns[people + len(cells.judges) :]
    first_runs = {column.rater.id: column.ratings for column in columns}
    for column, rater in zip(swapped, criterion.swapped, strict=True):
        if (run := rater.run) and run.names_slot:
            column.ratings.update(exchanged(column.ratings, first_runs[run.judge]))

    judges = columns[people : people + len(cells.judges)]
    patterns = yield from _patterns(columns, cells)
    rows: Counter[Pattern] = Counter()
    for pattern, count in zip(patterns, tally.counts, strict=True):
        if count:
            rows[pattern] += count
    names = [column.name for column in columns[:people]], [column.name for column in judges]
    rated = Ratings(*names, rows, _words_of_scale(columns), tally.design(patterns))
    return Meanings(cells, tally, columns[:people], judges, swapped, patterns, rated)


def _as_written(raters: Sequence[tuple[Rater, RaterCells]], people: int) -> list[RaterMeanings]:
    """What each cell means, before crashes, scales and flips."""
    numeric = _numeric_columns([_numbers(own, rater.mapping) for rater, own in raters], people)
    numeric = [
        n or bool(rater.mapping.scale) for n, (rater, _) in zip(numeric, raters, strict=True)
    ]
    pairs = in_one_spelling(raters)
    numeric = [is_numeric and not any(pairs) for is_numeric in numeric]
    has_verdicts = any(numeric) or any(_gives_verdicts(*rater) for rater in raters)
    columns: list[RaterMeanings] = []
    for (rater, own), is_numeric in zip(raters, numeric, strict=True):
        ratings = {
            token: _rating(token, own, rater.mapping, numeric=is_numeric, gaps=has_verdicts)
            for token in own.tokens
        }
        columns.append(RaterMeanings(rater, own, ratings, is_numeric or bool(rater.mapping.order)))
    return [
        c._replace(ratings={**c.ratings, **respelt}, respelt=respelt) if respelt else c
        for c, respelt in zip(columns, pairs, strict=True)
    ]


def _gives_verdicts(rater: Rater, cells: RaterCells) -> bool:
    texts = [*cells.words, *cells.numbers.keys() & {"0", "1"}]
    return any(rater.mapping.meaning(text) in _OPPOSITE for text in texts)


def _words_of_scale(columns: Sequence[RaterMeanings]) -> Sequence[str]:
    """The words for the grades: the first rater's, where every rater has as many."""
    orders = [column.rater.mapping.order for column in columns]
    return orders[0] if len({len(order) for order in orders}) == 1 else ()


def _numbers(column: RaterCells, mapping: LabelMapping) -> set[float] | None:
    """The column's numbers, or None where it is a column of labels."""
    numbers = {
        text: value
        for text, value in column.numbers.items()
        if mapping.mapped.get(text) != "missing" and column.tokens[text]
    }
    if sum(column.tokens[text] for text in numbers) <= _rows_in_words(column, mapping):
        return None
    values = set(numbers.values())
    # `--pass 1` is meant for the person's column, not for the judge's score of exactly 1.
    mapped = [text in mapping.mapped for text in numbers]
    grades = len(values) <= limits.LABELS and all(value.is_integer() for value in values)
    by_hand = any(text in mapping.mapped and text not in ("0", "1") for text in numbers)
    return None if all(mapped) or (grades and by_hand) else values


def _rows_in_words(column: RaterCells, mapping: LabelMapping) -> int:
    return sum(
        rows
        for text, rows in column.tokens.items()
        if isinstance(text, str) and text not in column.numbers
        if mapping.meaning(text) not in ("missing", "gap")
    )


def _numeric_columns(numbers: Sequence[set[float] | None], people: int) -> list[bool]:
    """Which columns hold numbers.

    1 and 0 are pass and fail, unless they are points on the other side's scale.
    """
    graded = _grades_of_people(numbers, people)

    def judge_is_numeric(values: set[float]) -> bool:
        if values == _SIGNS and not graded:
            return False
        beside_shares = bool(graded) and 0 <= min(graded) <= max(graded) <= 1
        return not values <= _BINARY or beside_shares or (bool(graded) and _fits(values, graded))

    return [
        values is not None and (bool(graded) if at < people else judge_is_numeric(values))
        for at, values in enumerate(numbers)
    ]


def _grades_of_people(numbers: Sequence[set[float] | None], people: int) -> set[float]:
    """The points of the people's scale. Empty where they say pass and fail."""
    graded = {value for values in numbers[:people] for value in values or ()}
    if graded and graded <= _BINARY:
        judges = numbers[people:]
        scales = [values for values in judges if values and not values <= _BINARY]
        on_scale = None not in judges and scales and all(_fits(graded, s) for s in scales)
        graded = graded.union(*scales) if on_scale else set()
    return graded


def _fits(binary: set[float], scale: set[float]) -> bool:
    if binary == {1} and min(scale) >= 1:
        return True
    whole = all(value.is_integer() for value in scale)
    return whole and min(scale) == 0 and max(scale) <= _SHORT_SCALE


def _rating(
    token: Token, column: RaterCells, mapping: LabelMapping, *, numeric: bool, gaps: bool
) -> Rating:
    if isinstance(token, Missing):
        return token
    if mapping.mapped.get(token) == "missing":
        return Missing("marked")
    text = mapping.same.get(token, token)
    if text in mapping.order:
        return float(mapping.order.index(text) + 1)
    if numeric and not mapping.order and token in column.numbers:
        return column.numbers[token]
    if token.endswith("%") and text not in mapping.mapped and _is_binary(column):
        text = f"{column.numbers[token]:.0f}" if token in column.numbers else text
        return {"1": PASS, "0": FAIL}.get(text, text)
    return _word(text, column, mapping, numeric=numeric, gaps=gaps)


def _word(
    text: str, column: RaterCells, mapping: LabelMapping, *, numeric: bool, gaps: bool
) -> Rating:
    meaning = mapping.meaning(text)
    if meaning == "missing" or (meaning == "gap" and (gaps or mapping.order)):
        return EMPTY
    if numeric or mapping.order:
        return Missing("off-scale")
    return _label(text, meaning, column, mapping)


def _label(text: str, meaning: Meaning, column: RaterCells, mapping: LabelMapping) -> str:
    """A verdict or a label of its own. Among other numbers, 0 and 1 are labels too."""
    if text in ("0", "1") and text not in mapping.mapped:
        others = column.numbers.keys() - {"0", "1"}
        if any(mapping.mapped.get(other) != "missing" for other in others):
            return text
    if meaning == "other" and text in _OPPOSITE:
        # "pass" and "fail" are taken, as the names of the two verdicts.
        return f"{text} (own label)"
    return meaning if meaning in _OPPOSITE else text


def _leave_out_crashes(judge: RaterMeanings, people: Sequence[RaterCells]) -> None:
    """Mark "error" and -1 as crashes: scripts write them where the judge gave no answer."""
    ratings, mapping = judge.ratings, judge.rater.mapping
    for token in _may_be_crashes(judge, people):
        chosen = token in mapping.mapped or token in mapping.same or token in mapping.order
        if not chosen and not any(token in person.spellings for person in people):
            ratings[token] = Missing("crash")


def _may_be_crashes(judge: RaterMeanings, people: Sequence[RaterCells]) -> list[str]:
    column = judge.cells
    # Beside "ok" alone, "error" is the judge's word for a fail.
    only_errors = all(map(is_crash_word, column.spellings))
    if not judge.numeric and (only_errors or {PASS, FAIL} <= {*judge.ratings.values()}):
        return [word for word in column.words if is_crash_word(word)]
    if judge.numeric and "-1" in column.numbers:
        others = {*column.numbers.values()} - {-1.0}
        lowest = min([*others, *(n for person in people for n in person.numbers.values()), 0])
        if lowest == 0 and others - {0.0, 1.0, 2.0}:
            return ["-1"]
    return []


def _on_their_scales(columns: Sequence[RaterMeanings], people: int) -> list[RaterMeanings]:
    """The columns with their spans. A grade far off the scale is left out, and a score is kept."""
    graded = any(column.numeric for column in columns[:people])
    grades = [_grades(column) for column in columns]
    bulk = [max(own.keys() - strays(own, 0), default=0) for own in grades] if graded else [0.0]
    found = []
    for at, (column, own) in enumerate(zip(columns, grades, strict=True)):
        mapping = column.rater.mapping
        top = max(bulk[:people] if at >= people else bulk, default=0)
        off = _off_the_scale(own, mapping, max(top, _SHORT_SCALE / 2 * graded))
        tokens = (
            [t for t, r in column.ratings.items() if r in off and isinstance(t, str)] if off else []
        )
        if graded or mapping.scale:
            column.ratings.update(dict.fromkeys(tokens, Missing("off-scale")))
        span = Span(*mapping.scale) if mapping.scale else evident_scale(own.keys() - off)
        found.append(column._replace(span=span, strays=tokens) if column.numeric else column)
    return found


def people_span(people: Sequence[RaterMeanings]) -> Span | None:
    """The people's scale. A short one, such as 0 to 3, ends at the highest grade that they gave."""
    spans = []
    for person in people:
        mapping, grades = person.rater.mapping, _grades(person)
        if mapping.order:
            spans.append(Span(1, len(mapping.order)))
        elif span := person.span:
            short = not mapping.scale and span.high <= 10 and all(map(float.is_integer, grades))
            spans.append(span._replace(high=max(grades, default=span.high)) if short else span)
    return Span(min(s.low for s in spans), max(s.high for s in spans)) if spans else None


def _rescaled(judge: RaterMeanings, people: Sequence[RaterMeanings]) -> RaterMeanings:
    own, theirs = judge.span, people_span(people) if judge.rater.mapping.rescaled else None
    if not own or not theirs:
        return judge
    step = (theirs.high - theirs.low) / (own.high - own.low or 1)
    for token, grade in judge.ratings.items():
        if isinstance(grade, float):
            judge.ratings[token] = round(theirs.low + (grade - own.low) * step, 9)
    return judge._replace(span=theirs, rescaled_from=own)


def _off_the_scale(grades: Counter[float], mapping: LabelMapping, top: float) -> set[float]:
    if mapping.scale:
        return {value for value in grades if not Span(*mapping.scale).holds(value)}
    return set() if mapping.order else strays(grades, top)


def _grades(column: RaterMeanings) -> Counter[float]:
    rows: Counter[float] = Counter()
    for token, rating in column.ratings.items() if column.numeric else ():
        if isinstance(rating, float):
            rows[rating] += column.cells.tokens[token]
    return rows


def _is_binary(column: RaterCells) -> bool:
    return all(value in _BINARY for value in column.numbers.values())


def _refuse_people_off_the_order(people: Sequence[RaterMeanings]) -> None:
    for person in people:
        unnamed = [t for t, rating in person.ratings.items() if rating == Missing("off-scale")]
        if unnamed and person.rater.mapping.order:
            raise NeedsChoice(
                "mapping",
                f"{quoted(person.name)} has {listed([quoted(str(t)) for t in unnamed])}, which the "
                "order of the scale does not name. Add it to the order, or mark it as missing.",
                flag_hint="Use --order or --missing.",
            )


def _flip(columns: Sequence[RaterMeanings], people: int) -> None:
    """Reverse the ratings.

    A score against pass and fail keeps its numbers, and is flipped where it is cut.
    """
    graded = any(column.numeric for column in columns[:people])
    for column in columns:
        if not column.flipped:
            continue
        grades = [
            rating
            for other in (*columns[:people], column)
            for rating in (other.ratings.values() if graded else ())
            if isinstance(rating, float)
        ]
        scale = column.span if column.rescaled_from else column.rater.mapping.scale
        ends = sum(scale) if scale else min(grades, default=0.0) + max(grades, default=0.0)
        for token, rating in column.ratings.items():
            if isinstance(rating, str):
                column.ratings[token] = _OPPOSITE.get(rating, rating)
            elif isinstance(rating, float) and graded:
                column.ratings[token] = round(ends - rating, 12)


def _patterns(columns: Sequence[RaterMeanings], cells: Cells) -> Job[list[Pattern]]:
    people, judges = len(cells.people), len(cells.judges)
    meant, others = [column.ratings.get for column in columns], len(columns) - people

    def pattern(fields: tuple[Any, ...]) -> Pattern:
        said = tuple([(who, meant[who](token, EMPTY)) for who, token in fields[0]])
        rest = tuple([meant[people + n](fields[1 + n], EMPTY) for n in range(others)])
        conditions: tuple[tuple[str, ...] | None, ...] = ()
        if cells.with_conditions:
            found = fields[-1 - len(cells.with_conditions) : -1]
            by_judge = dict(zip(cells.with_conditions, found, strict=True))
            conditions = tuple(by_judge.get(judge) for judge in range(judges))
        group = fields[1 + others] if cells.groups else ""
        edit = fields[-1].with_labels(lambda label: _edited(str(label), columns[:people]))
        sure = fields[-2 - len(cells.with_conditions)] if cells.with_confidence else None
        rated = by_person(people, said), rest[:judges], rest[judges:]
        return Pattern(*rated, group, conditions, edit, sure)

    return in_steps(pattern, cells.tally.patterns)


def _edited(label: str, people: Sequence[RaterMeanings]) -> str | float:
    """A label from the page, which is given as the answer shows it and so is never flipped."""
    text, meaning = normalise(label)
    if text in _OPPOSITE or not people:
        return text
    mapping, grade = people[0].rater.mapping, number(text)
    if text in mapping.order:
        return float(mapping.order.index(text) + 1)
    if grade is not None and any(person.numeric for person in people):
        return grade
    known = {rating for person in people for rating in person.ratings.values()}
    return meaning if meaning in _OPPOSITE and text not in known else text
