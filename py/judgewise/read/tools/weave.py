"""Weave's calls of an evaluation. Each scorer's value or dictionary is in `output.scores`."""

from judgewise.propose.names import suggested_role
from judgewise.read.cells import filled, is_rating, kind
from judgewise.read.table import Column, DeclaredRole, Table
from judgewise.read.tools.raters import passes_on_labels

_SCORES = "output.scores."
_ROLES: dict[str, DeclaredRole] = {
    "id": "id",
    **dict.fromkeys(("op_name", "trace_id", "project_id", "parent_id", "exception"), "other"),
    "output.model_latency": "other",
}


def with_weave_roles(table: Table) -> Table:
    sample = table.rows.sample()
    scorers: dict[str, dict[str, list[str]]] = {}
    for at, column in enumerate(table.columns):
        scorer = column.name.removeprefix(_SCORES).partition(".")[0]
        if column.name.startswith(_SCORES) and not passes_on_labels(scorer):
            scorers.setdefault(scorer, {})[column.name] = filled(row[at] for row in sample)
    declared = {name: Column(name, role) for name, role in _ROLES.items()}
    for fields in scorers.values():
        declared |= {column.name: column for column in _of_scorer(fields)}
    return table._replace(
        columns=[declared.get(column.name, column) for column in table.columns],
        format=f"Weave {table.format}",
        no_human_advice="Add a field named human to the evaluation's examples.",
    )


def _of_scorer(fields: dict[str, list[str]]) -> list[Column]:
    """A scorer's verdicts, or else its one score, and its reasons."""
    rated = [name for name, cells in fields.items() if 2 * sum(map(is_rating, cells)) > len(cells)]
    verdicts = [name for name in rated if "verdict" in map(kind, fields[name])]
    # Several numbers may as well be lengths or costs.
    judges = verdicts or (rated if len(rated) == 1 else [])
    reasons = [name for name in fields if suggested_role(name.rpartition(".")[2]) == "reason"]
    return [
        *(Column(name, "reason", judge) for name in reasons for judge in judges[:1]),
        *(Column(name, "judge") for name in judges),
    ]
