"""A judge's figures with their intervals, honest about how the rows were chosen."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property

from judgewise.agreement.bar import USUAL, Bar, verdict
from judgewise.agreement.counts import (
    Cell,
    Counts,
    Share,
    agreement,
    is_pass_fail,
    precision,
    recall,
    wilson,
)
from judgewise.agreement.kappa import kappa, large_sample_interval
from judgewise.agreement.posterior import DRAWS, Draws, Series, central_interval, draw_tables
from judgewise.agreement.sampling import Stratum, draw_weighted_tables, weighted_counts
from judgewise.base.labels import FAIL, PASS
from judgewise.ratings.pairing import AWAITING, Pairing
from judgewise.recipe.choices import Settings
from judgewise.report.results import Bounds, Figure, Kappa, Summary

_NO_ROWS = "No row has both a human label and a verdict."
_NOT_PASS_FAIL = "These labels are not pass and fail."


def undefined(why: str) -> Figure:
    return Figure(value=None, low=None, high=None, why=why)


class Evidence:
    """The labelled rows, and the table that they stand for."""

    def __init__(
        self,
        labelled: Counts,
        strata: list[Stratum] | None = None,
        *,
        drew_sample: bool = True,
        draws: int = DRAWS,
        bar: Bar = USUAL,
    ) -> None:
        self.labelled, self.pass_fail = labelled, is_pass_fail(labelled)
        # A verdict of which no row was labelled leaves nothing to weight.
        self.unseen = [stratum.verdict for stratum in strata or () if not stratum.labelled]
        self.strata = None if self.unseen else strata
        self.counts = weighted_counts(labelled.labels, self.strata) if self.strata else labelled
        self.drew_sample, self._draws, self.bar = drew_sample, draws, bar

    def redraw(self, times: float = 1, draws: int = 1_000) -> Draws:
        if not self.strata:
            return draw_tables(self.counts, times=times, draws=draws)
        return draw_weighted_tables(
            self.counts.labels, self.strata, drew_sample=self.drew_sample, times=times, draws=draws
        )

    @cached_property
    def draws(self) -> Draws:
        return self.redraw(1, self._draws)

    @cached_property
    def agreement(self) -> Figure:
        return self._share(agreement(self.counts), Draws.agreement, _NO_ROWS)

    @cached_property
    def kappa(self) -> Kappa:
        value, bounds = kappa(self.counts), large_sample_interval(self.counts)
        if value is None or bounds is None:
            why = "Both gave every row the same label, so chance alone explains their agreement."
            why = why if self.counts.total else _NO_ROWS
            nowhere = Bounds(low=None, high=None)
            return Kappa(value=None, low=None, high=None, why=why, large_sample=nowhere)
        low, high = central_interval(self.draws.kappa(), float(value))
        # The formula takes its rows for a random sample, which weighted ones are not.
        large = (None, None) if self.strata else bounds
        large_sample = Bounds(low=large[0], high=large[1])
        return Kappa(value=float(value), low=low, high=high, large_sample=large_sample)

    @cached_property
    def failures_caught(self) -> Figure:
        return self._pass_fail(self.recall(FAIL, "The person failed no row."))

    @cached_property
    def passes_confirmed(self) -> Figure:
        return self._pass_fail(self.recall(PASS, "The person passed no row."))

    @cached_property
    def flags_right(self) -> Figure:
        return self._pass_fail(self.precision(FAIL, "The judge flagged no row."))

    @property
    def summary(self) -> Summary:
        return summary(self.counts, self.labelled, self.bar)

    def recall(self, label: str, why: str = "The person never gave it.") -> Figure:
        return self._share(recall(self.counts, label), lambda d: d.recall(label), why)

    def precision(self, label: str, why: str = "The judge never gave it.") -> Figure:
        return self._share(precision(self.counts, label), lambda d: d.precision(label), why)

    def _pass_fail(self, figure: Figure) -> Figure:
        if self.pass_fail:
            return figure
        return undefined(_NOT_PASS_FAIL if self.counts.total else _NO_ROWS)

    def _share(self, share: Share, drawn: Callable[[Draws], Series], why: str) -> Figure:
        if share.value is None:
            return undefined(why)
        value = float(share.value)
        low, high = central_interval(drawn(self.draws), value) if self.strata else wilson(share)
        return Figure(value=value, low=low, high=high)


def bar_of(choices: Settings) -> Bar:
    given = (choices.get("min_caught"), choices.get("min_confirmed"), choices.get("min_kappa"))
    return Bar(
        *(
            usual if own is None else Fraction(str(own))
            for own, usual in zip(given, USUAL, strict=True)
        )
    )


def evidence_for(pairing: Pairing, choices: Settings, drawer: Pairing) -> Evidence:
    """One judge's figures.

    `drawer` is the judge by whose verdicts the rows may have been chosen.
    """
    if not can_weight(pairing, choices, drawer):
        return Evidence(pairing.counts, bar=bar_of(choices))
    strata = strata_of(pairing, drawer, typed_counts(choices))
    return Evidence(pairing.counts, strata, drew_sample=pairing is drawer, bar=bar_of(choices))


def can_weight(pairing: Pairing, choices: Settings, drawer: Pairing) -> bool:
    by_judge = choices.get("sample") == "by-judge" and pairing.kind != "scale"
    return by_judge and bool(drawer.left_out[AWAITING] or any(choices.get("unlabelled", ())))


def typed_counts(choices: Settings) -> Counter[str]:
    return +Counter(dict(zip((PASS, FAIL), choices.get("unlabelled", ()), strict=False)))


def strata_of(pairing: Pairing, drawer: Pairing, further: Counter[str]) -> list[Stratum]:
    sizes = further.copy()
    labelled: dict[str, Counter[Cell]] = {}
    for pattern, rows in pairing.ratings.rows.items():
        said, cell = pattern.judges[drawer.judge], pairing.cell(pattern)
        if isinstance(said, str) and not pattern.edit.quoted:
            sizes[said] += rows
            if cell:
                labelled.setdefault(said, Counter())[cell] += rows
    return [Stratum(v, sizes[v], labelled.get(v, {})) for v in sorted(sizes)]


def summary(counts: Counts, labelled: Counts, bar: Bar) -> Summary:
    def plain(value: Fraction | None, *, applies: bool = True) -> float | None:
        return float(value) if value is not None and applies else None

    pass_fail = is_pass_fail(counts)
    return Summary(
        agreement=plain(agreement(counts).value),
        kappa=plain(kappa(counts)),
        failures_caught=plain(recall(counts, FAIL).value, applies=pass_fail),
        flags_right=plain(precision(counts, FAIL).value, applies=pass_fail),
        passes_confirmed=plain(recall(counts, PASS).value, applies=pass_fail),
        verdict=verdict(counts, labelled, bar),
    )
