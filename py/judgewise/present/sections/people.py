"""The people's agreement, and the alternative annotator test, in words."""

from judgewise.base.wording import counted, quoted
from judgewise.present.phrases import (
    UNWEIGHTED,
    decimal,
    kappa_chart,
    percent,
    point,
    range_of,
    share_chart,
)
from judgewise.present.redact import Quoting
from judgewise.present.view import Range, Section, grid, section
from judgewise.results.people import AltTestResult, Ceiling, PeopleResult
from judgewise.results.schema.analyses import People
from judgewise.rows.query import RowList

_MOST_CHARTED = 50
_TIES = (
    "The chart leaves out rows on which the other people are tied, for person and judge alike, so "
    "its kappas run higher than alpha."
)
# Krippendorff's own marks for firm and for tentative conclusions.
_BANDS = ((0.8, "agree well"), (0.667, "agree fairly well"), (0.4, "often differ"))


def people_section(found: PeopleResult, check: int) -> Section:
    result, criterion, ceiling = found.people, found.criterion, found.ceiling
    ordinal = result.alpha_level == "ordinal"
    figures = [
        [f"Krippendorff's alpha ({result.alpha_level})", decimal(result.alpha)],
        [
            "Fleiss' kappa",
            decimal(result.fleiss)
            if result.fleiss is not None or result.alpha is None
            else "undefined: rows have unequal numbers of ratings",
        ],
        *([f"Kappa of {p.first} and {p.second}", decimal(p.kappa)] for p in result.pairs),
    ]
    items, standing = _against_the_others(ceiling)
    measure = "quadratic kappa" if ordinal else "kappa"
    chart = kappa_chart(f"Each against the other people ({measure})", items, None)
    reference = (
        "A row's human grade is the median of the people's."
        if ordinal
        else "A row's human label is the people's majority"
        + (f"; {counted(result.ties, 'tie was', 'ties were')} left out." if result.ties else ".")
    )
    split: RowList = {
        "title": "Rows on which people differ",
        "count": found.rows_differing,
        "hint": "Where people differ, the rubric is unclear to people too. Settle these first.",
        "query": {"kind": "split", "judge": check},
    }
    return section(
        f"people-{check}",
        f"The people{f', on {criterion}' if criterion else ''}",
        " ".join([_lead(result), *standing]),
        chart,
        grid("Agreement among the people", ["Figure", "Value"], figures),
        remarks=[
            reference if ceiling.judges else "",
            _TIES if result.raters > 2 and not ordinal else "",
            UNWEIGHTED if found.unweighted else "",
        ],
        lists=[split],
    )


def alt_test_section(found: AltTestResult, judge: str, quoting: Quoting) -> Section:
    (own, people, lazy_label, epsilon), title = found, "Could it stand in for a person?"
    if own is None:
        lead = (
            "The alternative annotator test gives no result: it needs three people who each share "
            "30 independent rows with the judge and another person."
        )
        return section("alt-test", title, lead)

    always = quoting.quoted(lazy_label)
    matched = round(own.winning_rate * people)
    how_many = {0: "any", people: "each"}.get(matched, str(matched))
    does = "does" if matched else "is not shown to do"
    wins = f"it {does} as well as {how_many} of the {people} people"
    if not own.passes:
        lead = f"No: {wins}, and the alternative annotator test asks for at least half."
    elif own.lazy_passes:
        lead = (
            f"The test cannot say. The judge passes, but so does a lazy judge that always says "
            f"{always}, so a pass means nothing on these rows. Label more of the rarer results."
        )
    else:
        lead = f"Yes, by the alternative annotator test: {wins}. A lazy judge does not pass."
    items = [
        range_of(
            name, point(rate), f"{percent(rate)}; advantage {decimal(advantage)}", marked=marked
        )
        for name, rate, advantage, marked in (
            (judge, own.winning_rate, own.advantage, True),
            ("The lazy judge", own.lazy_winning_rate, own.lazy_advantage, False),
        )
    ]
    remark = (
        f"Each person in turn is set aside, and they and the judge are scored against the rest. "
        f"The judge is allowed a margin of ε = {epsilon:g} for being cheaper. The advantage is the "
        "share of rows on which it does at least as well. Each column must be one person."
    )
    chart = share_chart("Winning rate", items, [{"at": 0.5, "label": "the pass mark, 50%"}])
    return section("alt-test", title, lead, chart, remarks=[remark])


def _lead(result: People) -> str:
    if result.alpha is None:
        return (
            "How well the people agree is undefined: no row has two ratings, or all ratings are "
            "the same."
        )
    band = next((words for least, words in _BANDS if result.alpha >= least), "hardly agree")
    return f"The {result.raters} people {band}: their alpha is {decimal(result.alpha)}."


def _against_the_others(ceiling: Ceiling) -> tuple[list[Range], list[str]]:
    people, mean, judges = ceiling
    shown = people if len(people) <= _MOST_CHARTED else [("A person, on average", mean)]
    items = [range_of(name, point(value), decimal(value)) for name, value in shown]
    items += [range_of(f"{name} (judge)", point(k), decimal(k), marked=True) for name, k in judges]
    reached = [f"{quoted(name)} reaches {decimal(k, 2)}" for name, k in judges if k is not None]
    if mean is None or not reached:
        return items, []
    return items, [
        f"Against the others a person reaches a kappa of {decimal(mean, 2)} on average, which "
        f"is a fair mark to hold a judge to; {', '.join(reached[:3])}."
    ]
