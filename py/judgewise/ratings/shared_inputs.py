"""The inputs on which systems are compared, and what their outputs of them have in common."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import compress, count
from math import fsum
from operator import mul

from judgewise.ratings.outputs import Judged
from judgewise.ratings.roster import SystemRows
from judgewise.stats.systems import Influence, Output


class SharedInputs:
    """The baseline and the systems paired with it keep the inputs that all of them have.

    Where those are half or fewer, each keeps its own, so that one small system spoils no other.
    """

    def __init__(self, judged: Judged, baseline: SystemRows, *, pairing: bool) -> None:
        self._judged, systems = judged, judged.roster.systems
        # Lines of counts have no inputs, and two outputs of one input may have different weights.
        weighted = judged.check.tally.weights or judged.check.ratings.design.weighted
        self._pairing = pairing and not weighted
        # Each system's first runs that are compared, and their inputs.
        self.rows = {system: system.first_runs for system in systems}
        self._inputs = {system: system.inputs for system in systems}
        self.in_common = self._keep_common(
            [s for s in systems if self.are_paired(baseline, s) and judged.outputs(s)]
        )
        self.designs = {system: judged.design(system, self.rows[system]) for system in systems}
        self._units: dict[SystemRows, Sequence[int]] = {}

    def are_paired(self, first: SystemRows, second: SystemRows) -> bool:
        return self._pairing and self._judged.roster.is_paired(first, second)

    def pairs(self, first: SystemRows, second: SystemRows) -> Counter[tuple[Output, Output]]:
        """The two systems' outputs of each input on which they are paired."""
        judged, pairs = self._judged, Counter[tuple[Output, Output]]()
        if not self.are_paired(first, second):
            return pairs
        rows = judged.roster.shared(first, second)
        if self._inputs[first] is not first.inputs:
            kept = [*map({*self.rows[first]}.__contains__, rows[0])]
            rows = [*compress(rows[0], kept)], [*compress(rows[1], kept)]
        coded = zip(*(map(judged.codes.__getitem__, own) for own in rows), strict=True)
        for (ours, theirs), inputs in Counter(coded).items():
            a, b = judged.by_code[ours], judged.by_code[theirs]
            if a and b and a in self.designs[first].rows and b in self.designs[second].rows:
                pairs[a, b] += inputs
        return pairs

    def summed(self, system: SystemRows, influence: Influence) -> list[float]:
        """Its outputs' influence on each input, or cluster, in one order for all the systems."""
        by_code = [influence.get(output, 0.0) if output else 0.0 for output in self._judged.by_code]
        values = map(by_code.__getitem__, map(self._judged.codes.__getitem__, self.rows[system]))
        if self._in_step:
            return [*values]
        if system not in self._units:
            self._units[system] = [*map(self._unit_of.__getitem__, self._inputs[system])]
        units = self._units[system]
        sums = [0.0] * (max(units, default=0) + 1)
        for unit, value in zip(units, values, strict=True):
            sums[unit] += value
        return sums

    @cached_property
    def _is_clustered(self) -> bool:
        return any(design.clustered for design in self.designs.values())

    @cached_property
    def _in_step(self) -> bool:
        first, *others = self._inputs.values()
        return not self._is_clustered and all(inputs == first for inputs in others)

    @cached_property
    def _unit_of(self) -> dict[bytes, int]:
        """By input, the number of its first row's cluster, or else one of its own."""
        survey = self._judged.check.tally.survey
        clusters = survey.clusters if survey and self._is_clustered else None
        units: dict[bytes, int] = defaultdict(count(max(clusters or [0]) + 1).__next__)
        for system in reversed(self.rows) if clusters else ():
            own = zip(self._inputs[system], self.rows[system], strict=False)
            units |= {key: clusters[row] for key, row in own if clusters and clusters[row]}
        return units

    def _keep_common(self, systems: Sequence[SystemRows]) -> bool:
        """Whether these systems now have the same inputs."""
        judged = self._judged
        if len(systems) < 2:
            return False
        sizes = sorted(sum(judged.outputs(system).values()) for system in systems)
        if all(
            len(s.inputs) == len(judged.roster.shared(systems[0], s)[0]) == sizes[0]
            for s in systems
        ):
            return True
        common = set.intersection(*map(self._counted_inputs, systems))
        if 2 * len(common) <= sizes[-2]:
            return False
        for system in systems:
            kept = [*map(common.__contains__, system.inputs)]
            self.rows[system] = [*compress(system.first_runs, kept)]
            self._inputs[system] = [*compress(system.inputs, kept)]
        return True

    def _counted_inputs(self, system: SystemRows) -> set[bytes]:
        judged, outputs = self._judged, self._judged.outputs(system)
        counts = [output in outputs for output in judged.by_code]
        codes = map(judged.codes.__getitem__, system.first_runs)
        return {*compress(system.inputs, map(counts.__getitem__, codes))}


def dot(first: Sequence[float], second: Sequence[float]) -> float:
    """The sum of products of two results of `summed`, of which the shorter ends in zeros."""
    return fsum(map(mul, first, second))
