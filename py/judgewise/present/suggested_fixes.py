"""Warnings about values that count against the judge, or not at all, with buttons to mend them."""

from collections.abc import Iterator, Sequence

from judgewise.base.labels import FAIL, PASS
from judgewise.base.wording import counted, listed, quoted
from judgewise.present.phrases import plain_number
from judgewise.present.redact import Quoting
from judgewise.present.view import ShownWarning, warning
from judgewise.ratings.meanings import RaterMeanings
from judgewise.ratings.questions.asking import JudgeAndPeople, mend
from judgewise.ratings.spans import evident_scale
from judgewise.recipe.mend import Mend
from judgewise.results.warnings import OffScale, OneSidedLabels

_MOST_MENDED = 3
_MOST_NAMED = 20


def one_sided_warning(
    found: OneSidedLabels, sides: JudgeAndPeople, quoting: Quoting
) -> ShownWarning:
    (persons, judges), counts = found, sides.pairing.counts

    def named(labels: Sequence[str]) -> str:
        return listed([*map(quoting.quoted, labels)], most=50)

    mends = [
        mend
        for labels, columns in ((persons, sides.people), (judges, [sides.judge]))
        for label in [label for label in labels if label not in (PASS, FAIL)][:_MOST_MENDED]
        # A button names its label.
        if quoting.row_text
        for mend in _other_meanings(sides, label, columns, quoting)
    ]
    if persons and judges:
        text = (
            f"Only the person says {named(persons)}, and only the judge says "
            f"{named(judges)}. Each is a verdict of its own, so its rows count as disagreements."
        )
        return warning("labels-differ", text, *mends)
    odd = [label for label in persons or judges if label not in (PASS, FAIL)]
    rows = int(sum(counts.human_total(label) + counts.judge_total(label) for label in odd))
    text = (
        f"Only the {'person' if persons else 'judge'} says {named(odd)}, so "
        f"{counted(rows, 'row counts as a disagreement', 'rows count as disagreements')}. "
        "If it is a typo or means no label, give it another meaning."
    )
    return warning("one-sided-label", text, *mends)


def off_scale_warning(found: OffScale, quoting: Quoting) -> ShownWarning:
    column, tokens = found
    rows = counted(sum(column.cells.tokens[token] for token in tokens), "row")
    written = (quoting.spelling(token, column.cells.spellings[token]) for token in tokens)
    spelt = listed([*map(quoted, written)], most=_MOST_NAMED)
    text = f"In {quoted(column.name)}, {spelt} is off the scale, and left out ({rows})."
    mends = [mend("Leave it out", [column], labels=dict.fromkeys(tokens, "missing"))]
    if any(token in column.cells.numbers for token in tokens) and not column.rater.mapping.order:
        whole = evident_scale(column.cells.numbers.values())
        name = f"The scale is {plain_number(whole.low)} to {plain_number(whole.high)}"
        mends.append(mend(name, [column], scale=list(whole)))
    return warning("off-scale-value", text, *(mends if quoting.row_text else ()))


def _other_meanings(
    sides: JudgeAndPeople, label: str, columns: Sequence[RaterMeanings], quoting: Quoting
) -> Iterator[Mend]:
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
            name = f"Count {quoted(label)} as {quoting.label(verdict)}"
            yield mend(name, holders, labels={label: opposite if holders[0].flipped else verdict})
    yield mend(f"Leave out {quoted(label)}", holders, labels={label: "missing"})
