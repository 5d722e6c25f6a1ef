"""The model and the prompt that gave a judge's verdicts, where its file says."""

from judgewise.ratings.analysis import Analysis
from judgewise.read.table import Provenance


def provenance_of(analysis: Analysis, place: int) -> Provenance:
    dataset, judge = analysis.dataset, analysis.plan.judges[place]
    if judge.members:
        return Provenance()
    parts = dataset.parts if dataset.stacked else [dataset.parts[judge.column.source]]
    models, prompts, tokens = zip(*(part.table.provenance for part in parts), strict=True)

    def all_of(names: tuple[str | None, ...]) -> str | None:
        return ", ".join(sorted({*filter(None, names)})) or None

    return Provenance(all_of(models), all_of(prompts), None if parts[1:] else tokens[0])
