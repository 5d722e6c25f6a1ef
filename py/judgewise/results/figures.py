"""A judge's figures with their intervals, honest about how the rows were chosen."""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cached_property

from judgewise.base.labels import FAIL, PASS
from judgewise.ratings.pairing import AWAITING, Pairing
from judgewise.ratings.rating import Pattern, Ratings
from judgewise.recipe.choices import Settings
from judgewise.results.reasons import Code, Reason
from judgewise.results.schema.figures import Bounds, Figure, Kappa, Summary
from judgewise.stats.bar import USUAL, Bar, chance_meets_bar, guarded_labels, verdict
from judgewise.stats.bootstrap import Pooled, bootstrap_strata, bootstrap_tables
from judgewise.stats.counts import (
    Cell,
    Counts,
    Interval,
    Share,
    agreement,
    is_pass_fail,
    precision,
    recall,
    wilson,
)
from judgewise.stats.design import Design
from judgewise.stats.kappa import kappa, large_sample_interval
from judgewise.stats.posterior import DRAWS, Draws, Series, central_interval, draw_tables
from judgewise.stats.sampling import Stratum, draw_weighted_tables, weighted_counts


def undefined(why: Code) -> Figure:
    return Figure(value=None, low=None, high=None, why=Reason(why))


class Evidence:
    """The labelled rows, and the table that they stand for.

    `strata` are given where the rows were picked by a verdict, with the `pool` that holds them.
    """

    def __init__(
        self,
        labelled: Counts,
        strata: list[Stratum] | None = None,
        *,
        pool: Design[Pooled] | None = None,
        drew_sample: bool = True,
        draws: int = DRAWS,
        bar: Bar = USUAL,
    ) -> None:
        self.labelled, self.pass_fail = labelled, is_pass_fail(labelled)
        # A verdict of which no row was labelled leaves nothing to weight.
        self.unseen = [stratum.verdict for stratum in strata or () if not stratum.labelled]
        self.strata = None if self.unseen else strata
        self.pool = pool if self.strata else None
        self.weighted = bool(self.strata) or labelled.design.weighted
        self.clustered = (self.pool or labelled.design).clustered
        self.counts = (
            weighted_counts(labelled.labels, self.strata) if self.strata else labelled.weighted
        )
        self.drew_sample, self._draws, self.bar = drew_sample, draws, bar

    def redraw(self, times: float = 1, draws: int = 1_000) -> Draws:
        labelled, drew = self.labelled, self.drew_sample
        if self.strata and self.pool and self.clustered:
            return bootstrap_strata(
                labelled, self.strata, self.pool, drew_sample=drew, times=times, draws=draws
            )
        if self.strata:
            return draw_weighted_tables(
                labelled.labels, self.strata, drew_sample=drew, times=times, draws=draws
            )
        draw = bootstrap_tables if labelled.design.clusters else draw_tables
        return draw(labelled, times=times, draws=draws)

    @cached_property
    def independent(self) -> "Evidence":
        """The same rows, were they independent. Clusters never make anything surer than this."""
        own = self.labelled
        labelled = Counts(own.labels, own.cells, own.design.independent)
        return Evidence(
            labelled, self.strata, drew_sample=self.drew_sample, draws=self._draws, bar=self.bar
        )

    @cached_property
    def chance_meets_bar(self) -> float:
        chances = [chance_meets_bar(self.draws, guarded_labels(self.labelled), self.bar)]
        chances += [self.independent.chance_meets_bar] if self.clustered else []
        return min(chances, key=lambda chance: abs(chance - 0.5))

    @cached_property
    def draws(self) -> Draws:
        return self.redraw(1, self._draws)

    @cached_property
    def agreement(self) -> Figure:
        return self._share(agreement(self.counts), Draws.agreement, "no-rows")

    @cached_property
    def kappa(self) -> Kappa:
        value, bounds = kappa(self.counts), large_sample_interval(self.counts)
        if value is None or bounds is None:
            why = Reason("one-label" if self.counts.total else "no-rows")
            nowhere = Bounds(low=None, high=None)
            return Kappa(value=None, low=None, high=None, why=why, large_sample=nowhere)
        low, high = self._interval(Draws.kappa, float(value))
        # The formula takes its rows for a random sample, which weighted ones are not.
        large = (None, None) if self.weighted else bounds
        large_sample = Bounds(low=large[0], high=large[1])
        return Kappa(value=float(value), low=low, high=high, large_sample=large_sample)

    @cached_property
    def failures_caught(self) -> Figure:
        return self._pass_fail(self.recall(FAIL, "no-failures"))

    @cached_property
    def passes_confirmed(self) -> Figure:
        return self._pass_fail(self.recall(PASS, "no-passes"))

    @cached_property
    def flags_right(self) -> Figure:
        return self._pass_fail(self.precision(FAIL, "no-flags"))

    @cached_property
    def passes_right(self) -> Figure:
        return self._pass_fail(self.precision(PASS, "passed-none"))

    @cached_property
    def summary(self) -> Summary:
        return summary(self.counts, self.labelled, self.bar)

    def recall(self, label: str, why: Code = "person-never-gave") -> Figure:
        return self._share(recall(self.counts, label), lambda d: d.recall(label), why)

    def precision(self, label: str, why: Code = "judge-never-gave") -> Figure:
        return self._share(precision(self.counts, label), lambda d: d.precision(label), why)

    def _pass_fail(self, figure: Figure) -> Figure:
        if self.pass_fail:
            return figure
        return undefined("not-pass-fail" if self.counts.total else "no-rows")

    def _share(self, share: Share, drawn: Callable[[Draws], Series], why: Code) -> Figure:
        if share.value is None:
            return undefined(why)
        value = float(share.value)
        low, high = self._interval(drawn, value, share)
        return Figure(value=value, low=low, high=high)

    def _interval(
        self, drawn: Callable[[Draws], Series], value: float, share: Share | None = None
    ) -> Interval:
        if share and not self.weighted and not self.clustered:
            return wilson(share)
        own = central_interval(drawn(self.draws), value)
        return (
            own.holding(*self.independent._interval(drawn, value, share)) if self.clustered else own
        )


