"""All the rows that the labelled ones stand for, for any figure beside the main ones."""

from collections.abc import Callable

from judgewise.ratings.analysis import Check
from judgewise.ratings.rating import Pattern
from judgewise.ratings.thresholds import cut_pattern
from judgewise.recipe.choices import Settings
from judgewise.results.figures import evidence_for
from judgewise.stats.design import Design, Key
from judgewise.stats.sampling import weighted_back


class Population:
    """A criterion's rows, with their clusters and weights.

    Rows that were picked by the first judge's verdict are weighted back to all with that verdict.
    """

    def __init__(self, check: Check, choices: Settings) -> None:
        self.check = check
        drawer = next(iter(check.pairings), None)
        strata = evidence_for(drawer, choices, drawer).strata if drawer else None
        self.sizes = {stratum.verdict: int(stratum.rows) for stratum in strata or ()}
        self.weighted = bool(self.sizes) or check.ratings.design.weighted

    def by(self, key_of: Callable[[Pattern], Key | None], *, uncut: bool = False) -> Design[Key]:
        """The rows that have a key. `uncut` gives their scores before any threshold."""
        design = (self.check.meanings if uncut else self.check).ratings.design
        if not self.sizes:
            return design.by(key_of)

        def in_stratum(pattern: Pattern) -> tuple[str, Key] | None:
            verdict = (cut_pattern(pattern, self.check.cuts) if uncut else pattern).judges[0]
            key = key_of(pattern)
            return (str(verdict), key) if key is not None and verdict in self.sizes else None

        return weighted_back(design.by(in_stratum), self.sizes)
