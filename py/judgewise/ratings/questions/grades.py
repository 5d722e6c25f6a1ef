"""What a column's numbers are, where they do not fit its scale or the other side's."""

from collections.abc import Iterator, Sequence

from judgewise.base.wording import counted, listed, quoted
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.meanings import RaterMeanings, people_span
from judgewise.ratings.questions.asking import (
    JudgeAndPeople,
    as_is,
    each_judge,
    flags,
    mend,
    names,
    stands,
)
from judgewise.ratings.spans import Span, evident_scale
from judgewise.recipe.choices import NeedsChoice
from judgewise.recipe.mend import Mend

_FEWEST_ZEROS = 5


def grade_questions(analysis: Analysis) -> Iterator[NeedsChoice]:
    for sides in each_judge(analysis):
        for column in sides.columns:
            yield from _strays(sides, column)
        yield from _two_scales(sides)
    yield from _lone_zeros([(sides.people, [sides.judge]) for sides in each_judge(analysis)])
    yield from _lone_zeros([([sides.judge], sides.people) for sides in each_judge(analysis)])
    for sides in each_judge(analysis):
        yield from _unreachable_threshold(sides)


def _ends(span: Span) -> str:
    return f"{span.low:g} to {span.high:g}"


def _grades(columns: Sequence[RaterMeanings]) -> set[float]:
    return {r for column in columns for r in column.ratings.values() if isinstance(r, float)}


def _strays(sides: JudgeAndPeople, column: RaterMeanings) -> Iterator[NeedsChoice]:
    """A few values that are far from the others, and would be counted."""
    tokens = [token for token in column.strays if isinstance(column.ratings[token], float)]
    tokens = tokens or (_beyond_the_people(sides) if column is sides.judge else [])
    if not tokens or stands("off-scale-value", [column]):
        return
    spelt = [column.cells.spellings[token] for token in tokens]
    rows = counted(sum(column.cells.tokens[token] for token in tokens), "row")
    yield NeedsChoice(
        "scale",
        f"In {quoted(column.name)}, {listed([*map(quoted, spelt)])} is off the scale of the other "
        f"ratings ({rows}). Is it a rating, or does it stand for no answer?",
        flag_hint=f"Leave it out with {flags('--missing', spelt)}, or count it with "
        "--as-is off-scale-value.",
        mends=[
            mend("Leave it out", [column], labels=dict.fromkeys(tokens, "missing")),
            as_is("Count it", "off-scale-value", [column]),
        ],
    )


def _beyond_the_people(sides: JudgeAndPeople) -> list[str]:
    """A judge's few grades that the people's scale has no room for. Many are a scale of its own."""
    judge, spans = sides.judge, [person.span for person in sides.people if person.span]
    if not spans or judge.rater.mapping.scale or judge.rater.threshold is not None:
        return []
    span = Span(min(0, *(s.low for s in spans)), max(s.high for s in spans))
    beyond = [t for t, r in judge.ratings.items() if isinstance(r, float) and not span.holds(r)]
    few = 10 * sum(judge.cells.tokens[token] for token in beyond) <= judge.cells.tokens.total()
    return [token for token in beyond if isinstance(token, str) and few]


def _two_scales(sides: JudgeAndPeople) -> Iterator[NeedsChoice]:
    check, judge, theirs = sides.check, sides.judge, people_span(sides.people)
    # A judge that only says 0 and 1 may just be strict, and one grade shows no scale.
    if (
        not theirs
        or not judge.span
        or len(judge.cells.numbers) <= 2
        or len(_grades(sides.people)) < 2
    ):
        return
    spans = [(column, column.span) for column in sides.columns if column.span]
    alike = judge.span.high in (theirs.high, max(span.high for _, span in spans[:-1]))
    settled = stands("two-scales", [judge]) or stands("off-scale-value", [judge])
    if alike or settled or check.ratings.order or check.has_two_scales(sides.pairing.judge):
        return
    cuts: Mend = {
        "text": "Cut each into pass and fail, in its middle",
        "changes": [{"rater": c.rater.id, "choices": {"threshold": s.middle}} for c, s in spans],
    }
    yield NeedsChoice(
        "scale",
        f"The human grades seem to run from {_ends(theirs)}, and those of {quoted(judge.name)} "
        f"from {_ends(judge.span)}. Are these two scales?",
        flag_hint=f"If so, {flags('--rescale', [judge.name])} brings the judge's to the person's. "
        "If they are one, add --as-is two-scales.",
        mends=[
            mend(f"Bring the judge's to {_ends(theirs)}", [judge], rescale=True, threshold=None),
            cuts,
            as_is("They are one scale", "two-scales", [judge]),
        ],
    )


def _zero_givers(
    side: Sequence[RaterMeanings], others: Sequence[RaterMeanings]
) -> list[tuple[RaterMeanings, Span]]:
    """Those who give 0 where both sides otherwise give whole grades from 1, and that scale."""
    grades, own = _grades(others), _grades(side)
    are_whole = all(map(float.is_integer, grades | own))
    if len(grades) < 3 or min(grades) < 1 or max(own, default=0) < 2 or not are_whole:
        return []
    unsaid = [c for c in side if not c.rater.mapping.scale and not stands("one-sided-zero", [c])]
    givers = [column for column in unsaid if 0 in column.ratings.values()]
    givers = [column for column in givers if "0" in column.cells.numbers]
    if sum(column.cells.tokens["0"] for column in givers) < _FEWEST_ZEROS:
        return []
    return [(column, evident_scale(grades | own)) for column in givers]


def _lone_zeros(
    both: Sequence[tuple[Sequence[RaterMeanings], Sequence[RaterMeanings]]],
) -> Iterator[NeedsChoice]:
    """One question for all of a side's criteria, which share their way of saying "no answer"."""
    found = {c.rater.id: (c, span) for sides in both for c, span in _zero_givers(*sides)}
    if givers := [column for column, _ in found.values()]:
        rows = counted(sum(column.cells.tokens["0"] for column in givers), "time")
        graded: Mend = {
            "text": "It is a grade",
            "changes": [
                {"rater": rater, "choices": {"scale": list(span)}}
                for rater, (_, span) in found.items()
            ],
        }
        yield NeedsChoice(
            "scale",
            f"There is a 0 in {names(givers)} {rows}, but the other side never "
            "gives one. Is 0 the lowest grade, or does it stand for no answer?",
            flag_hint="Leave it out with --missing 0, or count it with --as-is one-sided-zero.",
            mends=[mend("It means no answer", givers, labels={"0": "missing"}), graded],
        )


def _unreachable_threshold(sides: JudgeAndPeople) -> Iterator[NeedsChoice]:
    off = [
        (column, cut.threshold, column.span)
        for column, cut in zip(sides.check.meanings.columns, sides.check.cuts, strict=True)
        if cut and column.span and not column.span.holds(cut.threshold)
        if not stands("threshold-off-scale", [column])
    ]
    for column, threshold, span in off[:1]:
        columns = [column for column, *_ in off]
        yield NeedsChoice(
            "scale",
            f"The threshold is {threshold:g}, but {quoted(column.name)} seems to run from "
            f"{_ends(span)}, so every row falls on one side of it. Is that meant?",
            flag_hint="Give another --threshold, or add --as-is threshold-off-scale.",
            mends=[
                mend("Remove the threshold", columns, threshold=None),
                as_is("Keep it", "threshold-off-scale", columns),
            ],
        )
