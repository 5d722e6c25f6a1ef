"""Rows that are not independent: the section, and the verdict's sentence on them."""

from judgewise.base.wording import counted, quoted
from judgewise.present.sections.statistics import summaries_grid
from judgewise.present.view import Section, section
from judgewise.results.clusters import ClusterResult
from judgewise.results.figures import Evidence
from judgewise.results.schema.analyses import Clusters


def clusters_section(result: ClusterResult, evidence: Evidence) -> Section:
    (found, wholes), labelled = result, evidence.labelled
    lead = (
        f"Rows with the same {quoted(found.column)} belong together, and every likely range and "
        f"test allows for that. The {counted(int(labelled.total), 'compared row')} come in "
        f"{counted(found.count, 'set')}, and are worth about "
        f"{counted(found.effective_rows, 'independent row')}."
    )
    made = section("clusters", "Rows that belong together", lead)
    if found.whole and labelled.design.clustered:
        sides = {"Row by row": evidence.summary, f"{wholes:,} whole sets": found.whole}
        made["charts"].append(summaries_grid("Single rows and whole sets", sides, evidence.bar))
        made["remarks"].append(
            "A whole set passes only if all its rows do, as an output must meet every item of a "
            "rubric." + " Sets with unlabelled rows are left out." * (wholes < found.count)
        )
    return made


def in_a_sentence(found: Clusters, rows: int) -> str:
    """What the verdict says of them, where they make the rows worth fewer."""
    same = f"Rows with the same {quoted(found.column)} belong together"
    fewer = found.effective_rows < rows
    return f"{same}, so these {rows:,} count as about {found.effective_rows:,}." * fewer
