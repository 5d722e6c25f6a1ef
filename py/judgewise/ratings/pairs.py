"""Verdicts on pairs of outputs: one spelling for both sides, and which label names which output."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations

from judgewise.base import limits
from judgewise.base.errors import InputError
from judgewise.base.pairs import PairVerdict, pair_readings, pair_verdict, spelt_differently
from judgewise.base.wording import listed, quoted
from judgewise.load.plan import LabelMapping, Rater
from judgewise.ratings.cells import RaterCells, Token
from judgewise.ratings.rating import Missing, Rating


def in_one_spelling(raters: Sequence[tuple[Rater, RaterCells]]) -> list[dict[Token, PairVerdict]]:
    """For each rater, its labels as a, b and tie. All are empty if the raters share a spelling."""
    as_written: list[dict[Token, PairVerdict]] = [{} for _ in raters]
    if any(_is_told_otherwise(rater.mapping, cells) for rater, cells in raters):
        return as_written
    labels = [_labels(rater.mapping, cells) for rater, cells in raters]
    rows: list[Counter[str]] = [Counter() for _ in raters]
    for counter, its, (_, cells) in zip(rows, labels, raters, strict=True):
        for token, label in its.items():
            counter[label] += cells.tokens[token]
    readings = pair_readings(rows)
    if readings is None:
        return as_written
    numbers_named = any(own.numbers.keys() & rater.mapping.same for rater, own in raters)
    if not numbers_named and not any(spelt_differently(*two) for two in combinations(readings, 2)):
        return as_written
    return [
        {token: reading[label] for token, label in its.items() if label in reading}
        for its, reading in zip(labels, readings, strict=True)
    ]


def respellings(
    raters: Sequence[tuple[RaterCells, Mapping[Token, PairVerdict]]],
    spelt: Callable[[str, str], str],
) -> str:
    """A sentence on how the raters' labels were respelt, or nothing if none was.

    `spelt` gives what to call a label that was written in some way.
    """
    clauses = []
    for verdict, name in (("a", "A"), ("b", "B"), ("tie", "a tie")):
        spellings = {
            token: quoted(spelt(token, cells.spellings[token]))
            for cells, respelt in raters
            for token, to in respelt.items()
            if isinstance(token, str) and token != to == verdict
        }
        clauses += [f"{listed([*spellings.values()], last='or')} is {name}"] if spellings else []
    return f"Here {'; '.join(clauses)}." if clauses else ""


def exchanged(swapped: dict[Token, Rating], first_run: dict[Token, Rating]) -> dict[Token, Rating]:
    """A run that names slots, as outputs: there the first slot holds the second output."""
    ratings = [*swapped.values(), *first_run.values()]
    first, second = pair_of_outputs(ratings)
    other = {first: second, second: first}
    for rating in ratings:
        # "A>>B" becomes "B>>A", and keeps its strength.
        if isinstance(rating, str) and ">" in rating and pair_verdict(rating):
            other[rating] = rating.translate(str.maketrans("ab", "ba"))
    return {token: other.get(rating, rating) for token, rating in swapped.items()}


def pair_of_outputs(ratings: Sequence[Rating]) -> tuple[Rating, Rating]:
    """The labels of the output shown first in the first run, and of the other."""
    given = {rating for rating in ratings if not isinstance(rating, Missing)}
    if not given:
        raise InputError(
            "Position bias needs rows that were judged in both orders, and there are none. "
            "Check that the right column is chosen for the swapped order."
        )
    numbered: list[tuple[Rating, Rating]] = [(1.0, 2.0), ("1", "2")]
    words = sorted((r for r in given if isinstance(r, str)), key=lambda word: (len(word), word))
    spelt = {pair_verdict(word): word for word in reversed(words)}
    if spelt.keys() & {"a", "b"}:
        return spelt.get("a", "a"), spelt.get("b", "b")
    if pair := next((pair for pair in numbered if given & {*pair}), None):
        return pair
    outputs = sorted(given - {word for word in words if pair_verdict(word)}, key=str)
    if len(outputs) != 2:
        raise InputError(
            "Position bias needs verdicts that name one of two outputs, such as A or B, but the "
            f"judge says {listed([quoted(str(label)) for label in sorted(given, key=str)])}."
        )
    return outputs[0], outputs[1]


def _is_told_otherwise(mapping: LabelMapping, cells: RaterCells) -> bool:
    if mapping.order or mapping.scale or len(cells.spellings) > limits.LABELS:
        return True
    return any(mapping.mapped.get(token) in ("pass", "fail") for token in cells.spellings)


def _labels(mapping: LabelMapping, cells: RaterCells) -> dict[str, str]:
    """Each token that is a rating, in the spelling that the user has given it."""
    labels = {token: mapping.same.get(token, token) for token in cells.spellings}
    return {
        token: label
        for token, label in labels.items()
        if mapping.mapped.get(token) != "missing" and mapping.meaning(label) != "missing"
    }
