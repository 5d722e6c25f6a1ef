"""The columns that describe a row, and the one that may name the input that several rows share."""

from collections import Counter
from collections.abc import Sequence

from judgewise.load.plan import Plan
from judgewise.propose.clues import named
from judgewise.propose.fields import offered_columns, unclaimed_ratings
from judgewise.propose.names import words
from judgewise.propose.verdict_leaks import named_for_a_remark, named_for_judging
from judgewise.shape.profiles import Profile

# Such a column says whether the judge was right.
_COMPARING = {"correct", "match", "matches", "agrees", "disagree", "disagrees"}
_FEWEST_INPUTS = 10
# A short column with this many values and this few rows of each names inputs, and not topics.
_MANY_VALUES, _FEW_ROWS_EACH = 20, 12


def descriptive_columns(plan: Plan) -> list[Profile]:
    """Every column but the ids, the ratings and their reasons, and each name only once."""
    given = {label for rater in plan.raters for label in rater.column.labels}
    barred = (plan.id, plan.split, *unclaimed_ratings(plan))
    found = [
        column
        for column in offered_columns(plan)
        if column not in barred and not column.labels <= given and _describes(column)
    ]
    # The only text may be called `note`, and is then the result itself.
    texts = [column for column in found if column.content_type == "text"]
    has_other_text = not all(named_for_a_remark(column.stem) for column in texts)
    return [column for column in found if not (has_other_text and named_for_a_remark(column.stem))]


def _describes(column: Profile) -> bool:
    name = column.stem
    if named_for_judging(name) or _COMPARING.intersection(words(name)):
        return False
    # "model" may name the system that answered, and "result" its answer.
    if named(column) == "judge":
        return column.content_type == "labels"
    if named(column) == "rating":
        return column.content_type == "text"
    return named(column) not in ("id", "human") and column.content_type != "replies"


def input_candidates(plan: Plan) -> list[Profile]:
    """The columns that might name each row's input, likeliest first."""
    ids = [column for column in plan.dataset.columns if named(column) == "id"]
    described = descriptive_columns(plan)
    texts = [column for column in described if column.content_type == "text"]
    short = [c for c in described if c.content_type == "labels" and len(c.labels) >= _MANY_VALUES]
    # Later texts are outputs, and two inputs may well get the same one.
    found = [plan.item, plan.id, *ids, *texts[:1], *short]
    return list({column.at: column for column in found if column}.values())


def shared_input(candidates: Sequence[Profile], cells: Sequence[Sequence[str]]) -> int | None:
    """The place of the first candidate whose cells repeat as inputs do, given each one's cells."""
    for place, (column, own) in enumerate(zip(candidates, cells, strict=True)):
        rows = Counter(filter(None, map(str.strip, own)))
        most_each = (
            _FEW_ROWS_EACH if column.content_type == "labels" and named(column) != "id" else 1_000
        )
        if _FEWEST_INPUTS <= len(rows) < rows.total() <= most_each * len(rows):
            return place
    return None
