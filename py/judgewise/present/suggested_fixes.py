"""Warnings about values that count against the judge, or not at all, with buttons to mend them."""

from collections.abc import Iterator, Sequence

from judgewise.base.labels import FAIL, PASS
from judgewise.base.wording import counted, listed, quoted
from judgewise.present.phrases import label_words, plain_number
from judgewise.present.view import ShownWarning, warning
from judgewise.ratings.meanings import RaterMeanings
from judgewise.ratings.questions.asking import Sides, mend
from judgewise.ratings.rating import Missing
from judgewise.ratings.spans import evident_scale
from judgewise.recipe.mend import Mend

_MOST_MENDED = 3
_MOST_NAMED = 20


def value_warnings(sides: Sides) -> Iterator[ShownWarning]:
    yield from _one_sided(sides)
    for column in sides.columns:
        yield from _off_the_scale(column)


def _one_sided(sides: Sides) -> Iterator[ShownWarning]:
    counts = sides.pairing.counts
    persons = [label for label in counts.human_labels if not counts.judge_total(label)]
    judges = [label for label in counts.judge_labels if not counts.human_total(label)]
    if sides.pairing.kind == "scale" or not {*persons, *judges} - {PASS, FAIL}:
        return
    mends = [
        mend
        for labels, columns in ((persons, sides.people), (judges, [sides.judge]))
        for label in [label for label in labels if label not in (PASS, FAIL)][:_MOST_MENDED]
        for mend in _other_meanings(sides, label, columns)
    ]
    if persons and judges:
        text = (
            f"Only the person says {_labels(persons)}, and only the judge says "
            f"{_labels(judges)}. Each is a verdict of its own, so its rows count as disagreements."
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


def _off_the_scale(column: RaterMeanings) -> Iterator[ShownWarning]:
    off = Missing("off-scale")
    tokens = [t for t, rating in column.ratings.items() if rating == off and isinstance(t, str)]
    if not tokens:
        return
    rows = counted(sum(column.cells.tokens[token] for token in tokens), "row")
    spelt = listed([quoted(column.cells.spellings[t]) for t in tokens], most=_MOST_NAMED)
    text = f"In {quoted(column.name)}, {spelt} is off the scale, and left out ({rows})."
    mends = [mend("Leave it out", [column], labels=dict.fromkeys(tokens, "missing"))]
    if any(token in column.cells.numbers for token in tokens) and not column.rater.glossary.order:
        whole = evident_scale(column.cells.numbers.values())
        name = f"The scale is {plain_number(whole.low)} to {plain_number(whole.high)}"
        mends.append(mend(name, [column], scale=list(whole)))
    yield warning("off-scale-value", text, *mends)


def _other_meanings(sides: Sides, label: str, columns: Sequence[RaterMeanings]) -> Iterator[Mend]:
    holders = [column for column in columns if label in column.cells.spellings]
    others = {t: r for c in sides.columns for t, r in c.ratings.items() if isinstance(r, str)}
    spellings = [token for token in others if isinstance(token, str) and token != label]
    if not holders:
        return
    from difflib import get_close_matches

    if close := get_close_matches(label, spellings, n=1, cutoff=0.7):
        yield mend(f"Read {quoted(label)} as {quoted(close[0])}", holders, same={label: close[0]})
    elif {PASS, FAIL} <= {*others.values()}:
        for verdict, opposite in ((PASS, FAIL), (FAIL, PASS)):
            name = f"Count {quoted(label)} as {label_words(verdict)}"
            yield mend(name, holders, labels={label: opposite if holders[0].flipped else verdict})
    yield mend(f"Leave out {quoted(label)}", holders, labels={label: "missing"})


def _labels(labels: Sequence[str]) -> str:
    return listed([quoted(label_words(label)) for label in labels], most=50)
