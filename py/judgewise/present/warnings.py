"""A judge's warnings in words."""

from judgewise.base.wording import counted
from judgewise.present.phrases import VERDICT_NAMES, percent
from judgewise.present.redact import Quoting
from judgewise.present.suggested_fixes import off_scale_warning, one_sided_warning
from judgewise.present.view import ShownWarning, warning
from judgewise.ratings.questions.asking import JudgeAndPeople
from judgewise.results.warnings import (
    CorrectionsMatter,
    EveryRowAgrees,
    FewFailures,
    FewRows,
    FreshLabelsDue,
    JudgeWarning,
    LazyJudge,
    ManyLeftOut,
    OffScale,
    OneSidedLabels,
    OneVerdict,
    SampleByHuman,
    SampleByJudge,
)
from judgewise.stats import bar


def shown_warning(found: JudgeWarning, sides: JudgeAndPeople, quoting: Quoting) -> ShownWarning:
    match found:
        case EveryRowAgrees():
            return warning(
                "every-row-agrees",
                "The two sides agree on every row. If one column is a copy of the other, its "
                "figures say nothing about a judge.",
            )
        case OneSidedLabels():
            return one_sided_warning(found, sides, quoting)
        case OffScale():
            return off_scale_warning(found, quoting)
        case OneVerdict(label, some_left_out):
            said = f"{quoting.quoted(label)} to every {'compared ' * some_left_out}row"
            return warning("one-verdict", f"The judge said {said}, so it cannot tell rows apart.")
        case LazyJudge():
            return warning("lazy-judge", _lazy(found, quoting))
        case FewRows(worth, rows):
            return warning(
                "few-rows",
                f"With only {counted(worth, 'row' if worth == rows else 'independent row')} every "
                f"figure is rough. Aim for {bar.ADVISED_ROWS} or more.",
            )
        case FewFailures():
            return warning("few-failures", _few_failures(found))
        case ManyLeftOut(lost, rows):
            return warning(
                "many-left-out",
                f"{lost:,} of {counted(rows, 'row')} could not be used, so the figures are those "
                "of the rest.",
            )
        case FreshLabelsDue(versions):
            return warning(
                "fresh-labels-due",
                f"These labels have now scored {versions} versions of the judge. A prompt that is "
                "tuned on them looks better on them than it is, so label some new rows.",
            )
        case SampleByHuman():
            return warning("sample-by-human", _by_human(found))
        case SampleByJudge(lacks_a_verdict):
            return warning(
                "sample-by-judge",
                "Rows were picked by the judge's verdict, and the figures describe this mix only."
                + " They are weighted once each verdict has labelled rows." * lacks_a_verdict,
            )
        case CorrectionsMatter(verdict):
            was = VERDICT_NAMES[verdict]
            return warning(
                "corrections-matter", f"Without your corrections the verdict is “{was}”."
            )


def _few_failures(found: FewFailures) -> str:
    have = f"Only {counted(found.independent, 'row is a failure', 'rows are failures')}"
    if found.independent < found.failures:
        have = f"The failures are worth only {counted(found.independent, 'independent one')}"
    return (
        f"{have if found.independent else 'No row is a failure'}. You need {bar.ADVISED_FAILURES} "
        "or more to see how many the judge catches."
    )


def _lazy(found: LazyJudge, quoting: Quoting) -> str:
    text = (
        f"A lazy judge that always says {quoting.quoted(found.label)} would agree "
        f"{percent(found.agreement)} of the time. "
        f"This one's {percent(found.own_agreement)} is no better."
    )
    if found.trusted:
        text += (
            " But the lazy judge catches nothing: this one does, at the cost of false alarms."
            if found.catches_nothing
            else " But the lazy judge gets every other row wrong: this one finds those, at "
            "the price of a few mistakes."
        )
    return text


def _by_human(found: SampleByHuman) -> str:
    if not found.pass_fail:
        return (
            "Rows were picked by the person's label. How much of each label the judge finds "
            "holds, but agreement and kappa describe this mix only."
        )
    return (
        "Failures were added on purpose. Failures caught and passes confirmed hold at any failure "
        "rate, while flags right, agreement and kappa describe this mix. "
        + (
            "The verdict allows for the real rate."
            if found.has_real_rate
            else "So does the verdict, until you give the real failure rate."
        )
    )
