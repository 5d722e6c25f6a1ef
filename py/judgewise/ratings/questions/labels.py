"""What a label means, where a figure would be wrong if it meant what it may."""

from collections.abc import Iterator, Sequence

from judgewise.base.labels import FAIL, PASS
from judgewise.base.wording import listed, quoted
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.meanings import RaterMeanings
from judgewise.ratings.pairing import AWAITING
from judgewise.ratings.questions.asking import JudgeAndPeople, each_judge, flags, mend
from judgewise.recipe.choices import NeedsChoice
from judgewise.recipe.mend import Mend

_MEANS = {PASS: "worked", FAIL: "didn't work"}
_OPPOSITE = {PASS: FAIL, FAIL: PASS}
_FEWEST_ALIKE = 5


def label_questions(analysis: Analysis) -> Iterator[NeedsChoice]:
    for place, sides in enumerate(each_judge(analysis)):
        further = sides.pairing.left_out[AWAITING] or analysis.typed_verdicts(place)
        if analysis.roster or (further and sides.pairing.kind == "pass-fail"):
            yield from _beside_one_verdict(sides, sides.people, "The person")
        if analysis.roster:
            yield from _beside_one_verdict(sides, [sides.judge], quoted(sides.judge.name))
        if sides.pairing.kind != "scale":
            yield from _two_words_for_one(sides)


def _unknown(side: Sequence[RaterMeanings]) -> list[str]:
    """The side's labels that are neither pass nor fail, and of which nothing has been said."""
    found = (
        label
        for column in side
        for label, rating in column.ratings.items()
        if isinstance(label, str) and rating == label and label not in _MEANS
        if label not in column.rater.mapping.mapped and column.cells.tokens[label]
    )
    return list(dict.fromkeys(found))


def _spelt(label: str, side: Sequence[RaterMeanings]) -> str:
    """A label as the side first wrote it."""
    written = (
        text for c in side for x, text in c.cells.spellings.items() if c.ratings.get(x) == label
    )
    return next(written, label)


def _given(text: str, side: Sequence[RaterMeanings], labels: Sequence[str], meaning: str) -> Mend:
    """A flip is applied after the meanings, so a flipped column is given the opposite one."""
    found: Mend = {"text": text, "changes": []}
    for column in side:
        own = _OPPOSITE.get(meaning, meaning) if column.flipped else meaning
        held = {label: own for label in labels if label in column.cells.spellings}
        found["changes"] += mend(text, [column], labels=held)["changes"] if held else []
    return found


def _beside_one_verdict(
    sides: JudgeAndPeople, side: Sequence[RaterMeanings], who: str
) -> Iterator[NeedsChoice]:
    """With a known word for only one of pass and fail, an unknown one may be the other."""
    ratings = (r for c in side for token, r in c.ratings.items() if c.cells.tokens[token])
    known, unknown = _MEANS.keys() & {*ratings}, _unknown(side)
    if len(known) != 1 or not unknown:
        return
    lacking = _OPPOSITE[known.pop()]
    spelt = [_spelt(label, side) for label in unknown]
    words = listed([*map(quoted, spelt)])
    # A word means the same to every rater who uses it.
    side = [
        c for c in sides.check.meanings.columns if not c.cells.spellings.keys().isdisjoint(unknown)
    ]
    one_by_one = [[label] for label in unknown[:3]] if unknown[1:] else []
    yield NeedsChoice(
        "mapping",
        f"{who} says {words}, and has no known word for a result that {_MEANS[lacking]}. The pass "
        f"rate depends on it: does {'any of those' if unknown[1:] else 'that'} mean that it "
        f"{_MEANS[lacking]}?",
        flag_hint=f"If so, say which, as with {flags(f'--{lacking}', spelt[:1])}. A verdict of "
        f"its own, which is no pass, takes {flags('--own', spelt)}.",
        mends=[
            _given("Yes, all of them" if one_by_one else "Yes", side, unknown, lacking),
            *(_given(f"Only {quoted(_spelt(x[0], side))}", side, x, lacking) for x in one_by_one),
            _given("No, it is a verdict of its own", side, unknown, "own"),
        ],
    )


def _two_words_for_one(sides: JudgeAndPeople) -> Iterator[NeedsChoice]:
    """A label that only the person uses, mostly on the rows of one that only the judge uses."""
    counts = sides.pairing.counts
    for (ours, theirs), rows in counts.cells.items():
        one_sided = not counts.judge_total(ours) and not counts.human_total(theirs)
        mostly = 2 * rows > max(counts.human_total(ours), counts.judge_total(theirs))
        if not one_sided or not mostly or rows < _FEWEST_ALIKE:
            continue
        both = (theirs, ours, [sides.judge]), (ours, theirs, sides.people)
        if all(label in _MEANS or label in _unknown(side) for label, _, side in both):
            for label, other, side in (one for one in both if one[0] not in _MEANS):
                yield _same_or_own(sides, (ours, theirs), label, other, side)


def _same_or_own(
    sides: JudgeAndPeople,
    cell: tuple[str, str],
    label: str,
    other: str,
    side: Sequence[RaterMeanings],
) -> NeedsChoice:
    spelt = _spelt(label, side)
    if other in _MEANS:
        same, flag = (
            _given("They mean the same", side, [label], other),
            flags(f"--{other}", [spelt]),
        )
    else:
        same = mend("They mean the same", side, same={label: other})
        flag = flags("--same", [f"{spelt}={_spelt(other, sides.columns)}"])
    return NeedsChoice(
        "mapping",
        f"Only the person says {quoted(_spelt(cell[0], sides.people))}, and mostly where only "
        f"{quoted(sides.judge.name)} says {quoted(_spelt(cell[1], [sides.judge]))}. Do they mean "
        "the same?",
        flag_hint=f"If so, add {flag}. If not, add {flags('--own', [spelt])}.",
        mends=[same, _given("They differ", side, [label], "own")],
    )
