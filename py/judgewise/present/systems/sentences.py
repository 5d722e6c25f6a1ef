"""A comparison of systems in words."""

from collections.abc import Sequence
from fractions import Fraction

from judgewise.base.wording import counted, listed, quoted
from judgewise.present.phrases import percent
from judgewise.results.schema import Difference, Figure


def rate(share: float | Fraction | None) -> str:
    """A whole percentage, never rounded to none or all. The judge's bar does not bear on it.

    >>> rate(0.796), rate(0.998)
    ('80%', '99.8%')
    """
    return f"{float(share):.0%}" if share and 0.01 <= share <= 0.99 else percent(share, 0)


def points(share: float | None) -> str:
    """The size of a gap in percentage points, never rounded to 0.

    >>> [points(share) for share in (-0.12, 0.0133, 0.0004, 0)]
    ['12', '1', '0.04', '0']
    """
    size = round(100 * abs(share or 0), 9)
    return f"{size:.0f}" if size >= 0.95 else f"{float(f'{size:.1g}'):f}".rstrip("0").rstrip(".")


def in_points(share: float | None) -> str:
    return f"{points(share)} point{'s' * (points(share) != '1')}"


def signed(share: float | None) -> str:
    """
    >>> signed(-0.12), signed(0.0133), signed(0)
    ('−12', '+1', '0')
    """
    return ("" if points(share) == "0" else "−" if (share or 0) < 0 else "+") + points(share)


def signed_range(figure: Figure) -> str:
    return f"{signed(figure.value)} ({signed(figure.low)} to {signed(figure.high)})"


def finding(found: Difference, comparisons: int) -> str:
    """What one difference shows, in a sentence."""
    first, second, gap = quoted(found.first), quoted(found.second), found.difference
    if gap.low is None or gap.high is None:
        return f"There is no answer yet for {second} against {first}."
    reach = found.with_lost or gap
    if (reach.low or 0) <= 0 <= (reach.high or 0):
        widened = any(points(getattr(reach, e)) != points(getattr(gap, e)) for e in ("low", "high"))
        lost = ", allowing for the missing outputs" * widened
        return (
            f"{second} and {first} cannot be told apart: {second} may be up to "
            f"{in_points(reach.low)} worse, or up to {in_points(reach.high)} better{lost}."
        )
    near, far = sorted((reach.low or 0, reach.high or 0), key=abs)
    by = (
        in_points(far) if points(near) == points(far) else f"{points(near)} to {points(far)} points"
    )
    way = "better" if gap.low > 0 else "worse"
    if found.outcome != "cannot-tell":
        return f"{second} is {way} than {first} by {by}."
    return (
        f"The gap of {by} between {second} and {first} is not settled: among "
        f"{comparisons} comparisons, one gap like this can come by chance."
    )


def headline(differences: Sequence[Difference], noun: str) -> str:
    """The one finding, or how the systems stand against the baseline."""
    if len(differences) == 1:
        return finding(differences[0], 1)
    baseline = quoted(differences[0].first)
    if all(found.difference.value is None for found in differences):
        return f"There is no answer yet for any {noun} against {baseline}."
    parts = []
    for outcome in ("better", "worse"):
        if names := [quoted(found.second) for found in differences if found.outcome == outcome]:
            parts.append(f"{listed(names, most=3)} {'are' if names[1:] else 'is'} {outcome}")
    if not parts:
        return f"No {noun} is shown to be better or worse than {baseline}."
    return f"Against {baseline}, {', and '.join(parts)}."


def judge_alone(found: Difference) -> str:
    """What the verdicts say with no correction."""
    first, second = quoted(found.first), quoted(found.second)
    if not found.judge_says:
        return f"puts {second} level with {first}"
    way = "above" if found.judge_says > 0 else "below"
    return f"puts {second} {in_points(found.judge_says)} {way} {first}"


def basis(found: Sequence[Difference]) -> str:
    """On which inputs the systems were compared."""
    shared = sorted({each.paired for each in found} - {0})
    apart = [quoted(each.second) for each in found if not each.paired]
    if not shared:
        return (
            "They are compared as separate samples: pairing needs shared inputs, "
            "and rows that were chosen at random."
        )
    inputs = counted(shared[-1], "input")
    span = inputs if len(shared) == 1 else f"{shared[0]:,} to {inputs}"
    text = f"Each is compared with the baseline on the {span} that both answered."
    if len(found) == 1:
        return f"They are compared on the {span} that both answered."
    if apart:
        text += f" {listed(apart)} shares few or none, and is compared as a separate sample."
    return text


def gate_misses(differences: Sequence[Difference], margin: float) -> list[str]:
    """Why each difference that misses the gate does."""
    misses = []
    for found in differences:
        first, second, gap = quoted(found.first), quoted(found.second), found.difference
        if gap.low is None:
            misses.append(f"{second} cannot be compared with {first} yet. {gap.why}")
        elif (low := (found.with_lost or gap).low or 0) < -margin:
            lost = ", with its missing outputs as failures" * (low < gap.low)
            misses.append(
                f"{second} may be worse than {first} by up to {-100 * low:.3g} points{lost}."
            )
    return misses
