"""Ragas' results, as `to_pandas` gives them: the sample's fields, then one column a metric."""

import re
from collections import Counter

from judgewise.propose.names import suggested_role
from judgewise.read.cells import kind
from judgewise.read.table import Column, Table

# `reference` is a model answer, not a label.
_FIELDS = (
    *("user_input", "response", "retrieved_contexts", "reference", "reference_contexts"),
    *("retrieved_context_ids", "reference_context_ids"),
)
_METRIC = re.compile(
    r".+\(mode=.*\)|faithfulness|nv_\w+|\w*context_(precision|recall|entity_recall|relevance)\w*"
    r"|(answer|response)_(relevancy|correctness|accuracy|groundedness)|factual_correctness"
    r"|noise_sensitivity\w*|summary_score|agent_goal_accuracy|domain_specific_rubrics"
)
# A person's column may have these names too.
_ASPECTS = ("harmfulness", "maliciousness")
_BETTER_WHEN_LOW = (*_ASPECTS, "noise_sensitivity")
_USES_NO_MODEL = re.compile(
    r"(non_llm|id_based)_.+|(rouge|bleu|chrf)_score.*|exact_match|string_present"
)


def with_ragas_roles(table: Table) -> Table:
    """The table with its fields and metrics marked, or as it was if Ragas did not write it."""
    names = [column.name for column in table.columns]
    judged = any(suggested_role(name) == "judge" for name in names)
    known = [n for n in names if _METRIC.fullmatch(n) or (n in _ASPECTS and not judged)]
    if not known and "retrieved_contexts" not in names:
        return table
    plain = [name for name in names if _USES_NO_MODEL.fullmatch(name)]
    judges = _judges(table, known, plain, judged=judged)

    def with_role(name: str) -> Column:
        if name in judges:
            return Column(name, "judge", low_is_good=name.startswith(_BETTER_WHEN_LOW))
        return Column(name, "text" if name in _FIELDS else "other" if name in plain else None)

    return table._replace(
        columns=[
            column if column.declared_role else with_role(column.name) for column in table.columns
        ],
        format=f"Ragas {table.format}",
        no_human_advice="Add a column named human to Ragas' results.",
    )


def _unnamed_numbers(table: Table) -> list[str]:
    """The columns of numbers whose names do not point to a person's label, an id or a count."""
    sample = table.rows.sample()
    return [
        column.name
        for at, column in enumerate(table.columns)
        if column.declared_role is None and suggested_role(column.name) in (None, "text", "judge")
        if (kinds := Counter(kind(row[at]) for row in sample))
        if 2 * kinds["number"] > len(sample) - kinds["blank"] - kinds["missing"]
    ]


def _judges(table: Table, known: list[str], plain: list[str], *, judged: bool) -> list[str]:
    """The names of the metrics that a model gave, or of the plain ones where there is no other."""
    names = [column.name for column in table.columns]
    unnamed = [name for name in _unnamed_numbers(table) if name not in known + plain]
    # The user's own metrics stand among Ragas' own. After those, a column may be anything.
    first = max(at for at, name in enumerate(names) if name in _FIELDS)
    last = max((names.index(name) for name in known + plain), default=0)
    judges = [n for n in known if n not in plain] + [n for n in names[first:last] if n in unnamed]
    return judges if judges or unnamed or judged else plain
