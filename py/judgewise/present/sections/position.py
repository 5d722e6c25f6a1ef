"""Position bias in words."""

from judgewise.base.wording import counted, quoted
from judgewise.present.phrases import p_value, percent, point, range_of, share_chart
from judgewise.present.redact import Quoting
from judgewise.present.view import Section, section
from judgewise.results.position import Pick, PositionResult
from judgewise.stats.significance import LEVEL

_PICKS: dict[Pick, str] = {
    "same": "Same output both times",
    "first": "First shown, both times",
    "second": "Second shown, both times",
    "other": "A tie or another verdict, in one order",
}


def position_section(result: PositionResult, quoting: Quoting) -> Section:
    found, run, label, rows, shares, is_weighted, p = result
    weighted = ", weighted" * is_weighted
    items = [
        range_of(_PICKS[name], point(share), f"{rows[name]:,} ({percent(share)}{weighted})")
        for name, share in shares.items()
        if name != "other" or rows[name]
    ]
    favoured = "first" if shares["first"] > shares["second"] else "second"
    lead = (
        f"With the order swapped, the judge picks the same output in {found.consistent:,} of "
        f"{counted(found.compared, 'pair')} ({percent(shares['same'])}{weighted}). "
    )
    if p < LEVEL:
        lead += (
            f"It favours whichever is shown {favoured} ({p_value(p)}), so judge every pair in both "
            "orders and count a split as a tie."
        )
    elif found.consistent < found.compared:
        lead += "Its changes of mind favour neither position beyond chance."
    read = "the slot that won" if run.names_slot else "the winning output, as the first run does"
    remark = (
        f"{quoted(run.column.name)} was read as naming {read}. “{quoting.key(label)}” is the "
        "output shown first in the first run, which the other figures use."
        if label is not None
        else ""
    )
    chart = share_chart("Pairs by what the judge picked", items)
    return section("position", "Position bias", lead.strip(), chart, remarks=[remark])
