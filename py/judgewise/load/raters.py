"""The Recipe's raters, each with its columns."""

import re
from collections.abc import Mapping, Sequence

from judgewise.base import crashes
from judgewise.base.errors import InputError
from judgewise.base.labels import Meaning, normalise
from judgewise.load.plan import ColumnRater, CrashSign, Criterion, LabelMapping, SwappedRun
from judgewise.recipe.checked import checked_judges
from judgewise.recipe.choices import Recipe
from judgewise.recipe.recipe import MeaningChoices, RaterRecipe
from judgewise.shape.dataset import Dataset
from judgewise.shape.profiles import Profile, matching

# The criterion that has no name, beside some that have.
OVERALL = "overall"


def label_mapping_of(meanings: MeaningChoices, vocabulary: Mapping[str, Meaning]) -> LabelMapping:
    order = [normalise(word).text for word in meanings.get("order", [])]
    if len(set(order)) < len(order):
        raise InputError("The order of the scale names a label twice. Give each once.")
    return LabelMapping(
        {normalise(label).text: to for label, to in meanings.get("labels", {}).items()},
        {normalise(x).text: normalise(to).text for x, to in meanings.get("same", {}).items()},
        order,
        meanings.get("flip", False),
        vocabulary,
        meanings.get("scale"),
        meanings.get("rescale", False),
        meanings.get("as_is", ()),
    )


def columns_named(dataset: Dataset, source: int, *keys: str) -> list[Profile]:
    """A source's columns as they stand in the Dataset, less any that a join has dropped."""
    own = (matching(dataset.columns_of(source), key)[0] for key in keys)
    return [placed for column in own if (placed := dataset.placed(source, column))]


def column_raters(
    dataset: Dataset, recipe: Recipe, vocabulary: Mapping[str, Meaning]
) -> list[tuple[str, ColumnRater]]:
    """Each rater that is a column, with its criterion."""
    records = [record for record in recipe["raters"] if "column" in record]
    several = len({record.get("criterion", "") for record in records}) > 1
    return [
        (record.get("criterion", ""), _rater(dataset, recipe, record, vocabulary, several))
        for record in records
    ]


def by_criterion(raters: Sequence[tuple[str, ColumnRater]]) -> list[Criterion]:
    """The criteria, in the order of their judges. A swapped run goes with its judge."""
    rated = {rater.id: key for key, rater in raters}
    keys = [key for key, rater in sorted(raters, key=lambda own: own[1].side) if not rater.run]
    judged = [key for key, rater in raters if rater.side == "judge" and not rater.run]
    distinct = list(dict.fromkeys([*judged, *keys])) or [""]
    return [
        Criterion(
            key,
            (key or OVERALL) if distinct[1:] else None,
            [r for own, r in raters if own == key and r.side == "human"],
            [r for own, r in raters if own == key and r.side == "judge" and not r.run],
            [r for _, r in raters if r.run and rated.get(r.run.judge) == key],
        )
        for key in distinct
    ]


def _rater(
    dataset: Dataset,
    recipe: Recipe,
    record: RaterRecipe,
    vocabulary: Mapping[str, Meaning],
    has_criteria: bool,
) -> ColumnRater:
    source = [entry["ref"] for entry in recipe["sources"]].index(record["source"])
    (column,) = columns_named(dataset, source, record["column"])
    conditions = columns_named(dataset, source, *filter(None, [record.get("conditions")]))
    who = _who(dataset, recipe, record, column)
    return ColumnRater(
        id=record["id"],
        side=record["side"],
        name=column.name,
        mapping=label_mapping_of(record, vocabulary),
        threshold=record.get("threshold"),
        column=column,
        who=_without(record.get("criterion", ""), who) if has_criteria else who,
        sets=record.get("sets", False),
        version=record.get("version"),
        series=record.get("version_of", ""),
        rerun=record.get("rerun", False),
        reasons=columns_named(dataset, source, *record.get("reasons", ())),
        conditions=next(iter(conditions), None),
        crash_signs=[
            CrashSign(sign, crashes.SIGNS[crash["sign"]])
            for crash in record.get("crashes", ())
            for sign in columns_named(dataset, source, crash["column"])
        ],
        low_is_good=dataset.table.columns[column.at].low_is_good,
        run=SwappedRun(column, record["swapped_of"], record.get("names_slot", False))
        if "swapped_of" in record
        else None,
        unlabelled=record.get("unlabelled"),
        checked=checked_judges(recipe)[record["checked_as"] - 1]
        if "checked_as" in record
        else None,
    )


def _who(dataset: Dataset, recipe: Recipe, record: RaterRecipe, column: Profile) -> str:
    """The name that the user gave, or its file's where other files have a column of its name."""
    title = recipe["sources"][column.source].get("name")
    if "version" in record and "version_of" in record:
        first = next((r for r in recipe["raters"] if r["id"] == record["version_of"]), record)
        return f"{first['column']}, {title or 'version ' + str(record['version'])}"
    if "version" in record and title:
        return title
    judges = [r.get("source") for r in recipe["raters"] if r["side"] == "judge"]
    namesakes = sum(other.stem == column.stem for other in dataset.columns)
    names = [part.source.name for part in dataset.parts]
    own = names[column.source]
    if judges.count(record["source"]) == 1 < len(judges) and namesakes > 1 == names.count(own):
        return own or column.name
    return f"Version {record['version']}" if "version" in record else column.name


def _without(criterion: str, name: str) -> str:
    """The name that a judge has on every criterion: `gpt4` for `tone_gpt4`."""
    spelt = r"[\W_]*".join(map(re.escape, criterion.split()))
    return re.sub(spelt, "", name, count=1, flags=re.IGNORECASE).strip(" _-./:") or name
