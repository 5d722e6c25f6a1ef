"""What must be asked, or refused, before systems can be compared."""

from collections import Counter
from collections.abc import Mapping, Sequence

from judgewise.base.errors import InputError
from judgewise.base.labels import FAIL, PASS
from judgewise.base.wording import listed, named, quoted
from judgewise.ratings.analysis import Analysis, Check
from judgewise.ratings.blind_labels import BlindLabels
from judgewise.ratings.meanings import RaterMeanings
from judgewise.ratings.outputs import Judged
from judgewise.ratings.questions.asking import as_is, stands
from judgewise.ratings.roster import Roster, SystemRows
from judgewise.recipe.choices import NeedsChoice
from judgewise.stats.counts import Interval
from judgewise.stats.significance import mcnemar

_SURE_GAP = 0.01


def require_judges(analysis: Analysis) -> None:
    if not analysis.plan.judges:
        raise InputError(
            "Systems are compared by a judge's verdicts, and no column of those was found.",
            flag_hint="Name one with --judge.",
        )


def judged_by(analysis: Analysis, roster: Roster, place: int) -> Judged:
    """That judge's outputs by system. Raises unless they are passes and fails, or grades."""
    check, pairing = analysis.judges[place]
    drawer = 0 if analysis.choices.get("sample") == "by-judge" else pairing.judge
    judged = Judged(roster, check, pairing.judge, drawer)
    if not judged.scale:
        _require_pass_and_fail(check, pairing.judge)
    return judged


def require_margin_on_scale(margin: float | None, scale: Interval | None) -> None:
    """A margin wider than the scale would let any system through."""
    most = scale.high - scale.low if scale else 1
    if margin is not None and margin > most:
        wanted = f"points of the scale, from 0 to {most:g}"
        wanted = wanted if scale else "a share from 0 to 1, such as 0.02 for two points"
        raise InputError(f"The gate's margin is {margin:g}, which any system meets. Give {wanted}.")


def require_labels_of_outputs(
    apart: Mapping[SystemRows, Counter[bool]], baseline: SystemRows, judges: Sequence[RaterMeanings]
) -> None:
    """Labels that belong to the input would hide any gap, and pass any gate.

    `apart` has each system's inputs on which only the verdicts differ from the baseline's.
    """
    for system, leans in () if stands("labels-alike", judges) else apart.items():
        if mcnemar(leans[True], leans[False]) < _SURE_GAP:
            raise NeedsChoice(
                "sample",
                f"{named(system.name)} and {named(baseline.name)} have the same "
                "label on every input, though the judge sees a clear gap. A label that belongs to "
                "the input, as a test's variable does, hides it. Was each output labelled?",
                flag_hint="If each was, add --as-is labels-alike.",
                mends=[as_is("Yes, each output was labelled", "labels-alike", judges)],
            )


def _require_pass_and_fail(check: Check, judge: int) -> None:
    sides = {
        "The person": set(map(BlindLabels(check).of, check.ratings.rows)),
        quoted(check.ratings.judges[judge]): {p.judges[judge] for p in check.ratings.rows},
    }
    for who, ratings in sides.items():
        labels = sorted(rating for rating in ratings if isinstance(rating, str))
        if labels and not {PASS, FAIL} & {*labels}:
            raise NeedsChoice(
                "mapping",
                f"{who} says {listed([quoted(label) for label in labels])}, and systems are "
                "compared by their pass rates. Which labels mean that a result worked, and which "
                "that it didn't?",
                flag_hint="Say so with --pass and --fail.",
            )
