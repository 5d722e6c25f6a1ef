"""The disagreements as dictionaries, for a program."""

from collections.abc import Iterator

from judgewise.ratings.analysis import Analysis
from judgewise.ratings.edits import Edits
from judgewise.ratings.pairing import LeftOut, grade_name
from judgewise.rows.selection import Selection
from judgewise.rows.visibility import row_cells


def disagreeing_rows(analysis: Analysis, edits: Edits) -> Iterator[dict[str, str]]:
    """Each row's id, label and verdict, and then the cells of its other columns."""
    plan = analysis.plan
    for place, (check, pairing) in enumerate(analysis.judges):
        humans = [r for r in check.criterion.columns if r.side == "human"]
        said = {
            rater.at
            for rater in [plan.judges[place], *(humans if len(check.criterion.humans) == 1 else ())]
        }
        others = [
            column
            for column in analysis.dataset.columns
            if column.at not in said and (column != plan.id or column.name != "id")
        ]
        for index in Selection(analysis, {"kind": "direction", "judge": place}, edits):
            row, pair = row_cells(analysis, index), pairing.pair(check.pattern(index))
            assert not isinstance(pair, LeftOut)
            human, verdict = (
                rating if isinstance(rating, str) else grade_name(rating, check.ratings.order)
                for rating in pair
            )
            key = (plan.id and row[plan.id.at]) or analysis.ids.of(index)
            record = {"id": key, "human": human, "judge": verdict}
            record |= {"judged by": pairing.name} if len(plan.judges) > 1 else {}
            for column in others:
                name = column.name
                while name in record:
                    name += " (own)"
                record[name] = row[column.at]
            yield record
