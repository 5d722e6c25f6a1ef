"""The call behind the HTML report, which the page draws."""

from judgewise.base.jobs import Job
from judgewise.calls.workspace import Inputs, analysed
from judgewise.report.assemble import assemble
from judgewise.report.improve.held_out import with_test_results
from judgewise.report.sections.review import reviews_section
from judgewise.report.view import Answer
from judgewise.report.withholding import withheld

__all__ = ["printed"]


def printed(inputs: Inputs, row_text: bool) -> Job[Answer]:
    """The answer with the user's review, or else with nothing that quotes a row."""
    analysis = yield from analysed(inputs)
    results, answer = yield from assemble(analysis)
    answer = yield from with_test_results(answer, analysis, analysis.edits)
    if not row_text:
        return withheld(answer, results)
    review = reviews_section(analysis.edits)
    return {**answer, "closing": [*answer["closing"], *([review] if review else [])]}
