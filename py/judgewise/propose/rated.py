"""Which of the workspace's criteria a file of verdicts says that it rates."""

from collections.abc import Sequence

from judgewise.load.plan import Plan
from judgewise.propose.names import words


def criteria_named(plan: Plan, criteria: Sequence[str]) -> list[str]:
    """For each rating column, the longest criterion whose words are all in its name."""
    rating = [judge.column for judge in plan.judges]
    found = []
    for column in rating or [c for c in plan.dataset.columns if c.could_rate]:
        said = {*words(column.stem)}
        fitting = [name for name in criteria if words(name) and said >= {*words(name)}]
        found += sorted(fitting, key=len)[-1:]
    return list(dict.fromkeys(found))
