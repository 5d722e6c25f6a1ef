"""A comparison of systems in words."""

from collections.abc import Sequence

from judgewise.base.wording import counted, listed, named
from judgewise.present.systems.units import Unit
from judgewise.results.schema.systems import Difference, System


def finding(found: Difference, comparisons: int, unit: Unit) -> str:
    """What one difference shows, in a sentence."""
    first, second, gap = named(found.first), named(found.second), found.difference
    if gap.low is None or gap.high is None:
        return f"There is no answer yet for {second} against {first}."
    reach = found.with_lost or gap
    if (reach.low or 0) <= 0 <= (reach.high or 0):
        widened = any(
            unit.points(getattr(reach, e)) != unit.points(getattr(gap, e)) for e in ("low", "high")
        )
        lost = ", allowing for the missing outputs" * widened
        return (
            f"{second} and {first} cannot be told apart: {second} may be up to "
            f"{unit.in_points(reach.low)} worse, or up to {unit.in_points(reach.high)} "
            f"better{lost}."
        )
    near, far = sorted((reach.low or 0, reach.high or 0), key=abs)
    by = (
        unit.in_points(far)
        if unit.points(near) == unit.points(far)
        else f"{unit.points(near)} to {unit.points(far)} points"
    )
    way = "better" if gap.low > 0 else "worse"
    if found.outcome != "cannot-tell":
        return f"{second} is {way} than {first} by {by}."
    return (
        f"The gap of {by} between {second} and {first} is not settled: among "
        f"{comparisons} comparisons, one gap like this can come by chance."
    )


def against_baseline(differences: Sequence[Difference], noun: str, unit: Unit) -> str:
    """The one finding, or how the systems stand against the baseline."""
    if len(differences) == 1:
        return finding(differences[0], 1, unit)
    baseline = named(differences[0].first)
    if all(found.difference.value is None for found in differences):
        return f"There is no answer yet for any {noun} against {baseline}."
    parts = []
    for outcome in ("better", "worse"):
        if names := [named(found.second) for found in differences if found.outcome == outcome]:
            parts.append(f"{listed(names, most=3)} {'are' if names[1:] else 'is'} {outcome}")
    if not parts:
        return f"No {noun} is shown to be better or worse than {baseline}."
    return " ".join(f"{part} than {baseline}." for part in parts)


def at_the_top(systems: Sequence[System]) -> str:
    """Which of the ranked systems may be the best."""
    ranked = sorted((s.rank, at) for at, s in enumerate(systems) if s.rank)
    first = [named(systems[at].name) for rank, at in ranked if rank[0] == 1]
    among = f"the {len(ranked)} systems{' that are ranked' * (len(ranked) < len(systems))}"
    if len(first) == 1:
        return f"{first[0]} is the best of {among}."
    if len(first) == len(ranked):
        return f"None of {among} is shown to be better than another."
    return (
        f"The best of {among} is {listed(first, most=3, last='or')}."
        if len(first) <= 3
        else (f"Any of {len(first)} may be the best of {among}.")
    )


def judge_alone(found: Difference, unit: Unit) -> str:
    """What the verdicts say with no correction."""
    first, second = named(found.first), named(found.second)
    if not found.judge_says:
        return f"puts {second} level with {first}"
    way = "above" if found.judge_says > 0 else "below"
    return f"puts {second} {unit.in_points(found.judge_says)} {way} {first}"


def basis(found: Sequence[Difference], *, in_common: bool) -> str:
    """On which inputs the systems were compared."""
    shared = sorted({each.paired for each in found} - {0})
    apart = [named(each.second) for each in found if not each.paired]
    if not shared:
        return (
            "They are compared as separate samples: pairing needs shared inputs, "
            "and rows that were chosen at random."
        )
    text = "They share some inputs and not others, so each is taken on all of its own."
    if in_common:
        whose = "both" if len(found) == 1 else "they all"
        text = f"They are compared on the {counted(shared[-1], 'input')} that {whose} answered."
    if apart:
        text += f" {listed(apart)} shares few or none, and is compared as a separate sample."
    return text


def gate_misses(differences: Sequence[Difference], margin: float, *, graded: bool) -> list[str]:
    """Why each difference that misses the gate does."""
    misses = []
    for found in differences:
        first, second, gap = named(found.first), named(found.second), found.difference
        if gap.low is None:
            misses.append(f"{second} cannot be compared with {first} yet. {gap.why}")
        elif (low := (found.with_lost or gap).low or 0) < -margin:
            lost = f", with its missing outputs as {'the lowest grade' if graded else 'failures'}"
            by = f"{-low if graded else -100 * low:.3g} points{lost * (low < gap.low)}"
            misses.append(f"{second} may be worse than {first} by up to {by}.")
    return misses
