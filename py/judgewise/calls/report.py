"""The call behind the HTML report, which the page draws."""

from judgewise.base.jobs import Job
from judgewise.calls.workspace import Inputs, analysed
from judgewise.present.assemble import assemble
from judgewise.present.improve.held_out import with_test_results
from judgewise.present.redact import withheld
from judgewise.present.sections.review import reviews_section
from judgewise.present.view import Answer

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
