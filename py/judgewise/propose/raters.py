"""The Recipe's raters: a record for each person and judge, with all that goes with them."""

from collections.abc import Sequence
from typing import Any, NamedTuple, cast

from judgewise.base.wording import listed, quoted
from judgewise.propose.checked import as_checked
from judgewise.propose.companions import add_companions
from judgewise.propose.criteria import criteria_of
from judgewise.propose.given import Given
from judgewise.propose.meanings import with_proposed_meanings
from judgewise.propose.rater_columns import rater_columns
from judgewise.propose.sides import SIDES, candidates, ranked
from judgewise.propose.swapped import swapped_runs
from judgewise.propose.versions import number_versions
from judgewise.recipe.choices import Recipe
from judgewise.recipe.recipe import EACH, RaterRecipe, Side
from judgewise.shape.dataset import Dataset
from judgewise.shape.profiles import Profile


class Labelling(NamedTuple):
    """What has been labelled outside the files, as on the page."""

    criteria: Sequence[str] = ()
    # Each author, with a criterion that they rated.
    authors: Sequence[tuple[str, str]] = ()


def propose_raters(given: Given, labelling: Labelling) -> list[RaterRecipe]:
    taken = rater_columns(given, labelled=bool(labelling.authors))
    criteria = criteria_of(given, taken, labelling.criteria)
    records = {
        column: _record(given, column, side, criteria[column], taken)
        for side in SIDES
        for column in taken[side]
    }
    records |= swapped_runs(given, records)
    number_versions(given, {c: records[c] for c in taken["judge"]})
    add_companions(given, records, taken)
    records = with_proposed_meanings(given, records)
    if idle := [quoted(column.name) for column in given.flipped if column not in records]:
        text = f"{listed(idle)} cannot be flipped: it is not a person's or a judge's column."
        given.draft.doubt("direction", text)
    return [*records.values(), *_authors(given, labelling.authors)]


def likely_columns(dataset: Dataset, recipe: Recipe) -> dict[Side, list[Profile]]:
    """For each side, the columns that could be its ratings, the likeliest first."""
    pivots = {at: entry.get("rater", "") for at, entry in enumerate(recipe["sources"])}
    columns = [
        c for c in dataset.columns if c.could_rate and c not in dataset.id and c.stem != EACH
    ]
    found = candidates(dataset, columns, pivots)
    return {side: [each.column for each in ranked(found, side, [], least=0)] for side in SIDES}


def _record(
    given: Given, column: Profile, side: Side, criterion: str, taken: dict[Side, list[Profile]]
) -> RaterRecipe:
    record: Any = {**given.records.get(column, given.record_of(column)), "side": side}
    record.pop("checked_as", None)
    if side == "judge":
        earlier = as_checked(given.draft.choices, given.dataset, column, alone=not taken[side][1:])
        # With labels of its own, a batch's columns pair off as any file's do.
        criterion = criterion if taken["human"] else earlier.get("criterion", criterion)
        record = earlier | record
    record |= given.meanings(column, record) | {"criterion": criterion}
    own: Any = given.own.get(column, {})
    record |= {key: own[key] for key in ("sets", "unlabelled") if key in own}
    if side == "judge" and "rerun" in (entry := given.draft.entries[column.source]):
        record["rerun"] = entry["rerun"]
    return cast(RaterRecipe, {key: to for key, to in record.items() if to != ""})


def _authors(given: Given, authors: Sequence[tuple[str, str]]) -> list[RaterRecipe]:
    """An author has a record once something is said of their labels."""
    records = {r["id"]: r for r in given.draft.choices.get("raters", ()) if "author" in r}
    for author, criterion in authors if given.meanings(None, {}) else ():
        key = f"{author}@{criterion}"
        records.setdefault(
            key, {"id": key, "side": "human", "author": author, "criterion": criterion}
        )
    return [cast(RaterRecipe, given.meanings(None, record)) for record in records.values()]
