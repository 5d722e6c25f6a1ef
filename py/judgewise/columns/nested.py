"""Objects in a record that each hold a person's rating and a judge's."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence

from judgewise.base.names import Named, suggested_role
from judgewise.shape.profiles import Profile


def with_paths_as_criteria(
    columns: Sequence[Profile], criterion_of: Callable[[Profile], Hashable]
) -> list[Profile]:
    """The columns, where the path to such an object says what was rated, and not who rated.

    In `gpt.human, gpt.judge, gpt.rouge`, the last is no judge.
    """
    objects = defaultdict(list)
    for column in columns:
        if column.role is None and (path := column.stem.rpartition(".")[0]):
            objects[path].append(column)
    rated = {
        path: its
        for path, its in objects.items()
        if {"human", "judge"} <= {_named_by_key(column) for column in its if column.could_rate}
    }
    by_words = {frozenset(map(criterion_of, its)) for its in rated.values()}
    renamed = {
        column.at: column._replace(
            named=_named_by_key(column), path=path if len(by_words) < len(rated) else ""
        )
        for path, its in rated.items()
        for column in its
    }
    return [renamed.get(column.at, column) for column in columns]


def _named_by_key(column: Profile) -> Named | None:
    return suggested_role(column.stem.rpartition(".")[2])
