"""What the user has said of each column, with the short keys' names turned into columns.

A column's own choice beats one that is made for all files, and both beat the Recipe's raters.
"""

from collections.abc import Sequence
from typing import Any, cast

from judgewise.base.errors import InputError
from judgewise.base.wording import quoted
from judgewise.propose.checked import checked_columns
from judgewise.propose.draft import RecipeDraft, as_list
from judgewise.recipe.choices import ColumnChoices, Role
from judgewise.recipe.recipe import MeaningChoices, RaterRecipe, SourceRecipe
from judgewise.shape.dataset import Dataset
from judgewise.shape.opening import in_file
from judgewise.shape.profiles import Profile, found_in


class Given:
    def __init__(
        self, draft: RecipeDraft, dataset: Dataset, entries: Sequence[SourceRecipe]
    ) -> None:
        self.draft, self.dataset, self.entries = draft, dataset, entries
        self.own = self._own_choices()
        self.roles = self._roles_for_all_files()
        self.roles |= {column: own["role"] for column, own in self.own.items() if "role" in own}
        self.records = self._records()
        self.flipped = draft.find(dataset.columns, draft.choices.get("flip", ()))
        self._rescaled = draft.find(dataset.columns, draft.choices.get("rescale", ()))

    def having(self, role: Role) -> list[Profile]:
        return [column for column, its in self.roles.items() if its == role]

    def columns(self, source: int, keys: Sequence[str]) -> list[Profile]:
        """Some of a source's columns, as they stand in the Dataset."""
        with in_file(source + 1, len(self.entries)):
            own = self.draft.find(self.dataset.columns_of(source), keys)
        return [placed for column in own if (placed := self.dataset.placed(source, column))]

    def source_of(self, rater: RaterRecipe) -> int:
        return [entry["ref"] for entry in self.entries].index(rater["source"])

    def record_of(self, column: Profile) -> RaterRecipe:
        """A new rater for a column."""
        ref, key = self.entries[column.source]["ref"], self.dataset.key_of(column)
        return {"id": f"{ref}:{key}", "side": "judge", "source": ref, "column": key}

    def meanings(self, column: Profile | None, before: MeaningChoices) -> MeaningChoices:
        """A rater's meanings, with the short keys laid over them. An author has no column."""
        choices: Any = self.draft.choices
        shared = {key: choices[key] for key in ("labels", "same", "order") if key in choices}
        thresholds = choices.get("thresholds", {})
        threshold = thresholds.get(column and column.name, choices.get("threshold"))
        shared |= {} if threshold is None else {"threshold": threshold}
        shared |= {"flip": True} if column in self.flipped else {}
        shared |= {"rescale": True} if column in self._rescaled else {}
        if column and "as_is" in choices:
            shared["as_is"] = list(dict.fromkeys([*before.get("as_is", ()), *choices["as_is"]]))
        own: Any = self.own.get(column, {}) if column else {}
        found: Any = dict(before)
        for key, to in (*shared.items(), *own.items()):
            if key in MeaningChoices.__annotations__:
                found[key] = {**found.get(key, {}), **to} if isinstance(to, dict) else to
        return cast(MeaningChoices, found)

    def _own_choices(self) -> dict[Profile, ColumnChoices]:
        entries = self.draft.entries[: 1 if self.dataset.stacked else None]
        found: dict[Profile, ColumnChoices] = {}
        for source, entry in enumerate(entries):
            shared: ColumnChoices = {"criterion": entry["rates"]} if "rates" in entry else {}
            for key, own in entry.get("columns", {}).items():
                found |= dict.fromkeys(self.columns(source, [key]), shared | own)
            rest = [c for c in self.dataset.columns if c.source == source and c not in found]
            found |= dict.fromkeys(rest if shared else (), shared)
        return found

    def _roles_for_all_files(self) -> dict[Profile, Role]:
        choices: Any = self.draft.choices
        lists: dict[Role, list[Profile]] = {
            role: self.draft.find(self.dataset.columns, as_list(choices.get(role)))
            for role in ("human", "judge", "swapped", "count", "note")
        }
        if not {"judge", "raters"} & choices.keys():
            named = checked_columns(choices, self.dataset)
            lists["judge"] = [column for column in named if column not in lists["human"]]
        lists["human"], lists["judge"] = _parted(lists["human"], lists["judge"])
        roles: dict[Profile, Role] = {}
        for role, columns in lists.items():
            roles |= {column: role for column in columns if column not in roles}
        return roles

    def _records(self) -> dict[Profile, RaterRecipe]:
        """The Recipe's raters that still have their column, and no other role."""
        refs = [entry["ref"] for entry in self.entries]
        found: dict[Profile, RaterRecipe] = {}
        for record in self.draft.choices.get("raters", ()):
            role = "swapped" if "swapped_of" in record else record["side"]
            if record.get("source") not in refs:
                continue
            source = 0 if self.dataset.stacked else refs.index(record["source"])
            if source != refs.index(record["source"]) and not found_in(
                self.dataset.columns, record["column"]
            ):
                continue
            for column in self.columns(source, [record["column"]])[:1]:
                if self.roles.get(column, None if role in self.draft.choices else role) == role:
                    where = {"source": refs[source], "column": self.dataset.key_of(column)}
                    found.setdefault(column, cast(RaterRecipe, {**record, **where}))
        return found


def _parted(humans: list[Profile], judges: list[Profile]) -> tuple[list[Profile], list[Profile]]:
    """Where both sides are given one name, the first file's column of that name is the person's."""
    both = [column for column in humans if column in judges]
    by_name: dict[str, list[Profile]] = {}
    for column in both:
        by_name.setdefault(column.stem.strip().casefold(), []).append(column)
    for first, *later in by_name.values():
        if not later:
            raise InputError(
                f"The column {quoted(first.name)} is chosen as both the human label and the "
                "judge's verdict. Choose another for one of them."
            )
    firsts = [namesakes[0] for namesakes in by_name.values()]
    # The same labels in every file are one person's.
    places = {column.at for column in humans}
    people = [c for c in humans if (c in firsts or c not in both) and c.copy_of not in places]
    return people, [column for column in judges if column not in firsts]
