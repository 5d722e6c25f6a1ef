"""The threshold that a new version takes from the one before it.

Cut elsewhere, the same scores would seem better or worse for that alone.
"""

from collections.abc import Iterator

from judgewise.ratings.analysis import Analysis
from judgewise.recipe.mend import RaterChange


def carried_thresholds(analysis: Analysis, old_files: int) -> Iterator[RaterChange]:
    """Changes that cut each later file's judge as far up its scale as the user cut the last."""
    dataset = analysis.dataset
    for series in analysis.series:
        share = None
        for place in series:
            judge, (check, pairing) = analysis.plan.judges[place], analysis.judges[place]
            meant = check.meanings.judges[pairing.judge]
            if not meant.span or meant.span.low == meant.span.high:
                continue
            low, high = meant.span
            if judge.threshold is not None:
                share = (judge.threshold - low) / (high - low)
            elif share is not None and dataset.parts[judge.column.source].file >= old_files:
                threshold = round(low + share * (high - low), 10)
                yield {"rater": judge.id, "choices": {"threshold": threshold}}
