"""Which columns are judges' second runs, with each pair shown in the other order."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import cast

from judgewise.base.errors import InputError
from judgewise.base.labels import normalise
from judgewise.base.pairs import pair_verdict
from judgewise.base.wording import quoted
from judgewise.propose.clues import has_word
from judgewise.propose.given import Given
from judgewise.propose.names import group, words
from judgewise.read.replies import read_reply
from judgewise.recipe.recipe import RaterRecipe
from judgewise.shape.dataset import Dataset
from judgewise.shape.profiles import Profile

_NUMBERED = {"1": "a", "2": "b", "0": "tie"}
_ROWS_LOOKED_AT = 500
# Chi-squared with one degree of freedom, at the 5% level.
_BEYOND_CHANCE = 3.84


def swapped_runs(
    given: Given, records: Mapping[Profile, RaterRecipe]
) -> dict[Profile, RaterRecipe]:
    """The runs that the Recipe has, that the user named, or that are named after a new judge."""
    judges = {r["id"]: c for c, r in records.items() if r["side"] == "judge"}
    found = {
        judges[r["swapped_of"]]: c
        for c, r in given.records.items()
        if r.get("swapped_of") in judges
    }
    for column in (c for c in given.having("swapped") if c not in found.values() and judges):
        free = [judge for judge in judges.values() if judge not in found] or [*judges.values()]
        if not (judge := _namesake(column, free) or (None if free[1:] else free[0])):
            raise InputError(
                f"Whose run in the swapped order is {quoted(column.name)}? Name it after its "
                f"judge, as in {quoted(f'{free[0].stem}_swapped')}, or choose one judge."
            )
        found[judge] = column
    new = [judge for judge in judges.values() if judge not in given.records]
    for column in given.dataset.columns if new else ():
        is_free = column not in given.roles and column not in records
        if is_free and is_named_as_swapped(column, new) and (judge := _namesake(column, new)):
            found.setdefault(judge, column)
    return {column: _run(given, column, judge, records[judge]) for judge, column in found.items()}


def is_named_as_swapped(column: Profile, columns: Sequence[Profile]) -> bool:
    """Whether it is named as the swapped run of another column, and so is no rival to that one."""
    if not has_word(column.stem, "swapped") or not _rates_pairs(column):
        return False
    return _namesake(column, list(filter(_rates_pairs, columns))) is not None


def _rates_pairs(column: Profile) -> bool:
    if "2" in column.labels and column.labels <= {*_NUMBERED, "tie"}:
        return True
    return 2 * sum(map(bool, map(pair_verdict, column.labels))) > len(column.labels)


def _namesake(column: Profile, judges: Sequence[Profile]) -> Profile | None:
    """The one judge that the column is named after, in its own file if there are several."""

    def name(of: Profile) -> list[str]:
        return [word for word in words(of.stem) if word not in group("swapped", "order", "rating")]

    alike = [j for j in judges if name(j) == name(column) and not has_word(j.stem, "swapped")]
    alike = [judge for judge in alike if judge.source == column.source] or alike
    return alike[0] if len(alike) == 1 else None


def _run(given: Given, column: Profile, judge: Profile, its: RaterRecipe) -> RaterRecipe:
    record = cast(
        RaterRecipe, given.meanings(column, given.records.get(column, given.record_of(column)))
    )
    record["swapped_of"] = its["id"]
    if "criterion" in its:
        record["criterion"] = its["criterion"]
    for_all = given.draft.choices.get("swapped_names_slot", record.get("names_slot"))
    said = given.own.get(column, {}).get("names_slot", for_all)
    if said is None and not (said := given.dataset.table.columns[column.at].names_slot):
        association = _association(given.dataset, judge, column)
        said = association < -_BEYOND_CHANCE
        # A run that the user named is taken to name outputs, unless its verdicts say otherwise.
        if said if column in given.roles else abs(association) <= _BEYOND_CHANCE:
            given.draft.doubt(
                "swapped",
                f"Does {quoted(column.name)} name the output that won, or the slot, so that its "
                "“A” is the first run's “B”?",
            )
    record["names_slot"] = said
    return record


def _association(dataset: Dataset, first: Profile, second: Profile) -> float:
    """Chi-squared of two runs' winners, and negative where they go against each other.

    Plain agreement would not do: a judge that favours one position disagrees with itself too.
    """
    sample = dataset.table.rows.sample()[:_ROWS_LOOKED_AT]
    rows = Counter((_winner(row[first.at]), _winner(row[second.at])) for row in sample)
    aa, ab, ba, bb = (rows[one, other] for one in "ab" for other in "ab")
    lead, margins = aa * bb - ab * ba, (aa + ab) * (ba + bb) * (aa + ba) * (ab + bb)
    return lead * abs(lead) * (aa + ab + ba + bb) / margins if margins else 0.0


def _winner(cell: str) -> str | None:
    label = read_reply(cell).label or normalise(cell[:100]).text
    return pair_verdict(label) or _NUMBERED.get(label)
