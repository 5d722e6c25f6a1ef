"""Which of the workspace's criteria a file of verdicts says that it rates."""

from collections.abc import Sequence

from judgewise.load.plan import Plan
from judgewise.propose.names import words


def criteria_named(plan: Plan, criteria: Sequence[str]) -> list[str]:
    """Those that its format declares, or whose words are all in a rating column's name."""
    dataset = plan.dataset
    rating = [judge.column for judge in plan.judges] or [c for c in dataset.columns if c.could_rate]
    declared = {(dataset.table.columns[c.at].criterion or "").casefold() for c in rating}
    said = [{*words(column.stem)} for column in rating]
    return [name for name in criteria if name.casefold() in declared] or [
        name for name in criteria if words(name) and any(own >= {*words(name)} for own in said)
    ]
