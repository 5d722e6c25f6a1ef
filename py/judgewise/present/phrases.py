"""Numbers and labels in words. A shown figure never seems to contradict the verdict."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from judgewise.present.view import ChartMark, Range, Ranges
from judgewise.results.schema.figures import Figure
from judgewise.stats.bar import (
    MOSTLY_RIGHT_FLAGS,
    SURE,
    TRENDS_KAPPA,
    UNLIKELY,
    USUAL,
    Bar,
    TrustVerdict,
)
from judgewise.stats.counts import Share

UNDEFINED = "undefined"
UNWEIGHTED = (
    "These figures count the labelled rows as they are, unweighted. The rows were picked by the "
    "judge's verdict, so the figures describe that mix, and not all rows."
)
VERDICT_NAMES: dict[TrustVerdict, str] = {
    "trust": "Trust",
    "trends": "Trends only",
    "unreliable": "Unreliable",
    "too-few": "Too few labels",
}


def percent(share: float | Fraction | None, digits: int = 1, *, bar: Bar = USUAL) -> str:
    """
    >>> percent(0.85), percent(0.848), percent(0.7999), percent(0.9999)
    ('85%', '84.8%', '79.99%', '99.99%')
    """
    if share is None:
        return UNDEFINED
    bars = [float(100 * at) for at in (0, 1, bar.caught, bar.confirmed, MOSTLY_RIGHT_FLAGS)]
    text = _on_its_side(float(share * 100), digits, bars)
    return f"{text.rstrip('0').rstrip('.') if '.' in text else text}%"


def decimal(value: float | Fraction | None, digits: int = 3, *, bar: Bar = USUAL) -> str:
    if value is None:
        return UNDEFINED
    bars = (1, float(bar.kappa), float(TRENDS_KAPPA))
    return _on_its_side(float(value), digits, bars).replace("-", "−")


def plain_number(value: float) -> str:
    return f"{value:.10g}".replace("-", "−")


def needed(share: Fraction) -> str:
    """A share that the bar asks for, with all of its digits."""
    return f"{plain_number(float(100 * share))}%"


def bar_in_words(bar: Bar, *, pass_fail: bool) -> str:
    whose = "The bar" if bar == USUAL else "Your own bar"
    caught, confirmed = needed(bar.caught), needed(bar.confirmed)
    shares = (
        f"{caught} of the failures caught, {confirmed} of the passes confirmed"
        if pass_fail
        else f"{caught} of each common label right"
    )
    return f"{whose} for trust is {shares}, and a kappa of {plain_number(float(bar.kappa))}."


def chance(share: float) -> str:
    if not 0.01 <= share <= 0.99:
        return "under 1%" if share < 0.01 else "over 99%"
    return f"about {_on_its_side(share * 100, 0, (100 * SURE, 100 * UNLIKELY))}%"


def p_value(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {_on_its_side(p, 3, (0.05,))}"


def out_of(share: Share) -> str:
    return f"{int(share.part):,} of {int(share.of):,}"


def percent_range(figure: Figure) -> str:
    return f"{percent(figure.low, 0)} to {percent(figure.high, 0)}"


def decimal_range(figure: Figure) -> str:
    return f"{decimal(figure.low, 2)} to {decimal(figure.high, 2)}"


def with_range(figure: Figure, *, share: bool, bar: Bar = USUAL) -> str:
    if figure.value is None:
        return UNDEFINED
    if share:
        return f"{percent(figure.value, bar=bar)} ({percent_range(figure)})"
    return f"{decimal(figure.value, bar=bar)} ({decimal_range(figure)})"


def range_of(label: str, figure: Figure, text: str, *, marked: bool = False) -> Range:
    value, low, high = figure.value, figure.low, figure.high
    return {
        "label": label,
        "text": text,
        "value": value,
        "low": low,
        "high": high,
        "marked": marked,
    }


def point(value: float | Fraction | None) -> Figure:
    return Figure(value=None if value is None else float(value), low=None, high=None)


def share_chart(title: str, items: list[Range], lines: Sequence[ChartMark] = ()) -> Ranges:
    ticks: list[ChartMark] = [{"at": at, "label": f"{at:.0%}"} for at in (0, 0.5, 1)]
    return {"kind": "ranges", "title": title, "items": items, "ticks": ticks, "lines": list(lines)}


def kappa_chart(title: str, items: list[Range], bar: Bar | None) -> Ranges:
    lowest = min([0.0, *(item["low"] or item["value"] or 0 for item in items)])
    ends = (-1, 0, 1) if lowest < -0.5 else (-0.5, 0, 0.5, 1) if lowest < 0 else (0, 0.5, 1)
    ticks: list[ChartMark] = [{"at": at, "label": plain_number(at)} for at in ends]
    marked = [float(bar.kappa)] if bar else []
    lines: list[ChartMark] = [
        {"at": at, "label": f"the bar for trust, {plain_number(at)}"} for at in marked
    ]
    return {"kind": "ranges", "title": title, "items": items, "ticks": ticks, "lines": lines}


def _on_its_side(value: float, digits: int, bars: Iterable[float]) -> str:
    """The number with enough digits to stay on its own side of each bar."""
    near = [bar for bar in bars if abs(value - bar) > 1e-12]

    def misleads(shown: float) -> bool:
        return any((value < bar) != (shown < bar) or shown == bar == 0 for bar in near)

    while digits < 12 and misleads(round(value, digits)):
        digits += 1
    return f"{round(value, digits) + 0:.{digits}f}"
