"""Whether a batch's verdicts can be set beside those of the earlier check."""

from collections import Counter
from collections.abc import Iterator

from judgewise.base.errors import InputError
from judgewise.base.labels import FAIL, PASS
from judgewise.base.wording import listed, quoted
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.questions.asking import JudgeAndPeople, each_judge, mend
from judgewise.recipe.checked import CheckedJudge
from judgewise.recipe.choices import NeedsChoice

# The check lists only its labelled rows' verdicts, so a rare one may be new to it.
_RARE = 0.05


def batch_questions(analysis: Analysis) -> Iterator[InputError]:
    choices = analysis.choices
    if choices.get("steady") and "checked" not in choices:
        yield InputError(
            "A batch is steady or not beside an earlier check of its judge, and none was given.",
            flag_hint="Give that check's JSON report with --checked.",
        )
    for sides in each_judge(analysis):
        if earlier := sides.check.criterion.judges[sides.pairing.judge].checked:
            yield from _other_threshold(sides, earlier)
            yield from _other_labels(sides, earlier)


def _other_threshold(sides: JudgeAndPeople, earlier: CheckedJudge) -> Iterator[InputError]:
    cut, then = sides.check.cuts[sides.check.column_of(sides.pairing)], earlier.meanings or {}
    name = quoted(sides.judge.name)
    if sides.judge.flipped != then.get("flip", False):
        yield InputError(f"{name} is read the other way round from its check. Read it as that did.")
    elif cut and "threshold" not in then:
        yield InputError(
            f"{name} gives scores here, and gave {listed([*map(quoted, earlier.labels)])} when it "
            "was checked. Give the report of a check of these scores."
        )
    elif cut and cut.threshold != then["threshold"]:
        yield InputError(
            f"{name} was checked with the threshold {then['threshold']:g}, and has "
            f"{cut.threshold:g} here. Keep to the first, or check it again with the second."
        )


def _other_labels(sides: JudgeAndPeople, earlier: CheckedJudge) -> Iterator[NeedsChoice]:
    said: Counter[str] = Counter()
    for pattern, rows in sides.check.ratings.rows.items():
        if isinstance(verdict := pattern.judges[sides.pairing.judge], str):
            said[verdict] += rows
    known = {PASS, FAIL, *earlier.labels, *sides.judge.rater.mapping.mapped}
    new = [label for label, _ in said.most_common() if label not in known]
    if sum(said[label] for label in new) > _RARE * said.total():
        own, label = sides.judge.rater.mapping.mapped, new[0]
        answers = {"It worked": PASS, "It didn't work": FAIL, "It is no verdict": "missing"}
        yield NeedsChoice(
            "mapping",
            f"{quoted(sides.judge.name)} says {listed([*map(quoted, new)])} here, which it never "
            "did when it was checked. If this is another judge or criterion, give its own "
            f"report. If not, what does {quoted(label)} mean?",
            flag_hint="Say so with --pass, --fail, --own or --missing.",
            mends=[mend(t, [sides.judge], labels={**own, label: to}) for t, to in answers.items()],
        )
