"""Whether the file that was joined last is the judge's next version."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from judgewise.base.jobs import Job
from judgewise.base.wording import counted, quoted
from judgewise.load.plan import ColumnRater, Plan
from judgewise.propose.descriptive import descriptive_columns
from judgewise.shape.profiles import Profile

# A few rows may have been added, mended or relabelled between two runs.
_FEW = 0.1


class Arrival(TypedDict):
    # "unclear" has the same ids but other text, and `question` then says so.
    kind: Literal["version", "unclear", "other"]
    question: str


def arrival(plan: Plan) -> Job[Arrival]:
    """What the last file is. "other" has other rows, or is a new copy with the same verdicts."""
    dataset, source = plan.dataset, len(plan.dataset.parts) - 1
    new = [column for column in dataset.columns if column.source == source]
    if not (dataset.matches and dataset.matches[-1].keys) or not any(
        judge.column in new for judge in plan.judges
    ):
        return {"kind": "other", "question": ""}
    question = yield from _question_about_texts(plan, new)
    if (yield from _is_other_data(plan, new)) or (yield from _is_a_copy(plan, new)):
        return {"kind": "other", "question": question}
    return {"kind": "unclear" if question else "version", "question": question}


def _question_about_texts(plan: Plan, new: Sequence[Profile]) -> Job[str]:
    """What to ask if the judged text has changed. Otherwise nothing."""
    texts = [column for column in descriptive_columns(plan) if column.holds == "text"]
    for column, differ, rows in (yield from _differences(plan, texts, new)):
        if differ > _FEW * rows:
            return (
                f"Its ids are those of your rows, but {quoted(column.stem)} is different in "
                f"{differ:,} of the {counted(rows, 'row')}. If these are another system's results, "
                "your labels do not describe them."
            )
    return ""


def _is_other_data(plan: Plan, new: Sequence[Profile]) -> Job[bool]:
    """Whether many of its rows are strangers, or have other labels."""
    part = plan.dataset.matches[-1]
    rows = sum(block.size for block in plan.dataset.table.rows.blocks([0]))
    strangers = len(part.extra) + (len(part.missing) if _has_own_labels(plan) else 0)
    changes = yield from _differences(plan, _earlier(plan, plan.humans), new)
    return strangers > _FEW * rows or any(differ > _FEW * of for _, differ, of in changes)


def _is_a_copy(plan: Plan, new: Sequence[Profile]) -> Job[bool]:
    """Whether it holds the labels again, and the last version's very verdicts."""
    changes = yield from _differences(plan, _earlier(plan, plan.judges)[-1:], new)
    return _has_own_labels(plan) and any(not differ for _, differ, _ in changes)


def _has_own_labels(plan: Plan) -> bool:
    names = {column.stem for column in plan.dataset.parts[-1].columns}
    return any(column.stem in names for column in _earlier(plan, plan.humans))


def _earlier(plan: Plan, raters: Sequence[ColumnRater]) -> list[Profile]:
    """Those raters' columns that are not in the last file."""
    last = len(plan.dataset.parts) - 1
    return [rater.column for rater in raters if rater.column.source != last]


def _differences(
    plan: Plan, earlier: Sequence[Profile], new: Sequence[Profile]
) -> Job[list[tuple[Profile, int, int]]]:
    """Each earlier column that the new file has too, the rows that differ, and those in both."""
    found = []
    for old, twin in ((a, b) for a in earlier for b in new if a.stem == b.stem and a != b):
        differ = both = 0
        for block in plan.dataset.table.rows.blocks([old.at, twin.at]):
            pairs = [(a, b) for a, b in zip(*block.cells, strict=True) if a and b]
            differ += sum(a != b and a.casefold().split() != b.casefold().split() for a, b in pairs)
            both += len(pairs)
            yield block.done
        found.append((old, differ, both))
    return found
