"""What must be asked, or refused, before there is an answer."""

from judgewise.ratings.analysis import Analysis
from judgewise.ratings.questions.batch import batch_questions
from judgewise.ratings.questions.comparable import require_comparable
from judgewise.ratings.questions.direction import direction_questions
from judgewise.ratings.questions.grades import grade_questions
from judgewise.ratings.questions.labels import label_questions
from judgewise.ratings.questions.sample import sample_questions


def require_answerable(analysis: Analysis) -> None:
    """Raises the first question that stands between the Analysis and a right answer."""
    if refusal := next(batch_questions(analysis), None):
        raise refusal
    require_comparable(analysis)
    # In this order, since each takes the answers to those before it as given.
    for questions in (grade_questions, label_questions, direction_questions, sample_questions):
        if question := next(questions(analysis), None):
            raise question
