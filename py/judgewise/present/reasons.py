"""Why a figure is undefined, in words."""

from collections.abc import Sequence

from judgewise.base.wording import counted, listed, named
from judgewise.results.reasons import Code, Reason
from judgewise.results.win_rate import FEWEST_LABELLED_PAIRS
from judgewise.stats.systems import FEWEST_LABELS

_SENTENCES: dict[Code, str] = {
    "no-rows": "No row has both a human label and a verdict.",
    "not-pass-fail": "These labels are not pass and fail.",
    "one-label": "Both gave every row the same label, so chance alone explains their agreement.",
    "one-grade": "Both gave every row the same grade.",
    "no-failures": "The person failed no row.",
    "no-passes": "The person passed no row.",
    "no-flags": "The judge flagged no row.",
    "passed-none": "The judge passed no row.",
    "no-verdicts": "The judge gave no verdict.",
    "no-safe-rule": "No rule is safe.",
    "person-never-gave": "The person never gave it.",
    "judge-never-gave": "The judge never gave it.",
    "no-two-runs": "No row has a verdict from two runs.",
    "rate-of-other-batch": (
        "A judge's mistakes do not carry over to another batch. Label some of its rows."
    ),
    "rate-of-a-coin": "The judge does no better than a coin here, or one kind of row has no label.",
    "rate-lacks-a-verdict": (
        "One of the judge's verdicts has no labelled row. Label some rows with each."
    ),
    "wins-by-human": (
        "Rows that were chosen by the person's label cannot give it. Label a random sample."
    ),
    "wins-of-other-batch": "The labels of another batch cannot give it. Label some of these pairs.",
    "wins-lack-labels": (
        f"It needs {FEWEST_LABELLED_PAIRS} labels, with some for each of the judge's verdicts."
    ),
    "pairs-unconnected": "No chain of pairs connects it to the others. Add pairs that do.",
    "pairs-with-unranked": "Too few of its labelled pairs are with ranked systems. Label more.",
    "between-looks": "It is shown only after the planned numbers of labels.",
    "systems-of-other-batch": "Each system needs labels of the batch that is compared.",
    "system-of-a-coin": (
        "{} needs unlabelled rows, labelled passes and failures, and a judge that does better than "
        "a coin."
    ),
    "system-lacks-a-verdict": (
        "One of the judge's verdicts on {} has no labelled row. Label some rows with each."
    ),
    "system-unjudged": "The judge has no verdict on {}. Run it on those rows, or label some.",
    "grades-not-random": (
        "A mean grade needs labels of rows that were chosen at random, or a column of weights."
    ),
}


def reason_in_words(reason: Reason, systems: Sequence[str]) -> str:
    """`systems` are its own, as they are to be shown."""
    names = [*map(named, systems)]
    if not (short := reason.shortfall):
        return " ".join(map(_SENTENCES[reason.code].format, names or [""]))
    more = [f"{n} more of {name}" for name, n in zip(names, short.labels, strict=True)]
    needs = counted(FEWEST_LABELS, "independent label" if short.clustered else "label")
    return f"Each {short.period or 'system'} needs {needs} of its own: label {listed(more)}."
