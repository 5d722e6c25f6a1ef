"""The criteria that a prompt can be written for, and their labelled rows as its examples."""

import unicodedata
from collections.abc import Collection
from itertools import islice
from typing import TypedDict

from judgewise.base.wording import capitalised
from judgewise.ratings.analysis import Analysis, Check
from judgewise.ratings.edits import labels_for
from judgewise.ratings.pairing import reference

_MOST_TRIED = 500


class PromptCriterion(TypedDict):
    # As the edits and the drafts name it.
    key: str
    # As the Recipe names it, or will once it has a judge.
    in_recipe: str
    title: str
    # Their places in the answer.
    judges: list[int]


def prompt_criterion(analysis: Analysis, check: Check) -> PromptCriterion:
    return {
        "key": check.key,
        "in_recipe": check.criterion.key if check.criterion.columns else check.key,
        "title": capitalised(command_name(check)),
        "judges": [place for place, (own, _) in enumerate(analysis.judges) if own is check],
    }


def command_name(check: Check) -> str:
    """What `--criterion` calls it."""
    return check.key or check.criterion.key or "overall"


def folder_name(criterion: str) -> str:
    """As `fileName` in `js/download.js` makes it. A criterion with no name has the judge's."""
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in criterion)
    return unicodedata.normalize("NFC", "-".join(kept.split())) or "judge"


def check_for(analysis: Analysis, key: str) -> Check:
    """The criterion with that key. A prompt that was written before there was any has the first."""
    return next((check for check in analysis.every_check if check.key == key), analysis.checks[0])


def next_example(
    analysis: Analysis, key: str, label: str, taken: Collection[str]
) -> tuple[int, str] | None:
    """A row with that label that is no test row, and its note. Those with a note come first."""
    notes = {
        one["row"]: one["note"]
        for one in labels_for(analysis.edits, key)
        if one.get("note") and one["label"].casefold() == label.casefold()
    }
    rows = check_for(analysis, key).rows_where(lambda p: reference(p) == label.casefold())
    ids = ((at, analysis.ids.of(at)) for at in islice(rows, _MOST_TRIED))
    free = [(at, notes.get(row, "")) for at, row in ids if row not in taken]
    return min(free, key=lambda one: not one[1], default=None)
