"""The call behind the HTML report, which the page draws."""

from judgewise.base.jobs import Job
from judgewise.calls.workspace import Inputs, analysed
from judgewise.present.answer import answer_of
from judgewise.present.improve.held_out import with_test_results
from judgewise.present.redact import Quoting
from judgewise.present.sections.review import reviews_section
from judgewise.present.view import Answer
from judgewise.results.check import check_result
from judgewise.results.held_out import scored_on_test

__all__ = ["printed"]


def printed(inputs: Inputs, row_text: bool) -> Job[Answer]:
    """The answer with the user's review, or else with nothing that quotes a row."""
    analysis = yield from analysed(inputs)
    found, quoting = (yield from check_result(analysis)), Quoting(analysis, row_text=row_text)
    scored = yield from scored_on_test(analysis, analysis.edits)
    answer = with_test_results(answer_of(found, quoting), analysis, scored)
    review = reviews_section(analysis.edits) if row_text else None
    return {**answer, "closing": [*answer["closing"], *([review] if review else [])]}