def share_of(hits: Design[bool]) -> Figure:
    """The share of some rows that are hits."""
    cells = hits.by(lambda hit: ("y", "y" if hit else "n"))
    return Evidence(Counts("yn", cells.rows, cells)).recall("y", "no-rows")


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
    pool = pool_of(pairing, drawer)
    return Evidence(
        pairing.counts,
        strata_of(pool, typed_counts(choices)),
        pool=pool,
        drew_sample=pairing is drawer,
        bar=bar_of(choices),
    )


def picked_by(choices: Settings, ratings: Ratings) -> str:
    """How the labelled rows were chosen, as far as a column of weights has not allowed for it."""
    return "random" if ratings.design.weighted else choices.get("sample", "random")


def can_weight(pairing: Pairing, choices: Settings, drawer: Pairing) -> bool:
    by_judge = picked_by(choices, pairing.ratings) == "by-judge" and pairing.kind != "scale"
    return by_judge and bool(drawer.left_out[AWAITING] or any(choices.get("unlabelled", ())))


def typed_counts(choices: Settings) -> Counter[str]:
    return +Counter(dict(zip((PASS, FAIL), choices.get("unlabelled", ()), strict=False)))


def pool_of(pairing: Pairing, drawer: Pairing) -> Design[Pooled]:
    """The rows by the verdict of `drawer`, and then by their cell where they have one."""

    def pooled(pattern: Pattern) -> Pooled | None:
        said = pattern.judges[drawer.judge]
        counts = isinstance(said, str) and not pattern.edit.quoted
        return (str(said), *(pairing.cell(pattern) or ())) if counts else None

    return pairing.ratings.design.by(pooled)


def strata_of(pool: Design[Pooled], further: Mapping[str, int]) -> list[Stratum]:
    """The pool's strata in its own weights, with `further` rows of each verdict."""
    sizes = Counter({verdict: rows * pool.unit for verdict, rows in further.items()})
    labelled: dict[str, dict[Cell, int]] = {}
    for (said, *cell), rows in pool.totals.items():
        sizes[said] += rows
        if cell and rows:
            labelled.setdefault(said, {})[cell[0], cell[1]] = rows
    return [Stratum(v, sizes[v], labelled.get(v, {})) for v in sorted(+sizes)]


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
