"""What each tool's sample export must give with no choices made, by its path under exports/."""

from typing import NamedTuple


class Reading(NamedTuple):
    compared: int
    left_out: int
    # Rows for the person's pass and fail, columns for the judge's.
    counts: list
    kappa: float


_PROMPTFOO = Reading(7, 1, [[3, 0], [2, 2]], 6 / 13)
_THUMBS = Reading(7, 2, [[2, 2], [1, 2]], 4 / 25)
_LABEL_STUDIO = Reading(6, 2, [[2, 2], [0, 2]], 2 / 5)
_LANGFUSE = Reading(6, 2, [[3, 0], [1, 2]], 2 / 3)

READINGS = {
    "promptfoo.json": _PROMPTFOO,
    "promptfoo.jsonl": _PROMPTFOO,
    "promptfoo.csv": _PROMPTFOO,
    "promptfoo-thumbs.json": _THUMBS,
    "promptfoo-thumbs-viewer.json": _THUMBS,
    "inspect.json": Reading(7, 1, [[3, 0], [1, 3]], 18 / 25),
    "inspect-epochs.eval": Reading(13, 1, [[4, 3], [2, 4]], 4 / 17),
    "deepeval.json": Reading(7, 1, [[3, 2], [0, 2]], 6 / 13),
    "label-studio.json": _LABEL_STUDIO,
    "label-studio.csv": _LABEL_STUDIO,
    "label-studio-min.json": _LABEL_STUDIO,
    "langfuse-scores.csv": _LANGFUSE,
    "langfuse-scores.json": _LANGFUSE,
}

# Files with nothing to compare, and words that the advice on each must hold.
NOTHING_TO_COMPARE = {
    "promptfoo-thumbs.csv": "as JSON",
    "label-studio-ids-only.json": "snapshot",
    "public/inspect-0.3.43.eval": "metadata",
    "public/inspect-0.3.43.json": "metadata",
    "public/inspect-0.3.95.json": "metadata",
}
