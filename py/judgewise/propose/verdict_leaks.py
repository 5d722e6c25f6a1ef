"""Whether a column would tell a rater the verdict, by its name or by its values."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import TypeAlias

from judgewise.base.labels import normalise, number
from judgewise.propose.names import suggested_role, words
from judgewise.read.json.text import shallow

# One rater's rating of each sampled row, or None where there is none.
RowRatings: TypeAlias = Sequence[Hashable | None]


def _group(text: str) -> frozenset[str]:
    return frozenset(text.split())


_JUDGING = _group(
    "judge judged judges judgement judgment judgements judgments verdict verdicts grader graded "
    "grading grade grades eval evals evaluator evaluation evaluations label labels labelled "
    "labeled labeler labeller score scores scorer rating ratings rater annotation annotations "
    "annotator annotators reviewer reason reasons reasoning rationale explanation critique "
    "justification why pass passed fail failed failure failures mistake mistakes correctness "
    "winner preference preferred chosen rejected vote votes confidence agree agreement "
    "disagreement assertion assertions violation violations hallucination hallucinated"
)
# These may also name what is judged, such as a customer's comment or a clinical note.
_REMARKING = _group(
    "note notes comment comments remark remarks feedback review reviews analysis thought thoughts "
    "assessment error errors issue issues flag flags tag tags outcome decision"
)
_RATING_KEYS = _group("verdict label score grade rating pass passed winner judgement judgment")
_TURN_KEYS = _group("role from type content page_content arguments kwargs")
_VERDICT_WORD = re.compile(
    r"\b(?:(pass(?:e[sd])?|correct|acceptable)|fail(?:s|ed)?|incorrect|unacceptable|wrong)\b", re.I
)
_STATED = re.compile(
    r"^\W*(?:it |this )?(?:pass(?:e[sd])?|fail(?:s|ed)?|(?:in)?correct)\W*$"
    r"|\b(?:verdict|grade|rating|score)[*_ ]{0,3}[:=]\W{0,4}(?:pass|fail|correct|incorrect|\d)",
    re.I,
)
# Enough of a cell to hold a remark, and of a column to know its shape.
_REMARK_LENGTH = 2_000
_SHAPES_LOOKED_AT = 20
_FEWEST_RATED = 8
# A column tells the verdict if it removes this share of the mistakes made by guessing without it.
_TELLING = 0.9
_BY_CHANCE = 0.1


def named_for_judging(name: str) -> bool:
    """Whether the name says that the column holds someone's judgement of the row."""
    return bool(_JUDGING.intersection(words(name))) or (
        suggested_role(name) in ("human", "judge", "rater") and _ends_with_a_rater(name)
    )


def named_for_a_remark(name: str) -> bool:
    """Whether the name is one that remarks go by, though so may the judged text."""
    return bool(_REMARKING.intersection(words(name)))


def why_values_tell(cells: Sequence[str], raters: Sequence[RowRatings]) -> str:
    """How the cells give a verdict away, or "" if they do not.

    >>> why_values_tell(["", "rude", "", "late"] * 5, [["pass", "fail"] * 10])
    'It is filled in only for rows with one verdict.'
    """
    filled = [cell for cell in cells if cell.strip()]
    if any(map(_holds_a_rating, filled[:_SHAPES_LOOKED_AT])):
        return "It holds a rating inside it."
    if 2 * sum(bool(_STATED.search(cell[:_REMARK_LENGTH])) for cell in filled) > len(filled):
        return "It states a verdict."
    for said in raters:
        rated = [(cell.strip(), r) for cell, r in zip(cells, said, strict=False) if r is not None]
        if _filled_for_one_rating(rated):
            return "It is filled in only for rows with one verdict."
        if any(_tells([(clue(cell), rating) for cell, rating in rated]) for clue in _clues(rated)):
            return "Its values follow the verdicts."
    return ""


def _ends_with_a_rater(name: str) -> bool:
    """Whether the name ends with a word for a rater, such as `human`, but not `model` or `gold`."""
    return words(name)[-1] in ("human", "humans", "expert", "sme", "autograder", "autorater")


def _holds_a_rating(cell: str) -> bool:
    try:
        return cell.startswith(("{", "[")) and _has_a_rating_key(
            json.loads(shallow(cell)), _RATING_KEYS
        )
    except ValueError:
        return False


def _has_a_rating_key(value: object, keys: frozenset[str]) -> bool:
    if isinstance(value, list):
        # A retrieved passage has a score of its own, which says nothing of the answer.
        keys = keys - {"score"} if len(value) > 1 else keys
        return any(_has_a_rating_key(item, keys) for item in value)
    if not isinstance(value, dict):
        return False
    # What is said in a turn of a conversation, or passed to a tool, may have any keys.
    inside = () if _TURN_KEYS & value.keys() else value.values()
    return any(key.casefold() in keys for key in value) or any(
        _has_a_rating_key(item, keys) for item in inside
    )


def _filled_for_one_rating(rated: Sequence[tuple[str, Hashable]]) -> bool:
    beside = Counter(rating for cell, rating in rated if cell)
    if len(beside) != 1:
        return False
    ((rating, filled),) = beside.items()
    share = sum(other == rating for _, other in rated) / len(rated)
    return share**filled < _BY_CHANCE


def _clues(rated: Sequence[tuple[str, Hashable]]) -> list[Callable[[str], Hashable]]:
    """What a rater could go by: a cell itself, its being filled, its words or its size."""
    clues: list[Callable[[str], Hashable]] = [str, bool, _verdict_words]
    values = {cell: number(normalise(cell).text) for cell, _ in rated if 0 < len(cell) < 30}
    numbers = sorted(value for cell, _ in rated if (value := values.get(cell)) is not None)
    if 2 * len(numbers) > len(rated):
        # A score that tells the verdict is cut where the share of some rating ends.
        for rows in Counter(rating for _, rating in rated).values():
            cut = numbers[min(rows * len(numbers) // len(rated), len(numbers) - 1)]
            clues.append(_below(cut, values))
    return clues


def _below(cut: float, values: dict[str, float | None]) -> Callable[[str], Hashable]:
    return lambda cell: (value := values.get(cell)) is not None and value < cut


def _verdict_words(cell: str) -> Hashable:
    return frozenset(bool(found[1]) for found in _VERDICT_WORD.finditer(cell[:_REMARK_LENGTH]))


def _tells(pairs: Sequence[tuple[Hashable, Hashable]]) -> bool:
    """Whether a clue predicts the verdicts, by Goodman and Kruskal's lambda.

    A clue that is seen only once counts for nothing.
    """
    if len(pairs) < _FEWEST_RATED:
        return False
    ((usual, right_without),) = Counter(rating for _, rating in pairs).most_common(1)
    by_clue: defaultdict[Hashable, Counter[Hashable]] = defaultdict(Counter)
    for clue, rating in pairs:
        by_clue[clue][rating] += 1
    # Repeats of one input share its text and often its verdict, and give nothing away.
    if len(by_clue) > len(pairs) / 4:
        return False
    right = sum(max(c.values()) if c.total() > 1 else c[usual] for c in by_clue.values())
    wrong_without = len(pairs) - right_without
    return wrong_without > 2 and right - right_without >= _TELLING * wrong_without
