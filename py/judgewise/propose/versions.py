"""Which judges are versions of one."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from judgewise.base.wording import quoted
from judgewise.propose.clues import clue, has_word
from judgewise.propose.given import Given
from judgewise.propose.names import words
from judgewise.recipe.recipe import RaterRecipe
from judgewise.shape.profiles import Profile

_Judges: TypeAlias = Mapping[Profile, RaterRecipe]
# One judge's versions, oldest first.
_Series: TypeAlias = list[Profile]


def number_versions(given: Given, judges: _Judges) -> None:
    """Judges are versions of one if the user says so, or if each file has its next run."""
    said = given.draft.choices.get("versions")
    if said is None and not given.records and _are_all_versions(given, judges):
        said = True
    rivals: defaultdict[str, dict[Profile, RaterRecipe]] = defaultdict(dict)
    for column, record in judges.items():
        rivals[record.get("criterion", "")][column] = record
    for own in rivals.values():
        every = _series(given, own) if said is None else [[*own]] if said else [[c] for c in own]
        for series in every:
            _number([own[column] for column in series], has_rivals=len(every) > 1)


def can_be_runs(raters: Sequence[RaterRecipe]) -> bool:
    judges = [rater for rater in raters if rater["side"] == "judge" and "swapped_of" not in rater]
    return len(judges) > 1 == len({judge.get("criterion") for judge in judges})


def _are_all_versions(given: Given, judges: _Judges) -> bool:
    """For files that are opened together."""
    entries = [given.draft.entries[column.source] for column in judges]
    added = {entry.get("adds") for entry in entries} - {None}
    if len({(c.source, r.get("criterion")) for c, r in judges.items()}) < len(judges):
        return False
    titled = any({"name", "rerun"} & entry.keys() for entry in entries)
    return "judge" not in added and (titled or (not added and _look_alike(given, [*judges])))


def _look_alike(given: Given, judges: Sequence[Profile]) -> bool:
    """Whether the files follow one that has the labels too, or are named alike but for a number."""
    names = [words(given.dataset.parts[judge.source].source.name) for judge in judges]
    numbered = len({(*(word for word in name if not word.isdecimal()),) for name in names}) == 1
    models = {(*words(judge.stem),) for judge in judges if clue(judge.stem).side == "judge"}
    return bool(judges) and (numbered or (judges[0].source == 0 and len(models) < 2))


def _series(given: Given, judges: _Judges) -> list[_Series]:
    """The judges of one criterion. Those that the Recipe has stay where they are."""
    found: dict[str, _Series] = {}
    keys: dict[str, str] = {}
    for column, record in judges.items():
        if column in given.records:
            key = record.get("version_of", "" if "version" in record else record["id"])
        else:
            before = _predecessor(given, column, [*found.values()], judges)
            key = judges[before or column]["id"]
        # A series keeps its key when its first judge is removed.
        keys[record["id"]] = key = keys.get(key, key)
        found.setdefault(key, []).append(column)
    return [*found.values()]


def _predecessor(
    given: Given, column: Profile, every: Sequence[_Series], judges: _Judges
) -> Profile | None:
    """A judge of the series that a new column goes on with, if it does with any."""
    entry = given.draft.entries[column.source]
    if entry.get("adds") != "version":
        goes_on = entry.get("adds") != "judge" and len(every) == 1 < len(every[0])
        return every[0][0] if goes_on else None
    free = [series for series in every if series[-1].source != column.source]
    named = [own for own in free if any(words(c.stem) == words(column.stem) for c in own)]
    if sum(other.source == column.source for other in judges) > 1:
        return named[0][0] if len(named) == 1 else None
    chosen = [own for own in free if entry.get("version_of") in [judges[c]["id"] for c in own]]
    # A name such as "verdict" says less than the judge that was on the screen.
    telling = named if clue(column.stem).topic or has_word(column.stem, "model") else []
    if fitting := next((own for own in (telling, chosen, named, free) if len(own) == 1), None):
        return fitting[0][0]
    if free:
        given.draft.doubt("versions", f"Of which judge is {quoted(column.name)} a new version?")
    return None


def _number(series: Sequence[RaterRecipe], *, has_rivals: bool) -> None:
    before = [record.pop("version", None) for record in series]
    for at, record in enumerate(series):
        record.pop("version_of", None)
        own, last = before[at], before[at - 1]
        # The version that it repeated has been removed.
        if not at or (own and last and own != last + 1):
            record.pop("rerun", None)
        if len(series) > 1:
            record["version"] = at + 1
            if has_rivals:
                record["version_of"] = series[0]["id"]
