"""What may go unread: the rule in words, and every rule that was tried."""

from math import ceil

from judgewise.base.wording import counted, quoted
from judgewise.present.phrases import percent, plain_number, range_of
from judgewise.present.view import ChartMark, Ranges, Section, grid, section
from judgewise.results.schema.batches import UnreadCut
from judgewise.results.schema.figures import Figure
from judgewise.results.unread import Obstacle, UnreadResult
from judgewise.rows.query import RowList

_TITLE = "What may go unread"
_OBSTACLES: dict[Obstacle, str] = {
    "moved": "The saved rule does not apply, since this batch has moved.",
    "other-confidence": "The saved rule does not apply, since these rows lack its confidence.",
    "stricter": "The saved rule has a looser limit. Check the judge again with this one.",
    "surer": "The saved rule does not apply: far more verdicts reach its confidence than did in "
    "the check, so that may mean something else here.",
    "refuted": "The saved rule does not hold: this batch's own labels find more wrong verdicts.",
    "not-random": "A rule needs labels of a random sample of the rows that it will be used on.",
    "no-labels": "A rule needs labelled rows that have a verdict and its confidence.",
}
_ORDERED_BY = {
    "column": "Verdicts are ordered by {}, the highest first.",
    "margin": "Verdicts are ordered by the jury's margin of votes.",
    "score": "Verdicts are ordered by their score's distance from the threshold.",
    "none": "Nothing says which verdicts are surer, so it is all of them or none. A jury, a score "
    "or a column of confidence would let the surest go unread.",
}


def unread_section(found: UnreadResult, judge: int) -> Section:
    lead, rule = rule_in_words(found), found.rule
    if not found.cuts:
        return section("unread", _TITLE, lead)
    rows: list[RowList] = []
    if rule:
        lead += (
            f" Then {percent(rule.share, 0)} go unread. About {percent(rule.wrong.value)} of "
            f"those verdicts are wrong, and at most {_bound(rule.wrong)}."
        )
        rows.append(
            {
                "title": "Rows for a person to read",
                "count": found.to_read,
                "hint": "The rule leaves these to a person.",
                "query": {"kind": "to-read", "judge": judge, "at_least": rule.at_least},
            }
        )
    table = grid(
        "Every rule that was tried",
        ["Verdicts left unread", "Share", "Wrong", "At most", "Within the limit"],
        [_line(found, cut) for cut in found.cuts],
    )
    remarks = [
        _ORDERED_BY[found.confidence.kind].format(quoted(found.column or "")),
        "“At most” allows for trying them all: the rule keeps your limit 95 times in 100, or more."
        + " The wrong verdicts are those of the earlier check." * found.saved,
    ]
    return section("unread", _TITLE, lead, _chart(found), table, remarks=remarks, lists=rows)


def rule_in_words(found: UnreadResult) -> str:
    if found.obstacle:
        return f"Read every row. {_OBSTACLES[found.obstacle]}"
    if rule := found.rule:
        rest = "any row that has none" if rule.at_least is None else "any other row"
        return f"Leave unread {_verdicts(found, rule.at_least)}, and have a person read {rest}."
    none = (
        f"Read every row: no rule is sure to keep wrong verdicts within {percent(found.limit, 4)}."
    )
    if found.more_labels:
        more = counted(found.more_labels, "more label")
        return f"{none} One would take about {more}, if the rates hold."
    if found.saved:
        return f"{none} Check the judge again with more labels."
    return f"{none} On these labels, even the surest verdicts are wrong about that often, or more."


def _verdicts(found: UnreadResult, at_least: float | None) -> str:
    kind, cut = found.confidence.kind, found.confidence.cut
    if at_least is None:
        return (
            f"every verdict that has a {quoted(found.column)}" if found.column else "every verdict"
        )
    if kind == "score" and cut:
        ends = {
            "more": round(cut.threshold + at_least, 12),
            "less": round(cut.threshold - at_least, 12),
        }
        span = found.confidence.span
        sides = [f"of {plain_number(end)} or {way}" for way, end in ends.items()]
        possible = [
            s for s, end in zip(sides, ends.values(), strict=True) if span and span.holds(end)
        ]
        return f"the scores {' and '.join(possible or sides)}"
    if kind == "margin":
        return f"the verdicts that win by {counted(ceil(at_least), 'vote')} or more"
    return f"the verdicts whose {quoted(found.column or '')} is {plain_number(at_least)} or more"


def _line(found: UnreadResult, cut: UnreadCut) -> list[str]:
    which, wrong = _verdicts(found, cut.at_least).removeprefix("the "), cut.wrong
    safe = "the rule" if cut == found.rule else "yes" if (wrong.high or 1) <= found.limit else "no"
    known = [percent(wrong.value), _bound(wrong)] if wrong.high else ["no labels", ""]
    return [which[0].upper() + which[1:], percent(cut.share, 0), *known, safe]


def _bound(wrong: Figure) -> str:
    """Rounded up, so that it never seems to be within a limit that it breaks."""
    return percent(ceil(round(1000 * (wrong.high or 1), 6)) / 1000)


def _chart(found: UnreadResult) -> Ranges:
    items = [
        range_of(
            f"{percent(cut.share, 0)} unread",
            cut.wrong,
            f"{percent(cut.wrong.value)} (at most {_bound(cut.wrong)})"
            if cut.wrong.high
            else "no labels",
            marked=cut == found.rule,
        )
        for cut in found.cuts
    ]
    end = ceil(10 * max(found.limit, *(cut.wrong.high or 0 for cut in found.cuts))) / 10
    ticks: list[ChartMark] = [{"at": at, "label": percent(at)} for at in (0, end / 2, end)]
    lines: list[ChartMark] = [
        {"at": found.limit, "label": f"your limit, {percent(found.limit, 4)}"}
    ]
    title = "Wrong verdicts among those left unread"
    return {"kind": "ranges", "title": title, "items": items, "ticks": ticks, "lines": lines}
