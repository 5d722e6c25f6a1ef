"""Whether several judges are versions of one."""

from collections.abc import Sequence

from judgewise.propose.clues import clue
from judgewise.propose.given import Given
from judgewise.propose.names import words
from judgewise.recipe.recipe import RaterRecipe
from judgewise.shape.profiles import Profile


def number_versions(given: Given, judges: dict[Profile, RaterRecipe]) -> None:
    """Judges are versions of one if the user says so, or if each file has its next run."""
    draft, columns = given.draft, list(judges)
    are_versions = draft.choices.get("versions")
    if are_versions is None:
        new = [draft.entries[column.source] for column in columns if column not in given.records]
        one_each = len({(c.source, judges[c].get("criterion")) for c in columns}) == len(columns)
        added = {entry.get("adds") for entry in new}
        titled = any({"name", "rerun"} & entry.keys() for entry in new)
        found = not given.records and not added - {None} and _look_like_versions(given, columns)
        before = any("version" in record for record in judges.values()) and "judge" not in added
        are_versions = (one_each and ("version" in added or titled or found)) or before
    sources = list(dict.fromkeys(column.source for column in columns))
    for number, (column, record) in enumerate(judges.items(), start=1):
        record.pop("version", None)
        if are_versions and len({r.get("criterion") for r in judges.values()}) < len(columns):
            record["version"] = sources.index(column.source) + 1 if sources[1:] else number


def _look_like_versions(given: Given, judges: Sequence[Profile]) -> bool:
    """Whether the files follow one that has the labels too, or are named alike but for a number."""
    names = [words(given.dataset.parts[judge.source].source.name) for judge in judges]
    numbered = len({(*(word for word in name if not word.isdecimal()),) for name in names}) == 1
    models = {(*words(judge.stem),) for judge in judges if clue(judge.stem).side == "judge"}
    return bool(judges) and (numbered or (judges[0].source == 0 and len(models) < 2))
