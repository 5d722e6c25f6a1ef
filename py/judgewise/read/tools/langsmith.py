"""LangSmith's experiment results, as its SDK gives them to pandas."""

from collections.abc import Mapping, Sequence
from itertools import product

from judgewise.base.labels import FAIL, PASS, normalise
from judgewise.base.notes import OnNames
from judgewise.propose.names import suggested_role
from judgewise.read.cells import filled, is_rating
from judgewise.read.table import Column, DeclaredRole, Table
from judgewise.read.tools.raters import lone_judge, passes_on_labels

_ROLES: dict[str, DeclaredRole] = {
    "id": "id",
    "example_id": "item",
    # The application's error, not an evaluator's.
    "error": "other",
    "execution_time": "other",
}
_ROWS_LOOKED_AT = 200


def with_langsmith_roles(table: Table) -> Table:
    sample = table.rows.sample()[:_ROWS_LOOKED_AT]
    cells = {c.name: [row[at] for row in sample] for at, c in enumerate(table.columns)}
    roles = {name: _role(name, its) for name, its in cells.items()}
    if "example_id" not in cells:
        roles |= _in_test_results(cells)
    notes = list(table.notes)
    for output, label, feedback in _comparisons(cells, roles):
        roles |= {output: "judge", label: "human", feedback: "other"}
        notes.append(OnNames("judge-under-test", [feedback, output, label]))
    return table._replace(
        columns=[c if c.declared_role else Column(c.name, roles[c.name]) for c in table.columns],
        format=f"LangSmith {table.format}",
        notes=notes,
        no_human_advice="Add a column named human, or feedback with that key.",
    )


def _role(name: str, cells: Sequence[str]) -> DeclaredRole | None:
    group, _, key = name.partition(".")
    suggested = suggested_role(key)
    if group == "feedback":
        is_remark = suggested in ("text", "reason") and not _are_ratings(cells)
        return None if is_remark or passes_on_labels(key) else "judge"
    if group in ("inputs", "outputs", "reference"):
        return None if suggested in ("human", "judge", "rating", "id") else "text"
    return _ROLES.get(name)


def _in_test_results(cells: Mapping[str, Sequence[str]]) -> dict[str, DeclaredRole | None]:
    """`get_test_results` has people's feedback too, and does not say whose is which."""
    keys = [name.removeprefix("feedback.") for name in cells if name.startswith("feedback.")]
    judge = lone_judge([key for key in keys if _are_ratings(cells[f"feedback.{key}"])])
    return {f"feedback.{key}": "judge" if key == judge else None for key in keys}


def _are_ratings(cells: Sequence[str]) -> bool:
    return 2 * sum(map(is_rating, cells)) > len(filled(cells))


def _comparisons(
    cells: Mapping[str, Sequence[str]], roles: Mapping[str, DeclaredRole | None]
) -> list[tuple[str, str, str]]:
    """Each output, reference label and feedback, where the third says if the others are equal."""
    rated = [name for name, its in cells.items() if _are_ratings(its)]
    labels = _named_as_labels(rated, roles)
    return [
        names
        for names in product(
            (name for name in rated if name.startswith("outputs.")),
            (name for name in labels if name.startswith("reference.")),
            (name for name in rated if roles[name] == "judge"),
        )
        if _says_if_equal(*(cells[name] for name in names))
    ]


def _named_as_labels(rated: Sequence[str], roles: Mapping[str, DeclaredRole | None]) -> list[str]:
    named = {name: suggested_role(name.partition(".")[2] or name) for name in rated}
    people = [name for name in rated if named[name] == "human" and roles[name] is None]
    return people or [name for name in rated if named[name] == "rating"]


def _says_if_equal(first: Sequence[str], second: Sequence[str], said: Sequence[str]) -> bool:
    rows = [
        [label.meaning if label.meaning in (PASS, FAIL) else label.text for label in labels]
        for row in zip(first, second, said, strict=True)
        if all(map(is_rating, row)) and (labels := list(map(normalise, row)))
    ]
    return bool(rows) and all(says == (PASS if a == b else FAIL) for a, b, says in rows)
