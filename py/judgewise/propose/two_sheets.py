"""A workbook that has the labels on one sheet and the verdicts on another."""

from collections.abc import Sequence

from judgewise.base.jobs import Job
from judgewise.propose.reading import propose_reading
from judgewise.recipe.choices import Choices
from judgewise.shape.dataset import Source

_MOST_TRIED = 4


def sheet_pairs(sources: Sequence[Source], choices: Choices) -> Job[list[Choices]]:
    """For a lone workbook whose sheet is not chosen, the choices that join each other sheet."""
    is_chosen = "sheet" in choices or choices.get("sources")
    if is_chosen or len(sources) != 1 or not sources[0].data.startswith(b"PK"):
        return []
    settings, table, _ = yield from propose_reading(sources[0].data, {})
    if settings.get("format") != "xlsx" or not table.sheet:
        return []
    return [
        {**choices, "sources": [{"sheet": table.sheet}, {"file": 1, "sheet": other}]}
        for other in [sheet for sheet in table.sheets if sheet != table.sheet][:_MOST_TRIED]
    ]
