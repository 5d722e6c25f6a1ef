"""How the judge errs on each system, where the ratings are passes and fails."""

from judgewise.base.labels import FAIL, PASS
from judgewise.ratings.outputs import Judged
from judgewise.ratings.roster import SystemRows
from judgewise.results.figures import Evidence, strata_of
from judgewise.results.groups import PASS_FAIL, Unevenness, unevenness
from judgewise.stats.bootstrap import Pooled
from judgewise.stats.counts import Cell, Counts
from judgewise.stats.design import Design
from judgewise.stats.sampling import weighted_back
from judgewise.stats.systems import Output


def evidence_by_system(judged: Judged, *, by_judge: bool, draws: int) -> dict[SystemRows, Evidence]:
    """For each system, the people's labels against the judge's verdicts."""
    found = {}
    for system in judged.roster.systems:
        pool = judged.run_design(system).by(_pooled)
        cells: Design[Cell] = pool.by(lambda row: (row[1], row[2]) if row[1:] else None)
        found[system] = Evidence(
            Counts((PASS, FAIL), cells.rows, cells),
            strata_of(pool, {}) if by_judge else None,
            pool=pool,
            drew_sample=judged.drew_sample,
            draws=draws,
        )
    return found


def uneven_errors(judged: Judged, *, by_judge: bool) -> Unevenness:
    """The systems on which it errs otherwise than on the rest, weighted as their figures are."""
    titles = judged.roster.titles

    def stratum_and_cell(row: tuple[SystemRows, Output]) -> tuple[object, tuple[str, Cell]] | None:
        own = _pooled(row[1])
        return ((row[0], own[0]), (titles[row[0].name], (own[1], own[2]))) if own else None

    rows, sizes = judged.labelled_design().by(stratum_and_cell), dict[object, int]()
    for system in judged.roster.systems if by_judge else ():
        for output, n in judged.runs(system).items():
            key = system, output.verdict
            sizes[key] = sizes.get(key, 0) + n * (output.judge is not None)
    cells = weighted_back(rows, sizes) if by_judge else rows.by(lambda row: row[1])
    return unevenness(cells, PASS_FAIL, [*titles.values()])


def _pooled(output: Output) -> Pooled | None:
    verdict, judge, human = output
    cell = () if human is None else (PASS if human else FAIL, PASS if judge else FAIL)
    return None if judge is None else (verdict, *cell)
