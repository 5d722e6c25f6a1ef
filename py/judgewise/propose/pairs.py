"""Whether the A and the B of some pairs are each several systems."""

from itertools import combinations

from judgewise.load.plan import Plan
from judgewise.propose.clues import has_word
from judgewise.propose.names import words
from judgewise.shape.profiles import Profile

_PLACES = ({"a", "b"}, {"1", "2"}, {"0", "1"}, {"left", "right"}, {"first", "second"})


def places_hold_several_systems(plan: Plan) -> bool:
    rated = {label for rater in plan.raters for label in rater.column.labels}
    columns = [
        column
        for column, role, _ in plan.uses
        if role in ("none", "note", "id") and rated.isdisjoint(column.labels)
        if column.content_type == "labels" or has_word(column.stem, "system")
    ]
    return any(
        _name_the_systems(*both) and all(_varies(plan, column) for column in both)
        for both in combinations(columns, 2)
    )


def _name_the_systems(first: Profile, second: Profile) -> bool:
    """Whether two columns are named alike but for a place, or hold the same few names."""
    if {*words(first.stem)} ^ {*words(second.stem)} in _PLACES:
        return True
    return len(first.labels & second.labels) > 1 and not first.unique


def _varies(plan: Plan, column: Profile) -> bool:
    names: set[str] = set()
    for block in plan.dataset.table.rows.blocks([column.at]):
        names.update(filter(None, block.cells[0]))
        if len(names) > 1:
            return True
    return False
